"""The page on which a teacher merges two pupils of a class who are one child, or undoes that.

The form names the `pupil` who goes and the one who `remains`, or the merged pupil to `undo`.
"""

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.rooms.clock import IDLE_LIMIT_MS
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes import class_settings, classes, merges
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.rooms import lessons_of_class, open_rooms_of_class
from ninetynine.web.routes.lesson.classes import update_open_lessons
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in

routes = Routes()

_END_THE_LESSON = "That pupil is in a lesson that is running. End it first, and then merge them."


@routes.get("/host/classes/{class_id:id}/merge", who="host")
async def show_merges(visit: Visit) -> Response:
    return await _merge_page(visit)


async def _merge_page(visit: Visit, fault: PageError | None = None) -> Response:
    class_id = visit.klass.id

    def page(c: Connection) -> Response:
        return visit.page(
            "lesson/merge.html",
            fault.status if fault else 200,
            fault=fault,
            names=classes.whole_names(c, _mergeable(c, class_id)),
            merges=merges.merges_of(c, class_id),
            everyone=classes.whole_names(c, classes.pupils_of(c, class_id, with_leavers=True)),
            remaining=merges.merged_pupils(c, class_id),
            lessons=lessons_of_class(c, class_id),
        )

    return await visit.db.report(page)


def _mergeable(c: Connection, class_id: int) -> list[Pupil]:
    """The pupils on the list, less any who were carried on, and are merged in their new class."""
    away = classes.carried_away(c, class_id)
    return [it for it in classes.pupils_of(c, class_id) if it.id not in away]


def _is_playing(c: Connection, class_id: int, pupil: int, now: int) -> bool:
    """True if a device has this pupil's seat in one of the class's running lessons."""
    for lesson in open_rooms_of_class(c, class_id, now - IDLE_LIMIT_MS):
        directory = read_directory(c, lesson.id)
        if pupil in directory.seats_of_pupils and directory.devices_of(
            directory.seats_of_pupils[pupil]
        ):
            return True
    return False


@routes.post("/host/classes/{class_id:id}/merge", who="host")
async def merge(visit: Visit) -> Response:
    form, class_id = visit.form(), visit.klass.id
    pupil, remains, undo = (number_in(form, name) for name in ("pupil", "remains", "undo"))

    def change(c: Connection) -> None:
        merged = merges.merged_pupils(c, class_id)
        listed = {it.id: it for it in _mergeable(c, class_id)}
        if undo in merged:
            inherited = merges.unmerge_pupil(c, undo)
            parted = {it.id: it for it in classes.pupils_of(c, class_id, with_leavers=True)}
            class_settings.disinherit_settings(c, parted[undo], parted[merged[undo]], inherited)
        elif pupil in listed and remains in listed and remains != pupil:
            if _is_playing(c, class_id, pupil, visit.now()):
                raise PageError(409, _END_THE_LESSON)
            inherited = class_settings.inherit_settings(c, listed[pupil], listed[remains])
            merges.merge_pupils(c, pupil, remains, inherited)
        # A form that is sent twice finds its work done, which is no error.
        elif undo not in listed and not (pupil in merged and merged[pupil] == remains):
            raise PageError(400, "Choose two different pupils of this class.")

    try:
        await visit.db.write(change)
    except PageError as fault:
        return await _merge_page(visit, fault)
    await update_open_lessons(visit, class_id)
    return visit.redirect(f"/host/classes/{class_id}/merge")
