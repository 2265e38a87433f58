"""Downloads of a lesson's, a class's or a pupil's results.

The address says `what` to export and in which file `form`. A call is one answer to a sum. A
rehearsal is a room of simulated players, so its file is named to show that it is not real.
"""

from starlette.responses import Response

from ninetynine.printouts.lesson.exporting import Export
from ninetynine.printouts.lesson.profile import profile
from ninetynine.web.routing import Routes
from ninetynine.web.streaming import ExportResponse
from ninetynine.web.subjects import subject_of
from ninetynine.web.visit import PageError, Visit, attachment, download

routes = Routes()

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_EXPORTS = {
    ("pupils", "csv"): "text/csv",
    ("pupils", "xlsx"): _XLSX,
    ("calls", "csv"): "text/csv",
    ("calls", "xlsx"): _XLSX,
    ("rounds", "jsonl"): "application/jsonl",
}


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
    if (what, form) not in _EXPORTS:
        raise PageError(404, "There is no such export.")
    subject = await visit.db.report(subject_of, visit)
    title = "REHEARSAL" if subject.rehearsal else subject.title.rsplit(":", 1)[0]
    headers = attachment(f"{title} {what}.{form}")
    if form == "xlsx":
        # It is compressed already, and this keeps the middleware from doing it again.
        headers["content-encoding"] = "identity"
    return ExportResponse(visit.db, Export(subject, what, form), _EXPORTS[what, form], headers)
