"""How large a roster may be, and how one is refused."""

MOST_BYTES = 5 * 1024 * 1024
MOST_UNPACKED_BYTES = 60 * 1024 * 1024
MOST_ROWS = 20_000
MOST_COLUMNS = 1_000
MOST_CELLS = 3_000_000
LONGEST_SCHOOL_ID = 64

EXPORT_LESS = "Export one class, or copy the names alone."
TOO_MANY_BYTES = f"The list is larger than 5 MB. {EXPORT_LESS}"
TOO_MANY_ROWS = f"The list has more than {MOST_ROWS:,} rows. {EXPORT_LESS}"
TOO_MANY_COLUMNS = f"The list has more than {MOST_COLUMNS:,} columns. {EXPORT_LESS}"
TOO_MUCH_UNPACKED = f"The spreadsheet is too large: it unpacks to far more than 5 MB. {EXPORT_LESS}"


class RosterError(ValueError):
    """A roster cannot be read. The message names the cause."""


class UnclearColumnsError(RosterError):
    """A roster could be read in several ways, so somebody must say what its columns hold."""


class UnclearEncodingError(RosterError):
    """A file is not Unicode, so somebody must say which alphabet it is in."""
