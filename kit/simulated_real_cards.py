"""Plays a lesson with real cards and simulated pupils, from the real views and by real commands.

Each table, each station and the teacher is a generator that yields the seconds that it takes over
its next step. The times of handling cards and devices are guesses, and were not measured.
"""

import heapq
from itertools import count, cycle

from kit.real_deck import NOTICED, RealDeck
from kit.simulated_class import RIGHT_MS, Lesson
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.people import joining, stations
from ninetynine.rooms.people.dispatch import carry_out, follow_up
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.views.listening import listening_view
from ninetynine.rooms.views.player import PlayerViews
from ninetynine.rooms.views.quick_sums import called_view

SITTING_DOWN, SHUFFLING, CHEERING = 20, 40, 5
HANDLING, TAPPING, PASSING, UNDOING = 2, 2.5, 4, 5
WALKING, LISTENING, STARTING_TO_LISTEN = 8, 100, 20
"""Seconds. `HANDLING` is putting a card down and drawing one, and `TAPPING` is finding its key."""
SEES_FINGERS, MISTAKES_FOR_FINGERS = 0.6, 0.01
"""How often the teacher notes fingers when a child counts on a number from 3 up, and otherwise."""


class RealCardsLesson(Lesson):
    """The teacher follows the plan that is proposed for her decks and devices.

    She listens in wherever there is neither a device nor a station to learn about a child.
    """

    def __init__(self, pupils, rng, wall, simulated=None, earlier=None, *, decks, devices, **more):
        super().__init__(
            pupils, rng, wall, simulated, earlier, decks=decks, device_count=devices, **more
        )
        self.pupils = {person: device.pupil for person, device in self.devices.items()}
        self.devices = {}
        self.away = set()
        """The children who have left their tables for a station."""
        self.queue = []
        self.listening_to = None
        plan, tables = self.room.plan, sorted(self.room.tables)
        self.actors = [self._with_a_device(it) for it in tables[: plan.table_devices]]
        self.actors += [self._with_cards_only(it) for it in tables[plan.table_devices :]]
        self.actors += [self._station(f"station {it}") for it in range(plan.stations)]
        if tables[plan.table_devices :] and not plan.stations:
            self.actors.append(self._teacher(tables[plan.table_devices :]))

    def play(self, minutes=15, *, ends=True):
        order, end = count(), self.wall + round(minutes * 60_000)
        due = [(self.wall, next(order), it) for it in (*self.actors, self._clock())]
        while due[0][0] < end:
            self.wall, _, actor = heapq.heappop(due)
            heapq.heappush(due, (self.wall + round(1000 * next(actor)), next(order), actor))
        if ends:
            self._do(cmd.End())
        return self

    def _clock(self):
        while True:
            yield 1
            for command in list(self._schedule.due(self.room, self._now())):
                self._do(command)

    def _chance(self):
        return Chance(self.rng)

    def _run(self, work, *arguments, **named):
        batch = Batch(self.room, self.wall, self._chance())
        transaction = Transaction(0, batch, self.directory)
        work(transaction, *arguments, **named)
        follow_up(transaction)
        self._keep(batch)

    def _do(self, command, device="laptop"):
        sender = Screen.of_player(device, None, self.directory)
        self._run(carry_out, command, id=None, sender=sender, screens=(), present=())

    def _view(self, device):
        screen = Screen.of_player(device, None, self.directory)
        return PlayerViews(self.room, self.directory, self._now()).of(screen)

    def _about(self, seconds):
        return seconds * self.rng.lognormvariate(0, 0.4)

    def _attempt(self, person, count, amount):
        """Her answer, and the seconds that it takes her."""
        pupil = self.pupils[person]
        call = pupil.answer(count, amount, max(0, count + amount), self.rng)
        return call, pupil.time_for(count, amount, self.rng)

    def _own_sum(self, person, own, shared=None):
        """A table's `shared` device does not pause when it is to go to the next child."""
        [amount] = own.card.amounts
        call, seconds = self._attempt(person, own.count, amount)
        if step := own.step:
            at, end = own.count + sum(step.jumps), own.count + amount
            landing = at + (step.jump or 0)
            call = {"to-ten": abs((step.ten or 0) - at), "rest": abs(end - at)}.get(
                step.asks, landing
            )
            seconds /= 2
        yield seconds
        self._do(cmd.AnswerOwnSum(person, own.number, call, round(1000 * seconds)))
        if call == own.count + amount and (not shared or self._view(shared).person == person):
            yield RIGHT_MS / 1000

    def _own_sums_at(self, device):
        holder = None
        while (view := self._view(device)).own_sum:
            if view.person != holder:
                holder = view.person
                yield self._about(PASSING)
            yield from self._own_sum(holder, view.own_sum, device)

    def _with_a_device(self, number):
        device, table = f"table {number}", self.room.tables[number]
        self._run(joining.join_as_table, device)
        self._do(cmd.ChooseTable(number), device)
        yield from self._with_real_cards(device, table)

    def _with_real_cards(self, device, table):
        number = table.number
        yield self._about(SITTING_DOWN)
        self._do(cmd.SitInOrder(number, tuple(self.rng.sample(table.members, len(table.members)))))
        while True:
            dealt_at = self.wall + 1000 * self._about(SHUFFLING)
            yield from self._own_sums_at(device)
            yield max(0, dealt_at - self.wall) / 1000 + self._about(TAPPING)
            deck = RealDeck(self.room.rules_for(table), table.members, self.rng)
            self._do(cmd.TurnUp(number, deck.turned_up))
            while table.in_play:
                yield from self._turn_at(device, table, deck)
            yield CHEERING

    def _turn_at(self, device, table, deck):
        person, before = table.awaited, table.round.count
        card = deck.play(person, before)
        if card is None:
            yield self._about(HANDLING + TAPPING)
            self._do(cmd.CantPlay(person, table.turn))
            return
        amount = sum(deck.rules.effects[card].add)
        call, seconds = self._attempt(person, before, amount)
        key = deck.key_tapped_for(card)
        ms = None if self._view(device).guide else round(1000 * seconds)
        yield seconds + self._about(HANDLING + TAPPING)
        self._do(cmd.Call(person, turn=table.turn, call=call, ms=ms, card=key))
        is_mistapped = deck.rules.effects[key] != deck.rules.effects[card]
        if is_mistapped and self.rng.random() < NOTICED:
            yield self._about(UNDOING)
            self._do(cmd.TakeBack(table.number, table.turn))
            self._do(cmd.Call(person, turn=table.turn, call=call, ms=ms, card=card))
        elif table.rejection:
            yield self._about(UNDOING)
            self._do(cmd.Call(person, turn=table.turn, call=call, ms=ms, card=card))
        if table.settling:
            # She works from the card on the table, and so repeats herself after a mis-tap.
            call, seconds = self._attempt(person, before, amount)
            yield seconds
            self._do(cmd.Retry(person, turn=table.turn, call=call, ms=round(1000 * seconds)))
            if table.in_play:
                yield from self._own_sums_at(device)

    def _with_cards_only(self, number):
        """Tablemates put a wrong call right. A child who is called away misses her turns."""
        table = self.room.tables[number]
        yield self._about(SITTING_DOWN)
        while True:
            self._send_to_stations(table, is_between_rounds=True)
            yield self._about(SHUFFLING)
            rules = self.room.rules_for(table)
            still_in = [it for it in table.members if it not in self.away]
            deck = RealDeck(rules, still_in, self.rng)
            total = rules.count_after(0, deck.turned_up)
            while len(still_in) > 1:
                self._send_to_stations(table, is_between_rounds=False)
                person = still_in.pop(0)
                card = None if person in self.away else deck.play(person, total)
                if card is None:
                    yield self._about(HANDLING)
                    continue
                call, seconds = self._attempt(person, total, sum(rules.effects[card].add))
                is_heard = self.listening_to == number
                yield seconds + self._about(HANDLING)
                if is_heard:
                    self._note(table, deck, person, total, card, call)
                total = rules.count_after(total, card)
                still_in.append(person)
            yield CHEERING

    def _send_to_stations(self, table, *, is_between_rounds):
        if not self.room.plan.stations:
            return
        called = called_view(self.room, self.directory, self._now())
        if called and (is_between_rounds or called.hurries_in_ms == 0):
            for child in called.children:
                if child.person in table.members and child.person not in self.away:
                    self.away.add(child.person)
                    self.queue.append((self.wall + 1000 * self._about(WALKING), child.person))

    def _station(self, device):
        self._run(stations.join_as_station, device)
        while True:
            yield 1
            if not self.queue or min(self.queue)[0] > self.wall:
                continue
            self.queue.sort()
            _, person = self.queue.pop(0)
            yield self._about(PASSING)
            self._do(cmd.TakeStation(person), device)
            while own := self._view(device).own_sum:
                yield from self._own_sum(person, own)
            yield self._about(PASSING)
            self._do(cmd.LeaveStation(person), device)
            self.away.discard(person)

    def _teacher(self, tables):
        for number in cycle(tables):
            yield self._about(STARTING_TO_LISTEN)
            self.listening_to = number
            yield LISTENING
            self.listening_to = None

    def _note(self, table, deck, person, total, card, call):
        """The teacher notes a call. She sets the count and the name whenever they have drifted."""
        view = listening_view(self.room, table)
        if (view.count, view.person) != (total, person):
            self._do(cmd.Listen(table.number, total, person, tuple(table.members)))
        rules, key = deck.rules, deck.key_tapped_for(card)
        if rules.count_after(total, key) > rules.limit or self.rng.random() < NOTICED:
            key = card
        counts_on = self.pupils[person].fingers and 3 <= abs(sum(rules.effects[card].add)) < 10
        fingers = self.rng.random() < (SEES_FINGERS if counts_on else MISTAKES_FOR_FINGERS)
        self._do(cmd.Hear(table.number, table.turn, key, call, fingers=fingers))
