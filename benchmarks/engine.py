"""Compares the engine's speed at random play with OpenSpiel's `crazy_eights`, on one core.

    pip install -r benchmarks/requirements.txt
    python benchmarks/engine.py [--rules NAME|FILE ...] [--slices N] [--seconds S]

Both engines run one loop in Python with four players: deal, and until the game is over ask whose
move it is, list that player's legal moves, pick one with `Random.choice` and apply it. A decision
is a player's pass through that loop. Both games have draws and other forced moves, and they count
on both sides. Dealing is timed on both sides and counted on neither. Ninety-Nine builds the seat's
whole view for each decision; OpenSpiel builds no observation.

OpenSpiel deals through chance nodes, picked from `chance_outcomes` as its examples do. The second
table is the least kind to us: OpenSpiel picks chance nodes from `legal_actions`, which is quicker
and happens to be right for this game, and our draws are made directly and not counted.

Short slices of the two engines alternate and are timed in process CPU time, so that other work on
the machine slows both alike. A ratio is the median over the pairs of slices.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

import pyspiel

from ninetynine import Draw, Round, Rules, load_rules

PLAYERS = 4
CHANCE = int(pyspiel.PlayerId.CHANCE)
TERMINAL = int(pyspiel.PlayerId.TERMINAL)


def ninety_nine(rules: Rules, rng: Random) -> int:
    decisions = 0
    round = Round.deal(rules, PLAYERS, rng)
    while (seat := round.turn if round.drawer is None else round.drawer) is not None:
        round.make(rng.choice(round.view(seat).legal_moves()))
        decisions += 1
    return decisions


def crazy_eights(game: pyspiel.Game, rng: Random) -> int:
    decisions = 0
    state = game.new_initial_state()
    while (player := state.current_player()) != TERMINAL:
        if player == CHANCE:
            state.apply_action(rng.choice(state.chance_outcomes())[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
    return decisions


def ninety_nine_turns_only(rules: Rules, rng: Random) -> int:
    decisions = 0
    round = Round.deal(rules, PLAYERS, rng)
    while (seat := round.turn) is not None:
        round.make(rng.choice(round.view(seat).legal_moves()))
        decisions += 1
        if round.drawer is not None:
            round.make(Draw(seat))
    return decisions


def crazy_eights_quick_chance(game: pyspiel.Game, rng: Random) -> int:
    decisions = 0
    state = game.new_initial_state()
    while (player := state.current_player()) != TERMINAL:
        state.apply_action(rng.choice(state.legal_actions()))
        if player != CHANCE:
            decisions += 1
    return decisions


COMPARISONS = {
    "the same loop": (ninety_nine, crazy_eights),
    "least kind to us": (ninety_nine_turns_only, crazy_eights_quick_chance),
}


def rate(play_one: Callable[[], int], seconds: float) -> float:
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        decisions += sum(play_one() for _ in range(10))
    return decisions / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rules", nargs="+", default=["classroom", "workshop", "new-99"])
    parser.add_argument("--slices", type=int, default=15, help="pairs of slices for each rule set")
    parser.add_argument("--seconds", type=float, default=0.2, help="CPU time of a slice")
    options = parser.parse_args()
    game = pyspiel.load_game("crazy_eights", {"players": PLAYERS})
    print("Decisions a second of CPU time")
    for title, (our_loop, their_loop) in COMPARISONS.items():
        print(f"\n{title:<20}{'ninety-nine':>12}{'crazy_eights':>14}   ratio (range)")
        for name in options.rules:
            ours = partial(our_loop, load_rules(name), Random(1))
            theirs = partial(their_loop, game, Random(1))
            pairs = [
                (rate(ours, options.seconds), rate(theirs, options.seconds))
                for _ in range(options.slices)
            ]
            ratios = [our / their for our, their in pairs]
            our, their = map(median, zip(*pairs, strict=True))
            print(
                f"{name:<20}{our:>12,.0f}{their:>14,.0f}"
                f"   {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
            )


if __name__ == "__main__":
    main()
