"""Two servers on one PostgreSQL, behind nginx, under a sub-path."""

import json
import re
from collections import Counter
from contextlib import ExitStack

import httpx
import pytest

from kit import nginx
from kit.audit import audit, every_table_plays_on, stored
from kit.browser import PHONE, button, room_code
from kit.command_line import run
from kit.players import Autoplayer
from kit.server import Server, free_port
from kit.table_page import join, play_until
from kit.waiting import eventually
from ninetynine.game.rulebook import read_rules


@pytest.fixture
def cluster(request, postgres, tmp_path):
    if nginx.binary() is None:
        pytest.skip("nginx is not installed. On Debian or Ubuntu: apt-get install nginx-light.")
    port = free_port()
    env = dict(line.split("=") for line in nginx.from_the_docs("ini").splitlines())
    env["NINETY_NINE_DATABASE"] = database = postgres.new_database()
    env["NINETY_NINE_PUBLIC_URL"] = url = f"https://127.0.0.1:{port}/99"
    with ExitStack() as stack:
        servers = [Server(tmp_path / name, env=env).launch() for name in "ab"]
        for server in servers:
            stack.callback(server.stop)
        assert [server.ready().host_link for server in servers] == [None, None]
        together = getattr(request, "param", False)
        stack.enter_context(nginx.nginx(tmp_path, port, [it.port for it in servers], together))
        yield url, run("host", "link", "owner", env=env).stdout.split()[-1], servers, database


def test_a_lesson_survives_a_killed_server_and_a_restarted_database(cluster, postgres, crowd):
    url, link, servers, database = cluster
    host, names = crowd.device(url).follow(link), [f"Child {letter}" for letter in "ABCDEFGH"]
    code = host.open_room("lesson", class_id=host.make_class(names))
    joined = [crowd.device(url).join(code, it, host.invitation(code)) for it in names]
    devices = {device.person: device for device in joined}
    console = host.connect(code, "console")
    console.configure(deal_after=0, everyone_checks=True)
    console.do("seat-players")
    tables = [
        [devices[it].connect(code) for it in table["members"]] for table in console.view["tables"]
    ]
    assert [
        len({connection.handshake["X-Served-By"] for connection in table}) for table in tables
    ] == [2, 2]
    console.until(lambda view: not any("offline" in it for it in view["people"]))
    players = [
        Autoplayer(connection, pause=0.15, deals=False) for table in tables for connection in table
    ]

    every_table_plays_on(players)
    servers[0].kill()
    every_table_plays_on(players)
    assert not any(table["rounds"] for table in console.view["tables"])
    postgres.stop()
    try:
        assert httpx.get(f"{servers[1].url}/healthz", trust_env=False).status_code == 503
    finally:
        postgres.start()

    console.until(lambda view: all(table["rounds"] for table in view["tables"]), 120)
    found = audit(database, code, [console, *(player.connection for player in players)])
    assert (found.lost, found.doubled) == ([], [])
    assert found.acknowledged > 100
    assert "Child A" in host.get(f"/r/{code}/report").text


def test_bots_move_once_and_nobody_is_away_though_both_servers_hold_the_room(cluster, crowd):
    url, link, servers, database = cluster
    host = crowd.device(url).follow(link)
    code = host.open_room()
    connections = [crowd.device(url).join(code, name) for name in "AB"]
    console, connections = (
        host.connect(code, "console"),
        [device.connect(code) for device in connections],
    )
    assert len({connection.handshake["X-Served-By"] for connection in connections}) == 2
    console.configure(stand_in_after=5)
    for _ in range(2):
        console.do("add-bot")
    # Twelve cards cannot come near this limit, so nobody goes out among them.
    roomy = 'extends = "classroom"\ntitle = "Roomy"\nlimit = 200'
    host.http.post("/host/rules/import?file=roomy.toml", content=roomy).raise_for_status()
    console.do("choose-rules", name="roomy")
    console.do("seat-players")
    for connection in connections:
        Autoplayer(connection, rules=read_rules(roomy.encode(), "roomy"))

    def events_of_twelve_calls():
        entries, _ = stored(database, code)
        events = [event for entry in entries for event in json.loads(entry.events)]
        return sum(event["e"] == "called" for event in events) >= 12 and events

    events = eventually(events_of_twelve_calls, 60)
    calls = [event["person"] for event in events if event["e"] == "called"][:12]
    assert set(Counter(calls).values()) == {3}
    assert "away-set" not in {event["e"] for event in events}
    assert not any("ERROR" in server.log for server in servers)


@pytest.mark.parametrize("cluster", [True], indirect=True)
def test_a_browser_plays_under_the_sub_path_with_its_room_on_one_server(cluster, pages, crowd):
    url, link, _, _ = cluster
    console, asked = pages(url=link, ignore_https_errors=True), []
    button(console, "Play with friends").click()
    code, phone = room_code(console), pages(PHONE, ignore_https_errors=True)
    phone.on("request", lambda request: asked.append(request.url))
    console.get_by_role("link", name=f"{url}/r/{code}").wait_for()
    table = join(phone, f"{url}/", code, "Mia")
    others = crowd.playing(url, code, "ABC", deals=False)
    button(console, "Seat players and deal").click()
    play_until([table], lambda: table.read()["outcome"])
    assert len({it.connection.handshake["X-Served-By"] for it in others}) == 1
    assert all(address.startswith(f"{url}/") for address in asked)
    assert [(it["secure"], it["path"]) for it in phone.context.cookies()] == [(True, "/99")]


def test_forwarded_headers_are_believed_only_from_a_named_proxy(tmp_path):
    def is_secure(*options):
        with Server(tmp_path, *options) as server:
            answer = httpx.get(server.url, headers={"x-forwarded-proto": "https"}, trust_env=False)
        return bool(re.search(r"; secure", answer.headers["set-cookie"], re.IGNORECASE))

    assert [
        is_secure(),
        is_secure("--trusted-proxy", "127.0.0.2"),
        is_secure("--trusted-proxy", "127.0.0.1"),
    ] == [False, False, True]
