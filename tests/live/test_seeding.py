"""A server's deals can be fixed from its environment, for tests."""

import json
from contextlib import closing

import pytest

from kit.audit import stored
from kit.players import seated
from kit.server import SEED, Server
from ninetynine.live.registry import Registry
from ninetynine.store.database.database import open_database


def deals(server, crowd, order):
    """By table, the seats and cards of each deal, after dealing again at tables in this order."""
    host = crowd.device(server).follow(server.host_link)
    code, console, _ = seated(server, host, crowd, people=8)
    for table in order:
        if table == "restart":
            server.crash_and_restart()
        else:
            console.do("redeal", table=table)
    events = [event for entry in stored(server.data, code)[0] for event in json.loads(entry.events)]
    dealt = [it for it in events if it["e"] == "dealt"]
    return [[(it["people"], it["pile"]) for it in dealt if it["table"] == at] for at in (1, 2)]


@pytest.mark.slow
def test_a_seed_settles_each_tables_deals_whatever_else_happens(own_server, crowd, tmp_path):
    first = deals(own_server, crowd, [1, 2, 1])
    assert deals(own_server, crowd, [2, 1, "restart", 1]) == first
    assert len({tuple(pile) for table in first for _, pile in table}) == 5
    assert "deals are seeded" in own_server.log
    with Server(tmp_path / "other", seed=SEED + 1) as other:
        assert deals(other, crowd, [1, 2, 1]) != first


def test_without_a_seed_no_two_rooms_share_their_luck(tmp_path):
    with closing(open_database(tmp_path)) as database:
        rooms = Registry(database)
        assert len({rooms.new_chance().of("deal").getrandbits(128) for _ in range(3)}) == 3
