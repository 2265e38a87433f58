"""Where a room's luck comes from."""

from random import Random

from ninetynine.rooms.state.table import Table


class Chance:
    """One stream of luck for all that happens in a room."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def of(self, *occasion: object) -> Random:
        return self._rng

    def at(self, table: Table, *occasion: object) -> Random:
        """For something that happens at this point of a table's round."""
        moves = len(table.round.moves) if table.round else 0
        return self.of(table.number, table.deals, moves, *occasion)


class SeededChance(Chance):
    """For tests. Each occasion has luck of its own, so none depends on what happened before it:
    not on which table was quicker, on a restart, or on which server decides.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def of(self, *occasion: object) -> Random:
        return Random(repr((self._seed, *occasion)))
