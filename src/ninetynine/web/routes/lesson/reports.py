"""Routes for reports, worksheets, parents' pages and certificates.

The address gives the subject: a lesson (`/r/CODE`), one person in it, a class, or one of its
pupils. Users know a worksheet as a practice sheet. A level is a rule set of a certain difficulty,
and the pace is how many minutes a round should take.
"""

import re
from datetime import timedelta
from urllib.parse import urlencode

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.insight.lesson.learners import Learner
from ninetynine.learning.objectives import CURRICULA
from ninetynine.printouts.dates import date_at
from ninetynine.printouts.lesson import reporting, take_home
from ninetynine.printouts.lesson.level_changes import LevelChange, level_changes_of
from ninetynine.printouts.lesson.round_steps import round_steps
from ninetynine.printouts.lesson.subject import Subject, learners_of
from ninetynine.printouts.rendering import Printout
from ninetynine.store.classes.classes import ClassRecord, class_by_id
from ninetynine.store.hosts.saved import LAST_USED, Preferences, curriculum_of, save
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.report_rows import calls_of, round_by_id
from ninetynine.store.rooms.rooms import lessons_of_class, rooms_of_class
from ninetynine.web.log_facts import unanswered_in
from ninetynine.web.routing import Routes
from ninetynine.web.site_address import read_address, set_site_address, site_address_of
from ninetynine.web.subjects import date_in, exports_of, subject_of, subject_path
from ninetynine.web.visit import PageError, Visit, number_in

routes = Routes()
_CERTIFICATE_DAYS = 7
# The addresses to which a form may lead back, so that it cannot redirect to another site.
_A_REPORT = re.compile(r"/(r|host)(/[\w-]+)+(\?[\w=&-]*)?", re.ASCII)


def _pace_ms(visit: Visit) -> int | None:
    try:
        minutes = float(visit.query.get("pace") or 0)
    except ValueError:
        # This is out of range, and so is refused below.
        minutes = -1
    if minutes and not 0.5 <= minutes <= 60:
        raise PageError(400, "The pace must be from 0.5 to 60 minutes a round.")
    return round(minutes * 60_000) or None


def _dates(visit: Visit) -> str:
    """The report's span of dates, as a query for the pages that it leads to."""
    dates = {name: visit.query[name] for name in ("from", "to") if visit.query.get(name)}
    return f"?{urlencode(dates)}" if dates else ""


def _level_changes(
    c: Connection, visit: Visit, subject: Subject, found: list[Learner]
) -> list[LevelChange]:
    """The changes of level to show a host, on the class's or its latest lesson's report."""
    room, klass = visit.access.room, visit.access.klass
    judged = {learner.id: learner.verdicts for learner in found}
    if room is not None and room.class_id and lessons_of_class(c, room.class_id, 1) == [room]:
        klass, seats = class_by_id(c, room.class_id), read_directory(c, room.id).seats_of_pupils
        judged = {pupil: judged[person] for pupil, person in seats.items() if person in judged}
    elif klass and subject.covers and len(subject.rooms) < len(rooms_of_class(c, klass.id)):
        # A report of some dates does not say how the children are doing now.
        return []
    return level_changes_of(c, klass, judged) if klass and visit.access.allows("host") else []


async def _with_tools(
    visit: Visit,
    subject: Subject,
    printout: Printout,
    back: str,
    moving: list[LevelChange] | None = None,
) -> Response:
    """Show a report under its toolbar. `moving` is None for one pupil's page."""
    whole = moving is not None
    if visit.access.room is None:
        klass: ClassRecord | None = visit.klass
        corrections = f"/host/classes/{visit.klass.id}/merge"
        latest = next(iter(await visit.db.read(lessons_of_class, visit.klass.id, 1)), None)
    else:
        klass = await visit.db.read(class_by_id, visit.room.class_id or 0)
        person = visit.request.path_params.get("person")
        corrections = f"/r/{visit.room.code}/who" + (f"?person={person}" if person else "")
        latest = visit.room
    return visit.paper(
        printout,
        back,
        "lesson/report_tools.html",
        base=subject_path(visit),
        whole=whole,
        is_put_away=klass and klass.put_away,
        above="lesson/level_changes.html" if whole else "",
        moving=moving,
        curricula=CURRICULA,
        curriculum=visit.access.host and await visit.db.read(curriculum_of, visit.host),
        corrections=corrections,
        exports=await visit.db.report(exports_of, visit, subject),
        dates=_dates(visit),
        unanswered=latest and await unanswered_in(visit, latest),
    )


@routes.get("/r/{code:key}/report", who="co-host")
@routes.get("/host/classes/{class_id:id}/report", who="host")
async def report(visit: Visit) -> Response:
    base, of_room = subject_path(visit), visit.access.room is not None
    pupils = visit.path(f"{base}/people/" if of_room else "/host/pupils/")

    def link_to(pupil: int) -> str:
        return f"{pupils}{pupil}{_dates(visit)}"

    def build(c: Connection) -> tuple[Subject, Printout, list[LevelChange]]:
        subject, pace_ms = subject_of(c, visit), _pace_ms(visit)
        found = learners_of(c, subject)
        printout = reporting.report(c, subject, found, link_to, pace_ms)
        return subject, printout, _level_changes(c, visit, subject, found)

    subject, printout, moving = await visit.db.report(build)
    back = f"{base}/console" if of_room else base
    return await _with_tools(visit, subject, printout, back, moving)


@routes.get("/r/{code:key}/people/{person:id}", who="co-host")
@routes.get("/host/pupils/{pupil_id:id}", who="host")
async def pupil(visit: Visit) -> Response:
    def build(c: Connection) -> tuple[Subject, Printout | None]:
        subject = subject_of(c, visit)
        return subject, reporting.pupil_page(c, subject, visit.path("/r/"), _dates(visit))

    subject, printout = await visit.db.report(build)
    if printout is None:
        raise PageError(404, "That pupil is not in this room, or has been erased.")
    whole = f"/r/{visit.room.code}" if visit.access.room else f"/host/classes/{visit.klass.id}"
    return await _with_tools(visit, subject, printout, f"{whole}/report{_dates(visit)}")


@routes.get("/r/{code:key}/people/{person:id}/rounds/{round:id}", who="co-host")
async def step_through(visit: Visit) -> Response:
    """Replay a finished round, move by move, from one pupil's seat."""
    person, number = (visit.request.path_params[name] for name in ("person", "round"))
    row = await visit.db.read(round_by_id, visit.room.id, number)
    if row is None or row.record is None:
        raise PageError(404, "That round is still being played, or is not there.")
    directory = await visit.db.read(read_directory, visit.room.id)
    calls = await visit.db.read(calls_of, visit.room.id, round=number)
    steps, pupil = round_steps(row, calls, directory, person), directory.pupil_of(person)
    own_page = (
        f"/host/pupils/{pupil}" if pupil and visit.access.allows("host") else subject_path(visit)
    )
    dates = _dates(visit)
    return visit.page(
        "lesson/round.html",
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
    printout = await visit.db.report(lambda c: reporting.worksheets(c, subject_of(c, visit)))
    alone = {"person", "pupil_id"} & visit.request.path_params.keys()
    return visit.paper(printout, subject_path(visit) + ("" if alone else "/report") + _dates(visit))


@routes.get("/host/classes/{class_id:id}/parents", who="host")
@routes.get("/host/pupils/{pupil_id:id}/parents", who="host")
async def parents(visit: Visit) -> Response:
    site = visit.services.config.site or await visit.db.read(site_address_of, visit.host)

    def comment_address(pupil: int) -> str:
        return visit.path(f"/host/pupils/{pupil}/comment")

    printout = await visit.db.report(
        lambda c: take_home.parents_pages(
            c, visit.klass, subject_of(c, visit), site, visit.now(), comment_address
        )
    )
    here = f"{subject_path(visit)}/parents{_dates(visit)}"
    return visit.paper(
        printout, subject_path(visit), "lesson/parents_tools.html", site=site, here=here
    )


@routes.get("/host/classes/{class_id:id}/certificates", who="host")
async def certificates(visit: Visit) -> Response:
    lately = date_at(visit.now(), visit.access.zone) - timedelta(days=_CERTIFICATE_DAYS)
    since = date_in(visit, "since", lately)
    printout, withheld = await visit.db.report(
        lambda c: take_home.certificates(
            c, visit.klass, subject_of(c, visit), since, visit.access.zone
        )
    )
    return visit.paper(
        printout,
        subject_path(visit),
        "lesson/certificate_tools.html",
        since=since,
        withheld=withheld,
    )


@routes.post("/host/curriculum", who="host")
async def choose_curriculum(visit: Visit) -> Response:
    form = visit.form()
    chosen = next((it for it in CURRICULA if it == form.get("curriculum")), None)
    if chosen is None:
        raise PageError(400, "Choose a curriculum from the list.")
    await visit.db.write(save, visit.host, LAST_USED, Preferences(chosen))
    return _back_to_report(visit)


@routes.post("/host/site-address", who="host")
async def give_site_address(visit: Visit) -> Response:
    form = visit.form()
    address = None if "remove" in form else read_address(form.get("address", ""))
    await visit.db.write(set_site_address, visit.host, address)
    return _back_to_report(visit)


def _back_to_report(visit: Visit) -> Response:
    back = visit.form().get("back", "")
    return visit.redirect(back if _A_REPORT.fullmatch(back) else "/host")
