"""Downloads of a lesson's, a class's or a pupil's results.

The address says `what` to export and in which file `form`. A call is one answer to a sum. A
rehearsal is a room of simulated players, so its file is named to show that it is not real.
"""

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.printouts.lesson.exporting import Contents, Export
from ninetynine.printouts.lesson.profile import profile
from ninetynine.printouts.lesson.subject import Subject
from ninetynine.web.routing import Routes
from ninetynine.web.streaming import ExportResponse
from ninetynine.web.subjects import exports_of, subject_of
from ninetynine.web.visit import PageError, Visit, attachment, download

routes = Routes()

_MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/jsonl",
}
_EXPORTS: dict[tuple[str, str], Contents] = {
    ("pupils", "csv"): "pupils",
    ("pupils", "xlsx"): "pupils",
    ("calls", "csv"): "calls",
    ("calls", "xlsx"): "calls",
    ("rounds", "csv"): "rounds",
    ("rounds", "xlsx"): "rounds",
    ("rounds", "jsonl"): "records",
}


def _nothing_to_export(contents: Contents) -> PageError:
    match contents:
        case "pupils" | "calls":
            return PageError(404, "No sums were recorded, so this export would be empty.")
        case "rounds":
            return PageError(404, "No round was timed, so this export would be empty.")
        case "records":
            return PageError(404, "No device recorded a round, so this export would be empty.")


def _subject_to_export(c: Connection, visit: Visit, contents: Contents) -> Subject:
    subject = subject_of(c, visit)
    # A row for a round names all who played, so it has no place among one child's exports.
    if contents == "rounds" and subject.only is not None:
        raise PageError(404, "There is no such export.")
    if contents not in exports_of(c, visit, subject):
        raise _nothing_to_export(contents)
    return subject


@routes.get("/host/classes/{class_id:id}/profile.json", who="host")
@routes.get("/host/pupils/{pupil_id:id}/profile.json", who="host")
async def export_profile(visit: Visit) -> Response:
    pupil = visit.access.pupil
    content = await visit.db.report(
        profile, visit.klass, only=pupil.id if pupil else None, zone=visit.access.zone
    )
    return download(f"{(pupil or visit.klass).name} profile.json", content, "application/json")


@routes.get("/r/{code:key}/export/{what:key}.{form:key}", who="co-host")
@routes.get("/r/{code:key}/people/{person:id}/export/{what:key}.{form:key}", who="co-host")
@routes.get("/host/classes/{class_id:id}/export/{what:key}.{form:key}", who="host")
@routes.get("/host/pupils/{pupil_id:id}/export/{what:key}.{form:key}", who="host")
async def export(visit: Visit) -> Response:
    what, form = (visit.request.path_params[name] for name in ("what", "form"))
    if (contents := _EXPORTS.get((what, form))) is None:
        raise PageError(404, "There is no such export.")
    subject = await visit.db.report(_subject_to_export, visit, contents)
    title = "REHEARSAL" if subject.rehearsal else subject.title.rsplit(":", 1)[0]
    headers = attachment(f"{title} {what}.{form}")
    if form == "xlsx":
        # It is compressed already, and this keeps the middleware from doing it again.
        headers["content-encoding"] = "identity"
    return ExportResponse(visit.db, Export(subject, contents, form), _MEDIA_TYPES[form], headers)
