"""A workshop by tickets: a table's phone with no app, and a facilitator's site in this process."""

from collections import Counter
from random import Random

from kit.table_phones import TablePhones
from kit.ticket_lesson import MONDAY, Teacher
from kit.tickets import DEVICE
from ninetynine.game.cards import RANKS
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.clock import room_time
from ninetynine.rooms.deciding.chance import SeededChance
from ninetynine.rooms.views.reminders import ReminderCards
from ninetynine.store.rooms.report_rows import calls_of, rounds_of
from ninetynine.tickets.results import results_text
from ninetynine.tickets.running import open_run

TURN_SECONDS = 7
SHUFFLE_SECONDS = 30


class Phone(TablePhones):
    """One table's phone, at which `people` have sat down."""

    def __init__(self, ticket, wall=MONDAY, seed=1, people=4):
        self.ticket, self.run, self.rng = ticket, seed, Random(seed)
        self.wall = wall
        self.number = ticket.terms.number
        opened = open_run(ticket, 1, DEVICE, wall, SeededChance(seed))
        self.room, self.directory, self.entries = (
            opened.room,
            opened.directory,
            opened.batch.entries,
        )
        self.calls, self.rounds, self.moved = [], [], []
        self.planted = Counter()
        """How many calls with no referee were `wrong`, and how many of those were `challenged`."""
        self._reminders = ReminderCards()
        self.do(cmd.SetChairs(self.number, people))

    @property
    def table(self):
        return self.room.tables[self.number]

    @property
    def results(self):
        return results_text(self.ticket, self.run, self.entries)

    def press(self, to="next", times=1):
        for _ in range(times):
            self.wait(1)
            self.do(cmd.TakeStep(self.number, self.room.workshop.step_number, to))
        return self

    def lay(self, *cards, off_by=0):
        """Play these cards two seconds apart, after a deal if one is due."""
        if not self.table.in_play:
            self.turn_up(at=self.number)
        for card in cards:
            round = self.table.round
            self.put_down(card, round.rules.count_after(round.count, card) + off_by, self.number)
        return self

    def play_step(self):
        """Play with a slip now and then, until the step's time is up or its one round is over."""
        step, table = self.room.workshop.step, self.table
        if step.kind == "plan":
            self.wait(step.minutes * 60)
        while self.room.play.stage == "playing" and not (step.is_warm_up and table.rounds_in_step):
            self.wait(TURN_SECONDS * self.rng.lognormvariate(0, 0.4))
            if table.phase == "choosing":
                self._take_a_turn()
            elif not table.in_play and self.room.play.stage == "playing":
                self.turn_up(self.rng.choice(RANKS[1:9]), self.number)
                self.wait(SHUFFLE_SECONDS)
        return self

    def play_all(self):
        for _ in self.ticket.terms.steps:
            self.press().play_step()
        return self

    def _take_a_turn(self):
        table, rng = self.table, self.rng
        rules, count, caller = table.round.rules, table.round.count, table.awaited
        fits = [
            it for it in rng.sample(RANKS, 3) if 0 <= rules.count_after(count, it) <= rules.limit
        ]
        if not fits:
            self.do(cmd.CantPlay(caller, table.turn))
            return
        right = rules.count_after(count, fits[0])
        is_wrong = rng.random() < 0.1 and right > 1
        ms = room_time(self.room, self.wall) - table.since
        self.do(cmd.Call(caller, turn=table.turn, call=right - is_wrong, card=fits[0], ms=ms))
        self.planted["wrong"] += is_wrong and table.round.table_decides
        if is_wrong and table.open_call and rng.random() < 0.5:
            self.planted["challenged"] += 1
            challenger, *voters = (it for it in table.playing if it != caller)
            self.challenge(challenger, right, [(it, right) for it in voters], self.number)


class Facilitator(Teacher):
    def start(self, theme="change", tables=2, deals=True):
        self.room = self.submit("/host/rooms", preset="workshop").removesuffix("/console")
        self.do(cmd.ChooseRunSheet(theme)).configure(devices="tickets", table_count=tables)
        return self.do(cmd.SeatPlayers()) if deals else self

    def go_to(self, step, after_seconds=0):
        self.clock.now += after_seconds * 1000
        return self.do(cmd.GoToStep(step))

    @property
    def calls(self):
        return self.read(calls_of, 1)

    @property
    def rounds(self):
        return self.read(rounds_of, [1])[1]
