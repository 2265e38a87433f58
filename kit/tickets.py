"""Plays tickets with simulated pupils and no app, and the same play in one room over a network.

A `Tablet` is a device's room, driven by real commands from its real views. `over_a_network` sends
the commands of several tablets to one lesson, so that its report can be set beside the tickets'.
"""

import heapq
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from kit.simulated_class import Lesson
from kit.simulated_pupils import mixed_pupils
from kit.simulated_real_cards import HANDLING, PASSING, SITTING_DOWN, RealCardsLesson
from kit.ticket_lesson import MONDAY
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import SeededChance
from ninetynine.rooms.deciding.schedule import Schedule
from ninetynine.rooms.people import joining
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.enrolling import enrol
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.settings import PRESETS
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.ticket_jobs import AT_A_STATION
from ninetynine.tickets.results import results_text
from ninetynine.tickets.running import open_run

DEVICE = "tablet"


class Sent(NamedTuple):
    """A command that a tablet's page sent, and the room time at which it did."""

    at: int
    command: cmd.Command


class _Simulated(RealCardsLesson):
    """The simulation's steps, for a room that was opened in some other way."""

    def _take_up(self, transaction, wall):
        self.room, self.directory = transaction.room, transaction.directory
        self.began = self.wall = wall
        self.entries, self.changes, self._schedule = [], Changes(), Schedule()
        self.devices, self.marks = {}, []
        self._keep(transaction.batch)


class Tablet(_Simulated):
    """`haste` is how many times faster than usual its simulated pupils do everything."""

    def __init__(self, ticket, wall, seed=1, pupils=None, haste=1, deals=1):
        """`seed` is the pupils', and `deals` is that of the app's own chance."""
        self.ticket, self.rng, self.run, self._deals = ticket, Random(seed), seed, deals
        self.script, self.deadlines = [], []
        self._take_up(open_run(ticket, 1, DEVICE, wall, self._chance()), wall)
        pupils = pupils or mixed_pupils(len(self.room.people), self.rng)
        self.pupils = dict(enumerate(pupils, 1))
        job = ticket.terms.job
        if job in AT_A_STATION:
            actor = self._seeing_everyone()
        else:
            [table] = self.room.tables.values()
            has_cards = job == "real-cards"
            actor = self._with_real_cards(DEVICE, table) if has_cards else self._on_screen(table)
        self.actors = [(seconds / haste for seconds in actor)]

    def _chance(self):
        return SeededChance(self._deals)

    def _do(self, command, device=DEVICE):
        if self.room.play.stage == "ended":
            return
        if isinstance(command, cmd.Due):
            self.deadlines.append(Sent(self._now(), command))
        elif not isinstance(command, cmd.Tick | cmd.Pause):
            self.script.append(Sent(self._now(), command))
        super()._do(command, device)

    def play(self, minutes=15):
        """Play on for so long, or until a practice ends, and then show the results."""
        if self.room.play.paused:
            self._do(cmd.Pause(paused=False))
        if self.room.play.stage == "stopped":
            self._do(cmd.AddTime(round(minutes * 60)))
        end = self.wall + round(minutes * 60_000)
        super().play(minutes, ends=False)
        self.wall = end
        if self.room.play.stage in ("playing", "stopped"):
            self._do(cmd.Pause())
        return self

    def send(self, command):
        """Send one command of a test's own, a second after the last."""
        self.wall += 1000
        self._do(command)
        return self

    @property
    def results(self):
        return results_text(self.ticket, self.run, self.entries)

    @property
    def standing_calls(self):
        struck = {number for it in self.changes.moved for number in it.calls}
        return [it for it in self.changes.calls if it.number not in struck]

    def _seeing_everyone(self):
        for person in range(1, len(self.ticket.children) + 1):
            yield self._about(2 * PASSING)
            self._do(cmd.TakeStation(person))
            while own := self._view(DEVICE).own_sum:
                yield from self._own_sum(person, own)
            self._do(cmd.LeaveStation(person))
        while True:
            yield 60

    def _on_screen(self, table):
        """Play with the app's cards, on a device that is passed round or is one child's."""
        if self._view(DEVICE).seating and len(table.members) > 1:
            yield self._about(SITTING_DOWN)
            self._do(cmd.SitInOrder(table.number, tuple(table.members)))
        while True:
            view = self._view(DEVICE)
            if view.draw:
                self._do(cmd.ConfirmOffer(view.person, view.draw.turn))
                yield 1
                self._do(cmd.DrawCard(view.person, view.draw.turn))
            elif view.task:
                yield from self._turn_on_screen(view, table)
            elif view.own_sum:
                yield from self._own_sum(view.person, view.own_sum)
            else:
                yield 1

    def _turn_on_screen(self, view, table):
        round, person = table.round, view.person
        rules, count = round.rules, table.settling.sum.count if table.settling else round.count
        fitting = [it.card for it in view.hand if rules.count_after(count, it.card) <= rules.limit]
        card = table.settling.sum.card if table.settling else fitting and self.rng.choice(fitting)
        if not card:
            yield self._about(HANDLING)
            self._do(cmd.CantPlay(person, table.turn))
            return
        call, seconds = self._attempt(person, count, sum(rules.effects[card].add))
        yield seconds + self._about(PASSING if view.shared else 1)
        how = {"turn": table.turn, "call": call, "ms": int(1000 * seconds)}
        self._do(cmd.Retry(person, **how) if table.settling else cmd.Call(person, card=card, **how))


def seated(ticket, order=(1, 2, 3, 4), seed=1):
    """A tablet whose children have sat down in this order, and turned a 5 up."""
    table = ticket.terms.number
    return (
        Tablet(ticket, MONDAY, seed).send(cmd.SitInOrder(table, order)).send(cmd.TurnUp(table, "5"))
    )


def add_twos(tablet, times):
    [table] = tablet.room.tables.values()
    for _ in range(times):
        call = table.round.count + 2
        tablet.send(cmd.Call(table.awaited, turn=table.turn, call=call, card="2", ms=900))
    return tablet


class _AsOnTheTablets(SeededChance):
    """Gives each child the own sums that she has under her number on her tablet."""

    def __init__(self, seed, numbers):
        super().__init__(seed)
        self._numbers = numbers

    def of(self, *occasion):
        if occasion[0] == "own sum":
            occasion = (occasion[0], self._numbers[occasion[1]], *occasion[2:])
        return super().of(*occasion)


class _OverANetwork(_Simulated):
    def __init__(self, klass, tickets, wall, deals):
        terms = [it.terms for it in tickets]
        numbers = {place.person: own for it in terms for own, place in enumerate(it.places, 1)}
        self._seeded = _AsOnTheTablets(deals, numbers)
        decks = sum(it.job == "real-cards" for it in terms)
        settings = replace(PRESETS["lesson"], decks=decks, device_count=len(terms))
        batch = Batch.open(ev.Opened(settings, terms[0].rules), wall, self._seeded)
        transaction = Transaction(0, batch, Directory())
        enrol(transaction, klass._replace(setup=None))
        tables = tuple(tuple(place.person for place in it.places) for it in terms)
        batch.emit(lambda decision: decision.emit(ev.Seated(tables)))
        transaction.decide(cmd.Seat())
        self._take_up(transaction, wall)
        for pupil in self.directory.seats_of_pupils.values():
            self.room.people[pupil].lesson.evidence.recall([])
        for it in terms:
            self._run(joining.join_as_table, f"table {it.number}")
            self._do(cmd.ChooseTable(it.number), f"table {it.number}")

    def _chance(self):
        return self._seeded

    def send(self, terms, command):
        """Send a tablet's command with this room's numbers for its people and its turn."""
        people, table = [it.person for it in terms.places], self.room.tables[terms.number]
        turn = table.draw.turn if table.draw else table.turn
        fields = {
            "person": lambda own: people[own - 1],
            "people": lambda order: tuple(people[own - 1] for own in order),
            "turn": lambda _: turn,
            "round": lambda _: table.round_id,
        }
        present = fields.keys() & set(command.__struct_fields__)
        self._do(replace(command, **{it: fields[it](getattr(command, it)) for it in present}))

    def wait_until(self, wall):
        """Let the room's deadlines and ticks come, once a second as on the tablets."""
        while (second := self.wall + 1000 - (self.wall - self.began) % 1000) <= wall:
            self.wall = second
            for command in list(self._schedule.due(self.room, self._now())):
                self._do(command)
        self.wall = wall


def over_a_network(klass, scripts, wall, minutes=15, deals=1) -> Lesson:
    """A lesson of `klass`, a `ClassList`, whose tables send the same commands at the same times.

    `scripts` has each table's ticket, in order, with the list of what it `Sent`.
    """
    lesson = _OverANetwork(klass, [ticket for ticket, _ in scripts], wall, deals)
    sent = ([(*it, ticket.terms) for it in script] for ticket, script in scripts)
    for at, command, terms in heapq.merge(*sent, key=lambda it: it[0]):
        lesson.wait_until(wall + at)
        lesson.send(terms, command)
    lesson.wait_until(wall + minutes * 60_000)
    lesson._do(cmd.End())
    return lesson
