import io
import json
import statistics
import subprocess
import sys
from collections import Counter

import pytest
from msgspec.structs import replace

from ninetynine import Draw, Play, SimulationError, Stuck, load_rules, replay, simulate
from ninetynine.game.record import record_from
from ninetynine.game.rules import Effect


def first_card(view, rng):
    return view.legal_moves()[0]


def test_the_result_is_what_the_recorded_rounds_add_up_to():
    file = io.BytesIO()
    result = simulate("workshop", ["careful", "random", first_card], rounds=300, record=file)
    rounds = [replay(record_from(json.loads(line))) for line in file.getvalue().splitlines()]
    plays = [sum(isinstance(move, Play) for move in round.moves) for round in rounds]
    winners = Counter(round.outcome.winner for round in rounds)
    losers = Counter((round.outcome.loser - round.dealer) % 3 for round in rounds)

    assert Counter(round.dealer for round in rounds) == {0: 100, 1: 100, 2: 100}
    assert [bot.name for bot in result.bots] == ["careful", "random", "first_card"]
    assert [bot.win_rate for bot in result.bots] == [winners[seat] / 300 for seat in range(3)]
    assert [seat.losses for seat in result.seats] == [losers[seat] for seat in range(3)]
    assert result.plays_per_round.histogram == Counter(plays)
    assert result.plays_per_round.median == statistics.median(plays)
    assert sum(result.sums_per_player.values()) == pytest.approx(statistics.mean(plays) / 3)


def test_a_seed_gives_the_same_result_and_records_whatever_the_jobs():
    alone, shared = io.BytesIO(), io.BytesIO()
    result = simulate("twenty", rounds=1300, seed=4, record=alone)
    assert simulate("twenty", rounds=1300, seed=4, jobs=2, record=shared) == result
    assert shared.getvalue() == alone.getvalue()


def test_another_seed_gives_other_rounds():
    first, second = (simulate("classroom", rounds=50, seed=seed) for seed in (1, -1))
    assert first.plays_per_round != second.plays_per_round


def test_intervals_are_wilsons():
    winner, loser = sorted(
        simulate("classroom", ["random"] * 2, rounds=1).bots, key=lambda b: -b.wins
    )
    assert winner.win_interval == pytest.approx((0.2065, 1), abs=1e-4)
    assert loser.win_interval == pytest.approx((0, 0.7935), abs=1e-4)


def test_progress_counts_up_to_the_last_round():
    done = []
    simulate("twenty", rounds=260, progress=done.append)
    assert done == [250, 260]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view, rng: Play(view.seat, "joker"), "does not hold joker"),
        (lambda view, rng: Play(0, view.hand[0]), "seat 1's turn"),
        (lambda view, rng: Stuck(view.seat), "is not stuck"),
        (lambda view, rng: Draw(view.seat), "no draw open"),
        (lambda view, rng: None, "None is not a Play"),
        (lambda view, rng: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_bot_that_cheats_or_fails_is_named_with_the_cause(bot, cause):
    with pytest.raises(SimulationError, match=f"round 1, the bot <lambda> in seat 1 .*{cause}"):
        simulate("classroom", ["random", bot])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bots": ["careful"]}, "2 to 8 bots"),
        ({"bots": ["random"] * 9}, "not 9"),
        ({"bots": ["careful", "clever"]}, "no bot 'clever'"),
        ({"bots": "careful,random"}, "as a list"),
        ({"rounds": 0}, "rounds must be 1 or more"),
        ({"jobs": 0}, "jobs must be 1 or more"),
        ({"bots": ["random", lambda view, rng: None], "jobs": 2}, "top level of a file"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(SimulationError, match=cause):
        simulate("classroom", **options)


def test_rounds_that_never_end_are_cut_short_and_then_given_up():
    endless = replace(load_rules("classroom"), cards={"9": Effect()})
    result = simulate(endless, ["random"] * 2, rounds=2)
    assert (result.unfinished, result.plays_per_round.median) == (2, 2000)
    with pytest.raises(SimulationError, match="did not end within 2,000 plays"):
        simulate(endless, ["random"] * 2, rounds=10**9)


def test_ones_own_bot_in_a_script_runs_in_several_processes(tmp_path):
    script = tmp_path / "mine.py"
    script.write_text(
        "import ninetynine\n"
        "def first_card(view, rng):\n"
        "    return view.legal_moves()[0]\n"
        "if __name__ == '__main__':\n"
        "    print(ninetynine.simulate('twenty', [first_card, 'random'], rounds=300, jobs=2))\n"
    )
    printed = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert printed.stdout.strip() == str(simulate("twenty", [first_card, "random"], rounds=300))
