"""The tables, which are the same on SQLite and PostgreSQL.

A change here needs a migration in `migrations/versions` and a new `REVISION`. Times are in
milliseconds. A room is one gathering: a game, a lesson, a workshop or a child's practice. A device
is a browser, stored as the hash of its cookie.
"""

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

REVISION = "13"
OWNER_ID = 1
"""The id of the first host, who is whoever starts the server."""
ERASED = "erased"
"""The preset of a tombstone: an erased room whose log has yet to be purged."""

metadata = MetaData()


def _of(name: str, parent: str, **options: Any) -> Column[int]:
    """A foreign key whose row is deleted with its parent."""
    return Column(name, Integer, ForeignKey(f"{parent}.id", ondelete="CASCADE"), **options)


def _needed(kind: Any, names: str) -> list[Column[Any]]:
    """Columns of one type that may not be null, from their names with spaces between."""
    return [Column(name, kind, nullable=False) for name in names.split()]


def _uid() -> Column[str]:
    """A permanent id, by which a row is recognised in a backup: see `backups/identity.py`."""
    return Column("uid", Text, nullable=False, default=lambda: token_hex(8), server_default="")


def _numbered(name: str, *columns: Column[Any]) -> Table:
    """A table whose ids are never used twice, so that an old address cannot find new data."""
    key = Column("id", Integer, primary_key=True)
    return Table(name, metadata, key, *columns, sqlite_autoincrement=True)


def _keyed(name: str, *columns: Column[Any]) -> Table:
    """A table whose primary key is among the given columns."""
    return Table(name, metadata, *columns, sqlite_with_rowid=False)


installation = _keyed("installation", Column("secret", Text, primary_key=True))
"""One row, with the random secret that identifies this installation and signs its links."""

clock = _keyed(
    "clock",
    Column("one", Boolean, primary_key=True),
    *_needed(BigInteger, "seen believed"),
    Column("put_back_to", BigInteger),
)
"""At most one row, with the servers' last reading of the clock: see `clock.py`."""

hosts = _numbered("hosts", Column("name", Text, nullable=False, unique=True), Column("zone", Text))
"""The teachers and facilitators who may run rooms, each with her time zone."""

accounts = _keyed(
    "accounts",
    _of("host", "hosts", primary_key=True),
    Column("identity", Text, nullable=False, unique=True),
    Column("email", Text, nullable=False),
)
"""The school accounts with which hosts sign in. `identity` is a hash of issuer and subject."""
applicants = _numbered(
    "applicants",
    Column("identity", Text, nullable=False, unique=True),
    *_needed(Text, "email name"),
    Column("since", BigInteger, nullable=False),
)
"""The people who have signed in with a school account, and wait for the owner to let them in."""

classes = _numbered(
    "classes",
    _of("host", "hosts", nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("link", Text, nullable=False, unique=True),
    Column("used", BigInteger, nullable=False),
    Column("level", Text, nullable=False, server_default="classroom"),
    Column("may_practise", Boolean, nullable=False, server_default=false()),
    Column("goals", Integer, nullable=False, server_default="0"),
    # The settings and rules of its last lesson, as JSON. A level's own rules are not stored.
    Column("settings", Text),
    Column("rules", Text),
    _uid(),
    # When its year ended. Its reports still open.
    Column("put_away", BigInteger),
)
"""Hosts' saved lists of children, each with the level and settings for its next lesson."""
shares = _keyed(
    "shares",
    _of("class_id", "classes", primary_key=True),
    _of("host", "hosts", primary_key=True, index=True),
)
"""The other hosts with whom a class's own host has shared it."""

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
    # What her teacher has written on her page for parents.
    Column("comment", Text),
    # When she left the class, for another or for good.
    Column("left", BigInteger),
)
"""The children in each class. `code` is on her personal card, and a null `level` is the class's."""
carried = _keyed(
    "carried",
    _of("pupil", "pupils", primary_key=True),
    _of("was", "pupils", primary_key=True, index=True),
    Column("until_room", Integer, nullable=False),
)
"""Each pupil's entries in the classes that she was carried from: see `classes/carried.py`."""
teachings = _keyed(
    "teachings",
    _of("pupil", "pupils", primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("focus", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    # The class's latest lesson with sums at that time, or 0.
    Column("after_room", Integer, nullable=False),
    Column("seated_with", Integer),
)
"""The last time that each pupil was to be taught each topic: see `classes/teachings.py`."""
moves = _numbered(
    "moves",
    _of("pupil", "pupils", nullable=False, index=True),
    Column("at", BigInteger, nullable=False),
    *_needed(Text, "was level"),
    Column("after_room", Integer),
    Column("with_class", Boolean, nullable=False),
)
"""Each change of a pupil's level, from `was` to `level`."""
apart = _keyed(
    "apart", _of("one", "pupils", primary_key=True), _of("other", "pupils", primary_key=True)
)
"""The pairs of pupils who are not to be seated at one table."""

merges = _keyed(
    "merges",
    _of("pupil", "pupils", primary_key=True),
    _of("remains", "pupils", nullable=False),
    Column("inherited", Text, nullable=False, server_default=""),
)
"""Pairs of pupils who are one child. The first keeps her row, so that a merge can be undone.

`inherited` names, with spaces between, the settings that the second took from the first.
"""

rooms = _numbered(
    "rooms",
    Column("code", Text, nullable=False, unique=True),
    _of("host", "hosts", nullable=False, index=True),
    Column("preset", Text, nullable=False),
    _of("class_id", "classes", index=True),
    Column("rehearsal", Boolean, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("ended", Boolean, nullable=False),
    # The time zone in which the room was played.
    Column("zone", Text),
    # When the room was played, if `created` is not that time.
    Column("dated", BigInteger),
    # Expiry counts from here at the earliest, since the clock was behind at its last use.
    Column("kept_from", BigInteger),
    # The length of its log when the clock was last put back. Only a later entry shows use.
    Column("slept_at", Integer),
    # How many children came to a lesson, so that a list of lessons need not read their logs.
    Column("came", Integer, nullable=False, server_default="0"),
    # True if it was opened for a whole-class round, and nobody has come to it or played since.
    Column("only_projected", Boolean, nullable=False, server_default=false()),
)
"""Every room, with the code that people join it by. Its state is in `entries`."""

keys = _keyed(
    "keys",
    Column("hash", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    _of("host", "hosts", nullable=False),
    _of("room", "rooms"),
    Column("created", BigInteger, nullable=False),
    Column("expires", BigInteger),
)
"""The hashes of the keys in hosts', co-hosts', phones' and projectors' links."""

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
"""What each device may do, because it has opened a link in `keys` or has signed in."""

class_devices = _keyed(
    "class_devices",
    _of("class_id", "classes", primary_key=True),
    Column("device", Text, primary_key=True),
    # A pupil whose seat the device has had, or 0 for a guest's seat or a table.
    Column("pupil", Integer, primary_key=True, autoincrement=False),
)
"""The devices that have been in a class's lessons since its link was last replaced."""

admissions = _keyed(
    "admissions",
    _of("room", "rooms", primary_key=True),
    Column("device", Text, primary_key=True),
    Column("state", Text, nullable=False),
)
"""The devices that came to a lesson by typing its code, and whether its host has let each in."""

withdrawn = _keyed("withdrawn", Column("hash", Text, primary_key=True))
"""The hashes of replaced personal cards and class links, so that no restore revives them.

It also has those of the codes of erased practices that were handed in, so that none comes back,
and the identities of the school accounts that are barred.
"""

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
"""The rooms' logs. Each row has the events of one command, as JSON, and no names.

`at` is the room's own time, which stops during pauses, and `wall` is the time of day.
"""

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
    Column("choices", Text),
)
"""The name and pupil of each person in a room, kept out of the log so that they can be erased."""

assignments = _keyed(
    "holdings",
    _of("room", "rooms", primary_key=True),
    Column("device", Text, primary_key=True, index=True),
    Column("held", Text, nullable=False),
)
"""The people or tables that each device plays for in a room. The SQL name is the released one."""

# After `room`, the columns are the fields of CallRow, in its order.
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
    Column("source", Text, nullable=False, server_default="screen"),
    Column("fingers", Boolean, nullable=False, server_default=false()),
    # A call from before revision 5 has its room's `created`.
    Column("wall", BigInteger),
)
"""Each attempt by a player at a sum. Reports read these rows, which follow from the log."""

rounds = Table(
    "rounds",
    metadata,
    _of("room", "rooms", primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("figures", Text, nullable=False),
    Column("record", Text),
)
"""Each round that has ended: its RoundRow as JSON in `figures`, and its moves in `record`."""

digests = Table(
    "digests",
    metadata,
    _of("class_id", "classes", primary_key=True),
    Column("name", Text, primary_key=True),
    # The pupil whom it is about, if any, and how many of her seats it takes in.
    _of("pupil", "pupils", index=True),
    Column("seats", Integer),
    *_needed(Text, "stamp body"),
)
"""What earlier rooms add up to, as JSON that can be made again: see `classes/digests.py`."""

saved = _keyed(
    "saved",
    _of("host", "hosts", primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("body", Text, nullable=False),
)
"""What each host keeps for later rooms, as JSON: house rules, run sheets, a logo, preferences."""

answers = _keyed(
    "answers",
    _of("room", "rooms", primary_key=True),
    Column("id", Text, primary_key=True),
    Column("question", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("shown", Boolean, nullable=False),
)
"""The anonymous answers to the questions in a workshop's debrief."""

# A `voter` or a `guesser` is a hash of a device's secret key and the room. The key is not stored.
votes = _keyed(
    "votes",
    _of("room", "rooms", primary_key=True),
    Column("answer", Text, primary_key=True),
    Column("voter", Text, primary_key=True),
)
"""The votes for those answers."""

guesses = _keyed(
    "guesses",
    _of("room", "rooms", primary_key=True),
    Column("slide", Text, primary_key=True),
    Column("guesser", Text, primary_key=True),
    Column("value", Integer, nullable=False),
)
"""Participants' guesses at a figure, made before its slide is shown."""

summaries = _keyed(
    "summaries", _of("room", "rooms", primary_key=True), Column("comment", Text, nullable=False)
)
"""A facilitator's own comments on a workshop's summary for the client."""

erasures = _numbered(
    "erasures", Column("number", BigInteger, nullable=False), *_needed(Text, "kind mark")
)
"""Notes of the work that erasures have left to do: see `erasing/erasures.py`."""

replaced_copies = _keyed("put_aside", Column("path", Text, primary_key=True))
"""The files in which restores into PostgreSQL, which has no data folder, saved the old data."""

leases = _keyed(
    "leases",
    Column("server", Text, primary_key=True),
    Column("present", Text, nullable=False),
    Column("renewed", BigInteger, nullable=False),
)
"""Who is connected to each of several servers on one database: see `rooms/leases.py`."""
