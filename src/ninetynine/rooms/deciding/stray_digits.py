"""Keeps digits that a child typed for one sum from being stored as her answer to another.

A child looks at the keys, so she may not see the table's question take the place of her own sum, or
the other way round. Her page then sends the answer with a `Doubt`. A right answer shows which sum
was meant, and for any other she is asked.
"""

import re

from ninetynine.game.moves import IllegalMoveError, Play
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.deciding.own_sums import has_own_sums, steps_for
from ninetynine.rooms.state.own_sums import OwnSum
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.words.phrases import phrase

TypedAnswer = cmd.Call | cmd.CallOpening | cmd.Retry | cmd.Check | cmd.AnswerOwnSum

_FURTHEST_SLIP = 100
"""No mistake in adding or taking away one card ends further than this from the right answer."""


def as_meant(room: Room, table: Table, round: Round, command: TypedAnswer) -> TypedAnswer:
    """The command itself, or the answer to her own sum that it plainly is.

    Raises RefusalError if either sum could be meant, or if no count could be that number.
    """
    person = room.people[command.person]
    if command.doubt is None and not (room.settings.teaching or person.lesson.own.to_do):
        return command
    wanted = _wanted(table, round, person, command)
    if wanted is None:
        return command
    doubt = command.doubt
    if doubt is not None:
        number, readings = doubt.own_sum, {doubt.call, command.call}
    elif isinstance(command, cmd.Check | cmd.CallOpening) and command.call != wanted:
        # A page that has just been loaded has no doubts, since it never showed her own sum.
        (number, _), readings = person.lesson.own.on_top() or (0, None), {command.call}
    else:
        number, readings = 0, set()
    own = _own_answer(person, round, number)
    if own is not None and own in readings and has_own_sums(room, person):
        return cmd.AnswerOwnSum(person.id, number, own)
    if room.settings.teaching:
        check_could_be_a_count(round.rules, command.call, wanted)
    if doubt is not None:
        may_end_another_number = command.call != doubt.call <= round.rules.limit
        if command.call != wanted or may_end_another_number:
            raise RefusalError("confirm", phrase("Which sum is that for?"))
    return command


def _wanted(table: Table, round: Round, person: Person, command: TypedAnswer) -> int | None:
    """The right answer to the sum that a command names, or None if she is not asked that sum."""
    if isinstance(command, cmd.AnswerOwnSum):
        return _own_answer(person, round, command.number)
    if table.turn != command.turn or not table.needs(person.id) or round.table_decides:
        return None
    if not isinstance(command, cmd.Call):
        return table.settling.sum.result if table.settling else round.start
    if table.phase != "choosing":
        return None
    seat = table.playing.index(person.id)
    try:
        return round.check_play(Play(seat, command.card, command.choice, next=command.next))
    except IllegalMoveError as error:
        if error.breach != "passes-limit":
            return None
    return round.rules.count_after(round.count, command.card, command.choice)


def _own_answer(person: Person, round: Round, number: int) -> int | None:
    """The right answer to her own sum with this number, if it is open."""
    own = person.lesson.own.to_do.get(number)
    if own is None or person.lesson.own.rules is not round.rules:
        return None
    return answer_to(own.rules_at(round.rules), own)


def answer_to(rules: Rules, own: OwnSum) -> int:
    """The right answer to an own sum, or to its present step."""
    if own.stage == "steps":
        return steps_for(rules, own)[own.step].answer
    return rules.count_after(own.count, own.card, own.choice)


def check_could_be_a_count(rules: Rules, call: int, wanted: int) -> None:
    """Raise RefusalError unless `call` is within the limit, or a slip could lead to it.

    The slip may also have a digit typed twice.
    """
    if 0 <= call <= rules.limit:
        return
    undoubled = int(re.sub(r"(\d)\1", r"\1", str(call), count=1))
    if all(abs(it - wanted) > _FURTHEST_SLIP for it in (call, undoubled)):
        raise RefusalError("mistyped", phrase("No count could be that. Type it again."))
