"""The limits on the size of an imported roster, or class list, and the errors that refuse one."""

from ninetynine.words.messages import Message, MessageError

MOST_BYTES = 5 * 1024 * 1024
MOST_UNPACKED_BYTES = 60 * 1024 * 1024
MOST_ROWS = 20_000
MOST_COLUMNS = 1_000
MOST_CELLS = 3_000_000
LONGEST_SCHOOL_ID = 64

EXPORT_LESS = Message("Export one class, or copy the names alone.")
TOO_MANY_BYTES = Message("The list is larger than 5 MB. {advice}", advice=EXPORT_LESS)
TOO_MANY_ROWS = Message(
    "The list has more than {most:,} rows. {advice}", most=MOST_ROWS, advice=EXPORT_LESS
)
TOO_MANY_COLUMNS = Message(
    "The list has more than {most:,} columns. {advice}", most=MOST_COLUMNS, advice=EXPORT_LESS
)
TOO_MANY_CELLS = Message("The list has too many cells. {advice}", advice=EXPORT_LESS)
TOO_MUCH_UNPACKED = Message(
    "The spreadsheet is too large: it unpacks to far more than 5 MB. {advice}", advice=EXPORT_LESS
)


class RosterError(MessageError, ValueError):
    """A roster cannot be read. The message names the cause."""


class UnclearColumnsError(RosterError):
    """A roster could be read in several ways, so somebody must say what its columns hold."""


class UnclearEncodingError(RosterError):
    """A file is not Unicode, so somebody must say which encoding it is in."""
