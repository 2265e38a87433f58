"""Simulated classes with past lessons, written straight into a server's database."""

from contextlib import closing
from random import Random

from kit.simulated_class import Lesson, make_class
from kit.simulated_pupils import mixed_pupils
from kit.simulated_term import play_term
from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.rooms.commands import Mark
from ninetynine.rooms.creatures import CREATURES
from ninetynine.store.classes import class_settings, classes
from ninetynine.store.database.database import open_database


def a_class_with_results(server, lessons=3):
    with closing(open_database(server.data)) as database:
        klass, pupils = make_class(database, 27, wall_ms())
        rng = Random(4)
        simulated = mixed_pupils(len(pupils), rng, counting=2)
        habits = ("forgets the carry",) * 3 + ("stops one short",) * 2 + ("adds what should go",)
        for child, habit in zip(simulated[2::4], habits, strict=False):
            child.habit, child.habit_rate = habit, 0.6
        for week in reversed(range(lessons)):
            lesson = Lesson(pupils, rng, wall_ms() - week * 7 * DAY_MS, simulated)
            room = lesson.play().store(database)
            simulated[6].habit = None
    return klass, pupils, room


def a_class_in_mid_term(server, lessons=4, size=27):
    """The last lesson's proposals are still open. All but the first pupil have a creature."""
    with closing(open_database(server.data)) as database:
        klass, _ = play_term(database, Random(3), lessons=lessons, size=size)
        with database.writing() as c:
            pupils = classes.pupils_of(c, klass.id)
            for pupil, creature in zip(pupils[1:], CREATURES, strict=False):
                class_settings.set_creature(c, pupil.id, creature)
            class_settings.mark_pupil(
                c, pupils[3].id, Mark(0, language="ar", spoken=True), wall_ms()
            )
            listed = classes.class_list(c, klass.id)
        room = (
            Lesson(listed.pupils, Random(5), wall_ms() - 3_600_000, listed=listed)
            .play()
            .store(database)
        )
    return klass, listed.pupils, room
