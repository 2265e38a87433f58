"""What a shared installation does by the clock: nightly backups, and forgetting stale sign-ins.

A backup is made by the `backup` command in a process of its own, so that it takes neither the
server's interpreter nor its memory, and can be ended when the server stops.
"""

import asyncio
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ninetynine.live.logs import log
from ninetynine.store.backups.nightly_files import keep_newest, nightly_path
from ninetynine.store.database import schema
from ninetynine.store.database.database import FILE_NAME
from ninetynine.store.database.errors import StoreError
from ninetynine.store.hosts.admitting import forget_stale
from ninetynine.store.hosts.hosts import OWNER, zone_of
from ninetynine.web.services import Services
from ninetynine.words.messages import Message

_EVERY_SECONDS = 600
_NIGHT = timedelta(hours=2)
"""The time of day, in the owner's zone, from which that day's backup is due."""


async def do_chores_for_ever(services: Services) -> None:
    while services.config.nightly_backups or services.config.sign_in:
        for chore in (forget_stale_sign_ins, back_up_if_due):
            try:
                await chore(services)
            except (StoreError, OSError) as error:
                log.error("%s failed, and will be tried again: %s", chore.__name__, error)
        await asyncio.sleep(_EVERY_SECONDS)


async def forget_stale_sign_ins(services: Services) -> None:
    if await services.db.write(forget_stale, services.clock.wall_ms()):
        await services.upkeep.remove_traces([schema.applicants])


async def back_up_if_due(services: Services) -> None:
    """Make today's backup if there is none, and only then delete the oldest.

    So a night on which the server was off is made up for, and a failure costs no earlier backup.
    """
    folder, most = services.db.folder, services.config.nightly_backups
    if folder is None or not most:
        return
    zone = await services.db.read(zone_of, OWNER) or UTC
    now = datetime.fromtimestamp(services.clock.wall_ms() / 1000, zone)
    file = nightly_path(folder, (now - _NIGHT).date())
    if not file.exists():
        try:
            await _back_up(folder, file)
        except (StoreError, OSError):
            services.nightly_backup_failed = True
            raise
        log.info("made the nightly backup %s", file.name)
    services.nightly_backup_failed = False
    keep_newest(folder, file, most)


async def _back_up(folder: Path, file: Path) -> None:
    """Raises StoreError or OSError."""
    # A backup that filled the disk would stop lessons from saving, each time that it was tried.
    if shutil.disk_usage(folder).free < 2 * (folder / FILE_NAME).stat().st_size:
        raise StoreError("The disk needs free space of twice the data. Delete a nightly backup.")
    file.parent.mkdir(mode=0o700, exist_ok=True)
    command = [sys.executable, "-P", "-m", "ninetynine", "backup", f"--data={folder}", "--", file]
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace"
    ) as process:
        try:
            _, said = await asyncio.to_thread(process.communicate)
        finally:
            process.kill()
    if process.returncode:
        cause = said.strip().rpartition("\n")[2] or process.returncode
        raise StoreError(Message("The backup command ended with: {cause}", cause=cause))
