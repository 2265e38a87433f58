"""Measures whether the changes of level that reports propose keep each child at the right level.

    python benchmarks/term.py [--classes N] [--seed N] [--start LEVEL] [--gradual]

Each simulated class plays 20 lessons of 15 minutes, two a week, through the real rooms into a real
database. The first begins with quick sums, and after each the teacher accepts every proposal. A
child is at the level that suits her if, during a lesson, it is that of the sums she is learning.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import mean, median

sys.path.insert(0, str(Path(__file__).parents[1]))

from kit.simulated_term import LESSONS, PUPILS, play_term, share_suited
from ninetynine.learning.levels import LADDER, USUAL_LEVEL
from ninetynine.store.database.database import open_database

SETTLED_FROM = 3


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--classes", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", choices=LADDER, default=USUAL_LEVEL, help="the class's level")
    parser.add_argument("--gradual", action="store_true", help="errors fade with no last step")
    options = parser.parse_args()
    figures = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, closing(open_database(Path(folder))) as database:
        for number in range(options.classes):
            rng = Random(f"{options.seed} {number}")
            _, found = play_term(database, rng, start=options.start, gradual=options.gradual)
            for name, values in found.items():
                figures[name] += values

    print(f"{options.classes} simulated classes of {PUPILS}, seed {options.seed}")
    print(f"{mean(figures['improved']):.1%} reach a new stage during the term")
    lost = mean(above > 0 for above in figures["above 1"])
    print(f"After quick sums, {lost:.1%} start at a level where they are lost")
    shares = [share_suited(figures, number) for number in range(1, LESSONS + 1)]
    print("At the level that suits them, by lesson:", *(f"{100 * it:.0f}" for it in shares))
    settled = shares[SETTLED_FROM - 1 :]
    off = [it for number in range(SETTLED_FROM, LESSONS + 1) for it in figures[f"above {number}"]]
    print(f"From lesson {SETTLED_FROM}: {mean(settled):.1%}, and {min(settled):.1%} at the lowest")
    print(f"Too high: {mean(it > 0 for it in off):.1%}. Too low: {mean(it < 0 for it in off):.1%}")
    print(
        f"Went up and straight back: {mean(figures['went up and back']):.1%} of pupils; "
        f"{len(figures['ups undone'])} of {len(figures['ups'])} moves up"
    )
    reached = list(filter(None, figures["minutes to goal"]))
    print(
        f"The goal was reached in {len(reached) / len(figures['minutes to goal']):.0%} of lessons, "
        f"after a median of {median(reached):.1f} minutes, and never before {min(reached):.1f}"
    )


if __name__ == "__main__":
    main()
