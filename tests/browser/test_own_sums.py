"""Own sums on a child's phone. Bo plays only when he is told to, so that nothing is a race."""

import re

import pytest
from playwright.sync_api import expect

from kit.audit import stored
from kit.browser import PHONE, button, double_tap
from kit.class_round import at_beat, press
from kit.players import right_move, rules_on
from kit.table_page import OwnSumPanel, join
from kit.waiting import eventually


class Pair:
    def __init__(self, server, host, pages, crowd):
        self.server, self.code = server, host.open_room("lesson")
        self.control = host.connect(self.code, "console")
        self.control.configure(draws="automatic", stand_in_after=0, nudge_after=0)
        self.mia = join(pages(PHONE), server.url, self.code, "Mia")
        self.own = OwnSumPanel(self.mia.page)
        self.control.until(lambda view: view["people"])
        [self.bo] = crowd.connected(server, self.code, ["Bo"])
        self.control.do("seat-players")

    def bo_plays(self):
        view = self.bo.until(lambda view: "task" in view)
        self.bo.do(**right_move(view, rules_on(self.bo.rules)))

    def until_own_sums_begin(self):
        for _ in range(3):
            expect(self.own.group).to_be_hidden()
            if "task" in self.bo.until(lambda view: view.get("table", {}).get("turn")):
                self.bo_plays()
            self.mia.until_choosing()
            self.mia.step()
            self.bo.until(lambda view: "task" in view)
        expect(self.own.group).to_be_visible()

    def until_a_sum_crosses_a_ten(self):
        for _ in range(100):
            count, sign, amount = self.own.read()["question"].split()[:3]
            if sign == "+" and int(amount) < 10 < int(count) % 10 + int(amount):
                return int(count), int(amount)
            self.own.answer(self.own.right_answer())
        raise AssertionError("no sum crossed a ten")

    @property
    def own_calls(self):
        calls = stored(self.server.data, self.code)[1]
        return [call for call in calls if call.person == 1 and call.kind != "play"]


@pytest.fixture
def pair(server, host, pages, crowd):
    pair = Pair(server, host, pages, crowd)
    pair.until_own_sums_begin()
    return pair


@pytest.mark.journey
def test_she_does_sums_with_the_table_in_view_until_her_turn_takes_over(pair):
    page, own = pair.mia.page, pair.own
    expect(page.get_by_label("Count", exact=True)).to_be_in_viewport()
    expect(button(own.group, "OK")).to_be_in_viewport()
    for digit in str(own.right_answer()):
        button(own.group, digit).click()
    double_tap(button(own.group, "OK"), "touch")
    eventually(lambda: pair.own_calls)
    asked = own.read()["question"]

    page.keyboard.type("7")
    pair.bo_plays()
    pair.mia.until_choosing()
    expect(own.group).to_be_hidden()
    expect(page.locator(".number-box")).to_have_value("")
    assert pair.mia.step() == "played"
    expect(own.box).to_have_value("7")
    page.reload()
    assert eventually(own.read)["question"] == asked
    [call] = pair.own_calls
    assert (call.kind, call.call, call.ms is None) == ("own", call.result, False)


def test_a_sum_gives_no_time_after_a_pause_or_a_reload_and_enter_follows_a_tapped_key(pair):
    page, own = pair.mia.page, pair.own

    def pause():
        pair.control.do("pause")
        expect(own.group).to_be_hidden()
        pair.control.do("pause", paused=False)

    for done, interrupt in enumerate((pause, page.reload, lambda: None), 1):
        interrupt()
        for digit in str(own.right_answer()):
            button(own.group, digit).click()
        page.keyboard.press("Enter")
        eventually(lambda done=done: len(pair.own_calls) == done)
        expect(own.box).to_have_value("")
    assert [(it.call == it.result, it.ms is None) for it in pair.own_calls] == [
        (True, True),
        (True, True),
        (True, False),
    ]


def test_help_me_is_not_where_i_cant_play_appears(pair):
    helps = button(pair.own.group, "Help me").bounding_box()
    pair.bo_plays()
    pair.mia.until_choosing()
    assert helps["y"] + helps["height"] < button(pair.mia.page, "I can't play").bounding_box()["y"]


def test_after_two_wrong_answers_she_does_the_steps_and_is_never_shown_the_answer(pair):
    own = pair.own
    own.page.set_viewport_size({"width": 360, "height": 560})
    count, amount = pair.until_a_sum_crosses_a_ten()
    right = count + amount
    own.answer(right - 10)
    assert own.read()["words"] == f"Not {right - 10}. Have another try! Check the tens."
    own.answer(right - 10)
    for answer in (10 - count % 10, right % 10, right):
        assert own.read()["inSteps"]
        expect(button(own.group, "0")).to_be_in_viewport(ratio=1)
        expect(own.page.get_by_text("✓ Right!")).to_have_count(0)
        assert not re.search(
            rf"\b{right}\b", " ".join(own.group.locator("text").all_text_contents())
        )
        own.answer(answer)
    assert not own.read()["inSteps"]
    assert [(it.kind, it.helped) for it in pair.own_calls[-3:]] == [
        ("own", False),
        ("retry", False),
        ("own", True),
    ]


def test_a_check_that_runs_out_goes_on_as_her_own_sum_with_what_she_has_typed(
    server, host, pages, crowd
):
    code = host.open_room("lesson")
    control = host.connect(code, "console")
    mia = join(pages(PHONE), server.url, code, "Mia")
    others = crowd.connected(server, code, ["Bo", "Cy"])
    control.configure(draws="automatic", stand_in_after=0, nudge_after=0)
    control.do("seat-players")

    def another_plays():
        player = eventually(lambda: next((it for it in others if "task" in it.view), None))
        player.do(**right_move(player.view, rules_on(player.rules)))
        eventually(lambda: all(it.number >= player.number for it in others))

    eventually(lambda: all(it.view.get("table", {}).get("turn") for it in others))
    for _ in range(3):
        while any("task" in it.view for it in others):
            another_plays()
        mia.until_choosing()
        mia.step()
        eventually(lambda: any("task" in it.view for it in others))
    control.configure(everyone_checks=True, check_seconds=0)
    another_plays()
    count = mia.until(lambda screen: "Check it" in screen["prompt"])["count"]
    mia.page.locator(".number-box").fill("4")
    control.configure(check_seconds=1)
    own = OwnSumPanel(mia.page)
    expect(own.box).to_have_value("4")
    expect(mia.page.get_by_label("Count", exact=True)).to_have_text("?")
    expect(mia.page.locator(".bubble")).to_have_count(0)
    expect(own.group.locator(".question")).to_have_text(re.compile(f"^{count}"))
    assert (
        mia.page.locator(".felt").evaluate("it => it.style.getPropertyValue('--near')") == "0.000"
    )


def test_the_teacher_sees_a_need_shows_an_example_and_switches_one_child_off(pair, host, pages):
    for _ in range(3):
        count, amount = pair.until_a_sum_crosses_a_ten()
        pair.own.answer(count + amount - 10)
        pair.own.answer(count + amount)
    teacher = pages.as_device(host, f"/r/{pair.code}/console")
    projector = pages.as_device(host, f"/r/{pair.code}/projector")
    expect(teacher.get_by_role("region", name="Who needs what")).to_contain_text(
        "Missing the carry: Mia"
    )
    button(teacher, "Show an example: Missing the carry").click()
    expect(projector.get_by_text("Write the new count on your board.")).to_be_visible()
    expect(projector.locator("main")).not_to_contain_text("Mia")
    expect(pair.own.group).to_be_hidden()
    press(teacher, "Space")
    at_beat(projector, "jumps")
    button(teacher, "Finish and resume").click()
    expect(pair.own.group).to_be_visible()
    teacher.locator("summary", has_text="People").click()
    teacher.get_by_text("Level and supports: Mia").click()
    teacher.get_by_label("Own sums: Mia").click()
    expect(pair.own.group).to_be_hidden()
