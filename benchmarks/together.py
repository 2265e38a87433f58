"""Measures how long a round of `workshop` lasts if four bots compete, and if they cooperate.

python -m benchmarks.together [--rounds N]
"""

import argparse
from random import Random
from statistics import mean

from ninetynine import Play, Round, load_rules
from ninetynine.bots.strategies import careful, helpful
from ninetynine.rooms.teamwork import could_spare

PLAYERS = 4


def played(rules, bot, rng):
    round = Round.deal(rules, PLAYERS, rng)
    while round.turn is not None:
        seat = round.turn if round.drawer is None else round.drawer
        round.make(bot(round.view(seat), rng))
    return round


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=2_000)
    options = parser.parse_args()
    rules = load_rules("workshop")
    for bot in (careful, helpful):
        rng = Random(1)
        rounds = [played(rules, bot, rng) for _ in range(options.rounds)]
        plays = mean(sum(isinstance(move, Play) for move in it.moves) for it in rounds)
        stuck = [could_spare(it, [rules] * PLAYERS) for it in rounds]
        spared = mean(it for it in stuck if it is not None)
        print(f"{bot.__name__}: {plays:.1f} plays a round; {spared:.0%} could have been spared")


if __name__ == "__main__":
    main()
