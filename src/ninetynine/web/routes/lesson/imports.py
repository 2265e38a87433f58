"""Makes or updates a class from a school's list, with a preview that the teacher can correct.

The server keeps nothing between requests, so the page sends the list again with each choice, as the
body. A whole class's mended names would not fit in an address, so the page puts its edits before
the list, as JSON, and gives their length in bytes as `edits`.
"""

import asyncio
import hashlib
import re
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.rooms.pupils import Pupil
from ninetynine.rooms.state.room import MOST_PEOPLE
from ninetynine.rosters import limits
from ninetynine.rosters.alphabets import Alphabet, alphabets_of
from ninetynine.rosters.columns import Use
from ninetynine.rosters.edits import Edits, PreviewRow, entries_of, ticked_people
from ninetynine.rosters.matching import match_pupils
from ninetynine.rosters.people import ListedPerson
from ninetynine.rosters.reading import Choices, Reading, read_roster
from ninetynine.store.classes import classes
from ninetynine.web.routes.admin.keeping import (
    ask_to_secure_storage,
    must_secure_storage,
    via_first_backup_if_owed,
)
from ninetynine.web.routes.lesson.classes import (
    locked_class,
    need_in_use,
    update_open_lessons,
    valid_name,
)
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, json_response, number_in
from ninetynine.words.messages import Message

routes = Routes()

_MOST_COLUMNS_SHOWN = 60
_MOST_NAMES_SHOWN = 2 * MOST_PEOPLE
# The body holds the page's edits as well as the list.
_MOST_BYTES = limits.MOST_BYTES + 900 * 1024
_TOO_MANY = Message(
    "A class holds at most {most} pupils. Choose one class of the list.", most=MOST_PEOPLE
)
_CHANGED = "The class has changed since this preview. Check the names, and save again."


class _Import(NamedTuple):
    reading: Reading
    edits: Edits
    entries: list[PreviewRow]
    people: dict[str, ListedPerson]
    """The people who would be saved, by their place in the list."""
    fault: limits.RosterError | None


class _Match(NamedTuple):
    """What saving would do to one person on the list."""

    now: str
    was: str | None
    """The name that the class has for her, or None for a new pupil."""
    pupil: int | None
    refused: bool
    """True if the host has said that this person is not that pupil."""
    is_back: bool
    """True if that pupil had left the class."""


def _pupils_in(visit: Visit, name: str) -> set[int]:
    """The ids in `not-renamed`, whose match the host has refused, or in `left`, who have left."""
    return set(map(int, re.findall(r"[0-9]{1,9}", visit.query.get(name, ""))))


def _choices(query: Mapping[str, str], now: int) -> Choices:
    """The teacher's choices, from the query. It gives the use of every column, or of none."""
    uses = {at: query[f"use-{at}"] for at in range(limits.MOST_COLUMNS) if f"use-{at}" in query}
    return Choices(
        every_column={at: Use(it) for at, it in uses.items() if it in list(Use)} if uses else None,
        only_class=query.get("class"),
        sheet=query.get("sheet"),
        encoding=query.get("encoding") or None,
        today=date.fromtimestamp(now / 1000).timetuple()[:3],
        previewed=True,
    )


def _edits_and_list(visit: Visit) -> tuple[Edits, bytes]:
    edits, length = Edits(), number_in(visit.query, "edits") or 0
    if "edits" in visit.query:
        try:
            edits = msgspec.json.decode(visit.body[:length], type=Edits)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise PageError(400, "The edits are not in the form that this page sends.") from None
    if len(visit.body) - length > limits.MOST_BYTES:
        raise PageError(413, "That is too large: the limit here is 5 MB.")
    return edits, visit.body[length:]


async def _read(visit: Visit) -> _Import:
    edits, source = _edits_and_list(visit)
    parse_workbook = visit.services.machine.parse_workbook
    reading = await asyncio.to_thread(
        read_roster, source, _choices(visit.query, visit.now()), parse_workbook
    )
    if reading.fault is not None:
        return _Import(reading, edits, [], {}, reading.fault)
    if len(reading.people) > _MOST_NAMES_SHOWN:
        return _Import(reading, edits, [], {}, limits.RosterError(_TOO_MANY))
    entries = entries_of(reading, edits)
    try:
        people = ticked_people(entries)
    except limits.RosterError as fault:
        return _Import(reading, edits, entries, {}, fault)
    if len(people) > MOST_PEOPLE:
        return _Import(reading, edits, entries, {}, limits.RosterError(_TOO_MANY))
    return _Import(reading, edits, entries, people, None)


def _outcomes(
    visit: Visit, in_class: list[Pupil], people: Mapping[str, ListedPerson]
) -> dict[str, _Match]:
    refused, outcomes = _pupils_in(visit, "not-renamed"), {}
    known, leavers = classes.as_listed(in_class), {it.id for it in in_class if it.left is not None}
    pupils = match_pupils(known, list(people.values())).pupils
    for (place, person), pupil in zip(people.items(), pupils, strict=True):
        was = None if pupil is None else known[pupil].name
        # A name that is mended back to the pupil's own leaves no rename to refuse.
        is_back = pupil in leavers
        is_refused = pupil in refused and (is_back or was != person.name)
        outcomes[place] = _Match(person.name, was, pupil, is_refused, is_back)
    return outcomes


def _missing(c: Connection, known: list[Pupil], outcomes: Mapping[str, _Match]) -> dict[int, str]:
    """The names, by id, of the class's pupils whom the list does not have."""
    listed = {it.pupil for it in outcomes.values() if not it.refused}
    return classes.whole_names(c, [it for it in known if it.left is None and it.id not in listed])


def _moved_away(c: Connection, class_id: int, new: list[ListedPerson]) -> list[str]:
    """The names of those among these new people who were moved from the class to another."""
    away = classes.carried_away(c, class_id)
    moved = classes.as_listed(it for it in classes.former_pupils(c, class_id) if it.id in away)
    matched = match_pupils(moved, new).pupils
    return [person.name for person, pupil in zip(new, matched, strict=True) if pupil]


def _fingerprint(outcomes: Mapping[str, _Match]) -> str:
    """A hash of the preview, sent back as `shown`, so that only what was shown is saved."""
    return hashlib.sha256(msgspec.json.encode(outcomes)).hexdigest()[:16]


def _columns_shown(reading: Reading) -> list[int]:
    width = reading.listing.width if reading.listing else 0
    return sorted({*range(min(width, _MOST_COLUMNS_SHOWN)), *reading.columns})


async def _alphabets(visit: Visit, reading: Reading) -> list[Alphabet]:
    """The encodings to offer for an unclear file. They stay, so that she can change her pick."""
    if not (visit.query.get("encoding") or isinstance(reading.fault, limits.UnclearEncodingError)):
        return []
    _, source = _edits_and_list(visit)
    return await asyncio.to_thread(alphabets_of, source, visit.services.machine.parse_workbook)


@routes.get("/host/classes/new", who="host")
@routes.get("/host/classes/{class_id:id}/import", who="host")
async def page(visit: Visit) -> Response:
    # If the app runs inside a browser, which may clear its data, she first chooses how to keep it.
    if must_secure_storage(visit):
        return ask_to_secure_storage(visit)
    return visit.page("lesson/import.html", klass=visit.access.klass)


@routes.post("/host/classes/new/preview", who="host", most_bytes=_MOST_BYTES)
@routes.post("/host/classes/{class_id:id}/import/preview", who="host", most_bytes=_MOST_BYTES)
async def show_preview(visit: Visit) -> Response:
    found, klass = await _read(visit), visit.access.klass
    known = await visit.db.read(classes.known_pupils, klass.id) if klass else []
    outcomes = await asyncio.to_thread(_outcomes, visit, known, found.people)
    new = [found.people[place] for place, it in outcomes.items() if it.pupil is None]
    return visit.page(
        "lesson/import_preview.html",
        reading=found.reading,
        entries=found.entries,
        turned=found.edits.turned,
        fault=found.fault,
        choices=_choices(visit.query, visit.now()),
        alphabets=await _alphabets(visit, found.reading),
        columns=_columns_shown(found.reading),
        updating=klass is not None,
        outcomes=outcomes,
        shown=_fingerprint(outcomes),
        missing=await visit.db.read(_missing, known, outcomes),
        moved_away=await visit.db.read(_moved_away, klass.id, new) if klass else [],
        left=_pupils_in(visit, "left"),
    )


@routes.post("/host/classes/new", who="host", most_bytes=_MOST_BYTES)
@routes.post("/host/classes/{class_id:id}/import", who="host", most_bytes=_MOST_BYTES)
async def save(visit: Visit) -> Response:
    if must_secure_storage(visit):
        raise PageError(
            409, "This browser may clear the class. Load this page again to keep it safe."
        )
    found = await _read(visit)
    if found.fault is not None:
        raise PageError(400, found.fault.message)

    def store(c: Connection) -> int:
        klass = visit.access.klass or classes.create_class(
            c, visit.host, valid_name(visit.query.get("name", ""), "class"), visit.now()
        )
        need_in_use(locked_class(c, klass.id))
        known = classes.known_pupils(c, klass.id)
        outcomes = _outcomes(visit, known, found.people)
        if visit.access.klass and visit.query.get("shown") != _fingerprint(outcomes):
            raise PageError(409, _CHANGED)
        refused = {it.pupil for it in outcomes.values() if it.refused and it.pupil is not None}
        classes.import_people(c, klass.id, list(found.people.values()), visit.now(), refused)
        for pupil in _missing(c, known, outcomes).keys() & _pupils_in(visit, "left"):
            classes.set_left(c, pupil, visit.now())
        if len(classes.pupils_of(c, klass.id)) > MOST_PEOPLE:
            raise PageError(
                400,
                Message("That would make more than {most} pupils in one class.", most=MOST_PEOPLE),
            )
        return klass.id

    class_id = await visit.db.write(store)
    await update_open_lessons(visit, class_id)
    return json_response(visit.path(via_first_backup_if_owed(visit, f"/host/classes/{class_id}")))
