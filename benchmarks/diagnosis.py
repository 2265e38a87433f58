"""How often the report names the children who miss the carry, and how often it names others.

    python benchmarks/diagnosis.py [--classes N] [--seed N]

Each simulated class of 28 has five pupils who miss the carry on half their sums that cross a ten.
All slip on 5% of sums. They play through the real rooms into a real database, and the result is
read from the page that the teacher would see.
"""

import argparse
import re
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random

from simulated_class import Lesson, make_class

from ninetynine.live.clock import wall_ms
from ninetynine.printouts import reporting
from ninetynine.store.database import open_database

PUPILS, WEAK = 28, 5
PLANS = (
    ("15 rounds", 3, 5, False),
    ("5 rounds, everyone checks", 1, 5, True),
    ("2 rounds", 1, 2, False),
)


def named_in(page):
    """Each pupil under "See these children next", with the text about them."""
    sections = re.findall(r'<section class="need">(.*?)</section>', page, re.DOTALL)
    return {int(re.search(r'href="/(\d+)"', text)[1]): text for text in sections}


def one_class(database, lessons, rounds, checks, rng):
    klass, pupils = make_class(database, PUPILS, wall_ms())
    weak = {pupil.id for pupil in rng.sample(pupils, WEAK)}
    for _ in range(lessons):
        Lesson(pupils, weak, checks, rng, wall_ms()).play(rounds).store(database)
    with database.reading() as c:
        page = reporting.report(
            c, reporting.of_class(c, klass, date.min, date.max), "/{}".format, None
        )
    named = named_in(page.body)
    return sum("crossing a ten" in named.get(pupil, "") for pupil in weak), len(named.keys() - weak)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--classes", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print(f"{options.classes} simulated classes of {PUPILS}, seed {options.seed}")
    for title, *plan in PLANS:
        rng = Random(f"{options.seed} {title}")
        with tempfile.TemporaryDirectory() as folder, closing(open_database(Path(folder))) as store:
            results = [one_class(store, *plan, rng) for _ in range(options.classes)]
        found, flagged = map(sum, zip(*results, strict=True))
        weak, others = options.classes * WEAK, options.classes * (PUPILS - WEAK)
        print(
            f"{title:>26}: names {found / weak:.1%} of {weak} for crossing a ten, "
            f"and flags {flagged / others:.1%} of {others} others"
        )


if __name__ == "__main__":
    main()
