"""Making or updating a class from a list. The page sends the list again with each choice."""

import asyncio
import re
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.game.saved_text import CODE_PAGES
from ninetynine.live.clock import wall_ms
from ninetynine.rooms.room import MOST_PEOPLE
from ninetynine.rosters import limits
from ninetynine.rosters.columns import Use
from ninetynine.rosters.matching import match_pupils
from ninetynine.rosters.reading import Choices, Reading, read_roster
from ninetynine.store import classes
from ninetynine.web.routes.classes import checked, tell_lessons
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, json_response

routes = Routes()

_MOST_COLUMNS_SHOWN = 60
_MOST_NAMES_TO_CHECK = 8


class _Name(NamedTuple):
    now: str
    was: str | None
    """As the class has it, or None for a new pupil."""
    pupil: int | None
    refused: bool
    """The host has said that this is not that pupil."""


def _not_renamed(visit: Visit) -> set[int]:
    """The pupils, by id, whose proposed new names the host has refused."""
    return set(map(int, re.findall(r"[0-9]{1,9}", visit.query.get("not-renamed", ""))))


def _choices(query: Mapping[str, str]) -> Choices:
    """The page sends no column's use until it has shown them, and then all."""
    uses = {at: query[f"use-{at}"] for at in range(limits.MOST_COLUMNS) if f"use-{at}" in query}
    return Choices(
        every_column={at: Use(it) for at, it in uses.items() if it in list(Use)} if uses else None,
        only_class=query.get("class"),
        sheet=query.get("sheet"),
        encoding=query.get("encoding") or None,
        previewed=True,
    )


async def _read(visit: Visit, choices: Choices) -> Reading:
    parse_workbook = visit.site.machine.parse_workbook
    reading = await asyncio.to_thread(read_roster, visit.body, choices, parse_workbook)
    if len(reading.people) > MOST_PEOPLE:
        reading.people = []
        reading.fault = limits.RosterError(
            f"A class holds at most {MOST_PEOPLE} pupils. Choose one class of the list."
        )
    return reading


def _one_for_each_letter(reading: Reading) -> list[str]:
    """A few names that between them hold the letters that a wrong alphabet would change."""
    holders = {
        letter: person.name
        for person in reading.people
        for letter in person.name
        if not letter.isascii()
    }
    return list(dict.fromkeys(holders.values()))[:_MOST_NAMES_TO_CHECK]


@routes.get("/host/classes/new", who="host")
@routes.get("/host/classes/{class_id:id}/import", who="host")
async def page(visit: Visit) -> Response:
    return visit.page("host/import.html", klass=visit.access.klass)


@routes.post("/host/classes/new/preview", who="host", most_bytes=limits.MOST_BYTES)
@routes.post("/host/classes/{class_id:id}/import/preview", who="host", most_bytes=limits.MOST_BYTES)
async def show_preview(visit: Visit) -> Response:
    choices, klass = _choices(visit.query), visit.access.klass
    reading = await _read(visit, choices)
    known = await visit.db.read(classes.known_people, klass.id) if klass else {}
    matching = await asyncio.to_thread(match_pupils, known, reading.people)
    not_renamed = _not_renamed(visit)
    not_listed = not_renamed | set(matching.missing)
    return visit.page(
        "host/import_preview.html",
        choices=choices,
        reading=reading,
        code_pages=CODE_PAGES,
        columns=range(min(reading.listing.width, _MOST_COLUMNS_SHOWN) if reading.listing else 0),
        updating=klass is not None,
        names=[
            _Name(
                now=person.name,
                was=None if pupil is None else known[pupil].name,
                pupil=pupil,
                refused=pupil in not_renamed,
            )
            for person, pupil in zip(reading.people, matching.pupils, strict=True)
        ],
        names_to_check=_one_for_each_letter(reading),
        missing=[known[pupil].name for pupil in known if pupil in not_listed],
    )


@routes.post("/host/classes/new", who="host", most_bytes=limits.MOST_BYTES)
@routes.post("/host/classes/{class_id:id}/import", who="host", most_bytes=limits.MOST_BYTES)
async def save(visit: Visit) -> Response:
    reading = await _read(visit, _choices(visit.query))
    if reading.fault is not None:
        raise PageError(400, str(reading.fault))

    def store(c: Connection) -> int:
        klass = visit.access.klass or classes.create_class(
            c, visit.host, checked(visit.query.get("name", ""), "A class"), wall_ms()
        )
        classes.import_people(c, klass.id, reading.people, wall_ms(), _not_renamed(visit))
        if len(classes.pupils_of(c, klass.id)) > MOST_PEOPLE:
            raise PageError(400, f"That would make more than {MOST_PEOPLE} pupils in one class.")
        return klass.id

    class_id = await visit.db.write(store)
    await tell_lessons(visit, class_id)
    return json_response(visit.path(f"/host/classes/{class_id}"))
