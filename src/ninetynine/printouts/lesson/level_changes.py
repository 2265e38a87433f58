"""Lists, for the teacher's report, the pupils who should move up or down a level or just have.

A level is the set of rules that suits a child now. A proposal is one of the verdicts on her.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.history import sums_of
from ninetynine.learning.levels import Level, is_above
from ninetynine.learning.then_and_now import Sums
from ninetynine.learning.verdicts import Arrival, Verdicts
from ninetynine.store.classes.class_settings import moves_of
from ninetynine.store.classes.classes import ClassRecord, pupils_of, whole_names
from ninetynine.store.classes.histories import pupils_verdicts
from ninetynine.store.rooms.rooms import lessons_of_class


class LevelChange(NamedTuple):
    """A proposed or recent move of one pupil from `level` to `to`."""

    pupil: int
    name: str
    level: Level
    to: Level
    sums: list[DoneSum]
    """The sums behind a proposal. The list is empty once she has been moved."""
    trial: Sequence[DoneSum] = ()
    """The sums of the higher level that she has tried."""
    alone: int = 0
    """How many of `sums` she did in practice, outside a lesson."""

    @property
    def is_up(self) -> bool:
        return is_above(self.to, self.level)

    @property
    def score(self) -> Score:
        return Score.of(self.sums)

    @property
    def seconds(self) -> float | None:
        return Sums(self.sums).seconds


def level_changes_of(
    c: Connection, klass: ClassRecord, judged: Mapping[int, Verdicts] | None = None
) -> list[LevelChange]:
    """The proposals and the moves made since the last lesson, in order of name.

    `judged` saves judging the pupils again, if the caller has their present verdicts.
    """
    if klass.put_away is not None:
        return []
    pupils = pupils_of(c, klass.id)
    # Moves that pupils brought into a new class are older than it is.
    last_lesson = next((room.played for room in lessons_of_class(c, klass.id, 1)), klass.used)
    if judged is None or any(pupil.id not in judged for pupil in pupils):
        judged = pupils_verdicts(c, klass.id)
    levels = {pupil.id: pupil.level or klass.level for pupil in pupils}
    # A merged pupil's moves are credited to the one who remains, and may have led elsewhere.
    latest_moves = {it.pupil: it for it in moves_of(c, klass.id) if it.level == levels[it.pupil]}
    names, found = whole_names(c, pupils), []
    for pupil in pupils:
        move, name, verdicts = latest_moves.get(pupil.id), names[pupil.id], judged[pupil.id]
        own_move = move if move and move.after_room and not move.with_class else None
        came_up = own_move is not None and is_above(own_move.level, own_move.was)
        arrival = move and Arrival(move.after_room or 0, move.at, came_up)
        if proposal := verdicts.proposal(levels[pupil.id], arrival):
            alone = set(map(id, sums_of(it for it in verdicts.sittings if it.is_practice)))
            done_alone = sum(id(done) in alone for done in proposal.sums)
            found.append(LevelChange(pupil.id, name, *proposal, alone=done_alone))
        elif own_move and own_move.at >= last_lesson:
            found.append(LevelChange(pupil.id, name, own_move.was, own_move.level, sums=[]))
    return found
