"""The envelope in which a ticket or results travel as text, and how to find one in a message.

The text is `KIND=DATA`, alone or as a link's fragment. DATA is base64url of these bytes:

| bytes | what |
| --- | --- |
| 1 | the version |
| 2 | the length of the whole |
| 2 | a CRC-16 of all the other bytes |
| 10 | the seal, which is a ticket's key or the signature of results |
| the rest | MessagePack, compressed by raw DEFLATE with `_DICTIONARY` |

The first five bytes stay so in every version, so that damage is never taken for a newer version.

Several envelopes may be joined in one DATA. Each but the last then has `_` in front, so that a
whole which has been cut between two of them is known to be short.
"""

import re
import struct
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from binascii import crc_hqx
from collections.abc import Iterator, Sequence
from html import unescape
from importlib.resources import files
from itertools import chain, islice
from typing import Literal, NamedTuple, TypeVar
from urllib.parse import unquote

import msgspec

from ninetynine.words.messages import MessageError

T = TypeVar("T")
Kind = Literal["ticket", "results"]
Fault = Literal["missing", "too-large", "cut-short", "altered", "newer"]

VERSION = 2
"""The newest version. Only a workshop's have it, so that older sites still read all the others."""
SEAL_BYTES = 10
MOST_CHARACTERS: dict[Kind, int] = {"ticket": 4_000, "results": 40_000}
MOST_UNPACKED_BYTES = 1_000_000
MOST_IN_A_MESSAGE = 100

_HEAD = struct.Struct(">BHH")
_HEAD_CHARACTERS = 8
_ANOTHER_FOLLOWS = "_"
_DICTIONARY = msgspec.msgpack.encode(
    msgspec.json.decode((files(__package__) / "dictionary-1.json").read_bytes())
)
"""What most tickets and results have in them. It is part of the format, and can never change."""

_ADDED_ON_THE_WAY = re.compile(
    r"[\s>\x00\u00ad\u200b-\u200f\u2060]"
    r"|(?<!results)(?<!ticket)=\r?\n|=\r?\n(?==3D)"  # Quoted-printable's line breaks.
    r"|<w?br ?/?>|\\(?:par|line)\b|\\\r?\n"  # HTML's and RTF's.
)
"""What mail and chat programs put into a long link as they wrap or quote it. NULs are what is left
of a file in UTF-16.
"""

_AN_ENTITY = re.compile(r"&#?\w{1,8};")

_DATA = re.compile(
    r"(?:(?:3D)?([\w-]{4})\.(\d{1,4})\.\d{1,4}\.|3D)?([\w-]+?)(?:https?:|[^\w-]|$)", re.ASCII
)
"""Matches what follows `KIND=`: the whole data, or a piece as `printouts/qr.py` cuts it. Mail in
quoted-printable has `=3D` for `=`.
"""


class UnreadableError(MessageError):
    """A ticket or results cannot be read. The page that asked words the `fault` for its reader."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


class Envelope(NamedTuple):
    seal: bytes
    content: bytes
    """MessagePack."""
    version: int = 1

    def as_text(self) -> str:
        packer = zlib.compressobj(9, wbits=-15, zdict=_DICTIONARY)
        rest = self.seal + packer.compress(self.content) + packer.flush()
        length = _HEAD.size + len(rest)
        whole = _HEAD.pack(self.version, length, _check(self.version, length, rest)) + rest
        return urlsafe_b64encode(whole).decode().rstrip("=")

    @classmethod
    def from_text(cls, kind: Kind, data: str) -> "Envelope":
        """Open the envelope with which `data` begins. Raises UnreadableError."""
        if len(data) < _HEAD_CHARACTERS:
            raise UnreadableError("cut-short")
        version, length, check = _HEAD.unpack_from(_decoded(data[:_HEAD_CHARACTERS]))
        characters = _characters_for(length)
        if characters > MOST_CHARACTERS[kind]:
            raise UnreadableError("too-large" if len(data) > MOST_CHARACTERS[kind] else "altered")
        if len(data) < characters:
            raise UnreadableError("cut-short")
        rest = _decoded(data[:characters])[_HEAD.size :]
        if check != _check(version, length, rest) or not version:
            raise UnreadableError("altered")
        if version > VERSION:
            raise UnreadableError("newer")
        return cls(rest[:SEAL_BYTES], _unpacked(rest[SEAL_BYTES:]), version)


def _characters_for(length: int) -> int:
    return -(-length * 4 // 3)


def _check(version: int, length: int, rest: bytes) -> int:
    return crc_hqx(_HEAD.pack(version, length, 0) + rest, 0xFFFF)


def _decoded(data: str) -> bytes:
    return urlsafe_b64decode(data + "==")


def _unpacked(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj(wbits=-15, zdict=_DICTIONARY)
    try:
        content = unpacker.decompress(packed, MOST_UNPACKED_BYTES)
    except zlib.error:
        raise UnreadableError("altered") from None
    if not unpacker.eof:
        raise UnreadableError("too-large" if len(content) == MOST_UNPACKED_BYTES else "altered")
    return content


def decode(content: bytes | msgspec.Raw, kind: type[T]) -> T:
    """Read an envelope's content, or a part of it. Raises UnreadableError."""
    try:
        return msgspec.msgpack.decode(content, type=kind)
    except (msgspec.DecodeError, ValueError, OverflowError, RecursionError, TypeError):
        raise UnreadableError("altered") from None


def link(site: str, kind: Kind, data: str) -> str:
    """The link to a ticket or results on the site. A browser sends no fragment to a host."""
    return f"{site}#{kind}={data}"


def joined(envelopes: Sequence[str]) -> str:
    """The data that carries the texts of one or more envelopes as one whole."""
    return "".join(_ANOTHER_FOLLOWS + it for it in envelopes[:-1]) + envelopes[-1]


def _envelopes_in(data: str) -> Iterator[str]:
    """Undo `joined`. The last text has whatever is left, which may be too little or too much."""
    while data.startswith(_ANOTHER_FOLLOWS):
        data = data.removeprefix(_ANOTHER_FOLLOWS)
        if len(data) < _HEAD_CHARACTERS:
            break
        end = _characters_for(_HEAD.unpack_from(_decoded(data[:_HEAD_CHARACTERS]))[1])
        if not _HEAD_CHARACTERS <= end <= len(data):
            break
        yield data[:end]
        data = data[end:]
    yield data


def _unescaped(text: str) -> str:
    """Undo the escapes of HTML, and of a link that up to two mail filters have wrapped."""
    return unquote(unquote(_AN_ENTITY.sub(lambda it: unescape(it[0]), text)))


def found_in(message: str, kind: Kind) -> list[str]:
    """The text of each envelope of this kind in a message, with any words that run on after it.

    An envelope knows its own length, so those do no harm. Raises UnreadableError.
    """
    wholes: dict[str, dict[int, str]] = {}
    # A line may break within an escape, and an escape may stand for a line break.
    unwrapped = _ADDED_ON_THE_WAY.sub("", message)
    for part in _ADDED_ON_THE_WAY.sub("", _unescaped(unwrapped)).split(f"{kind}=")[1:]:
        if found := _DATA.match(part):
            name, number, data = found.groups()
            wholes.setdefault(name or data, {})[int(number or 1)] = data
    if not wholes:
        raise UnreadableError("missing")
    texts = ("".join(data for _, data in sorted(it.items())) for it in wholes.values())
    envelopes = list(islice(chain.from_iterable(map(_envelopes_in, texts)), MOST_IN_A_MESSAGE + 1))
    if len(envelopes) > MOST_IN_A_MESSAGE:
        raise UnreadableError("too-large")
    return envelopes
