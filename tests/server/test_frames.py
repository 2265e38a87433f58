"""Our reading and writing of whole texts agrees with the `websockets` library's."""

import pytest
from websockets.frames import Frame, Opcode

from ninetynine.server.frames import first_text, text_header

SIZES = [0, 1, 125, 126, 127, 255, 256, 8192]


def text_of(size):
    return bytes(32 + n % 90 for n in range(size))


def sent(text, opcode=Opcode.TEXT, mask=True, fin=True):
    return Frame(opcode, text, fin).serialize(mask=mask)


@pytest.mark.parametrize("size", [*SIZES, 65_535, 65_536])
def test_a_header_is_the_librarys(size):
    assert text_header(size) + text_of(size) == sent(text_of(size), mask=False)


@pytest.mark.parametrize("size", SIZES)
def test_a_whole_text_is_split_off_and_a_part_of_one_is_not(size):
    frame = sent(text_of(size))
    assert first_text(frame + b"more", most=8192) == (text_of(size), b"more")
    assert [first_text(frame[:end], most=8192) for end in range(len(frame))] == [None] * len(frame)


def test_every_other_frame_is_left_to_the_library():
    others = [
        sent(b"a ping", Opcode.PING),
        sent(b"binary", Opcode.BINARY),
        sent(b"a fragment", fin=False),
        sent(b"not masked", mask=False),
        sent(text_of(8193)),
        sent(text_of(65_536)),
    ]
    assert [first_text(it + bytes(200), most=8192) for it in others] == [None] * len(others)
