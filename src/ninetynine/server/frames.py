"""The one kind of WebSocket frame in which moves and views travel: a whole text (RFC 6455, 5.2).

The `websockets` library takes several times as long over these. It still handles every other kind
of frame, and every fault.
"""

import struct
from functools import lru_cache

from websockets.frames import apply_mask  # type: ignore[attr-defined]

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_LENGTH_IN_TWO_BYTES, _LENGTH_IN_EIGHT_BYTES = 126, 127


@lru_cache(maxsize=4096)
def text_header(size: int) -> bytes:
    """The header of a text that the server sends."""
    if size < _LENGTH_IN_TWO_BYTES:
        return struct.pack(">BB", _WHOLE_TEXT, size)
    if size < 65_536:
        return struct.pack(">BBH", _WHOLE_TEXT, _LENGTH_IN_TWO_BYTES, size)
    return struct.pack(">BBQ", _WHOLE_TEXT, _LENGTH_IN_EIGHT_BYTES, size)


def first_text(data: bytes, most: int) -> tuple[bytes, bytes] | None:
    """Split a browser's data into its first text and the rest.

    Returns None unless the data begins with a whole text of at most `most` bytes.
    """
    if len(data) < 6 or data[0] != _WHOLE_TEXT:
        return None
    size, start = data[1] - _MASKED, 6
    if size == _LENGTH_IN_TWO_BYTES:
        size, start = data[2] << 8 | data[3], 8
    elif not 0 <= size < _LENGTH_IN_TWO_BYTES:
        return None
    end = start + size
    if size > most or end > len(data):
        return None
    return apply_mask(data[start:end], data[start - 4 : start]), data[end:]
