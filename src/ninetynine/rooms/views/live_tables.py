"""The projector's view of play: each table's count, and the latest wins. It names no card.

The count is a table's running total. A call of it is `settling` while it waits for a second try or
for others' checks, and the projector must not give the answer away meanwhile. A creature is the
picture that goes with a child's name.
"""

from msgspec import Struct

from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.rooms.views.own_sum import is_working_out_the_count
from ninetynine.rooms.views.table import name_of
from ninetynine.rooms.views.tickets import has_handed_in


class LiveTable(Struct):
    number: int
    names: list[str]
    creatures: list[str | None]
    """The creature that goes with each name."""
    is_unrecorded: bool = False
    """True if the table has no device or is on a ticket, so that it has no count to show."""
    has_handed_in: bool = False
    is_dealt: bool = False
    count: int | None = None
    """None until the count has been called, and while it is the answer to a child's own sum."""
    nearness: float = 0
    """The count as a share of the limit. The limit is not sent, since it would name a level."""
    on_turn: int | None = None
    """The index in `names` of the player whose turn it is."""
    winner: int | None = None
    """The index in `names` of the winner, from the end of a round until the next deal."""


class WinView(Struct):
    round: int
    table: int
    name: str
    creature: str | None


def live_tables(room: Room, directory: Directory) -> list[LiveTable]:
    return [_live_table(room, directory, table) for _, table in sorted(room.tables.items())]


def _live_table(room: Room, directory: Directory, table: Table) -> LiveTable:
    view = LiveTable(
        number=table.number,
        names=[name_of(room, directory, it) for it in table.members],
        creatures=[directory.creature_of(it) for it in table.members],
        is_unrecorded=not table.way.records_calls or table.way.by_ticket,
        has_handed_in=has_handed_in(room, table.number),
    )
    round = table.round
    if round is None:
        return view
    view.is_dealt = True
    places: dict[int | None, int] = {person: at for at, person in enumerate(table.members)}
    view.on_turn = places.get(table.awaited)
    if table.phase == "over":
        view.winner = places.get(table.celebrated)
    people = (room.people[member] for member in table.members)
    if not table.opening and not any(is_working_out_the_count(room, table, it) for it in people):
        view.count = round.count if table.settling is None else table.settling.sum.count
        # The rules that are played may be a silent change.
        limit = (table.announced or round.rules).limit
        view.nearness = min(1, max(0, view.count / limit))
    return view


def settled_right_sums(room: Room) -> int:
    """The room's right sums, less calls still being checked, which the total would give away."""
    open_calls = (table.settling for table in room.tables.values())
    return room.lesson.right_sums - sum(it.has_counted for it in open_calls if it)


def latest_wins(room: Room, directory: Directory) -> list[WinView]:
    return [
        WinView(
            round=win.round,
            table=win.table,
            name=name_of(room, directory, win.person),
            creature=directory.creature_of(win.person),
        )
        for win in reversed(room.play.wins)
    ]


def rules_are_news(room: Room) -> bool:
    """True if the projector should show the rules in place of the tables' counts.

    It does so when there is no play to show, when the rules have just changed, or while a table has
    no device to show them.
    """
    if (
        not all(it.way.uses_devices for it in room.tables.values())
        or room.play.paused
        or not any(it.round for it in room.tables.values())
    ):
        return True
    if room.play.stage == "stopped" and not room.running:
        return True
    is_a_table_behind = room.workshop.run_sheet is not None and any(
        table.round is not None and table.announced is not room.announced_for(table)
        for table in room.tables.values()
    )
    just_told = (
        it.kind == "new-rules" for table in room.tables.values() for it in table.happenings
    )
    return is_a_table_behind or (not room.lesson.ladder and any(just_told))
