"""Opens, updates and ends practice rooms, in which one pupil plays against bots outside a lesson.

She comes either by her personal card, which proves who she is, or by the link of her whole class.
"""

import asyncio

from sqlalchemy import Connection

from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.levels import level_of_rules
from ninetynine.live.clock import DAY_MS
from ninetynine.live.registry import Registry
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.clock import IDLE_LIMIT_MS
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.events import Opened
from ninetynine.rooms.people.class_sync import recall_pupil
from ninetynine.rooms.people.directory import Assignment, Directory
from ninetynine.rooms.people.enrolling import add_pupils
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import Pupil
from ninetynine.rooms.settings import for_practice
from ninetynine.rooms.state.room import Room
from ninetynine.store.classes.class_access import shut_out_of_practice
from ninetynine.store.classes.class_settings import lesson_setup
from ninetynine.store.classes.classes import ClassRecord, class_by_id, pupils_of
from ninetynine.store.database.database import Database
from ninetynine.store.rooms import rooms
from ninetynine.store.rooms.log import append, assignments_of, read_room
from ninetynine.words.phrases import phrase

BOTS = 2
MOST_A_DAY = 12
"""The most practice rooms that a pupil may open in a day. Those opened by the class link, which
anyone may have, do not count against her card."""


def open_practice(
    c: Connection,
    chance: Chance,
    klass: ClassRecord,
    pupil: Pupil,
    device: str,
    now: int,
    *,
    by_card: bool,
) -> rooms.RoomRecord:
    """Open a practice room and deal, or return her unfinished one on this device.

    Raises RefusalError if she has had too many today.
    """
    if unfinished := unfinished_practice(c, klass, pupil, device, now, by_card=by_card):
        return unfinished
    today = _opened_today(c, pupil, now)
    if by_card and len(today) >= MOST_A_DAY:
        today = [room for room in today if _was_by_card(c, room)]
    if len(today) >= MOST_A_DAY:
        raise RefusalError("invalid", phrase("That is enough practice for today. Well done!"))
    record = rooms.create_room(c, klass.host, "practice", rehearsal=False, now=now)
    level = pupil.level or klass.level
    settings = for_practice(lesson_setup(c, klass.id).settings)
    batch = Batch.open(Opened(settings, shipped_rules(level)), now, chance)
    transaction = Transaction(record.id, batch, Directory())
    transaction.link_class(klass.id)
    add_pupils(transaction, [pupil._replace(level=level)])
    person = transaction.directory.seats_of_pupils[pupil.id]
    transaction.assign(device, Assignment(person))
    transaction.decide(cmd.HandOver(person, by_card=by_card))
    transaction.decide(cmd.Arrive(person))
    for _ in range(BOTS):
        transaction.decide(cmd.AddBot())
    transaction.decide(cmd.Lock())
    transaction.decide(cmd.Seat("random"))
    append(c, [transaction.append])
    return record._replace(class_id=klass.id)


def unfinished_practice(
    c: Connection, klass: ClassRecord, pupil: Pupil, device: str, now: int, *, by_card: bool
) -> rooms.RoomRecord | None:
    """The practice that she can go on with on this device. One at her former level is none."""
    for record in _opened_today(c, pupil, now):
        is_in_hand = not record.ended and now - record.created < IDLE_LIMIT_MS
        if is_in_hand and assignments_of(c, record.id, device):
            room = read_room(c, record.id)[0]
            dealt = (room.rules_at_seat(it) for it in room.people.values() if it.is_child)
            levels = [level_of_rules(rules) for rules in dealt if rules]
            if _is_by_card(room) == by_card and levels == [pupil.level or klass.level]:
                return record
    return None


def _opened_today(c: Connection, pupil: Pupil, now: int) -> list[rooms.RoomRecord]:
    lately = rooms.practice_of_pupil(c, pupil.id, since=now - DAY_MS)
    return [it for it in lately if it.was_opened_within(DAY_MS, now) and not it.is_handed_in]


def _was_by_card(c: Connection, practice: rooms.RoomRecord) -> bool:
    return _is_by_card(read_room(c, practice.id)[0])


def _is_by_card(practice: Room) -> bool:
    return any(person.identity.by_card for person in practice.people.values())


def _open_rooms(
    c: Connection, registry: Registry, class_id: int, pupil: int | None = None
) -> list[int]:
    """The ids of a class's practice rooms, or of one pupil's, in which play may still go on."""
    hers = rooms.practice_of_pupil(c, pupil, since=0) if pupil else None
    found = hers if hers is not None else rooms.rooms_of_class(c, class_id)
    since = registry.clock.wall_ms() - IDLE_LIMIT_MS
    left_open = (it for it in found if it.is_practice and not it.ended)
    return [it.id for it in left_open if it.created >= since or it.id in registry.loaded]


async def update_practice(database: Database, registry: Registry, class_id: int) -> None:
    """Give pupils who are practising their present supports, and their level from the next deal.

    The practice of a pupil who has left the class ends.
    """

    def at_their_levels(c: Connection) -> list[Pupil]:
        klass = class_by_id(c, class_id)
        pupils = pupils_of(c, class_id, with_leavers=True)
        return [it._replace(level=it.level or klass.level) for it in pupils] if klass else []

    def update(transaction: Transaction) -> None:
        for pupil in pupils if transaction.room.play.stage != "ended" else ():
            if pupil.id not in transaction.directory.seats_of_pupils:
                continue
            if pupil.left is None:
                recall_pupil(transaction, pupil)
            else:
                transaction.decide(cmd.End())

    pupils = await database.read(at_their_levels)
    practising = await database.read(_open_rooms, registry, class_id)
    await asyncio.gather(*(registry.get(room).run(update) for room in practising))


async def end_practice(
    database: Database,
    registry: Registry,
    class_id: int,
    *,
    pupil: int | None = None,
    only_by_link: bool = False,
) -> None:
    """End a class's open practice rooms, or one pupil's, and shut devices out of older ones."""

    def end(transaction: Transaction) -> None:
        is_spared = only_by_link and _is_by_card(transaction.room)
        if transaction.room.play.stage != "ended" and not is_spared:
            transaction.decide(cmd.End())

    ending = await database.read(_open_rooms, registry, class_id, pupil)
    await asyncio.gather(*(registry.get(room).run(end) for room in ending))
    # Whoever has a lost card must not be led from an ended practice to the new one.
    await database.write(shut_out_of_practice, class_id, pupil, () if pupil else ending)
