"""The owner's page for backups: downloading one, and uploading, reviewing and restoring one.

The owner is the host who runs the server. A restore first puts aside a copy of the data that it
replaces. The form's `seen` field is a hash of the review that she was shown.
"""

import asyncio
import secrets
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from starlette.responses import Response

from ninetynine.live.logs import log
from ninetynine.printouts.dates import date_at
from ninetynine.printouts.restoring import RestoreReview, describe_restore
from ninetynine.store.backups import backup_file, copying
from ninetynine.store.database.errors import DiskError, StoreError
from ninetynine.store.erasing.erasing import OF_A_HOST
from ninetynine.store.hosts.keys import hashed
from ninetynine.web.routes.admin.keeping import (
    ask_to_secure_storage,
    must_secure_storage,
    note_backup,
)
from ninetynine.web.routing import Routes
from ninetynine.web.site_address import set_site_address
from ninetynine.web.visit import PageError, Visit, download, number_in
from ninetynine.words.messages import Message, Reason

routes = Routes()

_PIECE_BYTES = 4 * 1024 * 1024
"""A backup is uploaded in pieces of this size, since it may be larger than any one request."""
_SQLITE = "application/vnd.sqlite3"
_CHOOSE_AGAIN = (
    "Nothing was restored. The file that you sent is deleted when anything is erased or the "
    "program starts again, so choose it once more."
)


@contextmanager
def _data_folder(visit: Visit) -> Iterator[Path]:
    """Yield the data folder, and turn any failure to use it into a PageError."""
    folder = visit.services.config.location
    if not isinstance(folder, Path):
        raise PageError(404, "This server's data is in PostgreSQL. Use: ninety-nine backup")
    try:
        yield folder
    except (DiskError, copying.CannotKeepError):
        raise PageError(
            409, "The disk is full or cannot be written to, and nothing was changed."
        ) from None
    except StoreError as error:
        raise PageError(409, error.message) from None
    except OSError as error:
        raise PageError(
            409, Message("The data folder cannot be used: {cause}.", cause=error.strerror)
        ) from None


def _discard(file: Path) -> None:
    """Delete a file if possible. If a virus scanner has it open, the next start removes it."""
    with suppress(OSError):
        file.unlink()


@routes.get("/host/backup", who="owner")
async def page(visit: Visit) -> Response:
    return await _page(visit)


def _copies(folder: Path, unreached: Container[Path]) -> dict[str, str | None]:
    """The copies that restores kept, newest first, each with why it may hold erased names."""

    def fault(file: Path) -> str | None:
        with suppress(OSError):
            if backup_file.is_damaged(file):
                return "damaged"
        if file in unreached:
            return "unreached"
        return "older" if backup_file.is_from_an_earlier_release(file) else None

    return {it.stem: fault(it) for it in backup_file.newest_first(backup_file.replaced_in(folder))}


async def _page(visit: Visit, status: int = 200, fault: Reason = "") -> Response:
    with _data_folder(visit) as folder:
        replaced = await asyncio.to_thread(_copies, folder, visit.services.upkeep.unreached_copies)
    return visit.page(
        "admin/backup.html", status, replaced=replaced, piece_bytes=_PIECE_BYTES, fault=fault
    )


@routes.get("/host/backup/new", who="owner")
async def back_up(visit: Visit) -> Response:
    if site := visit.services.config.site:
        # A server on which this backup is restored then knows where tickets are to lead. A backup
        # matters most when the disk is full, so it is made even if this cannot be saved.
        with suppress(StoreError):
            await visit.db.write(set_site_address, visit.host, site)
    async with visit.services.copying:
        with _data_folder(visit) as folder:
            file = backup_file.transfer_path(folder, f"out-{secrets.token_hex(4)}")
            try:
                await asyncio.to_thread(copying.backup, visit.db, file)
                content = await asyncio.to_thread(file.read_bytes)
            finally:
                _discard(file)
    today = date_at(visit.now(), visit.access.zone)
    return note_backup(visit, download(f"ninety-nine-{today}.backup", content, _SQLITE))


@routes.post("/host/backup/piece", who="owner", most_bytes=_PIECE_BYTES)
async def receive_piece(visit: Visit) -> Response:
    start = number_in(visit.query, "number") or 0
    async with visit.services.copying:
        with (
            _data_folder(visit) as folder,
            backup_file.transfer_path(folder, "in").open("ab" if start else "wb") as file,
        ):
            if file.tell() != start * _PIECE_BYTES:
                raise PageError(409, "Part of the backup did not arrive. Choose it again.")
            file.write(visit.body)
    return Response(status_code=204)


@contextmanager
def _upload(visit: Visit) -> Iterator[Path]:
    """Yield the uploaded backup, and delete it if it cannot be restored."""
    with _data_folder(visit) as folder:
        file = backup_file.transfer_path(folder, "in")
        if not file.exists():
            raise PageError(
                400, _CHOOSE_AGAIN if "seen" in visit.form() else "Choose a backup first."
            )
        try:
            yield file
        except StoreError:
            _discard(file)
            raise


class _Review(NamedTuple):
    """What a restore would do, which the owner must see before she agrees to it."""

    name: str
    forecast: RestoreReview
    is_replacing: bool
    stopping: list[str]
    """The codes of the rooms that are going on now, and that the file lacks."""
    seen: str
    """A hash of the file and of all that is listed, so that her agreement holds for nothing else.
    """


async def _review(visit: Visit, file: Path, name: str | None) -> _Review:
    name, now = name or "That file", visit.now()
    preview = await asyncio.to_thread(copying.preview_restore, visit.db, file, now, name)
    said = describe_restore(preview, now, visit.access.zone)
    content = await asyncio.to_thread(backup_file.fingerprint, file)
    seen = hashed(f"{content} {said.lists} {visit.services.last_restored}")
    stopping = [it.code for it in preview.lost.rooms if it.is_running]
    return _Review(name, said, preview.is_replacing, stopping, seen)


@routes.get("/host/backup/check", who="owner")
async def check(visit: Visit) -> Response:
    try:
        async with visit.services.copying:
            with _upload(visit) as file:
                review = await _review(visit, file, visit.query.get("name"))
    except PageError as error:
        return await _page(visit, error.status, error.message)
    return visit.page("admin/backup_check.html", review=review, has_changed=False)


@routes.post("/host/backup/cancel", who="owner")
async def cancel(visit: Visit) -> Response:
    async with visit.services.copying:
        with _data_folder(visit) as folder:
            _discard(backup_file.transfer_path(folder, "in"))
    return visit.redirect("/host/backup")


@routes.post("/host/backup/restore", who="owner")
async def restore(visit: Visit) -> Response:
    # Where the app runs inside a browser, which may clear its data, she first chooses how to keep
    # it.
    if must_secure_storage(visit):
        return ask_to_secure_storage(visit)
    try:
        async with visit.services.copying:
            unseen = await _restore_if_seen(visit)
    except PageError as error:
        return await _page(visit, error.status, error.message)
    if unseen:
        has_changed = "seen" in visit.form()
        return visit.page("admin/backup_check.html", 409, review=unseen, has_changed=has_changed)
    await visit.services.after_erasing(OF_A_HOST)
    return visit.redirect("/host/backup?restored")


async def _restore_if_seen(visit: Visit) -> _Review | None:
    """Returns the review that the owner has yet to agree to, or None once it is restored."""
    seen = visit.form().get("seen")
    if seen and seen == visit.services.last_restored:
        return None
    with _upload(visit) as file:
        review = await _review(visit, file, visit.form().get("name"))
        if seen != review.seen:
            return review
        async with visit.services.rooms.closed():
            await asyncio.to_thread(
                copying.restore,
                visit.db,
                file,
                replace=True,
                keep_as=backup_file.name_for_replaced(file.parent),
                called=review.name,
                device=visit.device,
                now=visit.now(),
            )
            visit.services.lost_by_restore.update(review.stopping)
        _discard(file)
    visit.services.last_restored = review.seen
    log.info("a backup was restored")
    return None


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
    async with visit.services.copying:
        with _data_folder(visit) as folder:
            _replaced(folder, visit).unlink()
    return visit.redirect("/host/backup")
