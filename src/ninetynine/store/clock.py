"""What the servers have seen of the clock, so that a wrong one loses no data and revives no link.

Believed time follows the clock, except over a gap too long to take on trust: the clock may have
jumped. Data expires by believed time, which lags until the owner confirms the date.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from ninetynine.rooms.clock import PUT_BACK_MS
from ninetynine.store import schema
from ninetynine.store.rooms import STILL_ON_MS, last_seq, last_used

_clock, _rooms, _classes = schema.clock.c, schema.rooms.c, schema.classes.c


class ClockReading(NamedTuple):
    seen: int
    """The clock's time when a server last looked."""
    believed: int
    """Never later than `seen`."""
    put_back_to: int | None = None
    """Where the clock landed when it last went far back, unless it has gone far ahead since."""


_READING = select(*(_clock[name] for name in ClockReading._fields))


def last_reading(c: Connection) -> ClockReading | None:
    row = c.execute(_READING).first()
    return None if row is None else ClockReading(*row)


def note_time(c: Connection, now: int, *, trusted_ms: int, expected: int | None = None) -> None:
    """Record the clock's time, and deal with any jump. A gap of up to `trusted_ms` is believed.

    `expected` is what the clock would say if nobody had set it, which only a running server knows.
    """
    row = c.execute(_READING.with_for_update()).first()
    last = _reading_from_data(c, now) if row is None else ClockReading(*row)
    before = max(last.seen, expected or last.seen)
    _drop_links(c, expired_by=max(now, before))
    if before - now > PUT_BACK_MS:
        _follow_put_back(c, now, by=None if expected is None else before - now)

    gap, put_back_to = now - last.seen, last.put_back_to
    believed = last.believed + gap if abs(gap) <= trusted_ms else last.believed
    if believed - now > trusted_ms:
        put_back_to = min(now, put_back_to or now)
    elif gap > trusted_ms and put_back_to is not None:
        _keep_from(c, now, if_used_from=put_back_to, to=last.seen + STILL_ON_MS)
        put_back_to = None
    reading = ClockReading(now, now if now - believed <= trusted_ms else believed, put_back_to)
    change = insert(schema.clock).values(one=True) if row is None else update(schema.clock)
    c.execute(change.values(reading._asdict()))


def believe_clock(c: Connection, confirmed: int) -> None:
    """The owner has said that this time, which the clock showed her, was right."""
    is_news = (_clock.believed < confirmed) & (_clock.seen >= confirmed)
    c.execute(update(schema.clock).where(is_news).values(believed=confirmed))


def _reading_from_data(c: Connection, now: int) -> ClockReading:
    """For new data, and for data from a release that kept no reading."""
    latest = (
        select(func.max(last_used())).select_from(schema.rooms),
        select(func.max(_classes.used)),
    )
    seen = max((it for it in map(c.scalar, latest) if it is not None), default=now)
    return ClockReading(seen if seen - now > STILL_ON_MS else min(seen, now), min(seen, now))


def _drop_links(c: Connection, expired_by: int) -> None:
    for table in (schema.keys, schema.grants):
        c.execute(delete(table).where(table.c.expires <= expired_by))


def _follow_put_back(c: Connection, now: int, by: int | None) -> None:
    """Links keep the time that they had left, if that is known, and open rooms fall asleep."""
    for table in (schema.keys, schema.grants):
        lapses = table.c.expires.is_not(None)
        if by is None:
            c.execute(delete(table).where(lapses))
        else:
            c.execute(update(table).where(lapses).values(expires=table.c.expires - by))
    # A start retires only the printed links that are older than it.
    keys = schema.keys.c
    c.execute(
        update(schema.keys).where(keys.kind == "start", keys.created > now).values(created=now)
    )
    seems_awake = ~_rooms.ended & (last_used() > now - STILL_ON_MS)
    c.execute(update(schema.rooms).where(seems_awake).values(slept_at=last_seq()))


def _keep_from(c: Connection, now: int, *, if_used_from: int, to: int) -> None:
    """What was used while the clock was behind is newer than its date says."""
    was_used = last_used().between(if_used_from, to)
    c.execute(update(schema.rooms).where(was_used).values(kept_from=now))
    was_listed = _classes.used.between(if_used_from, to)
    c.execute(update(schema.classes).where(was_listed).values(used=now))
