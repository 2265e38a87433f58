"""The source of a room's random numbers, for deals, seating and bots."""

from random import Random

from ninetynine.rooms.state.table import Table


class Chance:
    """One random generator for all that happens in a room."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def of(self, *occasion: object) -> Random:
        """The generator for an occasion. Only `SeededChance` reads the arguments that name it."""
        return self._rng

    def at(self, table: Table, *occasion: object) -> Random:
        """The generator for something that happens at this point of a table's round."""
        moves = len(table.round.moves) if table.round else 0
        return self.of(table.number, table.deals, moves, *occasion)


class SeededChance(Chance):
    """Repeatable random numbers, for tests.

    Each occasion has a generator of its own, so that nothing depends on which table was quicker, on
    a restart, or on which server decides.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def of(self, *occasion: object) -> Random:
        return Random(repr((self._seed, *occasion)))
