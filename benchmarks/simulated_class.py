"""Simulated pupils who play lessons through the real rooms, into the real store."""

from random import Random

from msgspec.structs import replace

from ninetynine.bots.strategies import careful
from ninetynine.game.moves import Play
from ninetynine.game.rulebook import shipped_rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import rehearsal
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.events import Opened
from ninetynine.rooms.people.append import Append
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.enrolling import enrol
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import ClassList
from ninetynine.rooms.room import Changes
from ninetynine.rooms.settings import PRESETS
from ninetynine.rosters.people import ListedPerson
from ninetynine.store import classes
from ninetynine.store.hosts import OWNER
from ninetynine.store.log import append
from ninetynine.store.rooms import create_room

SLIP_RATE = 0.05
MISSED_CARRY_RATE = 0.5
STEP_MS = 900


def make_class(database, size, now, name="2B"):
    names = [*rehearsal.NAMES, *(f"Pupil {number}" for number in range(size))][:size]
    with database.writing() as c:
        klass = classes.create_class(c, OWNER, name, now)
        classes.import_people(c, klass.id, [ListedPerson(name) for name in names], now)
        return klass, classes.pupils_of(c, klass.id)


def call_of(weak, count, result, rng):
    """A slip is any number near the answer, so it can look like a missed carry by chance."""
    change = result - count
    if weak and 0 < change < 10 and count % 10 + change > 10 and rng.random() < MISSED_CARRY_RATE:
        return result - 10
    if rng.random() < SLIP_RATE:
        return result + rng.choice((-10, -2, -1, -1, 1, 1, 2, 10))
    return result


class Lesson:
    def __init__(self, pupils, weak, checks, rng: Random, wall):
        settings = replace(PRESETS["lesson"], everyone_checks=checks, deal_after=0)
        self.rng, self.began, self.wall = rng, wall, wall
        opening = Batch.open(Opened(settings, shipped_rules("classroom")), wall, Chance(rng))
        self.room, self.transaction = opening.room, Transaction(0, opening, Directory())
        enrol(self.transaction, ClassList(pupils[0].class_id, tuple(pupils)))
        labels = self.transaction.directory.labels
        self.weak = {person for person, label in labels.items() if label.pupil in weak}
        for person in labels:
            opening.decide(cmd.Arrive(person))
        opening.decide(cmd.Seat("random"))
        self.entries, self.changes = opening.entries, Changes()

    def play(self, rounds):
        while tables := [table for table in self.room.tables.values() if table.rounds < rounds]:
            self.wall += STEP_MS * 3
            batch = Batch(self.room, self.wall, Chance(self.rng))
            for table in tables:
                for command in self._next_commands(table):
                    batch.decide(command)
            self.entries += batch.entries
            self.changes.calls += batch.changes.calls
            self.changes.rounds += batch.changes.rounds
        ending = Batch(self.room, self.wall, Chance(self.rng))
        ending.decide(cmd.End())
        self.entries += ending.entries
        return self

    def _next_commands(self, table):
        round, settling = table.round, table.settling
        if settling is not None:
            askers = [(cmd.Check, person) for person in settling.checkers]
            askers += [(cmd.Retry, settling.person)] * settling.retry
            sum = settling.sum
            return [
                kind(who, **self._attempt(who, table, sum.count, sum.result))
                for kind, who in askers
            ]
        if table.draw is not None:
            return [cmd.DrawCard(table.draw.person, table.draw.turn)]
        if round.outcome is not None:
            return [cmd.DealNext(table.members[0], table.round_id)]
        move = careful(round.view(round.turn), self.rng)
        if not isinstance(move, Play):
            return [cmd.CantPlay(table.awaited, table.turn)]
        attempt = self._attempt(table.awaited, table, round.count, round.check_play(move))
        return [cmd.Call(table.awaited, card=move.card, **attempt)]

    def _attempt(self, person, table, count, result):
        call = call_of(person in self.weak, count, result, self.rng)
        return {"turn": table.turn, "call": call, "ms": self.rng.randrange(1_500, 5_000)}

    def store(self, database):
        directory, changes = self.transaction.directory, self.changes
        with database.writing() as c:
            record = create_room(c, OWNER, "lesson", False, self.began)
            whole = Append(record.id, self.entries, changes.calls, changes.rounds, directory.labels)
            whole.class_id, whole.ended = directory.class_id, True
            append(c, [whole])
        return record
