"""Opens a new room: stores it, with its preset's settings and rules as the start of its log."""

from msgspec.structs import replace
from sqlalchemy import Connection

from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.run_sheets import OPENING_RULES, usual_run_sheet
from ninetynine.insight.workshop.timing import USUAL_MINUTES, fitted
from ninetynine.live.logs import log
from ninetynine.live.registry import Registry
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.events import Opened
from ninetynine.rooms.people.append import Append
from ninetynine.rooms.people.joining import fill_with_simulated_players
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rooms.settings import PRESETS, Preset
from ninetynine.rooms.ways import WayName
from ninetynine.store.database.database import Database
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.hosts.rule_choices import rule_choices
from ninetynine.store.hosts.saved import LAST_USED, saved
from ninetynine.store.rooms.log import append
from ninetynine.store.rooms.rooms import RoomRecord, create_room


async def open_room(
    database: Database,
    rooms: Registry,
    host: int,
    preset: Preset,
    rehearsing: bool = False,
    devices: WayName = "own",
    by_tickets: bool = False,
) -> RoomRecord:
    """Open a room for this host. One that is `rehearsing` is for simulated players.

    A lesson that no other device can reach runs its devices `by_tickets`.
    """
    chance, now = rooms.new_chance(), rooms.clock.wall_ms()
    record = await database.write(_open, chance, now, host, preset, rehearsing, devices, by_tickets)
    log.info("room %d opened: %s", record.id, preset)
    return record


def _open(
    c: Connection,
    chance: Chance,
    now: int,
    host: int,
    preset: Preset,
    rehearsing: bool,
    devices: WayName,
    by_tickets: bool,
) -> RoomRecord:
    sheet, rules = None, shipped_rules("classroom")
    if preset == "workshop":
        sheet = saved(c, host, RunSheet).get(LAST_USED) or usual_run_sheet()
        sheet = fitted(sheet.with_rules(rule_choices(c, host)), USUAL_MINUTES)
        rules = shipped_rules(OPENING_RULES)
    record = create_room(c, host, preset, rehearsing, now)
    settings = replace(PRESETS[preset], devices=devices)
    opened = Opened(settings, rules, sheet, rehearsal=rehearsing, by_tickets=by_tickets)
    append(c, [Append(record.id, Batch.open(opened, now, chance).entries)])
    return record


async def open_demo(database: Database, rooms: Registry) -> RoomRecord:
    """Open a lesson of simulated players and deal, for `ninety-nine demo`."""

    def start(transaction: Transaction) -> None:
        fill_with_simulated_players(transaction)
        transaction.decide(cmd.Seat())

    record = await open_room(database, rooms, OWNER, "lesson", rehearsing=True)
    await rooms.get(record.id).run(start)
    return record
