"""A new child's way through a lesson with every letter hidden, by pointer and picture alone."""

import pytest

from kit.audit import stored
from kit.browser import PHONE, TABLET
from kit.non_reader import NonReader
from kit.players import right_move, rules_on
from kit.rigged import Rigged, rigged_hall
from kit.waiting import eventually, step_until


def at_a_rigged_table(server, pages, crowd, hand, count):
    table = Rigged(server, pages, crowd, rigged_hall("classroom", [hand, "2D"], count, "lesson"))
    child, page = NonReader(), table.page()
    child.opens(page, page.url)
    page.wait_for_selector(".game")
    return child, table


def test_a_new_child_gets_from_joining_to_the_end_of_a_round(lesson, server, pages):
    """She scans her card on one day, and on the next finds her creature in the class's list."""
    first, ada = lesson("Bo", "Ada", "Cy"), NonReader()
    first.pick(first.enter("Bo"), "dragon")
    ada.opens(pages(PHONE), server.url + first.card("Ada"))
    ada.follows(lambda it: "join" in it["icons"])
    ada.picks_a_creature()

    now = first.next()
    now.console.configure(draws="remembered", draw_grace=0, deal_after=0)
    ada.opens(pages(TABLET), server.url + now.invitation)
    ada.follows(lambda it: it["creature"] == ada.creature)
    assert ada.look()["creature"] == ada.creature
    ada.follows(lambda it: "yes" in it["icons"])
    bo = now.enter("Bo")
    eventually(lambda: now.row("Ada")["status"] == "here")
    now.console.do("seat-players")
    ada.mistakes = 2

    def her_calls():
        return [it for it in stored(server.data, now.code)[1] if it.person == now.id_of("Ada")]

    def step():
        """Bo moves while she waits, but after her third turn not until she has done an own sum."""
        if ada.step():
            kinds = [it.kind for it in her_calls() if not it.helped]
            ada.done["own"] = kinds.count("own")
            if "own" not in kinds:
                return True
        is_due_a_sum = ada.done["pointed"] >= 3 and not ada.done["own"]
        if is_due_a_sum or "task" not in bo.view or "wait" not in ada.look()["icons"]:
            return False
        bo.do(**right_move(bo.view, rules_on(bo.rules)))
        if "draw" in (view := bo.until(lambda view: "task" not in view)):
            bo.do(**right_move(view, rules_on(bo.rules)))
        return True

    step_until(step, lambda: ada.done["scores"])
    calls = her_calls()
    assert [(it.kind, it.call == it.result) for it in calls[:2]] == [
        ("play", False),
        ("retry", False),
    ]
    assert all(it.call == it.result for it in calls[2:] if it.kind != "misfit")
    assert any(it.helped for it in calls), "She did no steps."
    assert all(ada.done[it] for it in ("hint", "line", "pointed", "own", "wait")), ada.done
    assert bo.until(lambda view: view["table"].get("outcome"))


def test_she_is_shown_how_to_say_that_she_is_stuck_once_she_has_tried_every_card(
    server, pages, crowd
):
    child, table = at_a_rigged_table(server, pages, crowd, "5C 6H 7S", 97)
    steps = [eventually(child.step) for _ in range(7)]
    assert steps == ["card", "sum"] * 3 + ["stuck"]
    assert table.seats[1].until(lambda view: view["table"].get("outcome"))["table"]["outcome"]


@pytest.mark.parametrize(("hidden", "steps"), [(".hand", []), (".digits", ["card"])])
def test_without_the_hand_she_is_lost(hidden, steps, server, pages, crowd):
    child, _ = at_a_rigged_table(server, pages, crowd, "5C 6H 7S", 20)
    rule = f"{hidden}::after {{ display: none }}"
    child.page.evaluate("(rule) => document.styleSheets[0].insertRule(rule)", rule)
    assert [eventually(child.step) for _ in steps] == steps
    child.page.wait_for_selector(f"{hidden}.pointed")
    assert child.step() is None
