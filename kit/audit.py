"""Checks a room's stored log against what its players were told, to find lost or doubled moves."""

import time
from collections import Counter
from contextlib import closing
from typing import NamedTuple

from msgspec.structs import replace

from kit.waiting import eventually
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.state.changes import Changes
from ninetynine.store.database.database import open_database
from ninetynine.store.rooms.log import read_log
from ninetynine.store.rooms.report_rows import calls_of
from ninetynine.store.rooms.rooms import room_by_code


class Audit(NamedTuple):
    acknowledged: int
    lost: list
    doubled: list


def stored(location, code):
    """The room's log and its calls, which must be those that the log gives when replayed."""
    with closing(open_database(location)) as database, database.reading() as c:
        room = room_by_code(c, code).id
        entries, calls, replayed = read_log(c, room), calls_of(c, room), Changes()
    load(entries, replayed)
    credited = {number: moved.person for moved in replayed.moved for number in moved.calls}
    given = (replace(it, person=credited.get(it.number, it.seat)) for it in replayed.calls)
    assert calls == [it for it in given if it.person is not None]
    return entries, calls


def audit(location, code, connections):
    told = [id for connection in connections for id, _ in list(connection.acknowledged)]
    logged = Counter(entry.command for entry in stored(location, code)[0] if entry.command)
    doubled = [id for id, times in logged.items() if times > 1]
    return Audit(len(told), [id for id in told if id not in logged], doubled)


def every_table_plays_on(players):
    def progress():
        made = Counter()
        for player in players:
            made[player.connection.view["table"]["number"]] += len(player.made)
        return made

    before = progress()
    eventually(lambda: all(made > before[table] + 1 for table, made in progress().items()), 90)


def crash_repeatedly(server, crowd, people, kills, rng):
    host = crowd.device(server).follow(server.host_link)
    code = host.open_room()
    players = crowd.playing(server, code, [f"P{n}" for n in range(people)])
    host.connect(code, "console").do("seat-players")
    for player in players:
        player.connection.until(lambda view: "table" in view)
    for _ in range(kills):
        time.sleep(rng.uniform(0, 0.5))
        server.crash_and_restart()
        every_table_plays_on(players)
    return code, [player.connection for player in players]
