"""A simulated class that plays a term of lessons, whose teacher accepts every change of level.

The first lesson begins with quick sums, which find each child's level.
"""

from collections import defaultdict
from itertools import pairwise
from statistics import mean

from kit.growing_pupils import growing_pupils
from kit.simulated_class import Lesson, earlier_sums, make_class
from ninetynine.learning.levels import LADDER, USUAL_LEVEL
from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.printouts.lesson.level_changes import level_changes_of
from ninetynine.rooms.commands import Mark
from ninetynine.store.classes import class_settings, classes

PUPILS, LESSONS = 28, 20
STRAIGHT_BACK = 3
"""Down again after at most so many lessons at the new level."""


def accept_every_proposal(database, class_id, now):
    with database.writing() as c:
        proposed = [it for it in level_changes_of(c, classes.class_by_id(c, class_id)) if it.sums]
        for it in proposed:
            class_settings.mark_pupil(c, it.pupil, Mark(0, level=it.to), now)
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
        class_settings.set_class_level(c, klass.id, start, began)
    simulated, figures = growing_pupils(size, rng, is_gradual=gradual), defaultdict(list)
    first_stages, moves = [child.stage for child in simulated], defaultdict(list)
    for number in range(1, lessons + 1):
        with database.reading() as c:
            listed = classes.class_list(c, klass.id)
        wall = began + number * 7 * DAY_MS // 2 - DAY_MS
        earlier, is_first = earlier_sums(database, klass.id), number == 1
        lesson = Lesson(listed.pupils, rng, wall, simulated, earlier, listed, quick_sums=is_first)
        for person, device in lesson.devices.items():
            level = lesson.room.level_of(lesson.room.people[person])
            figures[f"above {number}"].append(LADDER.index(level) - device.pupil.stage)
        lesson.play().store(database)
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
