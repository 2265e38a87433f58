"""Makes a simulated class's SQLite data larger, by copying rows: more lessons, or practice.

It uses only columns that every release has, so that a release can be measured on its own data.
"""

import secrets
import sqlite3
from contextlib import closing, contextmanager
from random import Random

_DAY_MS = 24 * 3_600_000
_REPEATED = 10
_SUMS_A_PRACTICE = 25


@contextmanager
def _opened(data):
    with closing(sqlite3.connect(data / "ninety-nine.sqlite")) as file, file:
        yield file


def _copy(file, table, where, **changed):
    """Copy the rows that `where` selects, with an SQL expression for each changed column."""
    names = [row[1] for row in file.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(str(changed.get(name, f'"{name}"')) for name in names)
    return file.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {where}").lastrowid


def _spread_over_days(file, days):
    """Date the rooms evenly, in the order of their ids, over so many days up to the newest."""
    rooms = file.execute("SELECT id, created FROM rooms ORDER BY id DESC").fetchall()
    newest = max(created for _, created in rooms)
    dated = ("rooms", "created", "id"), ("entries", "wall", "room"), ("moves", "at", "after_room")
    if any(row[1] == "wall" for row in file.execute("PRAGMA table_info(calls)")):
        dated += (("calls", "wall", "room"),)
    for back, (room, created) in enumerate(rooms):
        shift = newest - back * days * _DAY_MS // len(rooms) - created
        for table, time, key in dated:
            file.execute(f"UPDATE {table} SET {time} = {time} + ? WHERE {key} = ?", [shift, room])


def repeat_lessons(data, lessons):
    """Play the latest lessons over and over until there are so many, at four a week."""
    with _opened(data) as file:
        played = [room for (room,) in file.execute("SELECT id FROM rooms ORDER BY id")]
        latest = played[-_REPEATED:]
        for number in range(lessons - len(played)):
            _repeat(file, latest[number % len(latest)], code=f"'{100_000 + number}9'")
        _spread_over_days(file, lessons * 7 // 4)


def _repeat(file, room, **changed):
    new = _copy(file, "rooms", f"id = {room}", id="NULL", **changed)
    for table in ("entries", "people", "calls", "rounds"):
        _copy(file, table, f"room = {room}", room=new)


def add_practice(data, practices):
    """Give the pupils so many practices in all, and then one more lesson.

    Every tenth practice is empty. Any other has some of her calls from a lesson.
    """
    rng = Random(practices)
    with _opened(data) as file:
        seats = file.execute("SELECT room, person FROM people WHERE pupil IS NOT NULL").fetchall()
        for number, (old, her) in enumerate(sorted(rng.choices(seats, k=practices))):
            alone = {"preset": "'practice'", "code": f"'{secrets.token_hex(12)}'"}
            later = f"created + {3_600_000 + number}"
            new = _copy(file, "rooms", f"id = {old}", id="NULL", created=later, **alone)
            _copy(file, "entries", f"room = {old} ORDER BY seq LIMIT 1", room=new)
            hers = f"room = {old} AND person = {her}"
            _copy(file, "people", hers, room=new)
            sums = _SUMS_A_PRACTICE if number % 10 else 0
            _copy(file, "calls", f"{hers} ORDER BY number LIMIT {sums}", room=new)
        _repeat(file, max(seats)[0], code="'0000009'", created=f"created + {_DAY_MS // 2}")
