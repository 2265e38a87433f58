"""The routes by which the owner lists, downloads and deletes nightly backups."""

from pathlib import Path

from starlette.responses import Response

from ninetynine.store.backups.nightly_files import nightly_backups
from ninetynine.web.file_download import FileDownload
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit

routes = Routes()


def _files(visit: Visit) -> dict[str, Path]:
    """The nightly backups, by their dates."""
    return {it.stem: it for it in nightly_backups(visit.db.folder)} if visit.db.folder else {}


def _named(visit: Visit) -> Path:
    file = _files(visit).get(visit.request.path_params["day"])
    if file is None:
        raise PageError(404, "That backup is no longer kept.")
    return file


@routes.get("/host/backup/nightly", who="owner")
async def listing(visit: Visit) -> Response:
    return visit.page("nightly/backups.html", days=list(_files(visit)))


@routes.get("/host/backup/nightly/{day:key}", who="owner")
async def download(visit: Visit) -> Response:
    file = _named(visit)
    return FileDownload(visit, file, f"ninety-nine-{file.name}")


@routes.post("/host/backup/nightly/{day:key}", who="owner")
async def delete(visit: Visit) -> Response:
    _named(visit).unlink(missing_ok=True)
    return visit.redirect("/host/backup/nightly")
