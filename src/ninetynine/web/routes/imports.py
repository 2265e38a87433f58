"""Making or updating a class from a list. The page sends the list again with each choice."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.clock import wall_ms
from ninetynine.rooms.room import MOST_PEOPLE
from ninetynine.rosters import limits
from ninetynine.rosters.columns import Use, guess_extras, guess_names
from ninetynine.rosters.listing import Listing
from ninetynine.rosters.matching import match_pupils
from ninetynine.rosters.people import ListedPerson, classes_in, people_in
from ninetynine.rosters.reading import listing_of, pick_sheet
from ninetynine.rosters.rows import read_sheets
from ninetynine.store import classes
from ninetynine.web.routes.classes import checked, tell_lessons
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, json_response

routes = Routes()

_MOST_COLUMNS_SHOWN = 60


@dataclass
class Preview:
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    listing: Listing | None = None
    columns: dict[int, Use] = field(default_factory=dict)
    classes: dict[str, int] = field(default_factory=dict)
    only_class: str | None = None
    people: list[ListedPerson] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    fault: str = ""
    encoding_unclear: bool = False


def _read(data: bytes, choices: Mapping[str, str]) -> Preview:
    """As much as can be read, with the reason if that is not everything."""
    preview = Preview()
    try:
        sheets = read_sheets(data, choices.get("encoding") or None)
        sheet = pick_sheet(sheets, choices.get("sheet"))
        preview.sheets, preview.sheet = [it.name for it in sheets], sheet.name
        listing = preview.listing = listing_of(sheet)
        uses = {at: choices.get(f"use-{at}") for at in range(listing.width)}
        if any(use is not None for use in uses.values()):
            preview.columns = {at: Use(use) for at, use in uses.items() if use and use in list(Use)}
        else:
            preview.columns = guess_extras(listing)
            preview.columns |= guess_names(listing)
        preview.classes = classes_in(listing, preview.columns)
        if choices.get("class") in preview.classes:
            preview.only_class = choices["class"]
        roster = people_in(listing, preview.columns, preview.only_class, shorten=True)
        preview.people, preview.notes = roster.people, roster.notes
    except limits.RosterError as error:
        preview.fault = str(error)
        preview.encoding_unclear = isinstance(error, limits.UnclearEncodingError)
    if len(preview.people) > MOST_PEOPLE:
        preview.fault = f"A class holds at most {MOST_PEOPLE} pupils. Choose one class of the list."
        preview.people = []
    return preview


@routes.get("/host/classes/new", who="host")
@routes.get("/host/classes/{class_id:id}/import", who="host")
async def page(visit: Visit) -> Response:
    return visit.page("host/import.html", klass=visit.access.klass)


@routes.post("/host/classes/new/preview", who="host", most_bytes=limits.MOST_BYTES)
@routes.post("/host/classes/{class_id:id}/import/preview", who="host", most_bytes=limits.MOST_BYTES)
async def show_preview(visit: Visit) -> Response:
    preview = await asyncio.to_thread(_read, visit.body, visit.query)
    klass = visit.access.klass
    known = await visit.db.read(classes.known_people, klass.id) if klass else {}
    matching = await asyncio.to_thread(match_pupils, known, preview.people)
    return visit.page(
        "host/import_preview.html",
        preview=preview,
        columns=range(min(preview.listing.width, _MOST_COLUMNS_SHOWN) if preview.listing else 0),
        updating=klass is not None,
        were=[known[pupil].name if pupil else None for pupil in matching.pupils],
        missing=[known[pupil].name for pupil in matching.missing],
    )


@routes.post("/host/classes/new", who="host", most_bytes=limits.MOST_BYTES)
@routes.post("/host/classes/{class_id:id}/import", who="host", most_bytes=limits.MOST_BYTES)
async def save(visit: Visit) -> Response:
    preview = await asyncio.to_thread(_read, visit.body, visit.query)
    if preview.fault:
        raise PageError(400, preview.fault)

    def store(c: Connection) -> int:
        klass = visit.access.klass or classes.create_class(
            c, visit.host, checked(visit.query.get("name", ""), "A class"), wall_ms()
        )
        classes.import_people(c, klass.id, preview.people, wall_ms())
        if len(classes.pupils_of(c, klass.id)) > MOST_PEOPLE:
            raise PageError(400, f"That would make more than {MOST_PEOPLE} pupils in one class.")
        return klass.id

    class_id = await visit.db.write(store)
    await tell_lessons(visit, class_id)
    return json_response(visit.path(f"/host/classes/{class_id}"))
