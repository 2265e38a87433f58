"""Gives a practice to the pupil who really did it, after a child used the wrong name or card."""

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, delete, update

from ninetynine.rooms.creatures import free_creatures
from ninetynine.rooms.people.choices import CHOSEN, ChoiceCorrected, ChoiceRecord
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes.class_settings import correct_choice
from ninetynine.store.classes.classes import pupils_of
from ninetynine.store.database import schema
from ninetynine.store.rooms.log import read_directory

_people = schema.people.c


def reassign_practice(c: Connection, room: int, pupil: Pupil) -> None:
    """Credit a practice room to another pupil, with the creature and language chosen in it.

    The room's device is removed from it, since it could otherwise reach this pupil's card.
    """
    directory = read_directory(c, room)
    for wrong, seat in directory.seats_of_pupils.items():
        if wrong == pupil.id:
            continue
        choices = directory.labels[seat].choices
        values = {"pupil": pupil.id, "name": pupil.name, "creature": pupil.creature}
        row = update(schema.people).where(_people.room == room, _people.person == seat)
        c.execute(row.values(values))
        c.execute(delete(schema.assignments).where(schema.assignments.c.room == room))
        if choices is not None:
            hers = _move_choices(c, choices, wrong, pupil)
            c.execute(row.values(choices=msgspec.json.encode(hers).decode()))


def _move_choices(c: Connection, choices: ChoiceRecord, wrong: int, pupil: Pupil) -> ChoiceRecord:
    """Give one pupil back what she had, and another the choices. Returns the other's record."""
    for what in CHOSEN:
        correct_choice(
            c, ChoiceCorrected(wrong, what, choices.value(what), choices.before.get(what))
        )
    # A creature that was picked by the class link was not kept, so a classmate may have it by now.
    others = (it for it in pupils_of(c, pupil.class_id) if it.id != pupil.id)
    free = free_creatures([it.creature for it in others if it.creature])
    made = (
        replace(it, lapsed=it.what == "creature" and it.value not in free) for it in choices.made
    )
    hers = ChoiceRecord(
        tuple(made), {"creature": pupil.creature, "language": pupil.supports.language}
    )
    for what in CHOSEN:
        correct_choice(c, ChoiceCorrected(pupil.id, what, hers.before[what], hers.value(what)))
    return hers
