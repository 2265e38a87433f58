import json
from collections import Counter

import pytest
from msgspec.structs import replace

from kit.own_sums import Child, under_way, waiting
from kit.rooms import Hall, dealt
from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.levels import LADDER, LEVEL_TITLES
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.people.screens import Screen


def class_of(*levels, seed=1, **settings):
    """None is the class's level."""
    options = {"draws": "automatic", "stand_in_after": 0} | settings
    hall = Hall("lesson", people=len(levels), seed=seed, **options)
    for person, level in enumerate(levels, 1):
        hall.do(cmd.Mark(person, level=level))
    return hall


def tables_of(hall):
    """Each table's rules, with its children's levels."""
    room = hall.room
    return sorted(
        (table.round.rules.name, sorted(room.level_of(room.people[it]) for it in table.members))
        for table in room.tables.values()
    )


@pytest.mark.parametrize("seed", range(5))
def test_seating_by_level_gives_each_table_its_own(seed):
    hall = class_of(*["ten"] * 3, *["twenty"] * 6, *[None] * 13, *["take-away"] * 5, seed=seed)
    tables = tables_of(hall.do(cmd.Seat()))
    assert [levels for rules, levels in tables if set(levels) != {rules}] == []
    assert Counter(rules for rules, _ in tables) == dict(zip(LADDER, (1, 2, 4, 1), strict=True))


def test_a_table_number_gives_no_level_away():
    halls = (class_of(*["ten"] * 4, *[None] * 4, seed=seed).do(cmd.Seat()) for seed in range(12))
    assert {hall.table.round.rules.name for hall in halls} == {"ten", "classroom"}


def test_a_child_who_is_alone_at_her_level_sits_with_the_next_below_or_else_above():
    hall = class_of("take-away", *[None] * 3, *["twenty"] * 3, "ten").do(cmd.Seat())
    assert tables_of(hall) == [
        ("classroom", ["classroom"] * 3 + ["take-away"]),
        ("ten", ["ten"] + ["twenty"] * 3),
    ]


def test_a_pair_is_kept_apart_even_if_that_mixes_tables():
    hall = class_of("ten", "ten", *[None] * 4).do(cmd.KeepApart((1, 2))).do(cmd.Seat())
    assert hall.room.people[1].table != hall.room.people[2].table


def test_a_mixed_table_plays_the_lowest_while_own_sums_stay_at_each_childs_level():
    hall = class_of("ten", "twenty", None, "take-away").do(cmd.Seat("random"))
    while any(person.lesson.own.turns < 3 for person in hall.room.people.values()):
        hall.do(hall.next_call() if hall.table.in_play else cmd.Redeal())
    assert hall.table.round.rules.name == "ten"
    hidden = set()
    for person in hall.room.people:
        child = Child(hall, person)
        while child.sum is None:
            hall.do(hall.next_call() if hall.table.in_play else cmd.Redeal())
        for _ in range(40):
            card = child.sum["card"]
            means_the_same = hall.table.round.rules.effects.get(card["card"])
            shown = means_the_same is not None and list(means_the_same.add) == card["amounts"]
            assert child.sum.get("hides_card", False) != shown
            hidden.add(not shown)
            child.answer(child.right)
    own = {it: [c for c in hall.calls if (c.person, c.kind) == (it, "own")] for it in range(1, 5)}
    assert [{call.rules for call in calls} for calls in own.values()] == [{it} for it in LADDER]
    assert all(call.call == call.result for calls in own.values() for call in calls)
    highest = [max(max(it.count, it.result) for it in calls) for calls in own.values()]
    assert highest[0] <= 10 < highest[1] <= 20 < min(highest[2:])
    assert ["subtract-digit" in {it.skill for it in own[who]} for who in (3, 4)] == [False, True]
    assert hidden == {True, False}
    assert load(hall.entries).lesson.right_sums == hall.room.lesson.right_sums


def test_a_latecomer_joins_her_own_level_and_brings_no_table_down_if_she_can_help_it():
    hall = class_of(*["ten"] * 4, *[None] * 4).do(cmd.Seat())
    for level, plays in (("twenty", "ten"), ("take-away", "classroom")):
        late = hall.join(expected=True)
        hall.do(cmd.Mark(late, level=level)).do(cmd.Arrive(late))
        assert hall.room.rules_for(hall.room.table_of(hall.room.people[late])).name == plays


def test_a_move_counts_from_the_next_deal_and_outlives_a_regrouping():
    hall = class_of(None, None, None).do(cmd.Seat()).do(cmd.Mark(1, level="twenty"))
    assert hall.table.round.rules.name == "classroom"
    hall.finish_round()
    hall.wait(11)
    assert hall.table.round.rules.name == "twenty"
    assert hall.do(cmd.Seat("random")).table.round.rules.name == "twenty"
    assert hall.do(cmd.Mark(1, level="")).do(cmd.Redeal()).table.round.rules.name == "classroom"


def test_choosing_a_level_moves_those_who_follow_the_class_and_other_rules_are_for_everyone():
    hall = class_of(*["ten"] * 3, *[None] * 3).do(cmd.Seat())

    def played():
        return [rules for rules, _ in tables_of(hall.do(cmd.Redeal()))]

    hall.do(cmd.SetRules(shipped_rules("twenty")))
    assert played() == ["ten", "twenty"]
    hall.do(cmd.Configure(replace(hall.room.settings, by_level=False)))
    assert played() == ["twenty", "twenty"]
    hall.do(cmd.Configure(replace(hall.room.settings, by_level=True)))
    hall.do(cmd.SetRules(shipped_rules("standard"))).do(cmd.Redeal())
    assert {it.round.rules.name for it in hall.room.tables.values()} == {"standard"}


def test_no_screen_but_the_console_names_a_level_and_the_projector_shows_no_limit():
    hall = class_of(*LADDER * 2)
    names = [*LEVEL_TITLES.values(), *(shipped_rules(it).title for it in LADDER), "beginners"]
    names += [f'"{level}"' for level in LADDER]
    for command in (
        cmd.Tick(),
        cmd.DealClassRound(),
        cmd.Seat(deal=False),
        cmd.Seat(),
        cmd.End(),
    ):
        hall.do(command)
        for screen in (it for it in hall.screens() if it.kind != "console"):
            sent = b"".join(hall.sent_to(screen)).decode()
            assert [name for name in names if name in sent] == []
        card = json.loads(hall.sent_to(Screen("projector", "laptop"))[1])
        assert card["limit"] == 0


def test_a_level_and_supports_go_with_the_name_when_two_are_swapped():
    hall = class_of("ten", None).do(cmd.Mark(1, spoken=True, language="ar", experienced=True))
    one, other = hall.do(cmd.Swap((1, 2))).room.people.values()
    assert (one.lesson.level, one.lesson.supports.spoken, one.play.experienced) == (
        None,
        False,
        True,
    )
    assert (other.lesson.level, other.lesson.supports.spoken, other.lesson.supports.language) == (
        "ten",
        True,
        "ar",
    )


def test_with_no_time_limits_her_draw_is_waited_for_and_she_is_not_nudged():
    hall = dealt("lesson", stand_in_after=0)
    slow = hall.table.awaited
    hall.do(cmd.Mark(slow, untimed=True)).play()
    hall.do(cmd.ConfirmOffer(slow, hall.table.draw.turn)).wait(60)
    assert (hall.table.draw.person, hall.table.draw.lapsed) == (slow, False)
    nudges = [Child(hall, it).view["options"]["nudge_after"] for it in hall.room.people]
    assert sorted(nudges) == [0, 20, 20, 20]
    assert nudges[slow - 1] == 0
    [row] = json.loads(hall.sent_to(Screen("console", "laptop"))[0])["tables"]
    assert (row["awaited"], row["stalled"]) == (slow, True)


def test_a_count_that_she_has_yet_to_work_out_stays_covered_while_she_draws():
    hall = dealt("lesson", stand_in_after=0)
    wrong = hall.next_call(off_by=1)
    hall.do(wrong).do(cmd.Retry(wrong.person, turn=wrong.turn, call=wrong.call))
    child = Child(hall, wrong.person)
    assert (child.view["draw"]["covers_count"], child.view["draw"]["prompt"]) == (True, True)
    hall.do(cmd.DrawCard(wrong.person, wrong.turn))
    assert child.sum["covers_count"]


def test_a_class_that_is_all_at_one_level_is_not_told_its_name_either():
    hall = dealt("lesson", "twenty")
    cards = [json.loads(hall.sent_to(screen)[1]) for screen in hall.screens()]
    assert {(card["title"], card["summary"], card["limit"]) for card in cards} == {
        ("Ninety-Nine", "", 20)
    }


def test_with_no_time_limits_her_check_is_waited_for_while_she_is_there():
    hall = dealt("lesson", everyone_checks=True, stand_in_after=0)
    slow = next(it for it in hall.table.playing if it != hall.table.awaited)
    hall.do(cmd.Mark(slow, untimed=True)).play()
    hall.wait(60)
    assert slow in hall.table.settling.checkers
    hall.do(cmd.SetAway(slow, True)).wait(1)
    assert hall.table.settling is None


@pytest.mark.parametrize(("earlier", "levels"), [([], {"ten", "twenty"}), (None, {"ten"})])
def test_a_pupil_who_masters_her_level_is_tried_at_the_next_but_a_guest_is_not(earlier, levels):
    hall = under_way()
    hall.do(cmd.SetRules(shipped_rules("ten"))).do(cmd.Redeal())
    child = waiting(hall)
    hall.room.people[child.person].lesson.evidence.recall(earlier)
    for _ in range(80):
        child.answer(child.right)
    own = [it for it in hall.calls if (it.person, it.kind) == (child.person, "own")]
    assert {it.rules for it in own} == levels
    assert sum(it.rules == "twenty" for it in own) in (0, 10)
    assert load(hall.entries).lesson.right_sums == hall.room.lesson.right_sums
