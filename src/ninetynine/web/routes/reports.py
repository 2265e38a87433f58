"""Reports, practice sheets and exports, for a lesson, a class or a pupil."""

from dataclasses import replace
from datetime import date
from urllib.parse import urlencode

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.printouts import reporting
from ninetynine.printouts.rendering import Printout
from ninetynine.printouts.round_steps import round_steps
from ninetynine.store.evidence import calls_of, round_by_id
from ninetynine.store.log import read_directory
from ninetynine.store.rooms import rooms_of_class
from ninetynine.web.routes.corrections import stored_room, unanswered
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, download, number_in

routes = Routes()

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_EXPORTS = {
    ("pupils", "csv"): "text/csv",
    ("pupils", "xlsx"): _XLSX,
    ("calls", "csv"): "text/csv",
    ("calls", "xlsx"): _XLSX,
    ("rounds", "jsonl"): "application/jsonl",
}


def _subject(c: Connection, visit: Visit) -> reporting.Subject:
    if visit.access.room is not None:
        only = visit.request.path_params.get("person")
        subject = reporting.of_room(c, visit.room)
        return replace(subject, only=only and subject.merged.get(only, only))
    try:
        first = date.fromisoformat(visit.query.get("from") or str(date.min))
        last = date.fromisoformat(visit.query.get("to") or str(date.max))
    except ValueError:
        raise PageError(400, "Write dates as 2026-09-30.") from None
    subject = reporting.of_class(c, visit.klass, first, last)
    pupil = visit.access.pupil
    return subject if pupil is None else replace(subject, title=pupil.name, only=pupil.id)


def _base(visit: Visit) -> str:
    """The address under which this subject's report, practice sheets and exports are."""
    named = visit.request.path_params
    if "code" in named:
        return f"/r/{named['code']}" + (f"/people/{named['person']}" if "person" in named else "")
    return (
        f"/host/pupils/{visit.pupil.id}"
        if "pupil_id" in named
        else f"/host/classes/{visit.klass.id}"
    )


def _pace_ms(visit: Visit) -> int | None:
    try:
        minutes = float(visit.query.get("pace") or 0)
    except ValueError:
        minutes = -1
    if minutes and not 0.5 <= minutes <= 60:
        raise PageError(400, "The pace must be from 0.5 to 60 minutes a round.")
    return round(minutes * 60_000) or None


def _dates(visit: Visit) -> str:
    """The report's span, as a query for the pages that it leads to."""
    dates = {name: visit.query[name] for name in ("from", "to") if visit.query.get(name)}
    return f"?{urlencode(dates)}" if dates else ""


async def _with_tools(visit: Visit, printout: Printout, back: str, *, whole: bool) -> Response:
    if visit.access.room is None:
        corrections = f"/host/classes/{visit.klass.id}/merge"
        latest = next(iter(await visit.db.read(rooms_of_class, visit.klass.id)), None)
    else:
        person = visit.request.path_params.get("person")
        corrections = f"/r/{visit.room.code}/who" + (f"?person={person}" if person else "")
        latest = visit.room
    return visit.paper(
        printout,
        back,
        "host/report_tools.html",
        base=_base(visit),
        whole=whole,
        corrections=corrections,
        unanswered=latest and unanswered(visit, latest, await stored_room(visit, latest)),
    )


@routes.get("/r/{code:key}/report", who="co-host")
@routes.get("/host/classes/{class_id:id}/report", who="host")
async def report(visit: Visit) -> Response:
    base, of_room = _base(visit), visit.access.room is not None
    pupils = visit.path(f"{base}/people/" if of_room else "/host/pupils/")

    def link_to(pupil: int) -> str:
        return f"{pupils}{pupil}{_dates(visit)}"

    printout = await visit.db.read(
        lambda c: reporting.report(c, _subject(c, visit), link_to, _pace_ms(visit))
    )
    back = f"{base}/console" if of_room else base
    return await _with_tools(visit, printout, back, whole=True)


@routes.get("/r/{code:key}/people/{person:id}", who="co-host")
@routes.get("/host/pupils/{pupil_id:id}", who="host")
async def pupil(visit: Visit) -> Response:
    printout = await visit.db.read(
        lambda c: reporting.pupil_page(c, _subject(c, visit), visit.path("/r/"), _dates(visit))
    )
    if printout is None:
        raise PageError(404, "That pupil is not in this room, or has been erased.")
    whole = f"/r/{visit.room.code}" if visit.access.room else f"/host/classes/{visit.klass.id}"
    return await _with_tools(visit, printout, f"{whole}/report{_dates(visit)}", whole=False)


@routes.get("/r/{code:key}/people/{person:id}/rounds/{round:id}", who="co-host")
async def step_through(visit: Visit) -> Response:
    person, number = (visit.request.path_params[name] for name in ("person", "round"))
    row = await visit.db.read(round_by_id, visit.room.id, number)
    if row is None or row.record is None:
        raise PageError(404, "That round is still being played, or is not there.")
    directory = await visit.db.read(read_directory, visit.room.id)
    calls = await visit.db.read(calls_of, visit.room.id, round=number)
    steps, pupil = round_steps(row, calls, directory, person), directory.pupil_of(person)
    own_page = f"/host/pupils/{pupil}" if pupil and visit.access.allows("host") else _base(visit)
    dates = _dates(visit)
    return visit.page(
        "host/round.html",
        steps=steps,
        at=min(number_in(visit.query, "step") or 0, len(steps) - 1),
        name=directory.short_name(person),
        back=own_page + dates,
        step_link=f"{dates}&step=" if dates else "?step=",
    )


@routes.get("/r/{code:key}/practice", who="co-host")
@routes.get("/r/{code:key}/people/{person:id}/practice", who="co-host")
@routes.get("/host/classes/{class_id:id}/practice", who="host")
@routes.get("/host/pupils/{pupil_id:id}/practice", who="host")
async def practice(visit: Visit) -> Response:
    printout = await visit.db.read(lambda c: reporting.practice_sheets(c, _subject(c, visit)))
    alone = {"person", "pupil_id"} & visit.request.path_params.keys()
    return visit.paper(printout, _base(visit) + ("" if alone else "/report") + _dates(visit))


@routes.get("/r/{code:key}/export/{what:key}.{form:key}", who="co-host")
@routes.get("/r/{code:key}/people/{person:id}/export/{what:key}.{form:key}", who="co-host")
@routes.get("/host/classes/{class_id:id}/export/{what:key}.{form:key}", who="host")
@routes.get("/host/pupils/{pupil_id:id}/export/{what:key}.{form:key}", who="host")
async def export(visit: Visit) -> Response:
    what, form = (visit.request.path_params[name] for name in ("what", "form"))
    if (what, form) not in _EXPORTS:
        raise PageError(404, "There is no such export.")

    def write(c: Connection) -> Response:
        subject = _subject(c, visit)
        title = "REHEARSAL" if subject.rehearsal else subject.title.rsplit(":", 1)[0]
        return download(
            f"{title} {what}.{form}", reporting.export(c, subject, what, form), _EXPORTS[what, form]
        )

    return await visit.db.read(write)
