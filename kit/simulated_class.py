"""Plays a whole lesson with simulated pupils in a moment, and stores it as a server would.

The pupils see the real views and send real commands, on a clock that the simulation advances.
"""

from collections import Counter

from msgspec.structs import replace

from kit.quick_sums import do_quick_sums
from kit.simulated_pupils import mixed_pupils
from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.history import sums_of
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import rehearsal
from ninetynine.rooms.clock import room_time
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.deciding.schedule import Schedule
from ninetynine.rooms.events import Opened
from ninetynine.rooms.people.append import Append
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.enrolling import enrol
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import ClassList
from ninetynine.rooms.settings import PRESETS
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.views.player import PlayerViews
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes import classes
from ninetynine.store.classes.class_settings import mark_pupil
from ninetynine.store.classes.histories import before_room
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.rooms.log import append
from ninetynine.store.rooms.rooms import create_room

RULES = shipped_rules("classroom")
TICK_MS = 250
CHOOSES_MS = 1_000
DRAWS_MS = 750
TYPES_MS = 1_500
WATCHING_SHARE = 1 / 3
NEVER = 2**40
LOOKS_UP = 0.4
"""The chance of doing her watching before the next sum, rather than later in the wait."""
RIGHT_MS, HIGHLIGHT_MS, ENDING_MS, WINNERS_MS = 1_000, 2_000, 4_000, 10_000
"""The pauses of `static/lesson/table/pauses.js`."""


def make_class(database, size, now, name="2B"):
    names = [*rehearsal.NAMES, *(f"Pupil {number}" for number in range(size))][:size]
    with database.writing() as c:
        klass = classes.create_class(c, OWNER, name, now)
        classes.import_people(c, klass.id, [ListedPerson(name) for name in names], now)
        return klass, classes.pupils_of(c, klass.id)


def earlier_sums(database, class_id):
    """Each pupil's sums so far, as a server would give them to the class's next lesson."""
    with database.reading() as c:
        return {who: sums_of(it) for who, it in before_room(c, class_id, NEVER).sums.items()}


class AtADevice:
    """Does what her screen asks, and times it as the page does: for as long as the sum is shown.

    So her watching is inside her times. She watches for a third of her waiting: when her turn is
    next, if she sees it coming, and the rest between sums. When the table interrupts a sum, she
    loses some of her work on it. Pauses count as watching, except after her right own sum.
    """

    def __init__(self, person, pupil, rng):
        self.person, self.pupil, self.rng = person, pupil, rng
        self.screen = Screen("player", f"device {person}", person=person)
        self.asked = self.command = None
        self.due = self.shown_at = self.counted_to = self.works_from = 0
        self.worked_ms = self.watched_ms = 0
        self.kept_ms = Counter()
        self.shown_ms = Counter()
        """By own sum: the work that she still has, and how long it was on screen before."""
        self.solved, self.pauses, self.paused_at, self.pause_ends = 0, {}, None, NEVER

    def _moments(self, view, table):
        round, feedback, last = table.round, view.feedback, table.last_sum
        if round.outcome:
            return {"end": WINNERS_MS if round.outcome.winner == view.seat else ENDING_MS}
        if view.own_sum and view.own_sum.covers_count:
            return {}
        is_a_king = last and round.rules.effects[last.card].set is not None
        return {
            "right": RIGHT_MS * bool(feedback and feedback.call == feedback.result),
            "limit": HIGHLIGHT_MS * (round.count == round.rules.limit),
            last and (last.card, last.count): HIGHLIGHT_MS * bool(is_a_king),
        }

    def _own_sum_shown(self, view, table, now):
        moments = self._moments(view, table) if table.round else {}
        self.pauses = {it: self.pauses.get(it, now + ms) for it, ms in moments.items() if ms}
        ends = max(self.pauses.values(), default=0)
        self.watched_ms += 0 if self.paused_at is None else now - self.paused_at
        is_paused = view.own_sum and now < ends
        self.paused_at, self.pause_ends = (now, ends) if is_paused else (None, NEVER)
        return None if is_paused else view.own_sum

    def look(self, view, table, now):
        own = self._own_sum_shown(view, table, now)
        has_solved, self.solved = view.solved > self.solved, view.solved
        asked = (
            ("draw", view.draw.turn) if view.draw
            else (view.task, table.turn) if view.task
            else ("own", own.number) if own
            else None
        )  # fmt: skip
        was_waiting = self.asked is not None and self.asked[0] == "own"
        may_go_on = was_waiting and self.works_from == NEVER and not self._is_next(table)
        if asked == self.asked and not may_go_on:
            return
        if was_waiting:
            self.watched_ms += max(0, min(now, self.works_from) - self.counted_to)
            self.worked_ms += max(0, now - self.works_from)
            self.kept_ms[self.asked[1]] += round(self.pupil.keeps * max(0, now - self.works_from))
        if was_waiting and asked != self.asked:
            self.shown_ms[self.asked[1]] += max(0, now - self.shown_at)
        now += RIGHT_MS * bool(has_solved and own)
        self.shown_at = self.shown_at if asked == self.asked else now
        self.asked, self.command, self.counted_to = asked, None, now
        if view.draw:
            self.command, self.due = cmd.DrawCard(self.person, view.draw.turn), now + DRAWS_MS
        elif view.task:
            self._for_the_table(view, table, now)
        elif own:
            owed_ms = self.worked_ms * WATCHING_SHARE / (1 - WATCHING_SHARE) - self.watched_ms
            looks_up = not was_waiting or self.rng.random() < LOOKS_UP
            self.works_from = now + (round(max(0, owed_ms)) if looks_up else 0)
            if self._is_next(table):
                self.works_from = NEVER
            else:
                self._for_herself(own, table.round.rules)

    def _is_next(self, table):
        round = table.round
        if round is None or round.turn is None or not self.pupil.sees_her_turn_coming:
            return False
        seat = round.turn if table.settling else round.next_in(round.turn)
        return table.playing[seat] == self.person

    def _attempt(self, count, card, rules, amounts=()):
        """An own sum may come with an amount that its card does not have at this table."""
        amount = sum(amounts or rules.effects[card].add)
        call = self.pupil.answer(count, amount, max(0, count + amount), self.rng)
        return call, round(1000 * self.pupil.time_for(count, amount, self.rng))

    def _for_the_table(self, view, table, now):
        rules = table.round.rules
        if view.task == "choose":
            count = table.round.count
            cards = [
                it.card for it in view.hand if rules.count_after(count, it.card) <= rules.limit
            ]
            self.command, self.due = cmd.CantPlay(self.person, table.turn), now + 3 * CHOOSES_MS
            if cards:
                card = self.rng.choice(cards)
                call, ms = self._attempt(count, card, rules)
                self.due, ms = now + CHOOSES_MS + ms, None if view.guide else ms
                self.command = cmd.Call(self.person, turn=table.turn, call=call, ms=ms, card=card)
        else:
            call, ms = self._attempt(table.settling.sum.count, table.settling.sum.card, rules)
            kind = cmd.Retry if view.task == "retry" else cmd.Check
            self.command, self.due = kind(self.person, turn=table.turn, call=call, ms=ms), now + ms

    def _for_herself(self, own, rules):
        call, ms = self._attempt(own.count, own.card.card, rules, own.card.amounts)
        if step := own.step:
            at = own.count + sum(step.jumps)
            end = own.count + own.card.amounts[0]
            call = {"to-ten": abs((step.ten or 0) - at), "rest": abs(end - at)}.get(step.asks, end)
            ms //= 2
        self.due = self.works_from + max(TYPES_MS, ms - self.kept_ms[own.number])
        shown_ms = self.shown_ms[own.number] + self.due - self.shown_at
        self.command = cmd.AnswerOwnSum(self.person, own.number, call, shown_ms)


class Lesson:
    """`simulated` has one pupil for each of `pupils`, and `earlier` comes from `earlier_sums`.

    `listed` is the class as it is stored, with all that it remembers. With `quick_sums`, every
    pupil does those before the deal. `follow_ups` is what a server would recall of her teaching.
    """

    def __init__(
        self,
        pupils,
        rng,
        wall,
        simulated=None,
        earlier=None,
        listed=None,
        quick_sums=False,
        follow_ups=None,
        **settings,
    ):
        simulated = simulated or mixed_pupils(len(pupils), rng)
        self.rng, self.began, self.wall = rng, wall, wall
        opened = Opened(replace(PRESETS["lesson"], **settings), RULES)
        opening = Batch.open(opened, wall, Chance(rng))
        self.room, self.directory = opening.room, Directory()
        transaction = Transaction(0, opening, self.directory)
        enrol(transaction, listed or ClassList(pupils[0].class_id, tuple(pupils)))
        seats = self.directory.seats_of_pupils
        self.devices = {
            seats[pupil.id]: AtADevice(seats[pupil.id], child, rng)
            for pupil, child in zip(pupils, simulated, strict=True)
        }
        for person in self.devices if self.room.way.own_devices else ():
            opening.decide(cmd.Arrive(person))
        self.marks = do_quick_sums(self, transaction) if quick_sums else []
        """The levels that quick sums found, as the class is to keep them."""
        for pupil in pupils:
            hers = self.room.people[seats[pupil.id]].lesson
            hers.evidence.recall((earlier or {}).get(pupil.id, []))
            hers.has_played_before = bool(hers.evidence.earlier)
        for pupil, follow_up in (follow_ups or {}).items():
            self.room.people[seats[pupil]].lesson.follow_up = follow_up
        opening.decide(cmd.Seat())
        self.entries, self.changes, self._schedule = [], Changes(), Schedule()
        self._keep(opening)

    def play(self, minutes=15, *, ends=True):
        """Play for so long. Unless the lesson `ends`, a server can take it up once stored."""
        while self.room.at < minutes * 60_000:
            self.wall += TICK_MS
            batch, now = Batch(self.room, self.wall, Chance(self.rng)), self._now()
            for device in self.devices.values():
                if device.command and device.due <= now:
                    self._send(batch, device)
            for command in list(self._schedule.due(self.room, now)):
                batch.decide(command)
            self._keep(batch)
            self._show(it for it in self.devices.values() if it.pause_ends <= now)
        if ends:
            ending = Batch(self.room, self.wall, Chance(self.rng))
            ending.decide(cmd.End())
            self._keep(ending)
        return self

    def _now(self):
        return room_time(self.room, self.wall)

    @staticmethod
    def _send(batch, device):
        try:
            batch.decide(device.command)
        except RefusalError as refusal:
            if refusal.code == "wait":
                return
        device.command = None

    def _keep(self, batch):
        room, changes = self.room, batch.changes
        if not batch.entries:
            return
        self.entries += batch.entries
        self.changes.calls += changes.calls
        self.changes.moved += changes.moved
        for number in changes.undone_rounds:
            self.changes.undo_round(number)
        self.changes.rounds += changes.rounds
        self._schedule.note(room, changes)
        if not room.way.own_devices:
            return
        self._show(
            device
            for person, device in self.devices.items()
            if changes.everyone
            or room.people[person].table in changes.tables
            or person in changes.people
        )

    def _show(self, devices):
        room, views = self.room, None
        for device in devices:
            views = views or PlayerViews(room, self.directory, self._now())
            table = room.table_of(room.people[device.person])
            device.look(views.of(device.screen), table, self._now())

    def store(self, database):
        directory, changes = self.directory, self.changes
        with database.writing() as c:
            record = create_room(c, OWNER, "lesson", False, self.began)
            # A server keeps the levels from quick sums before any play, as first placings.
            for pupil, mark in self.marks:
                mark_pupil(c, pupil, mark, self.began)
            whole = Append(record.id, self.entries, changes.calls, changes.rounds, directory.labels)
            whole.class_id, whole.ended = directory.class_id, self.room.play.stage == "ended"
            whole.moved = changes.moved
            whole.remembered.goal_reached = self.room.lesson.goal_reached
            append(c, [whole])
        return record
