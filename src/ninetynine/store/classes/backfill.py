"""Fills in a class's settings, levels and supports from lessons that were played without them.

A class normally records these as each lesson is played. They are missing if the lesson was saved as
a class only afterwards, or was stored before format 3.
"""

from collections.abc import Container
from contextlib import suppress

from msgspec.structs import asdict, replace
from sqlalchemy import Connection, delete, select

from ninetynine.rooms.commands import Mark
from ninetynine.rooms.creatures import free_creatures
from ninetynine.rooms.log import LogError
from ninetynine.rooms.people.append import Remembered
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.pupils import LessonSetup
from ninetynine.rooms.settings import PRESETS
from ninetynine.rooms.state.room import Room
from ninetynine.store.classes.class_settings import remember
from ninetynine.store.classes.classes import pupils_of
from ninetynine.store.database import schema
from ninetynine.store.rooms.log import read_directory, read_room
from ninetynine.store.rooms.rooms import lessons_of_class

_FIXED_GOAL = 200
"""The goal, in right sums, that every lesson of format 1 was given."""


def backfill_lesson(
    c: Connection, room_id: int, room: Room, *, saved: Container[int], is_new_to_class: bool
) -> None:
    """Give the people of a room who have just been `saved` as pupils what they had in that room.

    If the room `is_new_to_class`, the class also gets its goal and, from its latest lesson, the
    settings.
    """
    directory = read_directory(c, room_id)
    class_id = directory.class_id
    if class_id is None or not room.settings.is_lesson:
        return
    remembered, pupils = Remembered(), pupils_of(c, class_id)
    taken = [pupil.creature for pupil in pupils if pupil.creature]
    for pupil in pupils:
        person = room.people.get(directory.seats_of_pupils.get(pupil.id, 0))
        if person is None or person.id not in saved:
            continue
        remembered.marks.append(
            (pupil.id, Mark.filling_in(pupil, person.lesson.supports, person.lesson.level))
        )
        creature = directory.creature_of(person.id)
        if creature and not pupil.creature and creature in free_creatures(taken):
            remembered.creatures[pupil.id] = creature
            taken.append(creature)
    if is_new_to_class:
        remembered.goal_reached = room.lesson.goal_reached
        is_latest = [it.id for it in lessons_of_class(c, class_id, most=1)] == [room_id]
        if is_latest and room.setup != (PRESETS["lesson"], None):
            remembered.setup = room.setup
    remember(c, class_id, remembered, room.log.wall)


def backfill_all_lessons(c: Connection) -> None:
    """Backfill every class, when data from before format 3 is upgraded.

    Damaged logs are skipped.
    """
    for class_id in c.scalars(select(schema.classes.c.id)).all():
        for lesson in reversed(lessons_of_class(c, class_id)):
            with suppress(LogError):
                room, directory = read_room(c, lesson.id)
                if room.settings.is_lesson and room.play.started_at is not None:
                    remember(c, class_id, _remembered_from(room, directory), room.log.wall)
    # Replaying the lessons' rules recorded changes of level that no teacher made.
    c.execute(delete(schema.moves))


def _remembered_from(room: Room, directory: Directory) -> Remembered:
    """What a class keeps of an old lesson. Settings that had no switch then get today's values."""
    goal = None if room.settings.goal == _FIXED_GOAL else room.settings.goal
    settings = replace(room.settings, goal=goal, grouping="level", own_sums=True)
    marks = [
        (pupil, Mark(person, **asdict(room.people[person].lesson.supports)))
        for pupil, person in directory.seats_of_pupils.items()
        if person in room.people
    ]
    setup = LessonSetup(settings, room.play.chosen_rules)
    return Remembered(setup=setup, marks=marks, goal_reached=room.lesson.goal_reached)
