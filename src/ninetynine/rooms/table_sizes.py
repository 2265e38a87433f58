"""How many people sit at each table, given the size that the host wants."""

from collections.abc import Sequence

from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS


def table_sizes(people: int, size: int = 4) -> list[int]:
    """The sizes of the tables, largest first: `size` each, with smaller ones for the remainder.

    A table is larger than asked only to spare somebody a tiny one, so five people share a table.
    """
    if not FEWEST_PLAYERS <= size <= MOST_PLAYERS:
        raise ValueError(f"A table seats {FEWEST_PLAYERS} to {MOST_PLAYERS} people, not {size}.")
    if people <= 0:
        return []
    # This division rounds up.
    tables = -(-people // size)
    if tables > 1 and people // tables < (3 if size > 3 else 2):
        tables -= 1
    return shared_out(people, tables)


def shared_out(people: int, tables: int) -> list[int]:
    each, larger = divmod(people, tables)
    return [each + 1] * larger + [each] * (tables - larger)


def sizes_within(bands: Sequence[int], size: int, most_tables: int | None) -> list[list[int]]:
    """The sizes of the tables for each band of people who must have tables of their own.

    Tables are given up, where that crowds people least, until there are at most `most_tables` or
    each band has only one.
    """
    counts = [len(table_sizes(band, size)) for band in bands]
    while most_tables is not None and sum(counts) > most_tables and max(counts) > 1:
        several = (at for at, count in enumerate(counts) if count > 1)
        counts[min(several, key=lambda at: bands[at] / (counts[at] - 1))] -= 1
    return list(map(shared_out, bands, counts))
