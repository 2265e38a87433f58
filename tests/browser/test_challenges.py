"""Challenging and voting, by what is on a phone."""

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, SMALL_TARGETS, button, double_tap
from kit.workshop import groups_of


class Unrefereed:
    """The first call has been made, and is 55."""

    def __init__(self, server, host, pages, crowd):
        self.code, self.pages = host.open_room("workshop"), pages
        self.control = host.connect(self.code, "console")
        self.control.do("choose-run-sheet", theme="speaking-up")
        self.control.configure(draws="automatic", stand_in_after=0, vote_seconds=0)
        players = crowd.connected(server, self.code, ["Ada", "Bo", "Cy", "Di"])
        self.devices = dict(zip(players, crowd.devices[-4:], strict=True))
        self.control.do("seat-players")
        self.control.do("go-to-step", step=2)
        [self.group] = groups_of(self.control, players, 2)
        self.caller = self.group.next_player()
        self.before = self.group.table["count"]
        self.group.call(self.caller, self.caller.view["hand"][0]["card"], 55)
        self.others = [it for it in players if it is not self.caller]

    def phone_of(self, player):
        page = self.pages.as_device(self.devices[player], f"/r/{self.code}/play", PHONE)
        expect(page.get_by_role("status", name="Count")).to_have_text("55")
        return page


@pytest.fixture
def room(server, host, pages, crowd):
    return Unrefereed(server, host, pages, crowd)


@pytest.mark.journey
def test_one_challenges_with_a_double_tap_and_the_others_vote_the_call_down(room):
    caller, challenger, *voters = map(room.phone_of, (room.caller, *room.others))
    expect(button(caller, "Challenge")).to_be_disabled()
    expect(challenger.locator(".bubble").first).to_contain_text(f"{room.before} → 55")
    assert challenger.evaluate("document.documentElement.scrollHeight") == PHONE[1]
    assert challenger.evaluate(SMALL_TARGETS) == []
    double_tap(button(challenger, "Challenge"), "touch")
    expect(caller.locator(".prompt")).to_contain_text("challenges the call")
    challenger.get_by_role("textbox", name="New count").fill("12")
    button(challenger, "Call").click()
    for voter in voters:
        button(voter.get_by_role("group", name="The vote"), "12", exact=False).click()
    for page in (caller, challenger):
        expect(page.get_by_role("status", name="Count")).to_have_text("12")
        expect(page.get_by_role("log")).to_contain_text("The table says 12.")
        expect(button(page, "Challenge")).to_be_disabled()


def test_c_challenges_and_never_mind_lets_play_go_on(room):
    page = room.phone_of(room.others[0])
    page.keyboard.press("c")
    button(page, "Never mind").click()
    expect(page.get_by_role("group", name="Your hand")).to_be_visible()
    room.others[1].until(lambda view: "challengers" in view)


def test_a_challenge_and_a_vote_by_keyboard_alone_and_a_card_that_is_voted_past_99(room):
    caller, challenger, voter = map(room.phone_of, (room.caller, *room.others[:2]))
    challenger.keyboard.press("c")
    expect(challenger.get_by_role("textbox", name="New count")).to_be_focused()
    challenger.keyboard.type("105\n")
    expect(button(voter, "105", exact=False)).to_be_enabled()
    for key in ("ArrowRight", "Enter"):
        voter.keyboard.press(key)
    last = room.others[2]
    room.group.do(last, "vote", turn=last.view["table"]["call"]["turn"], count=105)
    expect(caller.get_by_text("The table said 105, which is past 99.").first).to_be_visible()


def test_a_shared_device_asks_who_challenges_and_is_passed_to_the_voters(room):
    room.control.configure(devices="table")
    tablet = room.phone_of(room.caller)
    button(tablet, "Challenge").click()
    tablet.get_by_role("group", name="Who challenges?").get_by_role("button").nth(1).click()
    expect(tablet.locator(".prompt")).to_contain_text("Type your count")
    tablet.get_by_role("textbox", name="New count").fill("12")
    button(tablet, "Call").click()
    for _ in range(2):
        button(tablet, "I am", exact=False).click()
        button(tablet.get_by_role("group", name="The vote"), "12", exact=False).click()
    expect(tablet.get_by_role("status", name="Count")).to_have_text("12")
