"""Creates a new database's tables, or migrates an older database to this version's format."""

import secrets
from pathlib import Path

from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    String,
    Table,
    bindparam,
    insert,
    inspect,
    select,
    text,
    update,
)

from ninetynine.rooms.log import LogError
from ninetynine.store.classes.backfill import backfill_all_lessons
from ninetynine.store.database import schema
from ninetynine.store.database.errors import StoreError
from ninetynine.store.database.schema import REVISION
from ninetynine.store.rooms.report_rows import rebuild
from ninetynine.sums.slips import slips_of_sum
from ninetynine.words.messages import Message

_MIGRATION_LOCK = 99_0001
_MEASURED_SINCE = 2
"""The last revision that changed what is worked out from a log."""
_SLIPS_SINCE = 7
"""The last revision that added a slip, which is quicker to bring in than measuring again."""
_REMEMBERED_SINCE = 3
"""The first revision in which a class kept its lessons' settings."""

_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def revision_of(c: Connection) -> str | None:
    if not inspect(c).has_table(_version.name):
        return None
    found: str | None = c.scalar(select(_version.c.version_num))
    return found


def upgrade(c: Connection) -> None:
    """Create or migrate the tables, within the caller's transaction.

    Servers that start together take turns. Raises StoreError if the database is from a newer
    version, belongs to another program, or cannot hold Unicode.
    """
    if c.dialect.name == "postgresql":
        c.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
        # SQL_ASCII keeps whatever bytes it is given.
        if c.scalar(text("SHOW server_encoding")) not in ("UTF8", "SQL_ASCII"):
            raise StoreError("It cannot hold every name. Create it with createdb --encoding UTF8.")
    found = revision_of(c)
    if found == REVISION:
        return
    if found is not None and not (found.isdigit() and int(found) < int(REVISION)):
        raise StoreError(
            Message(
                "This data was stored by a newer version of Ninety-Nine (format {found}; this "
                "version reads up to {newest}). Upgrade Ninety-Nine to open it.",
                found=found,
                newest=REVISION,
            )
        )
    if found is None:
        _create(c)
        return
    migrate(c)
    if int(found) < _MEASURED_SINCE:
        _measure_again(c)
    if int(found) < _SLIPS_SINCE:
        _name_slips_again(c)
    if int(found) < _REMEMBERED_SINCE:
        backfill_all_lessons(c)


def _create(c: Connection) -> None:
    """Make what all the migrations together would make, without the time that Alembic takes."""
    if inspect(c).get_table_names():
        raise StoreError("This database holds tables that are not Ninety-Nine's. Use an empty one.")
    schema.metadata.create_all(c, checkfirst=False)
    _version.create(c)
    c.execute(insert(_version).values(version_num=REVISION))
    c.execute(insert(schema.hosts).values(name="owner"))
    c.execute(insert(schema.installation).values(secret=secrets.token_hex(32)))


def migrate(c: Connection) -> None:
    from alembic import command, config  # Slow to import, and only older data needs it.

    settings = config.Config(attributes={"connection": c})
    folder = str(Path(__file__).with_name("migrations"))
    settings.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(settings, REVISION)


def _name_slips_again(c: Connection) -> None:
    """Give every stored wrong call the slips that it would get today."""
    calls = schema.calls.c
    columns = (calls.room, calls.number, calls.count, calls.amount, calls.result, calls.call)
    wrong = c.execute(select(*columns, calls.slips).where(calls.slips != ""))
    changes = []
    for room, number, count, amount, result, call, stored in wrong.all():
        by_rule = "card-rule" in stored.split()
        slips = slips_of_sum(
            count=count, amount=amount or 0, right=result, call=call, by_another_rule=by_rule
        )
        if " ".join(slips) != stored:
            changes.append({"in_room": room, "call_number": number, "named": " ".join(slips)})
    if changes:
        one = (calls.room == bindparam("in_room"), calls.number == bindparam("call_number"))
        c.execute(update(schema.calls).where(*one).values(slips=bindparam("named")), changes)


def _measure_again(c: Connection) -> None:
    """Rebuild every room's calls and rounds.

    A room whose log is damaged keeps those that it had.
    """
    calls = schema.calls.c
    for room in c.scalars(select(schema.rooms.c.id)).all():
        try:
            rebuild(c, room)
        except LogError:
            known = {"seat": calls.person, "changed": calls.old_result.is_not(None)}
            c.execute(update(schema.calls).where(calls.room == room).values(known))
