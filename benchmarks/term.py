"""Whether a term's proposals bring each child to the level that suits her, and keep her there.

    python benchmarks/term.py [--classes N] [--seed N] [--start LEVEL] [--gradual]

Each simulated class plays 20 lessons of 15 minutes, two a week, through the real rooms into a real
database. After each, the teacher accepts every proposal. A child is at the level that suits her
if, during a lesson, it is that of the sums which she is learning.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean, median

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.growing_pupils import growing_pupils
from benchmarks.simulated_class import Lesson, make_class
from ninetynine.learning.levels import LADDER, USUAL_LEVEL
from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.printouts.lesson.level_changes import who_moves
from ninetynine.rooms.commands import Mark
from ninetynine.store.classes import classes, memory
from ninetynine.store.database.database import open_database

PUPILS, LESSONS = 28, 20
SETTLED_FROM = 4
STRAIGHT_BACK = 3
"""Down again after at most so many lessons at the new level."""


def accept_every_proposal(database, class_id, now):
    with database.writing() as c:
        proposed = [it for it in who_moves(c, classes.class_by_id(c, class_id)) if it.sums]
        for it in proposed:
            memory.mark_pupil(c, it.pupil, Mark(0, level=it.to), now)
    return proposed


def minutes_to_goal(lesson):
    rights = [it for it in lesson.changes.calls if it.call == it.result and it.kind != "misfit"]
    return (
        rights[lesson.room.lesson.goal - 1].at / 60_000 if lesson.room.lesson.goal_reached else None
    )


def play_term(database, rng, *, lessons=LESSONS, size=PUPILS, start=USUAL_LEVEL, gradual=False):
    """Returns the class, and by name the figures: a list of values each."""
    began = wall_ms() - lessons * 7 * DAY_MS // 2
    klass, _ = make_class(database, size, began)
    with database.writing() as c:
        memory.set_class_level(c, klass.id, start, began)
    simulated, figures = growing_pupils(size, rng, is_gradual=gradual), defaultdict(list)
    first_stages, moves = [child.stage for child in simulated], defaultdict(list)
    for number in range(1, lessons + 1):
        with database.reading() as c:
            listed = classes.class_list(c, klass.id)
        for pupil, child in zip(listed.pupils, simulated, strict=True):
            figures[f"above {number}"].append(LADDER.index(pupil.level or start) - child.stage)
        wall = began + number * 7 * DAY_MS // 2 - DAY_MS
        lesson = Lesson(listed.pupils, rng, wall, simulated, listed=listed).play()
        lesson.store(database)
        figures["minutes to goal"].append(minutes_to_goal(lesson))
        for it in accept_every_proposal(database, klass.id, lesson.wall + 60_000):
            moves[it.pupil].append((number, it.is_up))
        for child in simulated:
            child.after_a_lesson(rng)
    for pupil, child, first in zip(listed.pupils, simulated, first_stages, strict=True):
        back = [
            was_up and not is_up and later - earlier <= STRAIGHT_BACK
            for (earlier, was_up), (later, is_up) in pairwise(moves[pupil.id])
        ]
        figures["went up and back"].append(any(back))
        figures["ups undone"] += [True] * sum(back)
        figures["ups"] += [True for _, is_up in moves[pupil.id] if is_up]
        figures["improved"].append(child.stage > first)
    return klass, figures


def share_suited(figures, number):
    return mean(above == 0 for above in figures[f"above {number}"])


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
