"""Plays at a table device in a browser, with a deck of real cards that a script deals."""

import re

from playwright.sync_api import expect

from kit.browser import TABLET, button
from kit.real_deck import RealDeck
from kit.table_page import OwnSumPanel
from kit.waiting import eventually
from ninetynine.game.rulebook import shipped_rules

KEY_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


def device_for(lesson, pages, use, size=TABLET, **options):
    """A device that has scanned the code, and is `use`d "for a whole table" or "for quick sums"."""
    page = pages(size, lesson.server.url + lesson.invitation, **options)
    button(page, f"This device is {use}").click()
    return page


class TableDevicePage:
    """`planted` gathers each call that is to count, as its child, count, card and number."""

    def __init__(self, page, rng, rules="classroom"):
        self.page, self.rng, self.rules = page, rng, shipped_rules(rules)
        self.cards = page.get_by_role("group", name="Which card?")
        self.prompt = page.locator(".prompt")
        self.names, self.deck, self.planted = [], None, []

    def sit(self, names):
        self.names = list(names)
        for name in names:
            button(self.page, name).click()
        button(self.page, "That is everyone").click()
        expect(self.page.get_by_text("shuffles.").first).to_be_visible()

    def tap(self, card):
        button(self.cards, KEY_NAMES.get(card, card)).click()

    def deal(self):
        self.deck = RealDeck(self.rules, self.names, self.rng)
        expect(self.prompt).to_contain_text("turned up")
        self.tap(self.deck.turned_up)
        expect(self.prompt).to_contain_text("put a card down")

    @property
    def count(self):
        return int(self.page.get_by_role("status", name="Count").inner_text())

    @property
    def child(self):
        """Whose turn the device shows."""
        return self.page.locator(".edge bdi").first.text_content()

    def settled(self, before):
        """Wait until the prompt has moved on from `before`, and return it."""
        return eventually(
            lambda: (now := self.prompt.inner_text()) != before and "Sending" not in now and now
        )

    def call(self, number):
        before = self.prompt.inner_text()
        self.page.get_by_role("textbox", name="New count").fill(str(number))
        button(self.page, "Call").click()
        return self.settled(before)

    def turn(self, off_by=0):
        """The child whose turn it is plays a card that fits, or says that she cannot."""
        child, count, before = self.child, self.count, self.prompt.inner_text()
        card = self.deck.play(child, count)
        if card is None:
            button(self.page, "I can't play").click()
            return self.settled(before)
        self.tap(card)
        call = self.rules.count_after(count, card) + off_by
        self.planted.append((child, count, card, call))
        return self.call(call)

    def finish_round(self):
        while not self.page.locator(".outcome").count():
            self.turn()

    def do_own_sums(self):
        """Each child in turn takes the device and answers rightly. Returns who did which sum."""
        panel, done = OwnSumPanel(self.page), []
        while "turned up" not in (prompt := self.settled("")):
            if "Pass the device" in prompt:
                button(self.page, re.compile("^I am")).click()
            child, answer = self.child, panel.right_answer()
            done.append((child, answer))
            panel.answer(answer)
        return done
