"""Decides the commands with which a host moves calls to the child who really made them.

A call is one answer to a sum, known by its number. It counts for the name under which it was made,
which may be the wrong one. Each move of calls is kept as a correction, which `uncredit` undoes.
"""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.decision import Decision, RefusalError
from ninetynine.rooms.state.room import pair_of


def credit(decision: Decision, command: cmd.Credit) -> None:
    source, to = decision.person(command.source), decision.person(command.to)
    calls = tuple(call for call in command.calls if call in source.play.results)
    # A merge of two seats is logged even with no calls, so that it can be undone.
    if calls or command.merged:
        decision.emit(
            ev.Credited(
                calls,
                source=source.id,
                to=to.id,
                merged=command.merged,
                device_moved=command.device_moved,
            )
        )


def uncredit(decision: Decision, number: int) -> None:
    room = decision.room
    correction = room.identity.corrections[number]
    if not room.people[correction.to].play.results.keys() >= set(correction.calls):
        raise RefusalError("invalid", "Some of those calls were moved again. Undo that first.")
    decision.emit(ev.Uncredited(number))


def tell_apart(decision: Decision, pair: tuple[int, int]) -> None:
    decision.emit(ev.ToldApart(pair_of(*(decision.person(number).id for number in pair))))
