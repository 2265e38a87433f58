"""Splits a long list into numbered pages, for the template `shared/pager.html`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ninetynine.web.visit import Visit, number_in

T = TypeVar("T")

PAGE_SIZE = 50


@dataclass(frozen=True)
class ListPage(Generic[T]):
    """One page of a list. Pages are numbered from 1."""

    rows: Sequence[T]
    number: int
    is_last: bool


def read_page(visit: Visit, read: Callable[[int, int], Sequence[T]], usual: int = 1) -> ListPage[T]:
    """The page that the address asks for, or the first if the list has since become too short.

    `read` is given how many rows to skip, and the most to return.
    """
    number = number_in(visit.query, "page") or usual
    rows = read((number - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    if not rows and number > 1:
        number, rows = 1, read(0, PAGE_SIZE + 1)
    return ListPage(rows[:PAGE_SIZE], number, is_last=len(rows) <= PAGE_SIZE)


def page_of(visit: Visit, rows: Sequence[T], usual: int = 1) -> ListPage[T]:
    """The page of a list that has been read whole."""
    return read_page(visit, lambda skip, most: rows[skip : skip + most], usual)
