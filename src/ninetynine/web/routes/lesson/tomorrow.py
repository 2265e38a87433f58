"""Routes for Tomorrow, the teacher's one-page plan, and for each group's script and sheets.

A group's addresses carry its topic and its children, so a page that was opened earlier still leads
to the group that it showed. Using a class's group has the next lessons follow it up.
"""

from statistics import mode
from typing import NamedTuple
from urllib.parse import urlencode

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.insight.lesson.scripts import script_for
from ninetynine.learning.levels import Level
from ninetynine.learning.tomorrow import MOST_IN_A_GROUP, TeachingGroup, group_of
from ninetynine.printouts.lesson import reporting
from ninetynine.printouts.lesson.level_changes import LevelChange, level_changes_of
from ninetynine.printouts.lesson.subject import Subject
from ninetynine.printouts.lesson.tomorrow import Tomorrow, tomorrow_of
from ninetynine.printouts.rendering import Printout
from ninetynine.store.classes import teachings
from ninetynine.store.classes.classes import pupils_of
from ninetynine.store.rooms.rooms import lessons_of_class
from ninetynine.web.forms.edits import Fields
from ninetynine.web.log_facts import unanswered_in
from ninetynine.web.routes.lesson.classes import locked_class, need_in_use, update_open_lessons
from ninetynine.web.routing import Routes
from ninetynine.web.subjects import subject_of, subject_path
from ninetynine.web.visit import PageError, Visit

routes = Routes()

_EVERYONE = "everyone"
_CHANGED = "That group has changed since the page was opened. Open Tomorrow again."


def _fields_of(group: TeachingGroup) -> dict[str, str]:
    children = _EVERYONE if group.is_everyone else "-".join(map(str, group.children))
    return {"topic": group.focus.topic, "for": children}


class _Asked(NamedTuple):
    subject: Subject
    group: TeachingGroup
    level: Level | None
    """The level at which most of the group plays, or None under other rules."""


def _group_asked_for(c: Connection, visit: Visit, fields: Fields) -> _Asked:
    """Those of the group in these fields who still have its need. Raises PageError if none has."""
    subject = subject_of(c, visit)
    found = tomorrow_of(c, subject)
    named = fields.get("for", "").split("-")
    children = {
        child: need
        for child, hers in found.needs.items()
        for need in hers
        if need.focus.topic == fields.get("topic") and (named == [_EVERYONE] or str(child) in named)
    }
    if not children or len(named) > MOST_IN_A_GROUP:
        raise PageError(409, _CHANGED)
    level = mode(found.verdicts[child].level for child in children)
    return _Asked(subject, group_of(children, is_everyone=named == [_EVERYONE]), level)


@routes.get("/r/{code:key}/tomorrow", who="co-host")
@routes.get("/host/classes/{class_id:id}/tomorrow", who="host")
async def tomorrow(visit: Visit) -> Response:
    room = visit.access.room
    if room and room.class_id and visit.access.allows("host"):
        return visit.redirect(f"/host/classes/{room.class_id}/tomorrow")

    def gather(c: Connection) -> tuple[Tomorrow, list[LevelChange]]:
        found = tomorrow_of(c, subject_of(c, visit))
        return found, [] if room else level_changes_of(c, visit.klass, found.verdicts)

    found, moving = await visit.db.report(gather)
    latest = room or next(iter(await visit.db.read(lessons_of_class, visit.klass.id, 1)), None)
    return visit.page(
        "lesson/tomorrow.html",
        base=subject_path(visit),
        tomorrow=found,
        moving=moving,
        fields_of=_fields_of,
        most_named=MOST_IN_A_GROUP,
        unanswered=latest and await unanswered_in(visit, latest),
    )


@routes.post("/host/classes/{class_id:id}/tomorrow", who="host")
async def use_group(visit: Visit) -> Response:
    """Note that a group is to be taught, and go on to what the button `do` asked for."""
    form, class_id = visit.form(), visit.klass.id
    action = form.get("do")
    if action not in ("script", "sheets", "together", "apart", "forget"):
        raise PageError(400, "The request is not in the form that this page sends.")
    group = (await visit.db.report(_group_asked_for, visit, form)).group
    # Each is followed up in the skills of her own need, since only those can show that it has gone.
    focuses = {child: need.focus for child, need in group.children.items()}

    def keep(c: Connection) -> None:
        need_in_use(locked_class(c, class_id))
        if not focuses.keys() <= {pupil.id for pupil in pupils_of(c, class_id)}:
            raise PageError(409, _CHANGED)
        if action == "forget":
            teachings.forget_teaching(c, focuses, group.focus)
            return
        teachings.note_teaching(c, class_id, focuses, visit.now())
        if action in ("together", "apart") and not group.is_everyone:
            teachings.seat_together(c, focuses, group.focus, on=action == "together")

    await visit.db.write(keep)
    visit.services.rooms.recall_again(class_id)
    await update_open_lessons(visit, class_id)
    here = f"{subject_path(visit)}/tomorrow"
    if action in ("script", "sheets"):
        return visit.redirect(f"{here}/{action}?{urlencode(_fields_of(group))}")
    return visit.redirect(f"{here}#group-{min(group.children)}")


@routes.get("/r/{code:key}/tomorrow/script", who="co-host")
@routes.get("/host/classes/{class_id:id}/tomorrow/script", who="host")
async def script(visit: Visit) -> Response:
    _, group, level = await visit.db.report(_group_asked_for, visit, visit.query)
    return visit.page(
        "lesson/script.html",
        back=f"{subject_path(visit)}/tomorrow",
        group=group,
        script=script_for(group, level),
    )


@routes.get("/r/{code:key}/tomorrow/sheets", who="co-host")
@routes.get("/host/classes/{class_id:id}/tomorrow/sheets", who="host")
async def sheets(visit: Visit) -> Response:

    def build(c: Connection) -> Printout:
        subject, group, _ = _group_asked_for(c, visit, visit.query)
        return reporting.worksheets(c, subject, group)

    printout = await visit.db.report(build)
    return visit.paper(printout, f"{subject_path(visit)}/tomorrow", prints_at_once=True)
