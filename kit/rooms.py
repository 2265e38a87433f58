"""A room that a test drives by commands, with the time passed in and with no server."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from ninetynine.bots.strategies import careful
from ninetynine.game.moves import Play
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import rehearsal
from ninetynine.rooms.clock import room_time
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.deciding.jumping import jump_towards_debrief
from ninetynine.rooms.deciding.schedule import Schedule
from ninetynine.rooms.events import Opened
from ninetynine.rooms.people.append import Append
from ninetynine.rooms.people.directory import Directory, Label
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.settings import PRESETS
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.views.reminders import ReminderCards
from ninetynine.rooms.views.snapshots import Snapshots
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.rooms.log import append
from ninetynine.store.rooms.rooms import create_room


class Hall:
    """One room, with its log, its calls and a clock that only `wait` advances."""

    def __init__(
        self,
        preset="casual",
        rules="classroom",
        people=4,
        sheet=None,
        seed=1,
        wall=10**12,
        rehearsing=False,
        by_tickets=False,
        **settings,
    ):
        self.preset, self.rng, self.wall = preset, Random(seed), wall
        rules = shipped_rules(rules) if isinstance(rules, str) else rules
        opened = Opened(replace(PRESETS[preset], **settings), rules, sheet, rehearsing, by_tickets)
        batch = Batch.open(opened, wall, Chance(self.rng))
        self.room, self.entries = batch.room, batch.entries
        self.calls, self.rounds, self.directory = [], [], Directory()
        self.moved = []
        self._reminders = ReminderCards()
        for _ in range(people):
            self.join()

    def join(self, **how):
        person = self.room.next_person
        self.do(cmd.Join(**how))
        self.directory.set_label(person, Label(rehearsal.NAMES[person % len(rehearsal.NAMES)]))
        return person

    def simulate(self, people):
        for profile in rehearsal.mixed_profiles(people, self.rng):
            self.join(role="simulated", profile=profile)
        return self

    def jump(self):
        """Have a rehearsal play its remaining steps at once."""
        while not self._in_a_batch(jump_towards_debrief):
            pass
        return self

    def do(self, command, **how):
        self._in_a_batch(lambda batch: batch.decide(command, **how))
        return self

    def _in_a_batch(self, work):
        batch = Batch(self.room, self.wall, Chance(self.rng))
        try:
            return work(batch)
        finally:
            self.entries += batch.entries
            self.calls += batch.changes.calls
            undone = batch.changes.undone_rounds
            self.rounds = [it for it in self.rounds if it.round not in undone]
            self.rounds += batch.changes.rounds
            self.moved += batch.changes.moved

    def wait(self, seconds):
        """Advance the clock, and carry out each deadline on the way as the server would."""
        for _ in range(round(seconds * 5)):
            self.wall += 200
            schedule = Schedule()
            schedule.note(self.room, Changes(everyone=True))
            for command in schedule.due(self.room, room_time(self.room, self.wall)):
                self.do(command)

    @property
    def table(self):
        return self.room.tables[1]

    def next_call(self, off_by=0, table=None):
        table = table or self.table
        round, person = table.round, table.awaited
        if table.opening:
            return cmd.CallOpening(person, turn=table.turn, call=round.start + off_by, ms=900)
        view = round.view(round.turn)
        rules = table.rules_of(person, round)
        move = careful(replace(view, rules=rules, may_draw=False), self.rng)
        if not isinstance(move, Play):
            return cmd.CantPlay(person, table.turn)
        call = rules.count_after(round.count, move.card, move.choice) + off_by
        return cmd.Call(
            person,
            turn=table.turn,
            call=call,
            ms=900,
            card=move.card,
            choice=move.choice,
            next=move.next,
        )

    def play(self, off_by=0):
        """The next call at table 1. Returns who made it."""
        command = self.next_call(off_by)
        self.do(command)
        return command.person

    def finish_round(self, table=None):
        table = table or self.table
        while table.in_play:
            draw = table.draw
            self.do(cmd.DrawCard(draw.person, draw.turn) if draw else self.next_call(table=table))

    def screen_of(self, person):
        return Screen("player", f"device {person}", person=person)

    def screens(self):
        """One of each kind for each person or table."""
        room = self.room
        yield from (Screen(kind, "laptop") for kind in ("console", "projector"))
        for person in room.people:
            yield self.screen_of(person)
            yield Screen("assist", "laptop", person=person)
        for table in room.tables:
            yield from (Screen(kind, "tablet", table=table) for kind in ("player", "watch"))

    def sent_to(self, screen):
        """The view and the reminder card, made as the server makes them."""
        view = Snapshots(self.room, self.directory, self.room.at, present=()).of(screen)
        return msgspec.json.encode(view), bytes(self._reminders.of(self.room, screen))

    def sent_to_all(self):
        """What `sent_to` gives for each screen. As on the server, they share one `Snapshots`."""
        snapshots = Snapshots(self.room, self.directory, self.room.at, present=())
        reminder_of = self._reminders.at_one_moment(self.room)
        encode = msgspec.json.encode
        return [(encode(snapshots.of(it)), bytes(reminder_of(it))) for it in self.screens()]

    def store(self, database, rehearsing=False):
        with database.writing() as c:
            record = create_room(c, OWNER, self.preset, rehearsing, self.wall)
            append(
                c,
                [
                    Append(
                        record.id,
                        self.entries,
                        self.calls,
                        self.rounds,
                        self.directory.labels,
                        self.directory.assignments,
                        moved=self.moved,
                    )
                ],
            )
        return record


def dealt(*arguments, **options):
    """Return a `Hall` whose players are seated and dealt their cards."""
    return Hall(*arguments, **options).do(cmd.Seat())


def rehearsed(theme, people=27, seed=1, **settings):
    """Simulated players go through a ready run sheet, as far as its debrief."""
    sheet = ready_run_sheet(theme)
    hall = Hall("workshop", "workshop", 0, sheet, seed, rehearsing=True, **settings)
    hall.simulate(people).do(cmd.Seat())
    for number, step in list(enumerate(sheet.steps))[2:]:
        hall.do(cmd.GoToStep(number)).wait(60 * step.minutes if step.played else 0)
    return hall


def jumped(sheet, people):
    """A rehearsal of this run sheet that has jumped from its lobby to its debrief."""
    return Hall("workshop", "workshop", 0, sheet, rehearsing=True).simulate(people).jump()


def hand_of(hall, person):
    return hall.table.round.hands[hall.table.playing.index(person)]


def refusal(hall, command):
    """Return the code with which the room refuses a command, which must leave no entry."""
    before = len(hall.entries)
    with pytest.raises(RefusalError) as refused:
        hall.do(command)
    assert len(hall.entries) == before
    return refused.value.code
