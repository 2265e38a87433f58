"""`ninety-nine replay` on records of format 3, whose results were worked out from the rules."""

# A record is easier to compare with its result on one line.
# ruff: noqa: E501

import json

import pytest
from typer.testing import CliRunner

from ninetynine.cli.app import build


def play(seat, card, **more):
    return {"seat": seat, "play": card} | more


def stuck(seat):
    return {"seat": seat, "stuck": True}


def record(rules, turned_up, *moves, **keys):
    start = {"format": 3, "cards": "real", "rules": rules, "players": 3, "dealer": 0}
    return start | ({"turned_up": turned_up} if turned_up else {}) | {"moves": moves} | keys


def replayed(record, *options):
    return CliRunner().invoke(build(), ["replay", "-", *options], input=json.dumps(record))


def result_of(record, *keys):
    ran = replayed(record, "--json")
    assert ran.exit_code == 0, ran.stderr
    return {key: json.loads(ran.stdout)[key] for key in keys}


WORKED = [
    (
        record("classroom", "K", play(0, "8", call=17), play(1, "9"), play(2, "10"), stuck(0), stuck(1)),
        {"start": 10, "counts": [18, 18, 8], "wrong_calls": [1], "out": [0, 1], "winner": 2, "next_dealer": 1},
    ),
    (
        record("workshop", "5", play(1, "4"), play(0, "9"), play(2, "K"), stuck(1)),
        {"counts": [5, 5, 99], "out": [1], "over": True, "winner": 2, "next_dealer": 1},
    ),
    (
        record("new-99", "Q", play(1, "K"), play(2, "8", set={"count": 95}), play(0, "10"), play(1, "2")),
        {"counts": [10, 87, 97, 99], "over": True, "winner": 1},
    ),
    (record("new-99-reset", "7", play(1, "K"), play(2, "3")), {"counts": [0, 3], "turn": 0}),
    (
        record("standard", None, play(1, "A", choice=11), play(2, "4"), play(1, "K"), stuck(0)),
        {"start": 0, "counts": [11, 11, 99], "over": True, "winner": None, "loser": 0},
    ),
    (
        record("ninety-eight", None, play(1, "9"), play(2, "J"), play(0, "K"), play(1, "10")),
        {"counts": [9, 9, 98, 88], "over": False, "turn": 2, "next_dealer": None},
    ),
    (
        record("taiwan", None, play(1, "Q", choice=20), play(2, "A"), play(0, "5", next=2), play(2, "AS"), play(0, "AH")),
        {"counts": [20, 21, 21, 0, 1], "turn": 1},
    ),
    (record("ten", "2", play(0, "6"), play(1, "K")), {"counts": [8, 5]}),
    (record("twenty", "8", play(0, "7"), play(1, "10"), play(2, "J")), {"counts": [15, 5, 2]}),
    (record("take-away", "K", play(0, "7"), play(1, "9"), play(2, "3")), {"counts": [3, 12, 9]}),
    (
        record("classroom", "5", play(2, "7", call=47, set={"count": 40, "direction": -1})),
        {"counts": [47], "wrong_calls": [], "turn": 1},
    ),
    (
        record("workshop", "5", play(1, "3", call=9), play(2, "2", call=12, accepted=11), referee="table"),
        {"counts": [9, 11], "wrong_calls": [1, 2], "turn": 0},
    ),
    (record("classroom", "5", play(0, "2"), hands="ignored", draw_pile=7), {"counts": [7]}),
]  # fmt: skip


@pytest.mark.parametrize(("worked", "expected"), WORKED, ids=[it["rules"] for it, _ in WORKED])
def test_a_worked_round_gives_its_result_and_no_hands(worked, expected):
    assert result_of(worked, "hands", *expected) == expected | {"hands": None}
    assert "Real cards." in replayed(worked).stdout


def without(key):
    return {name: it for name, it in record("classroom", "5").items() if name != key}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (record("classroom", "5", play(0, "2"), {"seat": 0, "draw": True}), "move 2: a round with real cards has no draws"),
        (record("classroom", "5", play(1, "2")), "move 1: "),
        (record("workshop", "K", play(1, "2")), "move 1: 2 on 99 would pass 99"),
        (record("classroom", "5", play(0, "k")), "is not a card: write its rank in capitals"),
        (record("ten", "5", play(0, "8")), "move 1: 8 is not in the deck"),
        (record("standard", None, play(1, "A")), "move 1: "),
        (record("classroom", "5", play(0, "2", set={"count": 100})), "move 1: the count cannot be 100"),
        (record("classroom", "5", play(0, "2", set={"count": 9, "direction": 0})), "move 1: the direction"),
        (record("classroom", "5", play(0, "2", set=40)), "move 1: Expected `object | null`"),
        (record("workshop", "5", play(1, "2"), referee="table"), "move 1: "),
        (record("classroom", "11"), "is not a card"),
        (record("classroom", "5", players=9), "2 to 8 players, not 9"),
        (record("classroom", "5", dealer=3), "the dealer must be a seat from 0 to 2"),
        (record("classroom", "5", cards=None), 'format 3 goes with "cards": "real"'),
        (record("standard", "5"), "cannot have `turned_up`"),
        (without("turned_up"), "needs `turned_up`"),
        (without("players"), "it has no `players`"),
        (without("cards"), "it has no `cards`"),
        (record("classroom", "5", format=1), "it has no `hands`"),
        (record("classroom", "5", format=4), "newer than this version reads"),
    ],
)  # fmt: skip
def test_a_bad_record_is_refused_with_its_cause(bad, cause):
    ran = replayed(bad, "--json")
    assert (ran.exit_code, ran.stdout) == (1, "")
    assert cause in ran.stderr


@pytest.mark.parametrize("older", [{"format": 1}, {"format": 2, "referee": "table"}])
def test_the_older_formats_ignore_the_keys_of_real_cards(older):
    dealt = {"hands": [["2C", "JD", "8S"], ["KS", "4H", "7H"]], "draw_pile": ["5D", "10C"]}
    move = play(0, "2C", call=7, set={"count": 40})
    old = record("classroom", "K", move, players="many", **dealt | older)
    assert result_of(old, "counts", "hands") == {
        "counts": [7],
        "hands": [["JD", "8S"], ["KS", "4H", "7H"]],
    }
