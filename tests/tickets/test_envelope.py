"""The envelope of tickets and results, as text that people pass on."""

import struct
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from binascii import crc_hqx
from random import Random
from textwrap import wrap
from urllib.parse import quote

import pytest

from ninetynine.printouts.qr import MOST_DATA, pieces
from ninetynine.tickets.envelope import MOST_CHARACTERS, Envelope, UnreadableError, found_in, joined

ENVELOPE = Envelope(b"0123456789", Random(1).randbytes(400))
DATA = ENVELOPE.as_text()
LINK = f"https://school.test/99/#results={DATA}"


def fault_of(message, kind="results"):
    with pytest.raises(UnreadableError) as raised:
        [Envelope.from_text(kind, it) for it in found_in(message, kind)]
    return raised.value.fault


def enveloped(rest, version=1):
    head = struct.pack(">BH", version, 5 + len(rest))
    check = struct.pack(">H", crc_hqx(head + b"\0\0" + rest, 0xFFFF))
    return "results=" + urlsafe_b64encode(head + check + rest).decode()


@pytest.mark.parametrize(
    "message",
    [
        LINK,
        f"Here you are: {LINK} Thanks, and see you on Monday",
        f"<{LINK}>.",
        "\r\n> ".join(wrap(LINK, 70)),
        f"https://safe.test/?url={quote(LINK, safe='')}&data=05",
        LINK.encode("utf-16").decode(errors="replace"),
        f"\ufeff{LINK}\n{LINK}\n",
        "\n".join(reversed(pieces("results", DATA))),
    ],
    ids=["bare", "words", "brackets", "wrapped", "safe link", "UTF-16", "twice", "pieces"],
)
def test_a_link_is_found_as_messages_really_carry_it(message):
    assert [Envelope.from_text("results", it) for it in found_in(message, "results")] == [ENVELOPE]


def test_every_beginning_of_an_envelope_is_cut_short():
    assert {fault_of(f"results={DATA[:end]}") for end in range(1, len(DATA))} == {"cut-short"}
    assert fault_of(" ".join(pieces("results", DATA)[::2])) == "cut-short"


def test_a_change_to_any_byte_is_refused():
    whole, faults = urlsafe_b64decode(DATA + "=="), []
    for at in range(len(whole)):
        changed = whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :]
        faults.append(fault_of(f"results={urlsafe_b64encode(changed).decode()}"))
    # The second and third bytes are the length.
    assert set(faults[:1] + faults[3:]) == {"altered"}


def test_a_newer_version_is_told_from_damage():
    assert fault_of(enveloped(b"whatever it may hold", version=3)) == "newer"


def test_what_is_past_a_limit_is_refused_before_it_is_unpacked():
    large = Envelope(ENVELOPE.seal, Random(1).randbytes(3_100)).as_text()
    assert fault_of(f"ticket={large}", "ticket") == "too-large"
    assert (
        fault_of(f"results={Envelope(ENVELOPE.seal, Random(1).randbytes(30_100)).as_text()}")
        == "too-large"
    )
    bomb = zlib.compress(bytes(20_000_000), 9, wbits=-15)
    assert fault_of(enveloped(ENVELOPE.seal + bomb)) == "too-large"
    assert fault_of(" ".join(f"results=A{it}" for it in range(101))) == "too-large"
    assert max(MOST_CHARACTERS.values()) == MOST_DATA


SEVERAL = [Envelope(ENVELOPE.seal, Random(it).randbytes(60 + it)) for it in range(3)]
JOINED = joined([it.as_text() for it in SEVERAL])


@pytest.mark.parametrize(
    "message",
    [
        f"results={JOINED}",
        f"results={JOINED}\n-- \n_Sent from my tablet_",
        "\n".join(reversed(pieces("results", JOINED))),
    ],
    ids=["bare", "words", "pieces"],
)
def test_joined_envelopes_are_found_in_their_order(message):
    assert [Envelope.from_text("results", it) for it in found_in(message, "results")] == SEVERAL


def test_joined_envelopes_are_cut_short_even_between_two_of_them():
    ends = range(1, len(JOINED))
    assert {fault_of(f"results={JOINED[:end]}") for end in ends} == {"cut-short"}


def test_joined_envelopes_count_towards_the_limit_of_a_message():
    assert len(found_in(f"results={joined([DATA] * 100)}", "results")) == 100
    assert fault_of(f"results={joined([DATA] * 101)}") == "too-large"
    assert fault_of(f"results={'_' * 1_000_000}") == "too-large"
    assert fault_of(f"results={'_AAAAAAAA' * 1000}") == "altered"
