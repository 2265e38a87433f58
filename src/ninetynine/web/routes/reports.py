"""Reports, practice sheets and exports, for a lesson, a class or a pupil."""

from dataclasses import replace
from datetime import date

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.printouts import reporting
from ninetynine.printouts.round_steps import round_steps
from ninetynine.rooms.people.directory import bot_name
from ninetynine.store.evidence import round_by_id
from ninetynine.store.log import read_directory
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
        return replace(reporting.of_room(c, visit.room), only=only)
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


@routes.get("/r/{code:key}/report", who="co-host")
@routes.get("/host/classes/{class_id:id}/report", who="host")
async def report(visit: Visit) -> Response:
    base, of_room = _base(visit), visit.access.room is not None
    pupils = visit.path(f"{base}/people/" if of_room else "/host/pupils/")
    printout = await visit.db.read(
        lambda c: reporting.report(c, _subject(c, visit), pupils, _pace_ms(visit))
    )
    back = f"{base}/console" if of_room else base
    return visit.paper(printout, back, "host/report_tools.html", base=base, whole=True)


@routes.get("/r/{code:key}/people/{person:id}", who="co-host")
@routes.get("/host/pupils/{pupil_id:id}", who="host")
async def pupil(visit: Visit) -> Response:
    printout = await visit.db.read(
        lambda c: reporting.pupil_page(c, _subject(c, visit), visit.path("/r/"))
    )
    if printout is None:
        raise PageError(404, "That pupil is not in this room, or has been erased.")
    whole = f"/r/{visit.room.code}" if visit.access.room else f"/host/classes/{visit.klass.id}"
    return visit.paper(
        printout, f"{whole}/report", "host/report_tools.html", base=_base(visit), whole=False
    )


@routes.get("/r/{code:key}/people/{person:id}/rounds/{round:id}", who="co-host")
async def step_through(visit: Visit) -> Response:
    person, number = (visit.request.path_params[name] for name in ("person", "round"))
    row = await visit.db.read(round_by_id, visit.room.id, number)
    if row is None or row.record is None:
        raise PageError(404, "That round is still being played, or is not there.")
    directory = await visit.db.read(read_directory, visit.room.id)
    names = [
        bot_name(seat) if seat in row.bots else directory.short_name(seat) or "Someone"
        for seat in row.people
    ]
    steps, label = round_steps(row, names, person), directory.labels.get(person)
    return visit.page(
        "host/round.html",
        steps=steps,
        at=min(number_in(visit.query, "step") or 0, len(steps) - 1),
        name=directory.short_name(person),
        back=f"/host/pupils/{label.pupil}"
        if label and label.pupil and visit.access.allows("host")
        else _base(visit),
    )


@routes.get("/r/{code:key}/practice", who="co-host")
@routes.get("/r/{code:key}/people/{person:id}/practice", who="co-host")
@routes.get("/host/classes/{class_id:id}/practice", who="host")
@routes.get("/host/pupils/{pupil_id:id}/practice", who="host")
async def practice(visit: Visit) -> Response:
    printout = await visit.db.read(lambda c: reporting.practice_sheets(c, _subject(c, visit)))
    alone = {"person", "pupil_id"} & visit.request.path_params.keys()
    return visit.paper(printout, _base(visit) + ("" if alone else "/report"))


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
