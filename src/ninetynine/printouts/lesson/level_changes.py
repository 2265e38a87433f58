"""Lists, for the teacher's report, the pupils who should move up or down a level or just have.

A level is the set of rules that suits a child now. `learning/proposals.py` judges her sums.
"""

from statistics import median
from typing import NamedTuple

from sqlalchemy import Connection

from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.levels import Level, is_above
from ninetynine.learning.proposals import Proposal, propose
from ninetynine.store.classes.class_settings import moves_of
from ninetynine.store.classes.classes import ClassRecord, pupils_of, whole_names
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.classes.results import Scope, SumsInRoom, sums_by_room
from ninetynine.store.rooms.rooms import latest_rooms_of_class


class LevelChange(NamedTuple):
    """A proposed or recent move of one pupil from `level` to `to`."""

    pupil: int
    name: str
    level: Level
    to: Level
    sums: list[DoneSum]
    """The sums behind a proposal. The list is empty once she has been moved."""
    alone: int = 0
    """How many of those sums she did in practice, outside a lesson."""

    @property
    def is_up(self) -> bool:
        return is_above(self.to, self.level)

    @property
    def score(self) -> Score:
        return Score.of(self.sums)

    @property
    def seconds(self) -> float | None:
        times = [done.ms for done in self.sums if done.ms]
        return median(times) / 1000 if times else None


def level_changes_of(c: Connection, klass: ClassRecord) -> list[LevelChange]:
    """The proposals and the moves made since the last lesson, in order of name."""
    rooms, pupils = latest_rooms_of_class(c, klass.id), pupils_of(c, klass.id)
    practice = {room.id for room in rooms if room.is_practice}
    last_lesson = next((room.played for room in rooms if not room.is_practice), 0)
    scope = Scope([room.id for room in rooms], by_pupil=True, merged=merged_pupils(c, klass.id))
    sums = sums_by_room(c, scope)
    latest_moves = {move.pupil: move for move in moves_of(c, klass.id)}
    names, found = whole_names(pupils), []
    for pupil in pupils:
        move, name = latest_moves.get(pupil.id), names[pupil.id]
        moved_after = move.after_room if move else None
        since = [it for it in sums.get(pupil.id, ()) if it.room > (moved_after or 0)]
        own_move = move if move and moved_after and not move.with_class else None
        came_up = own_move is not None and is_above(own_move.level, own_move.was)
        if proposal := _proposal(pupil.level or klass.level, since, came_up=came_up):
            alone = {id(done) for it in since if it.room in practice for done in it.unaided}
            done_alone = sum(id(done) in alone for done in proposal.sums)
            found.append(LevelChange(pupil.id, name, *proposal, alone=done_alone))
        elif own_move and own_move.at >= last_lesson:
            found.append(LevelChange(pupil.id, name, own_move.was, own_move.level, sums=[]))
    return found


def _proposal(level: Level, rooms: list[SumsInRoom], *, came_up: bool) -> Proposal | None:
    unaided = [done for it in rooms for done in it.unaided]
    latest = rooms[-2:]
    # The steps after a mistake are help that she did not ask for.
    asked_for = sum(len(it.helped) - Score.of(it.unaided).wrong for it in latest)
    leans = 3 * asked_for > sum(len(it.unaided) for it in latest)
    return propose(level, unaided, leans_on_help=leans, came_up=came_up)
