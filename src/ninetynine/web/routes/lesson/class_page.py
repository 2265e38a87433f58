"""A class's page for its teacher: the pupils, their progress, and who else teaches them.

The class's rooms are its lessons and its practices, in which one pupil plays alone with bots. A
creature is the picture that goes with a pupil's name, and `pairs` are kept at different tables.
"""

from collections import Counter
from typing import Any

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.clock import DAY_MS
from ninetynine.printouts.dates import date_played
from ninetynine.printouts.lesson.exporting import contents_on_offer
from ninetynine.printouts.lesson.weeks import latest_weeks, over_weeks
from ninetynine.printouts.qr import qr_svg
from ninetynine.store.classes import classes
from ninetynine.store.classes.class_settings import lesson_setup
from ninetynine.store.classes.classes import ClassRecord
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.classes.progress import practice_in, skills_by_week
from ninetynine.store.classes.results import Scope
from ninetynine.store.hosts.hosts import list_hosts
from ninetynine.store.rooms.rooms import RoomRecord, rooms_of_class
from ninetynine.web.forms import class_forms
from ninetynine.web.room_list import ListedRoom
from ninetynine.web.routes.lesson.class_lists import pupil_lists
from ninetynine.web.routing import Routes
from ninetynine.web.visit import Visit

routes = Routes()


@routes.get("/host/classes/{class_id:id}", who="host")
async def one_class(visit: Visit) -> Response:
    link = visit.public_url(f"/c/{visit.klass.link}")

    def page(c: Connection) -> Response:
        found = _gather(c, visit.klass, visit.now())
        found |= pupil_lists(c, visit, found["pupils"], found["names"])
        return visit.page(
            "lesson/class.html", link=link, qr=qr_svg(link), forms=class_forms, **found
        )

    return await visit.services.summaries.read(page)


def _gather(c: Connection, klass: ClassRecord, now: int) -> dict[str, Any]:
    pupils, rooms = classes.pupils_of(c, klass.id), rooms_of_class(c, klass.id)
    everyone = Scope([it.id for it in sorted(rooms, key=lambda it: it.is_practice)], by_pupil=True)
    week_of = latest_weeks({room.id: date_played(room) for room in rooms})
    return {
        "pupils": pupils,
        "names": classes.whole_names(c, pupils),
        "pairs": classes.apart_pairs(c, klass.id),
        "lessons": [ListedRoom(room) for room in rooms if not room.is_practice],
        "next_rules": lesson_setup(c, klass.id).rules,
        "weeks": over_weeks(skills_by_week(c, klass.id, week_of)),
        "has_practised": any(room.is_practice for room in rooms),
        "sums_alone": _sums_alone_this_week(c, klass, rooms, now),
        "exports": contents_on_offer(
            c, everyone, has_pupils=bool(pupils or classes.former_pupils(c, klass.id))
        ),
        "host_names": dict(list_hosts(c)),
    }


def _sums_alone_this_week(
    c: Connection, klass: ClassRecord, rooms: list[RoomRecord], now: int
) -> Counter[int]:
    """How many sums each pupil has done in practice over the last seven days."""
    merged = merged_pupils(c, klass.id)
    recent = [room for room in rooms if room.was_opened_within(7 * DAY_MS, now)]
    sums: Counter[int] = Counter()
    for _, pupil, score in practice_in(c, recent):
        # If two pupils were found to be one child, the sums count for the one who remains.
        sums[merged.get(pupil, pupil)] += score.total
    return sums
