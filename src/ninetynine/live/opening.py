"""Opening a new room."""

from random import Random

from sqlalchemy import Connection

from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.plan import usual_run_sheet
from ninetynine.live.clock import wall_ms
from ninetynine.live.logs import log
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import rehearsal
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.events import Opened
from ninetynine.rooms.people.append import Append
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rooms.settings import PRESETS, Preset
from ninetynine.store.hosts import OWNER
from ninetynine.store.log import append
from ninetynine.store.rooms import RoomRecord, create_room
from ninetynine.store.saved import saved
from ninetynine.web.site import Site

LAST_USED = "last-used"
"""The name under which a host's latest run sheet is saved."""


async def open_room(site: Site, host: int, preset: Preset, rehearsing: bool = False) -> RoomRecord:
    record = await site.db.write(_open, host, preset, rehearsing)
    log.info("room %d opened: %s", record.id, preset)
    return record


def _open(c: Connection, host: int, preset: Preset, rehearsing: bool) -> RoomRecord:
    sheet, rules = None, shipped_rules("classroom")
    if preset == "workshop":
        sheet = saved(c, host, RunSheet).get(LAST_USED) or usual_run_sheet()
        rules = next((step.rules for step in sheet.steps if step.rules), shipped_rules("workshop"))
    record = create_room(c, host, preset, rehearsing, wall_ms())
    batch = Batch.open(Opened(PRESETS[preset], rules, sheet, rehearsing), wall_ms(), Random())
    append(c, [Append(record.id, batch.entries)])
    return record


def fill_with_simulated_players(transaction: Transaction) -> None:
    profiles = rehearsal.mixed_profiles(len(rehearsal.NAMES), Random())
    for name, profile in zip(rehearsal.NAMES, profiles, strict=True):
        transaction.join(name, cmd.Join("simulated", profile=profile))


async def open_demo(site: Site) -> RoomRecord:
    def start(transaction: Transaction) -> None:
        fill_with_simulated_players(transaction)
        transaction.decide(cmd.Seat())

    record = await open_room(site, OWNER, "lesson", rehearsing=True)
    await site.rooms.get(record.id).run(start)
    return record
