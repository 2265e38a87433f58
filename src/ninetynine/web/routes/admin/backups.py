"""The owner's page for backups: downloading one, and uploading, reviewing and restoring one.

The owner is the host who runs the server. A restore first puts aside a copy of the data that it
replaces. The form's `seen` field is a hash of the review that she was shown.
"""

import asyncio
import secrets
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from starlette.responses import Response

from ninetynine.live.logs import log
from ninetynine.printouts.dates import date_at
from ninetynine.printouts.restoring import RestoreReview, describe_restore
from ninetynine.store.backups import backup_file, copying
from ninetynine.store.backups.backup_file import discard
from ninetynine.store.database.errors import DiskError, StoreError
from ninetynine.store.erasing.erasing import OF_A_HOST
from ninetynine.store.hosts.keys import hashed
from ninetynine.web.file_download import FileDownload
from ninetynine.web.long_jobs import KEPT_SECONDS, JobWork, LongJob
from ninetynine.web.routes.admin.keeping import (
    ask_to_secure_storage,
    must_secure_storage,
    note_backup,
)
from ninetynine.web.routing import Routes
from ninetynine.web.site_address import set_site_address
from ninetynine.web.visit import PageError, Visit, json_response, number_in
from ninetynine.words.messages import Message, Reason

routes = Routes()

_PIECE_BYTES = 4 * 1024 * 1024
"""A backup is uploaded in pieces of this size, since it may be larger than any one request."""
_PATIENCE_SECONDS = 1
"""How long a browser waits for an answer before it is shown the progress instead."""
_BACKING_UP = "Making a backup"
_JOB_IS_GONE = (
    "That is no longer going on: it has finished, or the program has started again. "
    "A restore happens completely or not at all, so look at your classes before you repeat one."
)
_DISK_IS_FULL = (
    "The disk is full or cannot be written to, and nothing was changed. A backup needs free space "
    "of twice the data, and a restore of five times."
)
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
        raise PageError(409, _DISK_IS_FULL) from None
    except StoreError as error:
        raise PageError(409, error.message) from None
    except OSError as error:
        raise PageError(
            409, Message("The data folder cannot be used: {cause}.", cause=error.strerror)
        ) from None


async def _showing_progress(visit: Visit, title: str, work: JobWork) -> Response:
    """Answer with the work's response, or send a browser to a page that follows it meanwhile."""

    async def answering(job: LongJob) -> Response:
        try:
            return await work(job)
        except PageError as error:
            return await _page(visit, error.status, error.message)

    job = LongJob(title, answering)
    # The site has one thread, so it could answer no question about progress.
    may_follow = visit.wants_a_page and not visit.services.config.one_device
    await asyncio.wait([job.task], timeout=_PATIENCE_SECONDS if may_follow else None)
    if job.task.done():
        return job.task.result()
    visit.services.long_jobs.keep(job)
    return visit.redirect(f"/host/backup/waiting/{job.id}")


def _job(visit: Visit) -> LongJob | None:
    return visit.services.long_jobs.get(visit.request.path_params["job"])


@routes.get("/host/backup/waiting/{job:key}", who="owner")
async def waiting(visit: Visit) -> Response:
    if (job := _job(visit)) is None:
        return await _page(visit, 409, _JOB_IS_GONE)
    return visit.page("admin/backup_waiting.html", job=job, is_download=job.title == _BACKING_UP)


@routes.get("/host/backup/waiting/{job:key}/progress", who="owner")
async def progress(visit: Visit) -> Response:
    """The job's stage and share, or null once there is nothing to wait for."""
    job = _job(visit)
    return json_response(job.progress if job and not job.task.done() else None)


@routes.get("/host/backup/waiting/{job:key}/answer", who="owner")
async def answer(visit: Visit) -> Response:
    if (job := _job(visit)) is None:
        return await _page(visit, 409, _JOB_IS_GONE)
    del visit.services.long_jobs[job.id]
    return await job.task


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
    return await _showing_progress(visit, _BACKING_UP, partial(_back_up, visit))


async def _back_up(visit: Visit, job: LongJob) -> Response:
    if site := visit.services.config.site:
        # A server on which this backup is restored then knows where tickets are to lead. A backup
        # matters most when the disk is full, so it is made even if this cannot be saved.
        with suppress(StoreError):
            await visit.db.write(set_site_address, visit.host, site)
    async with visit.services.copying:
        with _data_folder(visit) as folder:
            file = backup_file.transfer_path(folder, f"out-{secrets.token_hex(4)}")
            await asyncio.to_thread(copying.backup, visit.db, file, job.report)
    # Her page may have been closed, and then nobody comes for the file.
    asyncio.get_running_loop().call_later(KEPT_SECONDS, discard, file)
    name = f"ninety-nine-{date_at(visit.now(), visit.access.zone)}.backup"
    return note_backup(visit, FileDownload(visit, file, name, then=partial(discard, file)))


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
            discard(file)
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


async def _review(visit: Visit, file: Path, name: str | None, job: LongJob) -> _Review:
    job.report("Comparing the backup with what is here", None)
    name, now = name or "That file", visit.now()
    preview = await asyncio.to_thread(copying.preview_restore, visit.db, file, now, name)
    said = describe_restore(preview, now, visit.access.zone)
    content = await asyncio.to_thread(backup_file.fingerprint, file)
    seen = hashed(f"{content} {said.lists} {visit.services.last_restored}")
    stopping = [it.code for it in preview.lost.rooms if it.is_running]
    return _Review(name, said, preview.is_replacing, stopping, seen)


@routes.get("/host/backup/check", who="owner")
async def check(visit: Visit) -> Response:
    return await _showing_progress(visit, "Checking the backup", partial(_check, visit))


async def _check(visit: Visit, job: LongJob) -> Response:
    async with visit.services.copying:
        with _upload(visit) as file:
            review = await _review(visit, file, visit.query.get("name"), job)
    return visit.page("admin/backup_check.html", review=review, has_changed=False)


@routes.post("/host/backup/cancel", who="owner")
async def cancel(visit: Visit) -> Response:
    async with visit.services.copying:
        with _data_folder(visit) as folder:
            discard(backup_file.transfer_path(folder, "in"))
    return visit.redirect("/host/backup")


@routes.post("/host/backup/restore", who="owner")
async def restore(visit: Visit) -> Response:
    # Where the app runs inside a browser, which may clear its data, she first chooses how to keep
    # it.
    if must_secure_storage(visit):
        return ask_to_secure_storage(visit)
    return await _showing_progress(visit, "Restoring the backup", partial(_restore, visit))


async def _restore(visit: Visit, job: LongJob) -> Response:
    async with visit.services.copying:
        unseen = await _restore_if_seen(visit, job)
    if unseen:
        has_changed = "seen" in visit.form()
        return visit.page("admin/backup_check.html", 409, review=unseen, has_changed=has_changed)
    job.report("Tidying up", None)
    await visit.services.after_erasing(OF_A_HOST)
    return visit.redirect("/host/backup?restored")


async def _restore_if_seen(visit: Visit, job: LongJob) -> _Review | None:
    """Returns the review that the owner has yet to agree to, or None once it is restored."""
    seen = visit.form().get("seen")
    if seen and seen == visit.services.last_restored:
        return None
    with _upload(visit) as file:
        review = await _review(visit, file, visit.form().get("name"), job)
        if seen != review.seen:
            return review
        async with visit.services.rooms.closed_for_restore():
            await asyncio.to_thread(
                copying.restore,
                visit.db,
                file,
                replace=True,
                keep_as=backup_file.name_for_replaced(file.parent),
                called=review.name,
                device=visit.device,
                now=visit.now(),
                on_progress=job.report,
            )
            visit.services.lost_by_restore.update(review.stopping)
        discard(file)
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
        return FileDownload(visit, file, file.name)


@routes.post("/host/backup/replaced/{name:key}", who="owner")
async def delete_replaced(visit: Visit) -> Response:
    async with visit.services.copying:
        with _data_folder(visit) as folder:
            _replaced(folder, visit).unlink()
    return visit.redirect("/host/backup")
