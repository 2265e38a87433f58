"""Stores a table whose cards a test has chosen, and opens its seats in a browser.

The first to play is always Mia.
"""

from contextlib import closing
from unittest.mock import patch

from msgspec.structs import replace

from kit.browser import PHONE, button
from kit.rooms import Hall
from kit.waiting import eventually
from ninetynine.game.round import Round
from ninetynine.game.rulebook import shipped_rules
from ninetynine.game.rules import Effect
from ninetynine.live.clock import wall_ms
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people.directory import Assignment, Label
from ninetynine.store.database.database import open_database
from ninetynine.store.hosts.keys import hashed

NAMES = ("Mia", "Bo", "Cy", "Di", "Eli", "Farah", "Gus", "Maximiliana")
_PILE = [rank + suit for rank in "235678" for suit in "CDHS"]
_UNHURRIED = {"stand_in_after": 0, "deal_after": 0, "nudge_after": 0, "draws": "automatic"}


def rigged_hall(rules, hands, count=0, preset="casual", **settings):
    """Each hand is text, such as "6C KH". A count is reached by a turned-up card that sets it."""
    rules = replace(shipped_rules(rules), first="dealer", opening_call=False, turn_up=bool(count))
    if count:
        rules = replace(rules, cards=rules.cards | {"Q": Effect(set=count)})
    how = _UNHURRIED | {"table_size": max(2, len(hands))} | settings
    hall = Hall(preset, rules, people=len(hands), wall=wall_ms(), **how)
    pile = ["QD"] * bool(count) + _PILE
    deal = Round(rules, 0, [hand.split() for hand in hands], pile)
    with patch.object(Round, "deal", return_value=deal):
        hall.do(cmd.Seat())
    for person, name in zip(hall.table.playing, NAMES, strict=False):
        hall.directory.set_label(person, Label(name))
    return hall


class Rigged:
    def __init__(self, server, pages, crowd, hall):
        self.pages, self.rules = pages, hall.table.round.rules
        self.devices = [crowd.device(server) for _ in hall.table.playing]
        for device, person in zip(self.devices, hall.table.playing, strict=True):
            hall.directory.assignments[hashed(device.key)] = (Assignment(person),)
        with closing(open_database(server.data)) as database:
            self.code = hall.store(database).code
        self.seats = [device.connect(self.code) for device in self.devices]

    def page(self, size=PHONE, seat=0, **options):
        page = self.pages.as_device(self.devices[seat], f"/r/{self.code}/play", size, **options)
        page.wait_for_selector(".game")
        return page

    def play(self, seat, card=None, off_by=0):
        """With no card, that seat cannot play."""
        view = self.seats[seat].until(lambda view: view.get("task") == "choose")
        move = {"person": view["person"], "turn": view["table"]["turn"]}
        if card is None:
            self.seats[seat].do("cant-play", **move)
        else:
            call = self.rules.count_after(view["table"]["count"], card) + off_by
            self.seats[seat].do("call", **move, card=card, call=call, ms=900)
        eventually(lambda: all(it.number >= self.seats[seat].number for it in self.seats))


def choose(page, card):
    button(page.get_by_role("group", name="Your hand"), card, exact=False).first.click()


def call(page, card, count):
    choose(page, card)
    page.keyboard.type(f"{count}\n")
