"""Carries pupils from one class into another, with all that the next teacher needs of them.

A child gets an entry in the other class, or has her earlier one there again: see `carried.py`. Her
name, school id, card, level, supports and creature go with her, and so do her moves of level, the
pairs to keep apart and the teachings to follow up. The comment for her parents stays behind.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, exists, update

from ninetynine.rooms.creatures import free_creatures
from ninetynine.rooms.pupils import Pupil
from ninetynine.rosters.matching import match_pupils
from ninetynine.rosters.names import LONGEST_NAME, name_key, told_apart
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes import class_settings, classes
from ninetynine.store.classes.carried import inherit, inheritances_of
from ninetynine.store.classes.class_access import exchange_cards
from ninetynine.store.classes.classes import ClassRecord
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.classes.teachings import carry_teachings
from ninetynine.store.database import schema


def _earlier_entries(c: Connection, source: int, target: int) -> dict[int, int]:
    """For each pupil of `source` who has been in `target` before, her entry there."""
    here, there = merged_pupils(c, source), merged_pupils(c, target)
    entries = {it.id for it in classes.pupils_of(c, target, with_leavers=True)}
    return {
        here.get(it.pupil, it.pupil): there.get(it.was, it.was)
        for it in inheritances_of(c, source)
        if there.get(it.was, it.was) in entries
    }


def lookalikes(c: Connection, pupils: Sequence[Pupil], target: int) -> dict[int, list[Pupil]]:
    """For each pupil who may be on the list of `target` already, those whom she may be.

    A teacher must say which, if any. Classmates who were carried there earlier are never offered.
    """
    source = pupils[0].class_id
    returning = _earlier_entries(c, source, target)
    classmates = {it.id for it in classes.moved_on(c, source).values()}
    listed = {it.id: it for it in classes.pupils_of(c, target) if it.id not in classmates}
    by_name = defaultdict(list)
    for it in listed.values():
        by_name[name_key(it.name)].append(it.id)
    new = [it for it in pupils if it.id not in returning]
    matching = match_pupils(classes.as_listed(listed.values()), [*classes.as_listed(new).values()])
    found = {
        pupil.id: [listed[it] for it in sorted({likely, *by_name[name_key(pupil.name)]} - {0})]
        for pupil, likely in zip(new, (it or 0 for it in matching.pupils), strict=True)
    }
    return {pupil: alike for pupil, alike in found.items() if alike}


def creature_clashes(
    c: Connection, pupils: Sequence[Pupil], target: int, same: Mapping[int, int]
) -> list[Pupil]:
    """The pupils whose creature another child has in `target`, and who must pick again."""
    others = [it for it in classes.pupils_of(c, target) if it.id not in same.values()]
    free = free_creatures([it.creature for it in others if it.creature])
    return [it for it in pupils if it.creature and it.creature not in free]


def carry(
    c: Connection,
    pupils: Sequence[Pupil],
    source: ClassRecord,
    target: ClassRecord,
    now: int,
    same: Mapping[int, int] | None = None,
) -> dict[int, int]:
    """Put pupils of `source` on the list of `target`, and return each one's entry there.

    `same` has the entries of those who are on that list already, which keep what was set for them.
    The caller must take the pupils off the list of `source`, or put it away.
    """
    same = same or {}
    entries = _earlier_entries(c, source.id, target.id) | dict(same)
    listed = {it.id: it for it in classes.pupils_of(c, target.id)}
    clashing = {it.id for it in creature_clashes(c, pupils, target.id, same)}
    # Namesakes are numbered in the order of their ids.
    pupils, carried = sorted(pupils, key=lambda it: it.id), {}
    names = _names_to_carry(c, pupils)
    for pupil in pupils:
        name = pupil.name if pupil.id in entries else names[pupil.id]
        person = ListedPerson(name, pupil.school_id)
        entry = entries.get(pupil.id) or classes.add_pupil(c, target.id, person)
        level = pupil.level or source.level
        brought = pupil._replace(
            level=level if pupil.level or level != target.level else None,
            creature=None if pupil.id in clashing else pupil.creature,
        )
        if there := listed.get(entry):
            person = ListedPerson(there.name, there.school_id or pupil.school_id)
            class_settings.inherit_settings(c, brought, there)
        else:
            class_settings.copy_settings(c, brought, entry)
        classes.update_pupil(c, entry, person)
        classes.set_left(c, entry, None)
        exchange_cards(c, pupil.id, entry)
        inherit(c, entry, pupil.id)
        _drop_empty_detours(c, entry)
        carried[pupil.id] = entry
    _carry_pairs(c, source.id, target.id, carried)
    class_settings.carry_moves(c, source.id, target.id, carried)
    carry_teachings(c, source.id, target.id, carried)
    c.execute(update(schema.classes).filter_by(id=target.id).values(used=now))
    return carried


def _names_to_carry(c: Connection, pupils: Sequence[Pupil]) -> dict[int, str]:
    """The pupils' names. One who goes without an earlier namesake has her number written in."""
    names = {it.id: it.name for it in pupils}
    among_them = told_apart(names)
    return {
        pupil: names[pupil] if label == among_them[pupil] or len(label) > LONGEST_NAME else label
        for pupil, label in classes.whole_names(c, pupils).items()
    }


def _drop_empty_detours(c: Connection, entry: int) -> None:
    """Drop the links out of an entry that she came back to before any room was opened.

    Two entries would otherwise be linked both ways at one room, and neither would be the later.
    """
    out, back = schema.carried, schema.carried.alias()
    at_once = exists().where(
        back.c.pupil == entry, back.c.was == out.c.pupil, back.c.until_room <= out.c.until_room
    )
    c.execute(delete(out).where(out.c.was == entry, at_once))


def _carry_pairs(c: Connection, source: int, target: int, carried: Mapping[int, int]) -> None:
    """Keep pairs apart in `target` if both are there now, even if one went earlier."""
    moved = classes.moved_on(c, source)
    there = {pupil: it.id for pupil, it in moved.items() if it.class_id == target} | dict(carried)
    for pair in classes.apart_pairs(c, source, with_leavers=True):
        if there.keys() >= set(pair) and carried.keys() & pair:
            classes.set_apart(c, (there[pair[0]], there[pair[1]]), True)
