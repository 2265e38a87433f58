"""A member of a class, who outlasts any one room."""

from typing import NamedTuple


class Pupil(NamedTuple):
    id: int
    class_id: int
    name: str
    school_id: str | None
    code: str
    """On the personal card."""
