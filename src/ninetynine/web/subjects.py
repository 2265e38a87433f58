"""Works out what a report or an export is about, from its address: a room, a class or one pupil."""

from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from ninetynine.printouts.lesson.exporting import Contents, contents_on_offer
from ninetynine.printouts.lesson.subject import Subject, of_class, of_room
from ninetynine.store.hosts.saved import curriculum_of
from ninetynine.web.visit import PageError, Visit


def subject_of(c: Connection, visit: Visit) -> Subject:
    host = visit.host if visit.access.allows("host") else visit.room.host
    return replace(_whom(c, visit), curriculum=curriculum_of(c, host))


def subject_path(visit: Visit) -> str:
    """The address under which this subject's report, Tomorrow, sheets and exports are."""
    named = visit.request.path_params
    if "code" in named:
        return f"/r/{named['code']}" + (f"/people/{named['person']}" if "person" in named else "")
    return (
        f"/host/pupils/{visit.pupil.id}"
        if "pupil_id" in named
        else f"/host/classes/{visit.klass.id}"
    )


def exports_of(c: Connection, visit: Visit, subject: Subject | None = None) -> set[Contents]:
    """The exports that the page at this address has to offer. `subject` saves reading it again."""
    subject = subject or _whom(c, visit)
    return contents_on_offer(c, subject.scope, has_pupils=bool(subject.levels))


def date_in(visit: Visit, name: str, otherwise: date) -> date:
    """The date in the query's field `name`. Raises PageError if it is malformed."""
    try:
        return date.fromisoformat(visit.query.get(name) or str(otherwise))
    except ValueError:
        raise PageError(400, "Write dates as 2026-09-30.") from None


def _whom(c: Connection, visit: Visit) -> Subject:
    if visit.access.room is not None:
        return of_room(c, visit.room, visit.request.path_params.get("person"))
    first, last = date_in(visit, "from", date.min), date_in(visit, "to", date.max)
    pupil = visit.access.pupil
    subject = of_class(c, visit.klass, first, last, pupil and pupil.id)
    return subject if pupil is None else replace(subject, title=pupil.name)
