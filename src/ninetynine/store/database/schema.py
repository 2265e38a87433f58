"""The tables, the same on SQLite and PostgreSQL. A change here needs a migration."""

from secrets import token_hex
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    false,
)

REVISION = "6"
OWNER_ID = 1
"""Of the first row of `hosts`."""
ERASED = "erased"
"""In place of the preset of an erased room whose log has yet to be cleared away."""

metadata = MetaData()


def _of(name: str, parent: str, **options: Any) -> Column[int]:
    """A reference whose row goes when its parent does."""
    return Column(name, Integer, ForeignKey(f"{parent}.id", ondelete="CASCADE"), **options)


def _needed(kind: Any, names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names.split()]


def _uid() -> Column[str]:
    """A permanent id, by which a row is known in a backup: see `identity.py`."""
    return Column("uid", Text, nullable=False, default=lambda: token_hex(8), server_default="")


def _numbered(name: str, *columns: Column[Any]) -> Table:
    """A table whose ids are never used twice, so that an old address cannot find new data."""
    key = Column("id", Integer, primary_key=True)
    return Table(name, metadata, key, *columns, sqlite_autoincrement=True)


def _keyed(name: str, *columns: Column[Any]) -> Table:
    return Table(name, metadata, *columns, sqlite_with_rowid=False)


# One row.
installation = _keyed("installation", Column("secret", Text, primary_key=True))

# One row at most: see `clock.py`.
clock = _keyed(
    "clock",
    Column("one", Boolean, primary_key=True),
    *_needed(BigInteger, "seen believed"),
    Column("put_back_to", BigInteger),
)

hosts = _numbered("hosts", Column("name", Text, nullable=False, unique=True), Column("zone", Text))

classes = _numbered(
    "classes",
    _of("host", "hosts", nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("link", Text, nullable=False, unique=True),
    Column("used", BigInteger, nullable=False),
    Column("level", Text, nullable=False, server_default="classroom"),
    Column("may_practise", Boolean, nullable=False, server_default=false()),
    Column("goals", Integer, nullable=False, server_default="0"),
    # Of its last lesson, as JSON. No rules are kept if they were its level's.
    Column("settings", Text),
    Column("rules", Text),
    _uid(),
)
shares = _keyed(
    "shares",
    _of("class_id", "classes", primary_key=True),
    _of("host", "hosts", primary_key=True, index=True),
)

pupils = _numbered(
    "pupils",
    _of("class_id", "classes", nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("school_id", Text),
    Column("code", Text, nullable=False, unique=True),
    Column("creature", Text),
    Column("level", Text),
    Column("supports", Text, nullable=False, server_default="{}"),
    _uid(),
)
moves = _numbered(
    "moves",
    _of("pupil", "pupils", nullable=False, index=True),
    Column("at", BigInteger, nullable=False),
    *_needed(Text, "was level"),
    Column("after_room", Integer),
    Column("with_class", Boolean, nullable=False),
)
apart = _keyed(
    "apart", _of("one", "pupils", primary_key=True), _of("other", "pupils", primary_key=True)
)

# Two pupils who are one child. The first keeps their row, so that this can be undone.
merges = _keyed(
    "merges", _of("pupil", "pupils", primary_key=True), _of("remains", "pupils", nullable=False)
)

rooms = _numbered(
    "rooms",
    Column("code", Text, nullable=False, unique=True),
    _of("host", "hosts", nullable=False, index=True),
    Column("preset", Text, nullable=False),
    _of("class_id", "classes", index=True),
    Column("rehearsal", Boolean, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("ended", Boolean, nullable=False),
    # The time zone in which it was played.
    Column("zone", Text),
    # When it was played, if `created` is not that time.
    Column("dated", BigInteger),
    # Expiry counts from here at the earliest, since the clock was behind at its last use.
    Column("kept_from", BigInteger),
    # The length of its log when the clock was last put back. Only a later entry shows use.
    Column("slept_at", Integer),
)

keys = _keyed(
    "keys",
    Column("hash", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    _of("host", "hosts", nullable=False),
    _of("room", "rooms"),
    Column("created", BigInteger, nullable=False),
    Column("expires", BigInteger),
)

grants = _numbered(
    "grants",
    Column("device", Text, nullable=False, index=True),
    Column("role", Text, nullable=False),
    _of("host", "hosts", nullable=False),
    _of("room", "rooms"),
    # When the device signed in, and with what browser. Grants made before revision 5 have neither.
    Column("created", BigInteger),
    Column("label", Text),
    Column("expires", BigInteger),
)

# The devices that have been in a class's lessons since its link was last replaced.
class_devices = _keyed(
    "class_devices",
    _of("class_id", "classes", primary_key=True),
    Column("device", Text, primary_key=True),
    # A pupil whose seat the device has had, or 0 for a guest's seat or a table.
    Column("pupil", Integer, primary_key=True, autoincrement=False),
)

# The devices that came to a lesson by typed digits, and what its host has said to each.
admissions = _keyed(
    "admissions",
    _of("room", "rooms", primary_key=True),
    Column("device", Text, primary_key=True),
    Column("state", Text, nullable=False),
)

# The hashes of personal cards and class links that were replaced, so that no restore revives them.
withdrawn = _keyed("withdrawn", Column("hash", Text, primary_key=True))

entries = Table(
    "entries",
    metadata,
    _of("room", "rooms", primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    *_needed(BigInteger, "at wall"),
    Column("sender", Integer, nullable=False),
    Column("command", Text),
    Column("events", Text, nullable=False),
)

# After `person`, the columns are the fields of Label, in its order.
people = _keyed(
    "people",
    _of("room", "rooms", primary_key=True),
    Column("person", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("pupil", Integer, ForeignKey("pupils.id", ondelete="SET NULL"), index=True),
    Column("waiting", Boolean, nullable=False, server_default=false()),
    Column("same_as", Integer),
    Column("host", Boolean, nullable=False, server_default=false()),
    Column("creature", Text),
)

# The table keeps the name under which it was released.
assignments = _keyed(
    "holdings",
    _of("room", "rooms", primary_key=True),
    Column("device", Text, primary_key=True, index=True),
    Column("held", Text, nullable=False),
)

# Between `room` and `wall`, the columns are the fields of CallRow, in its order.
calls = _keyed(
    "calls",
    _of("room", "rooms", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", BigInteger, nullable=False),
    *_needed(Integer, "table round"),
    Column("warm_up", Boolean, nullable=False),
    Column("person", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("count", Integer, nullable=False),
    Column("card", Text, nullable=False),
    Column("amount", Integer),
    Column("result", Integer, nullable=False),
    Column("call", Integer),
    *_needed(Text, "skill slips"),
    Column("helped", Boolean, nullable=False),
    Column("ms", Integer),
    Column("turn_ms", BigInteger),
    Column("old_result", Integer),
    *_needed(Boolean, "could_win won"),
    *(
        Column(name, Integer, nullable=False, server_default="0")
        for name in ("seat", "move", "step")
    ),
    Column("rules", Text, nullable=False, server_default=""),
    Column("old_rules", Text),
    Column("changed", Boolean, nullable=False, server_default=false()),
    Column("taught", Text),
    # The time of day of its entry. A call from before revision 5 has its room's `created`.
    Column("wall", BigInteger),
)

rounds = Table(
    "rounds",
    metadata,
    _of("room", "rooms", primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("figures", Text, nullable=False),
    Column("record", Text),
)

saved = _keyed(
    "saved",
    _of("host", "hosts", primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

answers = _keyed(
    "answers",
    _of("room", "rooms", primary_key=True),
    Column("id", Text, primary_key=True),
    Column("question", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("shown", Boolean, nullable=False),
)

# A `voter` or a `guesser` is a hash of a device's secret key and the room. The key is not stored.
votes = _keyed(
    "votes",
    _of("room", "rooms", primary_key=True),
    Column("answer", Text, primary_key=True),
    Column("voter", Text, primary_key=True),
)

guesses = _keyed(
    "guesses",
    _of("room", "rooms", primary_key=True),
    Column("slide", Text, primary_key=True),
    Column("guesser", Text, primary_key=True),
    Column("value", Integer, nullable=False),
)

# The work that erasures have left to do: see `erasures.py`.
erasures = _numbered(
    "erasures", Column("number", BigInteger, nullable=False), *_needed(Text, "kind mark")
)

# Where restores into PostgreSQL, which has no data folder, have put aside what they replaced.
replaced_copies = _keyed("put_aside", Column("path", Text, primary_key=True))

leases = _keyed(
    "leases",
    Column("server", Text, primary_key=True),
    Column("present", Text, nullable=False),
    Column("renewed", BigInteger, nullable=False),
)
