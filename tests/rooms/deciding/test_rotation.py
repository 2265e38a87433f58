"""Merger: secret rules, and people who move on."""

import json
from collections import Counter, defaultdict
from itertools import combinations

import pytest
from msgspec.structs import replace

from kit.rooms import Hall, rehearsed
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.run_sheets import merger_rules, ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.people.screens import Screen

SHEET = ready_run_sheet("merger")
AT_HOME, MOVE, MIXED, SECOND_MOVE = 2, 3, 4, 5
PROJECTOR = Screen("projector", "laptop")


def merging(people=12, **settings):
    return Hall("workshop", "workshop", people, SHEET, draws="automatic", **settings)


def seating(hall):
    return {person.id: person.table for person in hall.room.people.values()}


def labels(hall, screen):
    return json.dumps(json.loads(hall.sent_to(screen)[1])["labels"])


def test_any_two_rule_sets_differ_in_two_cards_and_in_nothing_else():
    for one, other in combinations(merger_rules().values(), 2):
        assert [rank for rank in one.cards if one.cards[rank] != other.cards[rank]] == ["10", "Q"]
        assert one.differs_only_in_counts(other)


@pytest.mark.parametrize("people", [8, 9, 11, 16, 25, 28, 40, 500])
def test_every_table_gets_a_newcomer_with_other_rules_and_keeps_its_size(people):
    hall = merging(people).do(cmd.Seat())
    home = seating(hall)
    for moved, step in enumerate((MOVE, SECOND_MOVE), 1):
        hall.do(cmd.GoToStep(step)).do(cmd.GoToStep(step + 1))
        assert Counter(seating(hall).values()) == Counter(home.values())
        for table in hall.room.tables.values():
            newcomers = [it for it in table.members if home[it] != table.number]
            assert len(newcomers) == moved
            assert all(table.taught[it] is not table.round.rules for it in newcomers)


def test_coming_back_to_a_move_or_inserting_a_step_or_restarting_moves_nobody_again():
    hall = merging().do(cmd.Seat()).do(cmd.GoToStep(MOVE))
    after = seating(hall)
    hall.do(cmd.GoToStep(MOVE)).do(cmd.GoToStep(MIXED))
    longer = replace(SHEET, steps=(SHEET.steps[0], *SHEET.steps))
    hall.do(cmd.SetRunSheet(longer, MIXED + 1))
    hall.room = load(hall.entries)
    hall.do(cmd.GoToStep(MOVE + 1))
    moves = json.loads(hall.sent_to(PROJECTOR)[0])["moves"]
    assert seating(hall) == after
    assert [(it["source"], it["to"], len(it["names"])) for it in moves] == [
        (1, 2, 1),
        (2, 3, 1),
        (3, 1, 1),
    ]


def test_remote_tables_exchange_among_themselves_and_a_drop_out_is_not_the_one_to_move():
    hall = merging(16)
    for person in range(1, 9):
        hall.do(cmd.Mark(person, remote=True))
    hall.do(cmd.Seat())
    present = {table.members[0] for table in hall.room.tables.values()}
    for person in hall.room.people.keys() - present:
        hall.do(cmd.SetAway(person, True))
    hall.do(cmd.GoToStep(MOVE))
    assert {it for move in hall.room.current_moves for it in move.people} == present
    assert all(len({it < 9 for it in table.members}) == 1 for table in hall.room.tables.values())


def test_with_real_cards_and_no_names_the_projector_shows_which_table_sends_to_which():
    hall = merging(0, devices="none").do(cmd.Seat(tables=4)).do(cmd.GoToStep(MOVE))
    moves = json.loads(hall.sent_to(PROJECTOR)[0])["moves"]
    assert [(it["source"], it["to"]) for it in moves] == [(1, 2), (2, 4), (3, 1), (4, 3)]


def test_whatever_happens_a_player_only_ever_sees_one_set_and_the_projector_none():
    hall, seen = merging(), defaultdict(set)
    happenings = (
        cmd.Seat("random", deal=False), cmd.Seat("random", deal=False), cmd.Seat(),
        cmd.GoToStep(AT_HOME), cmd.Join(), cmd.GoToStep(MOVE), cmd.Join(), cmd.GoToStep(MIXED),
        cmd.Place(1, 3), cmd.Place(2, None), cmd.Remove(3, absent=True), cmd.Arrive(3),
        cmd.Seat("random"), cmd.Pause(), cmd.GoToStep(0), cmd.Seat(),
        cmd.Configure(replace(hall.room.settings, devices="none")), cmd.GoToStep(MIXED),
        cmd.Configure(replace(hall.room.settings, print_effects=True)), cmd.Redeal(),
        cmd.GoToStep(len(SHEET.steps) - 1), cmd.Join(), cmd.End(),
    )  # fmt: skip
    for happening in happenings:
        hall.do(happening).wait(4)
        for person in hall.room.people:
            screen = hall.screen_of(person)
            seen[person].add(labels(hall, screen))
            assert not any(
                b"erger" in part or b"new-rules" in part for part in hall.sent_to(screen)
            )
        assert labels(hall, PROJECTOR) == "{}"
        assert not any(b"erger" in part for part in hall.sent_to(PROJECTOR))
    assert {len(cards - {"{}"}) for cards in seen.values()} == {1}
    assert len(set.union(*seen.values()) - {"{}"}) == 3


def test_a_shared_device_has_the_reminder_of_whoever_holds_it():
    hall = merging(8).do(cmd.Seat()).do(cmd.GoToStep(MOVE)).do(cmd.GoToStep(MIXED))
    own = {it: labels(hall, hall.screen_of(it)) for it in hall.table.members}
    hall.do(cmd.Configure(replace(hall.room.settings, devices="table")))
    shown = set()
    while hall.table.phase == "choosing":
        shown.add(labels(hall, Screen("player", "tablet", table=1)))
        assert labels(hall, Screen("player", "tablet", table=1)) == own[hall.table.awaited]
        hall.play()
    assert len(shown) == 2


def test_no_round_starts_on_a_card_whose_count_is_in_dispute():
    hall = merging(40).do(cmd.Seat())
    for _ in range(10):
        hall.do(cmd.Redeal())
        assert {it.round.discards[0][:-1] for it in hall.room.tables.values()}.isdisjoint(
            {"10", "Q"}
        )


def test_bots_call_and_challenge_by_the_rules_that_they_were_taught():
    hall = merging(0)
    for _ in range(8):
        hall.do(cmd.AddBot())
    hall.do(cmd.Seat()).do(cmd.GoToStep(MIXED)).do(cmd.Place(hall.table.members[0], 2))
    hall.do(cmd.Redeal()).wait(300)
    calls = [call for round in hall.rounds if round.finished for call in round.teamwork.calls]
    assert all(call.call == call.right for call in calls)
    assert all((call.challenger is not None) == bool(call.readings) for call in calls)
    votes = [(vote, call.readings[it]) for call in calls for it, vote in call.votes.items()]
    assert len(votes) > 5
    assert all(vote == reading for vote, reading in votes)


def test_a_stored_call_knows_the_tables_rules_and_the_callers():
    calls = rehearsed("merger", people=8).calls
    assert {(call.rules, call.taught) for call in calls if call.table == 1} == {
        ("merger-a", "merger-a"),
        ("merger-a", "merger-b"),
    }
    rules = merger_rules()
    assert all(it.result == rules[it.taught].count_after(it.count, it.card) for it in calls)


def test_one_remote_table_and_one_in_the_room_exchange_with_each_other():
    hall = merging(8)
    for person in range(1, 5):
        hall.do(cmd.Mark(person, remote=True))
    assert len(hall.do(cmd.Seat()).do(cmd.GoToStep(MOVE)).room.current_moves) == 2


def test_dropping_a_move_that_is_over_leaves_the_next_to_be_made():
    hall = merging().do(cmd.Seat()).do(cmd.GoToStep(MOVE)).do(cmd.GoToStep(MIXED))
    before, shorter = seating(hall), replace(SHEET, steps=SHEET.steps[:MOVE] + SHEET.steps[MIXED:])
    hall.do(cmd.SetRunSheet(shorter, MIXED - 1)).do(cmd.GoToStep(SECOND_MOVE - 1))
    assert sum(before[person] != table for person, table in seating(hall).items()) == 3


def test_someone_who_has_gone_elsewhere_is_no_longer_told_to_move():
    hall = merging().do(cmd.Seat()).do(cmd.GoToStep(MOVE))
    first, *others = hall.room.current_moves
    assert hall.do(cmd.Remove(first.people[0])).room.current_moves == tuple(others)


def test_updated_house_rules_reach_those_who_were_taught_them_wherever_they_sit():
    hall = merging().do(cmd.Seat()).do(cmd.GoToStep(MOVE)).do(cmd.GoToStep(MIXED))

    def taught():
        return [
            (it.workshop.taught.name, it.workshop.taught_at_table)
            for it in hall.room.people.values()
        ]

    before = taught()
    hall.do(cmd.RenewRules((replace(merger_rules()["merger-b"], title="Edited"),)))
    assert taught() == before


def test_a_silent_change_gives_no_secret_set_away():
    silent = replace(SHEET.steps[AT_HOME], rules=shipped_rules("new-99"), silent=True)
    sheet = replace(SHEET, steps=(*SHEET.steps[:AT_HOME], silent))
    hall = Hall("workshop", "workshop", 12, sheet).do(cmd.Seat())
    own = labels(hall, hall.screen_of(1))
    hall.do(cmd.GoToStep(AT_HOME))
    assert (labels(hall, PROJECTOR), labels(hall, hall.screen_of(1))) == ("{}", own)
