"""Servers on PostgreSQL, while it or one of them is frozen, down or oddly addressed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import psutil
import psycopg
import pytest

from kit.audit import audit
from kit.command_line import run
from kit.freezing import frozen_in_a_commit
from kit.server import Server
from kit.waiting import eventually
from ninetynine.store.database.database import open_database
from ninetynine.store.rooms.log import last_seqs


@pytest.fixture
def database(postgres):
    return postgres.new_database()


def serving(folder, database):
    return Server(folder, env={"NINETY_NINE_DATABASE": database})


def health(server):
    return httpx.get(f"{server.url}/healthz", trust_env=False, timeout=30).status_code


def test_a_server_frozen_in_a_commit_loses_its_hold_on_the_room_and_recovers(
    database, crowd, tmp_path
):
    with ExitStack() as stack:
        servers = [serving(tmp_path / name, database).launch() for name in "ab"]
        for server in servers:
            stack.callback(server.stop)
        hosts = [crowd.device(it.ready().url).follow(it.host_link) for it in servers]
        code = hosts[0].open_room()
        stopped, going = (host.connect(code, "console") for host in hosts)
        with frozen_in_a_commit(servers[0], database, stopped):
            assert "refused" not in going.try_once("add-bot")
        for console in (stopped, going):
            console.until(lambda view: len(view["people"]) == 2)
        assert audit(database, code, [stopped, going]) == (1, [], [])
        assert health(servers[0]) == 200


def test_rows_that_are_held_stop_only_their_own_room_and_form(database, crowd, tmp_path):
    with serving(tmp_path, database) as server, ThreadPoolExecutor() as apart:
        host = crowd.device(server).follow(server.host_link)
        class_id = host.make_class(["Mia"])
        codes = [host.open_room() for _ in range(2)]
        held, free = (host.connect(code, "console") for code in codes)
        with psycopg.connect(database) as admin:
            admin.execute("SELECT 1 FROM rooms WHERE code = %s FOR UPDATE", (codes[0],))
            admin.execute("SELECT 1 FROM classes FOR UPDATE")
            command = apart.submit(held.do, "add-bot")
            form = apart.submit(
                host.post, f"/host/classes/{class_id}/rename", name="3C", had='{"name": "2B"}'
            )
            waits = "SELECT 1 FROM pg_locks WHERE NOT granted"
            eventually(lambda: admin.execute(waits).fetchone())
            for _ in range(3):
                assert "refused" not in free.try_once("add-bot")
                assert host.open_room()
            assert health(server) == 200
            assert (command.done(), form.done()) == (False, False)
        assert form.result().status_code == 303
        command.result()
        assert audit(database, codes[0], [held]) == (1, [], [])


def test_the_health_check_answers_while_postgresql_is_frozen(database, postgres, tmp_path):
    with serving(tmp_path, database) as server, ThreadPoolExecutor(20) as asking:
        assert health(server) == 200
        process = psutil.Process(server.process.pid)
        threads = process.num_threads()
        with postgres.frozen():
            assert set(asking.map(health, [server] * 20)) == {503}
            assert process.num_threads() <= threads + 1
        eventually(lambda: health(server) == 200)
        with postgres.frozen():
            assert health(server) == 503
            server.process.terminate()
            assert server.process.wait(60) == 1
        assert "without waiting any longer for the database" in server.log


def test_the_disk_is_not_blamed_when_the_database_is_down(database, postgres, crowd, tmp_path):
    with serving(tmp_path, database) as server:
        host = crowd.device(server).follow(server.host_link)
        console = host.connect(host.open_room(), "console")
        postgres.stop()
        try:
            told = [console.try_once("add-bot")["reason"], host.get("/host").text]
        finally:
            postgres.start()
        assert told == ["The server cannot save just now. Its database is not available."] * 2
        console.do("add-bot")
        assert server.log.count("cannot listen") == 1


def test_a_space_in_the_address_loses_neither_notices_nor_the_guard_on_restoring(
    database, crowd, tmp_path
):
    address = database.replace("@", ":two%20words@") + "?options=-c%20work_mem%3D8MB"
    with serving(tmp_path, address) as server, psycopg.connect(database, autocommit=True) as other:
        host = crowd.device(server).follow(server.host_link)
        console = host.connect(host.open_room(), "console")
        other.execute("LISTEN ninety_nine")
        console.do("add-bot")
        with closing(open_database(database)) as opened, opened.reading() as c:
            grown = f"1:{last_seqs(c, [1])[1]}"
        assert any(notice.payload == grown for notice in other.notifies(timeout=20))
        assert run("backup", tmp_path / "copy", "--database", address).returncode == 0
        refused = run("restore", tmp_path / "copy", "--replace", "--database", address)
        assert "Stop every server first" in refused.stderr
