"""Every statement about a child, on every page, is true of her sums, and no two pages disagree.

Random terms are played through the app. `NINETY_NINE_TERMS=20-39` plays those seeds instead.
"""

import os
from collections import Counter
from random import Random

import pytest

from kit.command_line import run
from kit.fact_check import Page, faults_in
from kit.lesson import exported
from kit.random_term import EVENTS, Term
from kit.statements import (
    KINDS,
    lines_of,
    statements_in,
    statements_in_export,
    statements_in_json,
    statements_on_console,
    statements_on_tomorrow,
)
from kit.tomorrow import read_tomorrow

QUICK_SEED = 1
REAL_CARDS_SEED = 1
OF_REAL_CARDS = {"sources", "few sums", "pupils with few", "slow turns", "fingers"}
TOO_RARE = {"mistyping"}
"""Checked wherever it is met, but few terms have it."""
SLOW_SEEDS = (4, 9, 10, 774, *range(100, 112))


class Reader:
    """Opens the pages that a teacher, a child or a parent could see at one moment of a term."""

    def __init__(self, term, folder):
        self.term, self.folder, self.rng = term, folder, Random(len(term.rooms))
        self.host, self.rooms = term.host, list(term.rooms)
        self.host.post("/host/site-address", address="https://school.test/")
        self.lessons = [it for it in self.rooms if not it.is_practice]

    def page(self, kind, address, judged, counted, children, device=None, child=None, **more):
        response = (device or self.host).get(address)
        assert response.status_code == 200, address
        said = statements_in(kind, lines_of(response.text), child)
        return Page(kind, address, said, judged, counted, children, **more)

    def with_sums(self, rooms):
        return [it for it in self.term.names if self.term.sums_of(it, rooms)]

    def export(self, base, judged, counted):
        said = statements_in_export(exported(self.host, base, "pupils"))
        return Page("export", f"{base} export", said, judged, counted, [it.child for it in said])

    def of_lesson(self, room, pupils):
        """A lesson's report and export, and so many of its pupils' pages."""
        until = next((it.number for it in self.lessons if it.number > room.number), None)
        judged = [it for it in self.rooms if until is None or it.number < until]
        children, scope = self.with_sums([room]), (judged, [room])
        yield self.page("report", f"{room.path}/report", *scope, children, proposes=until is None)
        yield self.export(room.path, *scope)
        for name in self.rng.sample(children, min(pupils, len(children))):
            yield self.page("pupil", f"{room.path}/people/{room.seats[name]}", *scope, [name])

    def while_open(self):
        room, console = self.rooms[-1], self.term.console
        scope, names = (self.rooms, [room]), {seat: name for name, seat in room.seats.items()}
        console.do("deal-class-round")
        needs = console.until(lambda view: view["class_round"])["needs"]
        console.do("close-class-round")
        said = statements_on_console(needs, names)
        yield Page("console", "console", said, *scope, self.with_sums([room]))
        yield from self.of_lesson(room, pupils=1)

    def endings(self):
        room = self.rooms[-1]
        for name, device in self.term.devices.items():
            scope = (self.rooms, [room], [name])
            yield self.page("ending", f"{room.path}/own-lesson", *scope, device, name)

    def for_home(self):
        path, scope = self.term.path, (self.rooms, self.rooms)
        yield self.page("parents", f"{path}/parents", *scope, self.term.names)
        yield self.export(path, *scope)

    def of_class(self):
        term, scope = self.term, (self.rooms, self.rooms)
        children = self.with_sums(self.rooms)
        yield self.page("report", f"{term.path}/report", *scope, children, proposes=True)
        for name in term.names:
            yield self.page("pupil", f"/host/pupils/{term.ids[name]}", *scope, [name])
        yield self.page("certificates", f"{term.path}/certificates?since=2000-01-01", *scope, [])
        groups = read_tomorrow(self.host.get(f"{term.path}/tomorrow").text).groups
        yield Page("tomorrow", "tomorrow", statements_on_tomorrow(groups), *scope, [])
        yield self.page("sheets", f"{term.path}/practice", *scope, [])

    def of_the_past(self):
        if self.lessons:
            yield from self.of_lesson(self.rng.choice(self.lessons), pupils=1)
        day = self.rng.choice(self.rooms).day
        some = [it for it in self.rooms if it.day >= day]
        address = f"{self.term.path}/report?from={day}"
        yield self.page("report", address, some, some, self.with_sums(some))

    def diagnosed(self):
        if not any(room.calls for room in self.rooms):
            return
        table, scope = (
            self.folder / "calls.csv",
            (self.rooms, self.rooms, self.with_sums(self.rooms)),
        )
        table.write_bytes(self.host.get(f"{self.term.path}/export/calls.csv").content)
        lines = [it.strip() for it in run("diagnose", table).stdout.splitlines()]
        yield Page("diagnose", "diagnose", statements_in("diagnose", lines), *scope)
        said = statements_in_json(run("diagnose", "--json", table).stdout)
        yield Page("json", "diagnose --json", said, *scope)

    def after(self, event):
        if event == "lesson":
            return [*self.while_open()]
        pages = [*self.endings(), *self.for_home()]
        if event == "evening":
            pages += [*self.of_class(), *self.of_the_past(), *self.diagnosed()]
        return pages


def check_terms(seeds, app, crowd, folder, real_cards=False):
    """Fail at the first moment that has a fault. Return how often each thing was seen."""
    seen = Counter()
    for seed in seeds:
        term = Term(app, crowd, seed, real_cards)
        for event in term.play():
            term.check_the_export()
            pages = Reader(term, folder).after(event)
            faults = faults_in(term, pages)
            assert not faults, f"Term {seed}, room {term.rooms[-1].number}:\n" + "\n".join(faults)
            seen.update(said.kind for page in pages for said in page.said)
        seen.update(term.events)
    assert "ERROR" not in app.log
    return seen


def test_every_word_about_a_child_is_true_throughout_a_term(app, crowd, tmp_path):
    seen = check_terms(seeds_asked_for() or [QUICK_SEED], app, crowd, tmp_path)
    assert {"need", "guessing", "slow", "move up", "did well", "practise", "prizes"} <= set(seen)


@pytest.mark.slow
def test_every_word_is_true_throughout_a_term_with_real_cards(app, crowd, tmp_path):
    seen = check_terms(seeds_asked_for() or [REAL_CARDS_SEED], app, crowd, tmp_path, True)
    assert {"need", "sources", "few sums", "pupils with few"} <= set(seen)


@pytest.mark.slow
def test_every_kind_of_statement_is_met_and_is_true(app, crowd, tmp_path):
    """A change to the product changes the terms, so more are played only if some kind is unmet."""
    unmet = (KINDS | EVENTS) - TOO_RARE
    for seed in range(1, 20):
        if unmet & OF_REAL_CARDS:
            unmet -= set(check_terms([seed], app, crowd, tmp_path, real_cards=True))
    for seed in SLOW_SEEDS:
        if unmet:
            unmet -= set(check_terms([seed], app, crowd, tmp_path))
    assert not unmet


def seeds_asked_for():
    first, _, last = os.environ.get("NINETY_NINE_TERMS", "").partition("-")
    return range(int(first), int(last or first) + 1) if first else ()
