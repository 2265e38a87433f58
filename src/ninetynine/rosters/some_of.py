"""A long list of names, rows or columns, cut short for an error or a note."""

from collections.abc import Iterable

from ninetynine.words.messages import Message


def some_of(items: Iterable[str], most: int = 5) -> Message | str:
    """The first few different items, with commas between them and "and more" for the rest."""
    different = list(dict.fromkeys(items))
    listed = ", ".join(different[:most])
    return Message("{items} and more", items=listed) if len(different) > most else listed
