"""The lists on a class's page, which are shown in parts, and the pages that their rows lead to.

A class may have 500 pupils and years of lessons, so its own page holds only one page of pupils and
the latest lessons.
"""

from typing import Any, NamedTuple

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.rooms.creatures import free_creatures
from ninetynine.rooms.pupils import Pupil
from ninetynine.rosters.names import name_key, without_accents
from ninetynine.store.classes import classes
from ninetynine.store.classes.carried import entries_of, inheritances_of
from ninetynine.store.classes.classes import ClassRecord
from ninetynine.store.classes.merges import with_merged
from ninetynine.store.classes.sharing import hosts_of_class
from ninetynine.store.rooms.rooms import lessons_of_class
from ninetynine.web.forms import class_forms
from ninetynine.web.paging import PAGE_SIZE, ListPage, page_of
from ninetynine.web.room_list import ListedRoom
from ninetynine.web.routing import Routes
from ninetynine.web.visit import Visit, number_in

routes = Routes()


class _Whereabouts(NamedTuple):
    """Where a pupil has been carried to. Of another teacher's class, only the teacher is shown."""

    klass: ClassRecord | None
    host: int


def pupil_lists(
    c: Connection, visit: Visit, pupils: list[Pupil], names: dict[int, str]
) -> dict[str, Any]:
    """What the class's page shows of its pupils, and of those who have left or been carried on."""
    class_id = visit.klass.id
    moved, leavers = classes.moved_on(c, class_id), classes.former_pupils(c, class_id)
    there = {it: _whereabouts(c, visit, it) for it in {it.class_id for it in moved.values()}}
    return {
        "listed": _page_of_pupils(visit, pupils, names),
        "is_long": len(pupils) > PAGE_SIZE,
        "leavers": leavers,
        "leavers_names": classes.whole_names(c, leavers),
        "carried_away": classes.carried_away(c, class_id),
        "moved": {pupil: there[it.class_id] for pupil, it in moved.items()},
        "has_inherited": bool(inheritances_of(c, class_id)),
    }


def _whereabouts(c: Connection, visit: Visit, class_id: int) -> _Whereabouts:
    hosts = hosts_of_class(c, class_id)
    return _Whereabouts(classes.class_by_id(c, class_id) if visit.host in hosts else None, hosts[0])


def _page_of_pupils(visit: Visit, pupils: list[Pupil], names: dict[int, str]) -> ListPage[Pupil]:
    """One page of the pupils who match `find`: the page asked for, or else that of `pupil`."""
    if find := _searchable(visit.query.get("find", "")):
        texts = {it.id: _searchable(f"{names[it.id]} {it.school_id or ''}") for it in pupils}
        pupils = [it for it in pupils if find in texts[it.id]]
    wanted = number_in(visit.query, "pupil")
    place = next((at for at, it in enumerate(pupils) if it.id == wanted), 0)
    return page_of(visit, pupils, usual=place // PAGE_SIZE + 1)


def _searchable(text: str) -> str:
    return without_accents(name_key(text))


@routes.get("/host/classes/{class_id:id}/lessons", who="host")
async def all_lessons(visit: Visit) -> Response:
    listed = page_of(visit, await visit.db.report(lessons_of_class, visit.klass.id))
    return visit.page("lesson/lessons.html", page=listed, rooms=map(ListedRoom, listed.rows))


@routes.get("/host/pupils/{pupil_id:id}/edit", who="host")
async def one_pupil(visit: Visit) -> Response:
    def page(c: Connection) -> Response:
        pupil, pupils = visit.pupil, classes.pupils_of(c, visit.klass.id)
        return visit.page(
            "lesson/pupil_forms.html",
            pupil=pupil,
            name=classes.whole_names(c, [pupil])[pupil.id],
            free_creatures=free_creatures([it.creature for it in pupils if it.creature]),
            has_other_entries=len(entries_of(c, pupil.id)) > len(with_merged(c, pupil.id)),
            forms=class_forms,
        )

    return await visit.db.read(page)
