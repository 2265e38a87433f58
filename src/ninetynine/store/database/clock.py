"""Tracks the machine's clock, so that a wrong clock erases no data and revives no expired link.

Servers regularly record the clock's time, and keep a believed time beside it. Believed time follows
the clock, except over a jump that a server has seen, or a gap too long to take on trust. Old data
expires by believed time, which lags until the owner confirms the date.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from ninetynine.rooms.clock import IDLE_LIMIT_MS, PUT_BACK_MS
from ninetynine.store.database import schema
from ninetynine.store.rooms import room_dates
from ninetynine.store.rooms.rooms import last_seq, last_used

SLACK_MS = 3 * 3_600_000
"""A clock that is out by no more than this, as after a change of summer time, counts as right.

This is not the limit on an idle room, `IDLE_LIMIT_MS`, although both are three hours.
"""

_clock, _rooms, _classes = schema.clock.c, schema.rooms.c, schema.classes.c


class ClockReading(NamedTuple):
    """The one row of the table `clock`."""

    seen: int
    """The clock's time when a server last looked."""
    believed: int
    """The believed time, which is never later than `seen`."""
    put_back_to: int | None = None
    """Where the clock landed when it last went back, while any stored date is still to come."""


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
    reading = ClockReading(
        now, _believed(last, now, trusted_ms, expected), _mend_dates(c, last, now, trusted_ms)
    )
    change = insert(schema.clock).values(one=True) if row is None else update(schema.clock)
    c.execute(change.values(reading._asdict()))


def believe_clock(c: Connection, confirmed: int) -> None:
    """Advance believed time to `confirmed`, which the owner was shown and has said is right."""
    is_news = (_clock.believed < confirmed) & (_clock.seen >= confirmed)
    # She was not shown what is dated in the future, so her word brings its expiry no nearer.
    put_back_to = _clock.put_back_to + (confirmed - _clock.believed)
    c.execute(
        update(schema.clock).where(is_news).values(believed=confirmed, put_back_to=put_back_to)
    )


def _believed(last: ClockReading, now: int, trusted_ms: int, expected: int | None) -> int:
    """The believed time that follows the reading `last`, now that the clock says `now`."""
    passed = now - last.seen
    is_put_back = passed < -PUT_BACK_MS
    if expected is not None and now - expected > PUT_BACK_MS:
        passed = max(0, min(passed, expected - last.seen))
    believed = last.believed + (0 if is_put_back or passed > trusted_ms else passed)
    # A clock that was put right while no server ran hides how long that was.
    slack = trusted_ms if is_put_back and expected is None else SLACK_MS
    return now if now - believed <= slack else believed


def _mend_dates(c: Connection, last: ClockReading, now: int, trusted_ms: int) -> int | None:
    """Mend the dates that this reading shows to be wrong, and return the next `put_back_to`.

    A clock that goes back does not show which of its two times was wrong. It does show that if it
    goes back to believed time, or goes ahead again past every stored date.
    """
    gap, put_back_to = now - last.seen, last.put_back_to
    if gap < -trusted_ms and abs(now - last.believed) <= trusted_ms:
        room_dates.follow_clock_from_ahead(c, now)
    if gap < (-trusted_ms if put_back_to is None else -PUT_BACK_MS):
        put_back_to = now
    if put_back_to is None or _latest_date(c) > now + SLACK_MS:
        return put_back_to
    if gap > trusted_ms:
        _keep_from(c, now, if_used_from=put_back_to, to=last.seen + IDLE_LIMIT_MS)
        room_dates.follow_clock_from_behind(c, now, behind_from=put_back_to, to=last.seen)
    return None


def _latest_date(c: Connection) -> int:
    dates = _rooms.created, _rooms.kept_from, _classes.used, schema.grants.c.created
    latest = [select(func.max(it)) for it in dates]
    latest.append(select(func.max(last_used())).select_from(schema.rooms))
    return max(c.scalar(it) or 0 for it in latest)


def _reading_from_data(c: Connection, now: int) -> ClockReading:
    """Estimate a reading from stored dates, for a new database or one from before format 5."""
    latest = (
        select(func.max(last_used())).select_from(schema.rooms),
        select(func.max(_classes.used)),
    )
    seen = max((it for it in map(c.scalar, latest) if it is not None), default=now)
    return ClockReading(seen if seen - now > IDLE_LIMIT_MS else min(seen, now), min(seen, now))


def _drop_links(c: Connection, expired_by: int) -> None:
    for table in (schema.keys, schema.grants):
        c.execute(delete(table).where(table.c.expires <= expired_by))


def _follow_put_back(c: Connection, now: int, by: int | None) -> None:
    """Adjust links and rooms to a clock that was put back `by` this much, or by an unknown amount.

    Links keep the time that they had left if that is known, and otherwise expire. Open rooms fall
    asleep.
    """
    for table in (schema.keys, schema.grants):
        lapses = table.c.expires.is_not(None)
        if by is None:
            c.execute(delete(table).where(lapses))
        else:
            c.execute(update(table).where(lapses).values(expires=table.c.expires - by))
    # A server that starts retires only the printed links that are dated before it.
    keys = schema.keys.c
    c.execute(
        update(schema.keys).where(keys.kind == "start", keys.created > now).values(created=now)
    )
    seems_awake = ~_rooms.ended & (last_used() > now - IDLE_LIMIT_MS)
    c.execute(update(schema.rooms).where(seems_awake).values(slept_at=last_seq()))


def _keep_from(c: Connection, now: int, *, if_used_from: int, to: int) -> None:
    """Restart the age of what was used while the clock was behind, since its date is too old."""
    was_used = last_used().between(if_used_from, to)
    c.execute(update(schema.rooms).where(was_used).values(kept_from=now))
    was_listed = _classes.used.between(if_used_from, to)
    c.execute(update(schema.classes).where(was_listed).values(used=now))
