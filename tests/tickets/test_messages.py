"""A link to results is found again, whatever a mail or chat program has done to it."""

import html
import quopri
from random import Random
from textwrap import wrap
from urllib.parse import quote

import pytest

from ninetynine.tickets.envelope import SEAL_BYTES, Envelope, found_in, joined, link

SENT = [Envelope(bytes(SEAL_BYTES), Random(seed).randbytes(300)) for seed in (1, 2, 3)]
WHOLES = [SENT[0].as_text(), joined([it.as_text() for it in SENT[1:]])]


def wrapped(text, between="\r\n"):
    return between.join(wrap(text, 72, break_on_hyphens=False))


def safe_link(url):
    return f"https://safelinks.test/?url={quote(url, safe='')}&data=05%7C02&reserved=0"


WAYS = {
    "in a sentence": lambda it: f"Here it is ({it}). Thanks",
    "wrapped": wrapped,
    "quoted twice": lambda it: "> > " + wrapped(it, "\n> > "),
    "quoted-printable": lambda it: quopri.encodestring(f"Zoë: {it}".encode()).decode(),
    "a safe link": safe_link,
    "a safe link that is forwarded": lambda it: safe_link(safe_link(it)),
    "a safe link that is wrapped": lambda it: wrapped(safe_link(it)),
    "UTF-16": lambda it: wrapped(it).encode("utf-16").decode(errors="replace"),
    "HTML": lambda it: f'<a href="{it}">{wrapped(it, "<wbr>")}</a>',
    "HTML with escapes": lambda it: html.escape(safe_link(it)) + " " + it.replace("=", "&#61;"),
    "a quote in HTML": lambda it: "&gt; " + wrapped(it, "<br>\n&gt; "),
    "RTF": lambda it: r"{\rtf1\ansi " + wrapped(it, "\\par\r\n") + r"\par}",
    "RTF from a Mac": lambda it: r"{\rtf1\ansi " + wrapped(it, "\\\n") + "}",
}


@pytest.mark.parametrize("way", WAYS)
def test_links_are_found_wherever_their_lines_break(way):
    for length in range(80):
        links = (link(f"https://a.test/{'b' * length}/", "results", it) for it in WHOLES)
        found = found_in("\n".join(map(WAYS[way], links)), "results")
        assert {Envelope.from_text("results", it) for it in found} == set(SENT), length
