"""Routes that start a new year, move one pupil, mark a leaver, and undo each of these.

A pupil is carried into a new class, into another that the host teaches, or to another teacher. That
teacher is given a new class, since nobody may add to a class that she does not teach.

The form's `to` is `new`, `class-ID` or `host-ID`, and it has a field `pupil-ID` for each pupil to
carry. If she may be on the other list already, its value says who she is there, or is `new`.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.clock import DAY_MS
from ninetynine.live.logs import log
from ninetynine.live.practice import end_practice
from ninetynine.rooms.clock import IDLE_LIMIT_MS
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes import carrying, classes, new_years
from ninetynine.store.classes.classes import ClassRecord
from ninetynine.store.classes.sharing import hosts_of_class
from ninetynine.store.erasing.erasing import OF_A_CLASS
from ninetynine.store.hosts.hosts import list_hosts
from ninetynine.store.rooms.rooms import open_rooms_of_class, running_rooms_of_class
from ninetynine.web.routes.admin.keeping import ask_to_secure_storage, must_secure_storage
from ninetynine.web.routes.lesson.classes import (
    back_to_class,
    back_to_pupil,
    locked_class,
    locked_pupil,
    need_in_use,
    need_not_overfull,
    update_open_lessons,
    valid_name,
)
from ninetynine.web.routes.shared.home import end_if_open
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.messages import Message

routes = Routes()

_MOST_BYTES = 64 * 1024
_CHANGED = "Nothing was changed, since some of these pupils have just been moved or have left."
_RUNNING = "Nothing was changed, since a lesson has just begun. Press again to end it and go on."
_NOT_HERS = (
    "{name} has been carried into another teacher’s class. Ask that teacher to move her back."
)


class _Questions(NamedTuple):
    """What the teacher must see before pupils join a class that has pupils already."""

    target: ClassRecord
    names: dict[int, str]
    """The names of the pupils who are there already."""
    lookalikes: dict[int, list[Pupil]]
    clashes: list[Pupil]


class _Carried(NamedTuple):
    target: int | None
    """The class that the pupils are now in, or None if nobody was carried."""


def _choosable(c: Connection, visit: Visit) -> list[Pupil]:
    """The pupils whom the page offers: the class's who are still here, or the one who is named."""
    away, only = classes.carried_away(c, visit.klass.id), visit.access.pupil
    listed = classes.pupils_of(c, visit.klass.id)
    return [it for it in listed if it.id not in away and (only is None or it.id == only.id)]


def _suggested_name(visit: Visit) -> str:
    """`3B` for `2B`, or nothing if the name has no year in it."""
    name = visit.klass.name
    if visit.access.pupil is not None:
        return f"From {name}"[:40]
    following = re.sub(r"(?<![0-9])[0-8](?![0-9])", lambda it: str(int(it[0]) + 1), name, count=1)
    return "" if following == name else following


def _is_running(c: Connection, visit: Visit) -> bool:
    return bool(running_rooms_of_class(c, visit.klass.id, visit.now() - IDLE_LIMIT_MS))


async def _page(
    visit: Visit, fault: PageError | None = None, questions: _Questions | None = None
) -> Response:
    def page(c: Connection) -> Response:
        return visit.page(
            "lesson/new_year.html",
            fault.status if fault else 200,
            fault=fault,
            questions=questions,
            sent=visit.form(),
            pupils=_choosable(c, visit),
            names=classes.whole_names(c, classes.pupils_of(c, visit.klass.id)),
            others=[it for it in classes.classes_of(c, visit.host) if it.id != visit.klass.id],
            colleagues=[(id, name) for id, name in list_hosts(c) if id != visit.host],
            suggested=_suggested_name(visit),
            is_running=visit.access.pupil is None and _is_running(c, visit),
        )

    return await visit.db.report(page)


@routes.get("/host/classes/{class_id:id}/new-year", who="own-host")
@routes.get("/host/pupils/{pupil_id:id}/move", who="own-host")
async def choose(visit: Visit) -> Response:
    if must_secure_storage(visit):
        return ask_to_secure_storage(visit)
    return await _page(visit)


def _destination(c: Connection, visit: Visit, to: str) -> ClassRecord | int:
    """The class that the form names, locked, or else the host who is to have a new one."""
    kind, _, digits = to.partition("-")
    number = number_in({kind: digits}, kind) or 0
    if kind == "class" and number != visit.klass.id and visit.host in hosts_of_class(c, number):
        # Two moves in opposite directions must lock their classes in the same order.
        locked = {it: locked_class(c, it) for it in sorted((number, visit.klass.id))}
        need_in_use(locked[number])
        return locked[number]
    if kind == "host" and number in dict(list_hosts(c)):
        return number
    if kind == "new":
        return visit.host
    raise PageError(400, "Choose where they go from the list.")


def _repeated(c: Connection, visit: Visit, chosen: Iterable[int], to: ClassRecord | int) -> int:
    """The class that a first sending of this form filled. Raises PageError if there was none."""
    moved = classes.moved_on(c, visit.klass.id)
    found = {moved[it].class_id if it in moved else 0 for it in chosen}
    klass = classes.class_by_id(c, min(found)) if len(found) == 1 else None
    if klass is not None and isinstance(to, ClassRecord) and klass.id == to.id:
        return klass.id
    name = visit.form().get("name", "")
    if klass is not None and klass.host == to and klass.name == valid_name(name, "class"):
        return klass.id
    raise PageError(409, _CHANGED)


def _same_children(
    c: Connection, form: Mapping[str, str], pupils: list[Pupil], target: ClassRecord
) -> dict[int, int] | _Questions:
    """The entries in `target` that the teacher says are these pupils, or what she must see."""
    alike = carrying.lookalikes(c, pupils, target.id)
    said = {pupil: number_in(form, f"pupil-{pupil}") for pupil in alike}
    same = {pupil: it for pupil, it in said.items() if it and it in [p.id for p in alike[pupil]]}
    is_answered = all(it in same or form[f"pupil-{it}"] == "new" for it in alike)
    if len(set(same.values())) < len(same):
        raise PageError(400, "Two of these pupils were said to be one child. Choose again.")
    likely = {pupil: some[0].id for pupil, some in alike.items()}
    clashes = carrying.creature_clashes(c, pupils, target.id, likely)
    if not is_answered or (clashes and "reviewed" not in form):
        return _Questions(
            target, classes.whole_names(c, classes.pupils_of(c, target.id)), alike, clashes
        )
    return same


def _carry(c: Connection, visit: Visit) -> _Carried | _Questions:
    form, now, is_new_year = visit.form(), visit.now(), visit.access.pupil is None
    to = None if "only-put-away" in form else _destination(c, visit, form.get("to", ""))
    source = locked_class(c, visit.klass.id)
    if is_new_year and "end-running" not in form and _is_running(c, visit):
        raise PageError(409, _RUNNING)
    if to is None:
        if is_new_year:
            new_years.put_away(c, source, now, successor=None)
        return _Carried(None)

    fields = (re.fullmatch(r"pupil-([0-9]{1,9})", it) for it in form)
    chosen = {int(it[1]) for it in fields if it and f"pupil-{int(it[1])}" in form}
    pupils = [it for it in _choosable(c, visit) if it.id in chosen]
    if not chosen:
        raise PageError(400, "Tick the pupils to carry.")
    if len(pupils) < len(chosen):
        return _Carried(_repeated(c, visit, chosen, to))

    same: dict[int, int] | _Questions = {}
    if isinstance(to, ClassRecord):
        target, same = to, _same_children(c, form, pupils, to)
    else:
        target = new_years.class_like(c, source, to, valid_name(form.get("name", ""), "class"), now)
    if isinstance(same, _Questions):
        return same
    entries = carrying.carry(c, pupils, source, target, now, same)
    need_not_overfull(c, target.id)
    if not is_new_year:
        new_years.move_out(c, pupils, source, now)
    elif source.put_away is None:
        # A colleague's class never takes the link, which this class's teachers know.
        if to == source.host and "with-link" in form:
            new_years.pass_link_on(c, source, target, entries)
        new_years.put_away(c, source, now, target)
    return _Carried(target.id)


@routes.post("/host/classes/{class_id:id}/new-year", who="own-host", most_bytes=_MOST_BYTES)
@routes.post("/host/pupils/{pupil_id:id}/move", who="own-host")
async def carry(visit: Visit) -> Response:
    if must_secure_storage(visit):
        return ask_to_secure_storage(visit)
    try:
        outcome = await visit.db.write(_carry, visit)
    except PageError as fault:
        return await _page(visit, fault)
    if isinstance(outcome, _Questions):
        return await _page(visit, questions=outcome)
    source, pupil = visit.klass.id, visit.access.pupil
    if pupil is None:
        for lesson in await visit.db.read(open_rooms_of_class, source, visit.now() - DAY_MS):
            await visit.services.rooms.get(lesson.id).run(end_if_open)
        await end_practice(visit.db, visit.services.rooms, source)
    await update_open_lessons(visit, source)
    log.info("class %d: pupils carried to class %s", source, outcome.target)
    if outcome.target is not None:
        await update_open_lessons(visit, outcome.target)
        if pupil is None and visit.host in await visit.db.read(hosts_of_class, outcome.target):
            return visit.redirect(f"/host/classes/{outcome.target}")
    return back_to_class(visit, "?left#leavers" if pupil else "")


@routes.post("/host/pupils/{pupil_id:id}/left", who="host")
async def mark_as_left(visit: Visit) -> Response:
    def leave(c: Connection) -> None:
        pupil = locked_pupil(c, visit.pupil)
        need_in_use(locked_class(c, pupil.class_id))
        classes.set_left(c, pupil.id, pupil.left or visit.now())

    await visit.db.write(leave)
    await update_open_lessons(visit, visit.klass.id)
    return back_to_class(visit, "?left#leavers")


@routes.post("/host/pupils/{pupil_id:id}/back", who="host")
async def bring_back(visit: Visit) -> Response:
    """Put a leaver back on the list, or undo her move."""

    def bring(c: Connection) -> set[int]:
        pupil, klass = locked_pupil(c, visit.pupil), locked_class(c, visit.klass.id)
        need_in_use(klass)
        changed: set[int] = set()
        if pupil.id not in classes.carried_away(c, klass.id):
            classes.bring_back(c, pupil.id)
        else:
            there = classes.moved_on(c, klass.id, only=pupil.id).values()
            changed = new_years.take_back(c, klass, list(there), visit.host, visit.now())
            if not changed:
                raise PageError(409, Message(_NOT_HERS, name=pupil.name))
        need_not_overfull(c, klass.id)
        return changed

    await _after_taking_back(visit, await visit.db.write(bring))
    return back_to_pupil(visit, visit.pupil.id)


@routes.post("/host/classes/{class_id:id}/take-out", who="own-host")
async def take_out(visit: Visit) -> Response:
    def take(c: Connection) -> set[int]:
        klass = locked_class(c, visit.klass.id)
        if klass.put_away is None:
            return set()
        return new_years.take_out(c, klass, visit.host, visit.now())

    await _after_taking_back(visit, await visit.db.write(take))
    return back_to_class(visit)


async def _after_taking_back(visit: Visit, changed: Iterable[int]) -> None:
    for class_id in changed:
        if await visit.db.read(classes.class_by_id, class_id) is None:
            await visit.services.after_erasing(OF_A_CLASS)
        else:
            await update_open_lessons(visit, class_id)
    await update_open_lessons(visit, visit.klass.id)
