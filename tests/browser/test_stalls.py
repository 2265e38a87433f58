"""A real page on a link that stalls."""

import json
import time

import pytest
from playwright.sync_api import expect

from kit.audit import stored
from kit.browser import PHONE, button
from kit.players import right_move, rules_on
from kit.table_page import join
from kit.waiting import eventually

LONG, SHORT = '"grace_ms":600000', '"grace_ms":1'
"""The page is told of a short grace and the server allows a long one, so there is no race."""


class Link:
    """While it is stalled, it holds whatever goes either way, as Wi-Fi does."""

    def __init__(self, page):
        self.held = self.stalls_after = None
        self.is_cut = False
        page.route_web_socket("**/socket*", self._route)

    def _route(self, near):
        if self.is_cut:
            near.close()
            return
        self._near = near
        far = near.connect_to_server()
        near.on_message(lambda message: self._carry(far, message))
        far.on_message(lambda message: self._carry(near, message.replace(LONG, SHORT)))

    def _carry(self, to, message):
        to.send(message) if self.held is None else self.held.append((to, message))
        if self.held is None and self.stalls_after and self.stalls_after in message:
            self.stall()

    def cut(self):
        self.is_cut = True
        self._near.close()

    def stall(self):
        self.held = []

    def recover(self):
        held, self.held, self.stalls_after = self.held, None, None
        for to, message in held:
            to.send(message)


class Pair:
    """Mia in a browser, whose turn it is, and Bo."""

    def __init__(self, server, host, pages, crowd, **settings):
        self.server, self.code = server, host.open_room()
        self.console = host.connect(self.code, "console")
        self.console.configure(stand_in_after=0, **settings)
        self.page = pages(PHONE)
        self.link = Link(self.page)
        self.mia = join(self.page, server.url, self.code, "Mia")
        self.console.until(lambda view: view["people"])
        [self.bo] = crowd.connected(server, self.code, ["Bo"])
        self.console.do("seat-players")
        self.until(lambda: self.bo_moves() is None and self.mia.is_choosing(self.mia.read()))

    def until(self, check):
        """The link carries nothing unless the browser is being spoken to."""
        return eventually(lambda: self.page.evaluate("true") and check())

    def bo_moves(self):
        move = right_move(self.bo.view, rules_on(self.bo.rules))
        return move and self.bo.ask(**move)

    def mia_calls(self, off_by=0):
        screen = self.mia.until_choosing()
        card, _, count = self.mia.plays(screen)[-1]
        self.mia.tap_card(screen, card)
        self.page.keyboard.type(f"{count + off_by}\n")

    def events(self, kind):
        entries, _ = stored(self.server.data, self.code)
        return [it for entry in entries for it in json.loads(entry.events) if it["e"] == kind]

    def cards_of_mia(self):
        return next(it["cards"] for it in self.bo.view["table"]["seats"] if it["name"] == "Mia")


@pytest.mark.parametrize(("she", "cards"), [("taps", 3), ("drops out", 3), ("forgets", 2)])
def test_only_a_draw_that_was_really_left_is_forfeited(she, cards, server, host, pages, crowd):
    pair = Pair(server, host, pages, crowd, draws="remembered", draw_grace=0)
    pair.mia_calls()
    pair.until(lambda: pair.events("offered"))
    if she != "forgets":
        pair.link.stalls_after = "confirm-offer"
    pair.console.configure(draw_grace=600 if she == "forgets" else 1)
    pair.until(lambda: len(pair.events("offered")) == 2)
    if she == "taps":
        button(pair.page, "Draw a card").click()
    pair.until(lambda: pair.events("lapsed") or pair.cards_of_mia() == 3)
    pair.bo.do(**right_move(pair.bo.view, rules_on(pair.bo.rules)))
    assert pair.cards_of_mia() == cards
    if she == "taps":
        pair.link.recover()
        expect(
            pair.page.get_by_role("group", name="Your hand").get_by_role("button")
        ).to_have_count(3)


def test_a_stall_is_no_part_of_a_turn_or_of_its_clock(server, host, pages, crowd):
    pair = Pair(server, host, pages, crowd, nudge_after=600, turn_clock=True)
    pair.mia_calls()
    pair.until(lambda: "task" in pair.bo.view)
    pair.link.stall()
    began = time.monotonic()
    pair.bo_moves()
    pair.page.wait_for_timeout(2_500)
    recovered = time.monotonic()
    pair.link.recover()
    left = int(pair.page.locator(".turn-clock").inner_text())
    assert 600 - left <= time.monotonic() - recovered
    pair.link.stall()
    pair.mia_calls()
    pair.page.wait_for_timeout(1_500)
    pair.link.recover()
    pair.until(lambda: "task" in pair.bo.view)
    whole_ms = (time.monotonic() - began) * 1000
    assert 0 <= stored(server.data, pair.code)[1][-1].turn_ms <= whole_ms - 4_000


def test_a_second_try_that_reaches_her_late_is_a_stall_too(server, host, pages, crowd):
    pair = Pair(server, host, pages, crowd, second_try=True)
    pair.link.stalls_after = '"do":"call"'
    pair.mia_calls(off_by=1)
    pair.page.wait_for_timeout(2_000)
    pair.link.recover()
    pair.until(lambda: "another try" in pair.mia.read()["prompt"])
    pair.mia.step()
    assert sum(it["ms"] for it in pair.until(lambda: pair.events("stalled"))) >= 1_000


def test_time_without_a_connection_during_her_turn_is_a_stall(server, host, pages, crowd):
    pair = Pair(server, host, pages, crowd)
    pair.page.route("**/poll*", lambda request: request.abort())
    pair.link.cut()
    expect(pair.page.get_by_text("No connection")).to_be_visible()
    pair.page.wait_for_timeout(2_000)
    pair.link.is_cut = False
    expect(pair.page.get_by_text("No connection")).to_be_hidden()
    pair.mia_calls()
    assert sum(it["ms"] for it in pair.until(lambda: pair.events("stalled"))) >= 2_000
