"""Keeps children's levels in step with their quick sums, in the room and in its class.

A level follows from the answers that count for a child, so a mix-up that is put right takes it from
one child and gives it to the other.
"""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding import quick_sums
from ninetynine.rooms.people.transaction import Transaction


def use_levels_found(transaction: Transaction, *, of_unfinished: bool = False) -> None:
    """Give each child the level that her quick sums found, where they may set it.

    A child who is still at her sums is left until she stops, unless `of_unfinished`.
    """
    room, changes = transaction.room, transaction.batch.changes
    if not (of_unfinished or changes.relabelled or changes.everyone or changes.rounds):
        return
    for person in list(room.people.values()):
        work = person.lesson.quick
        if not (work.answers or work.level_given) or not quick_sums.sets_her_level(room, person):
            continue
        level = quick_sums.level_found(room, person)
        is_early = level and not of_unfinished and quick_sums.is_doing_them(room, person)
        if level == work.level_given or is_early or not transaction.directory.short_name(person.id):
            continue
        transaction.decide(cmd.GiveLevelFound(person.id))
        if (pupil := transaction.directory.pupil_of(person.id)) is not None:
            transaction.append.remembered.marks.append((pupil, cmd.Mark(0, level=level or "")))
