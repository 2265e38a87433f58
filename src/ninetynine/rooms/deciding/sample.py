"""Decides the sample game, which one group plays on the projector to show the class how.

It is always at table 1, which is held before each turn until the teacher steps it on. A filler is a
bot that is there only to make up the numbers.
"""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.deadlines import move_for
from ninetynine.rooms.deciding.dealing import abandon_all, add_bot, deal, dismiss
from ninetynine.rooms.deciding.decision import Decision, RefusalError, stale
from ninetynine.rooms.deciding.draws import draw
from ninetynine.rooms.deciding.grouping import mark


def start_sample(decision: Decision, command: cmd.StartSample) -> None:
    room = decision.room
    people = [decision.person(number) for number in dict.fromkeys(command.people)]
    if not all(room.takes_part(person) for person in people):
        raise RefusalError("invalid", "Choose people who are here for the sample game.")
    abandon_all(decision)
    for person in list(room.people.values()):
        if person.filler and person.status == "here" and person not in people:
            dismiss(decision, person, "removed")
    for person in people:
        # They will know the game, so the next seating spreads them over the tables.
        mark(decision, cmd.Mark(person.id, experienced=True))
    # Two people can play by themselves. Fewer are made up to a table of four.
    bots_needed = 4 - len(people) if len(people) < 2 else 0
    bots = [add_bot(decision, filler=True) for _ in range(bots_needed)]
    decision.emit(ev.Staged("sample"))
    decision.emit(ev.Seated(((*(person.id for person in people), *bots),)))
    deal(decision, room.tables[1])


def follow_the_rules(decision: Decision) -> None:
    """Start the sample game again if the room's rules have changed."""
    room, table = decision.room, decision.room.tables.get(1)
    if room.play.stage == "sample" and table and table.rules is not room.rules_for(table):
        start_sample(decision, cmd.StartSample(tuple(table.members)))


def step_sample(decision: Decision, command: cmd.StepSample) -> None:
    """Let the next player take her turn. It is taken for her on a second tap, or if she cannot."""
    room = decision.room
    table = room.tables.get(1)
    if room.play.stage != "sample" or table is None or table.turn != command.turn:
        raise stale()
    if table.round is None or table.awaited is None or table.settling is not None:
        raise stale()
    person, was_held = room.people[table.awaited], table.held
    decision.emit(ev.Released(table.number))
    if was_held and person.is_human and not person.away and table.way.uses_devices:
        return
    if table.draw is not None:
        draw(decision, table, table.round, "host")
    move_for(decision, table, table.round, person)
