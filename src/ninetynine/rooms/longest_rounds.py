"""Each table's longest round as a team. The scoreboard, the phones and the slide all ask here.

A round counts whether or not it was finished, in whichever step and seating it was played. It goes
with its table's number. Where no device counted the cards, the host types the number.
"""

from ninetynine.rooms.state.room import Room


def longest_rounds(room: Room) -> dict[int, int]:
    """The plays of each table's longest round, longest first, less tables that have played none."""
    in_play = (
        (table.number, table.tally.plays)
        for table in room.tables.values()
        if table.together and table.in_play and not table.tally.warm_up
    )
    workshop = room.workshop
    rounds = (*workshop.team_rounds.values(), *workshop.typed_longest.items(), *in_play)
    longest: dict[int, int] = {}
    for table, plays in sorted(rounds, key=lambda it: (-it[1], it[0])):
        if plays:
            longest.setdefault(table, plays)
    return longest
