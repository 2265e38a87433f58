"""The owner's page for making and restoring backups of a data folder."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from starlette.responses import Response

from ninetynine.live.clock import wall_ms
from ninetynine.live.logs import log
from ninetynine.printouts.dates import date_at
from ninetynine.store import backup_file, copying, keys
from ninetynine.store.erasing import OF_A_HOST
from ninetynine.store.errors import DiskError, StoreError
from ninetynine.store.hosts import OWNER
from ninetynine.web.routes.keeping import note_backup
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, download, number_in

routes = Routes()

_PIECE_BYTES = 4 * 1024 * 1024
"""A backup is sent in pieces, since it may be larger than any one request."""
_SQLITE = "application/vnd.sqlite3"


@contextmanager
def _data_folder(visit: Visit) -> Iterator[Path]:
    folder = visit.site.config.location
    if not isinstance(folder, Path):
        raise PageError(404, "This server's data is in PostgreSQL. Use: ninety-nine backup")
    try:
        yield folder
    except (DiskError, copying.CannotKeepError):
        raise PageError(
            409, "The disk is full or cannot be written to, and nothing was changed."
        ) from None
    except StoreError as error:
        raise PageError(409, str(error)) from None
    except OSError as error:
        raise PageError(409, f"The data folder cannot be used: {error.strerror}.") from None


def _discard(file: Path) -> None:
    """A virus scanner may have it open. The next start removes what stays."""
    with suppress(OSError):
        file.unlink()


@routes.get("/host/backup", who="owner")
async def page(visit: Visit) -> Response:
    with _data_folder(visit) as folder:
        replaced = [file.stem for file in backup_file.replaced_in(folder)]
    return visit.page("host/backup.html", replaced=replaced, piece_bytes=_PIECE_BYTES)


@routes.get("/host/backup/new", who="owner")
async def back_up(visit: Visit) -> Response:
    async with visit.site.copying:
        with _data_folder(visit) as folder:
            file = backup_file.passing_through(folder, f"out-{secrets.token_hex(4)}")
            try:
                await asyncio.to_thread(copying.backup, visit.db, file)
                content = await asyncio.to_thread(file.read_bytes)
            finally:
                _discard(file)
    today = date_at(wall_ms(), visit.access.zone)
    return note_backup(visit, download(f"ninety-nine-{today}.backup", content, _SQLITE))


@routes.post("/host/backup/piece", who="owner", most_bytes=_PIECE_BYTES)
async def receive_piece(visit: Visit) -> Response:
    start = number_in(visit.query, "number") or 0
    async with visit.site.copying:
        with (
            _data_folder(visit) as folder,
            backup_file.passing_through(folder, "in").open("ab" if start else "wb") as file,
        ):
            if file.tell() != start * _PIECE_BYTES:
                raise PageError(409, "Part of the backup did not arrive. Choose it again.")
            file.write(visit.body)
    return Response(status_code=204)


@routes.post("/host/backup/restore", who="owner")
async def restore(visit: Visit) -> Response:
    async with visit.site.copying:
        with _data_folder(visit) as folder:
            file = backup_file.passing_through(folder, "in")
            if not file.exists():
                raise PageError(400, "Choose a backup first.")
            try:
                await _restore(visit, file)
            finally:
                _discard(file)
    return Response(status_code=204)


async def _restore(visit: Visit, file: Path) -> None:
    async with visit.site.rooms.closed():
        await asyncio.to_thread(
            copying.restore,
            visit.db,
            file,
            replace=True,
            keep_as=backup_file.name_for_replaced(file.parent),
            called=visit.form().get("name") or "That file",
        )
        # The backup knows only the devices of the place where it was made.
        await visit.db.write(keys.give, keys.Grant("host", OWNER, room=None), visit.device)
    log.info("a backup was restored")
    await visit.site.after_erasing(OF_A_HOST)


def _replaced(folder: Path, visit: Visit) -> Path:
    for file in backup_file.replaced_in(folder):
        if file.stem == visit.request.path_params["name"]:
            return file
    raise PageError(404, "That backup has been deleted.")


@routes.get("/host/backup/replaced/{name:key}", who="owner")
async def download_replaced(visit: Visit) -> Response:
    with _data_folder(visit) as folder:
        file = _replaced(folder, visit)
        return download(file.name, await asyncio.to_thread(file.read_bytes), _SQLITE)


@routes.post("/host/backup/replaced/{name:key}", who="owner")
async def delete_replaced(visit: Visit) -> Response:
    with _data_folder(visit) as folder:
        _replaced(folder, visit).unlink()
    return visit.redirect("/host/backup")
