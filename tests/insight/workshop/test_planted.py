"""Whatever the facilitator does, the debrief gives the figures that were planted."""

import json
from collections import Counter, defaultdict
from random import Random

from msgspec.structs import replace

from kit.players import rules_on
from kit.rooms import Hall
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.debrief import debrief
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.run_sheet import RunSheet, Step
from ninetynine.rooms.state.changes import Changes

NAMES = ("workshop", "new-99", "new-99-reset")


def any_step(rng, kind="play", may_be_silent=True):
    return Step(
        kind=kind,
        title="A step",
        rules=rng.choice((None, *map(shipped_rules, NAMES))),
        tables=rng.choice(((), (), (1,), (2, 3))),
        silent=may_be_silent and rng.random() < 0.2,
    )


class Workshop:
    """Keeps its own account, from the run sheet and the players' screens alone."""

    def __init__(self, seed):
        rng = self.rng = Random(seed)
        self.steps = [any_step(rng, rng.choice(("practice", "play")), may_be_silent=False)]
        self.steps += [any_step(rng) for _ in range(3)]
        sheet = RunSheet("T", tuple(self.steps))
        self.hall = Hall("workshop", "workshop", 11, sheet, seed, draws="automatic").do(cmd.Seat())
        self.at, self.left_behind, self.dealt = 0, [], {}
        self.played_by, self.planted = defaultdict(list), Counter()
        self.look()

    def planned(self, table):
        named = (
            it for it in self.steps[: self.at + 1] if it.rules and table in (it.tables or [table])
        )
        return ["workshop", *(step.rules.name for step in named)][-1]

    def everywhere(self):
        return {table: self.planned(table) for table in range(1, 20)}

    def shown(self, screen):
        view, card = map(json.loads, self.hall.sent_to(screen))
        return view, rules_on(card)

    def look(self):
        """Each new deal follows the sheet. Unless one was silent, every screen says the same."""
        tables = [table for table in self.hall.room.tables.values() if table.in_play]
        for table in tables:
            if table.round_id not in self.dealt:
                name = self.planned(table.number)
                earlier = {rules[table.number] for at, rules in self.left_behind if at <= self.at}
                self.dealt[table.round_id] = self.at, name, bool(earlier - {name})
            assert table.round.rules.name == self.dealt[table.round_id][1]
        if any(step.silent for step in self.steps[: self.at + 1]):
            return
        console, _ = self.shown(Screen("console", "laptop"))
        projector, projected = self.shown(Screen("projector", "laptop"))
        for row in console["tables"]:
            rules = shipped_rules(self.planned(row["number"]))
            assert row["rules"] == rules.title
            is_named = row["number"] in (projector["rules_tables"] or [row["number"]])
            assert (projected == rules) == is_named
            for member in row["members"]:
                assert self.shown(self.hall.screen_of(member))[1] == rules

    def play(self):
        for table in list(self.hall.room.tables.values()):
            if table.in_play and self.hall.room.people[table.awaited].table == table.number:
                self.call_at(table)
            else:
                self.hall.do(cmd.Redeal(table.number))

    def call_at(self, table):
        command = self.hall.next_call(table=table)
        at, name, changed = self.dealt[table.round_id]
        is_a_players = self.hall.room.people[command.person].role == "player"
        if isinstance(command, cmd.CantPlay) or self.steps[at].kind == "practice":
            self.hall.do(command)
            return
        for person in table.playing if table.last_sum is None else ():
            self.played_by[person].append((at, name))
        if is_a_players:
            call = self.call_to_plant(table, command, at, name)
            self.planted["calls", changed] += 1
            self.planted["wrong", changed] += call != command.call
            command = replace(command, call=call)
        self.hall.do(command, by_host=not is_a_players)

    def call_to_plant(self, table, command, at, name):
        others = [it for step, it in self.played_by[command.person] if step <= at and it != name]
        if others and isinstance(command, cmd.Call) and self.rng.random() < 0.7:
            habit = shipped_rules(others[-1]).count_after(table.round.count, command.card)
            if habit != command.call and habit <= 99:
                self.planted["old", table.number] += 1
                return habit
        return 1000 if self.rng.random() < 0.1 else command.call

    def go_to(self, step):
        if step != self.at and 0 <= step < len(self.steps):
            if self.steps[self.at].kind == "play":
                self.left_behind.append((self.at, self.everywhere()))
            self.at = step
            self.hall.do(cmd.GoToStep(step))

    def go_on(self):
        self.go_to(self.at + 1)

    def go_back(self):
        self.go_to(self.at - 1)

    def edit_the_tables(self):
        before = self.everywhere()
        self.steps[self.at] = replace(self.steps[self.at], tables=any_step(self.rng).tables)
        if self.everywhere() != before and any(self.played_by.values()) and not self.left_behind:
            self.left_behind.append((self.at, before))
        self.hall.do(cmd.SetRunSheet(RunSheet("T", tuple(self.steps)), self.at))

    def regroup(self):
        self.hall.do(cmd.Seat("random"))

    def move_someone(self):
        table = self.rng.choice(list(self.hall.room.tables.values()))
        if len(table.members) < 8:
            self.hall.do(cmd.Place(self.rng.randint(1, 11), table.number, redeal=True))

    def let_in_a_latecomer(self):
        self.hall.join()

    def pause(self):
        self.hall.do(cmd.Pause()).do(cmd.Pause(False))

    def restart(self):
        self.hall.room = load(self.hall.entries)

    def run(self):
        weights = {
            self.play: 30, self.go_on: 3, self.go_back: 1, self.edit_the_tables: 1, self.regroup: 2,
            self.move_someone: 2, self.let_in_a_latecomer: 0.5, self.pause: 0.5, self.restart: 0.5,
        }  # fmt: skip
        for happening in self.rng.choices(list(weights), list(weights.values()), k=120):
            happening()
            self.look()


def test_the_debriefs_figures_are_those_that_were_planted():
    habits = 0
    for seed in range(40):
        workshop, stored = Workshop(seed), Changes()
        workshop.run()
        load(workshop.hall.entries, stored)
        found, planted = debrief(stored.calls, stored.rounds), workshop.planted
        old = {key[1]: calls for key, calls in planted.items() if key[0] == "old"}
        assert {it.table: it.old_calls for it in found.tables if it.old_calls} == old, seed
        assert found.old_calls == sum(old.values()), seed
        assert found.before[:2] == (planted["calls", False], planted["wrong", False]), seed
        assert found.after[:2] == (planted["calls", True], planted["wrong", True]), seed
        habits += found.old_calls
    assert habits > 100
