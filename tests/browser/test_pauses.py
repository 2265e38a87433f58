"""Own sums wait while a child is told that she is right, and at the game's great moments.

The page's clock stands still, so each pause lasts until the test ends it.
"""

import pytest
from playwright.sync_api import expect

from kit.audit import stored
from kit.rigged import Rigged, call, rigged_hall
from kit.table_page import OwnSumPanel
from kit.waiting import eventually


class AfterThreeTurns:
    """Mia and Cy have own sums, and it is Mia's turn. Bo sits between them."""

    def __init__(self, server, pages, crowd, rules, last_cards, seat):
        hands = [f"2C 2H 2S {last_cards[0]}", *(f"3C 3H 3S {it}" for it in last_cards[1:])]
        hall = rigged_hall(rules, hands, 65, "lesson")
        self.server, self.table = server, Rigged(server, pages, crowd, hall)
        for suit in "CHS":
            for at, rank in enumerate("233"):
                self.table.play(at, rank + suit)
        self.page = self.table.page(seat=seat)
        self.page.clock.install()
        self.page.reload()
        self.page.wait_for_selector(".game")
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 3)
        self.own = OwnSumPanel(self.page)

    def is_paused_for(self, ms):
        self.page.clock.run_for(ms - 100)
        expect(self.own.group).to_be_hidden()
        self.page.clock.run_for(200)
        expect(self.own.group).to_be_visible()
        expect(self.page.locator("main").get_by_text("Right!")).to_have_count(0)

    def answers(self):
        answer = self.own.right_answer()
        self.page.keyboard.type(f"{answer}\n")
        expect(self.page.locator(".solved .number-box")).to_have_value(str(answer))


def test_right_stands_only_over_an_answered_sum_and_its_pause_is_not_timed(server, pages, crowd):
    game = AfterThreeTurns(server, pages, crowd, "classroom", ["AC", "AD", "AH"], seat=0)
    call(game.page, "Ace", 90)
    expect(game.page.locator(".prompt")).to_contain_text("Right!")
    game.is_paused_for(1000)
    for _ in range(2):
        asked = game.own.read()["question"]
        game.page.clock.run_for(3000)
        game.answers()
        expect(game.page.locator(".solved")).to_contain_text("Right!")
        expect(game.page.locator(".solved .question")).to_have_text(asked.removesuffix(" ?"))
        game.page.keyboard.type("7\n")
        game.is_paused_for(1000)
        expect(game.own.box).to_have_value("")
    own = [it for it in stored(server.data, game.table.code)[1] if it.kind == "own"]
    assert [(it.call == it.result, round(it.ms, -2)) for it in own] == [(True, 3100)] * 2


@pytest.mark.parametrize(("rules", "card"), [("standard", "KC"), ("classroom", "JC")])
def test_a_sum_gives_way_to_a_king_and_to_99(rules, card, server, pages, crowd):
    game = AfterThreeTurns(server, pages, crowd, rules, [card, "9D", "9H"], seat=2)
    asked = eventually(game.own.read)["question"]
    game.table.play(0, card)
    expect(game.page.get_by_label("Count", exact=True)).to_have_text("99")
    game.is_paused_for(2000)
    assert game.own.read()["question"] == asked


def test_a_sum_that_she_is_typing_is_not_taken_away(server, pages, crowd):
    game = AfterThreeTurns(server, pages, crowd, "classroom", ["JC", "9D", "9H"], seat=2)
    game.own.box.fill("4")
    game.table.play(0, "JC")
    expect(game.page.get_by_label("Count", exact=True)).to_have_text("99")
    expect(game.own.box).to_have_value("4")


@pytest.mark.parametrize(("seat", "ms"), [(0, 10_000), (1, 4_000)], ids=["winner", "other"])
def test_no_sum_comes_under_the_confetti(seat, ms, server, pages, crowd):
    game = AfterThreeTurns(server, pages, crowd, "classroom", ["JC", "8D", "8H"], seat)
    game.table.play(0, "JC")
    game.table.play(1)
    game.table.play(2)
    expect(game.page.locator(".outcome")).to_be_visible()
    expect(game.page.locator(".confetti")).to_have_count(int(seat == 0))
    game.is_paused_for(ms)


def test_a_winner_who_is_typing_has_her_confetti_and_then_her_digits_back(server, pages, crowd):
    game = AfterThreeTurns(server, pages, crowd, "classroom", ["JC", "8D", "8H"], seat=0)
    game.table.play(0, "JC")
    expect(game.page.get_by_label("Count", exact=True)).to_have_text("99")
    game.is_paused_for(2000)
    game.own.box.fill("4")
    game.table.play(1)
    game.table.play(2)
    expect(game.page.locator(".confetti")).to_have_count(1)
    game.is_paused_for(10_000)
    expect(game.own.box).to_have_value("4")
