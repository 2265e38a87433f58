"""A class and its members, who outlast any one room."""

from typing import NamedTuple


class Pupil(NamedTuple):
    id: int
    class_id: int
    name: str
    school_id: str | None
    code: str
    """On the personal card."""


class ClassList(NamedTuple):
    """What a lesson needs of its class."""

    id: int
    pupils: tuple[Pupil, ...]
    apart: tuple[tuple[int, int], ...] = ()
    """Pairs of pupils."""
