"""Decides who moves to which table, in a workshop's step that mixes the tables.

Tables form rings, and each sends the same number of people on to the next in its ring.
With three or more sets of rules, every other move goes round the other way. A table of four then
gets its two newcomers from different sets, and does not split two against two. Where the sets have
unequal numbers of tables a few still do, and `challenges.py` gives their ties a second vote.
"""

from ninetynine.game.rules import MOST_PLAYERS
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.chairs import add_chairs
from ninetynine.rooms.deciding.decision import Decision
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.rooms.teamwork import TableMove

_PEOPLE_PER_MOVER = 3
"""One in this many moves on, going by the smallest table of the ring, and at least one."""


def move_on(decision: Decision) -> None:
    """Move people on. A step does so only once, however often the host comes back to it."""
    room = decision.room
    if room.workshop.rotations.get(room.workshop.rotation):
        return
    _make_up_movers(decision)
    orders = {number: list(table.members) for number, table in room.tables.items()}
    moves = tuple(move for ring in _rings(room) for move in _moves_in_ring(decision, ring))
    decision.emit(ev.MovedOn(room.workshop.rotation, moves))
    for move in moves:
        for person in move.people:
            decision.emit(ev.Placed(person, move.to))
    leaving = {move.source: move.people for move in moves}
    for move in (it for it in moves if room.tables[it.to].way.table_device):
        # Each newcomer takes the chair of someone who has left, so that nobody else gets up.
        instead = dict(zip(leaving[move.to], move.people, strict=True))
        order = tuple(instead.get(it, it) for it in orders[move.to])
        decision.emit(ev.SatInOrder(move.to, order))


def _make_up_movers(decision: Decision) -> None:
    """List enough people at tables with no phone, since the phones must know whom they are sent."""
    room = decision.room
    counted = [it for it in room.tables.values() if it.way.table_device and len(it.members) > 1]
    if not counted:
        return
    movers = _movers_from(min(len(it.members) for it in counted))
    for table in (it for it in room.tables.values() if it not in counted):
        stayed = sum(not it.workshop.times_moved for it in _may_move(room, table))
        add_chairs(decision, table, min(movers - stayed, MOST_PLAYERS - len(table.members)))


def _movers_from(people: int) -> int:
    return min(people, max(1, people // _PEOPLE_PER_MOVER))


def _rings(room: Room) -> list[list[Table]]:
    """Tables on a video call form a ring of their own, unless that would leave a table alone."""
    present: list[Table] = []
    remote: list[Table] = []
    for _, table in sorted(room.tables.items()):
        if not table.way.records_calls or _may_move(room, table):
            people = [room.people[it] for it in table.members if room.people[it].role != "bot"]
            is_remote = bool(people) and all(it.play.remote for it in people)
            (remote if is_remote else present).append(table)
    rings = [present + remote] if 1 in (len(present), len(remote)) else [present, remote]
    goes_back = len(room.play.rules.played.taught) > 2 and room.workshop.rotation % 2 == 0
    rings = [_with_other_rules_next(room, ring) for ring in rings if len(ring) > 1]
    return [ring[::-1] if goes_back else ring for ring in rings]


def _with_other_rules_next(room: Room, tables: list[Table]) -> list[Table]:
    """Order a ring by number, moving any table that would send people to the same rules."""
    ring = list(tables)
    for table in reversed(tables):
        rules, at = room.rules_for(table), ring.index(table)
        if room.rules_for(ring[(at + 1) % len(ring)]) is rules:
            ring.remove(table)
            gaps = (
                gap
                for gap in reversed(range(len(ring)))
                if all(room.rules_for(it) is not rules for it in (ring[gap - 1], ring[gap]))
            )
            ring.insert(next(gaps, at), table)
    return ring


def _may_move(room: Room, table: Table) -> list[Person]:
    people = (room.people[member] for member in table.members)
    return [person for person in people if person.is_child]


def _moves_in_ring(decision: Decision, ring: list[Table]) -> list[TableMove]:
    """Choose the people who move. As many leave each table as come to it, so that none grows."""
    room = decision.room
    listed = [len(_may_move(room, table)) for table in ring]
    # A table with no phone may have more people than are listed.
    known = [
        many for many, it in zip(listed, ring, strict=True) if it.way.table_device and many > 1
    ]
    movers = min(*listed, _movers_from(min(known or listed)))
    moves = []
    for table, to in zip(ring, [*ring[1:], ring[0]], strict=True):
        people = _may_move(room, table)
        decision.chance.of("moving", room.workshop.rotation, table.number).shuffle(people)
        # First choice is whoever is online, may sit at the next table, and has moved least.
        people.sort(
            key=lambda it: (it.away, not room.may_sit(it.id, to.members), it.workshop.times_moved)
        )
        moves.append(TableMove(table.number, to.number, tuple(it.id for it in people[:movers])))
    return sorted(moves, key=lambda move: move.source)
