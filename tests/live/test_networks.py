"""What schools' networks and devices do to a server."""

import json
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from websockets.frames import Frame, Opcode

from kit import stand_ins
from kit.audit import audit, crash_repeatedly, every_table_plays_on, stored
from kit.players import Autoplayer, on_turn, seated
from kit.server import Server
from kit.waiting import eventually


def test_a_command_sent_again_after_a_lost_answer_takes_effect_once(server, host, crowd):
    code, _, connections = seated(server, host, crowd)
    connection, move = on_turn(connections)
    answers = [connection.try_once(id="same", **move) for _ in range(3)]
    assert answers == [{"id": "same"}] * 3
    assert len(stored(server.data, code)[1]) == 1


@pytest.mark.parametrize("at_once", [1, 100, 10_000])
def test_messages_are_read_in_order_however_the_network_cuts_them(at_once, app):
    code, child = app.local_device().follow(app.owners_link()).open_room(), app.device()
    texts = [json.dumps({"id": str(n), "ask": {"do": "x" * 70 * n}}).encode() for n in range(5)]
    frames = [
        *(Frame(Opcode.TEXT, text) for text in texts[:3]),
        Frame(Opcode.TEXT, texts[3][:9], fin=False),
        Frame(Opcode.PING, b""),
        Frame(Opcode.CONT, texts[3][9:]),
        Frame(Opcode.TEXT, texts[4]),
    ]
    data, answered = b"".join(it.serialize(mask=True) for it in frames), []
    with child.join(code, "Al").socket(code) as connection:
        for start in range(0, len(data), at_once):
            connection.send_bytes(data[start : start + at_once])
        while len(answered) < len(texts):
            answered += [it["id"] for it in json.loads(connection.recv(20)).get("answers", [])]
    assert answered == list("01234")


def test_two_tabs_for_one_seat_both_follow_and_only_one_tap_counts(server, host, crowd):
    code, _, connections = seated(server, host, crowd)
    connection, move = on_turn(connections)
    tab = crowd.devices[connections.index(connection)].connect(code)
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda it: it.ask(**move), (connection, tab)))
    assert sorted(it.get("refused", "") for it in answers) == ["", "stale"]
    eventually(lambda: tab.view["hand"] == connection.view["hand"] and "task" not in tab.view)


def test_a_double_tap_on_join_makes_one_player(server, host, crowd):
    code, device = host.open_room(), crowd.device(server)
    device.get("/")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: device.join(code, "Mia"), range(4)))
    assert len(host.connect(code, "console").view["people"]) == 1


def test_500_people_join_at_once_from_one_address_and_the_next_is_told_why_not(own_server, crowd):
    host = crowd.device(own_server).follow(own_server.host_link)
    code = host.open_room()

    def join(number):
        device = own_server.local_device()
        with device.http:
            return device.post("/", code=code, name=f"Pupil {number}")

    with ThreadPoolExecutor(100) as pool:
        answers = list(pool.map(join, range(501)))
    assert len({it.headers["location"] for it in answers if it.status_code == 303}) == 500
    assert sum("holds 500 people" in it.text for it in answers) == 1
    console = host.connect(code, "console")
    console.do("seat-players")
    assert len(console.view["tables"]) == 125


def test_guessing_codes_and_flooding_locks_nobody_out(own_server, crowd):
    host = crowd.device(own_server).follow(own_server.host_link)
    code, _, connections = seated(own_server, host, crowd, people=8)
    players, pest = (
        [Autoplayer(connection) for connection in connections],
        crowd.device(own_server),
    )
    with ThreadPoolExecutor(60) as pool, pest.join(code, "Pest").socket(code) as flood:
        guesses = [pool.submit(pest.post, "/", code=f"0{n:05}", name="x") for n in range(60)]
        for n in range(250):
            flood.send(
                json.dumps({"id": str(n), "ask": {"do": "cant-play", "person": 9, "turn": 0}})
            )
        eventually(lambda: '"busy"' in flood.recv(20))
        every_table_plays_on(players)
        assert crowd.connected(own_server, code, ["Latecomer"])[0].view["status"] == "here"
    assert {guess.result().status_code for guess in guesses} == {404, 429}


def test_a_reader_that_stops_reading_holds_nobody_up_and_is_sent_only_the_newest(tmp_path, crowd):
    command = stand_ins.command_with(stand_ins.small_send_buffers)
    with Server(tmp_path, command=command) as server, socket.socket() as choked:
        host = crowd.device(server).follow(server.host_link)
        code, console, connections = seated(server, host, crowd)
        choked.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        choked.connect(("127.0.0.1", server.port))
        with host.socket(code, "watch", 1, sock=choked, max_queue=1) as stalled:
            players = [Autoplayer(connection) for connection in connections]

            def play_on(moves):
                """Return the number of the latest view, once so many more moves are made."""
                wanted = moves + sum(len(it.made) for it in players)
                eventually(lambda: sum(len(it.made) for it in players) > wanted)
                return max(it.number for it in connections)

            # The views of the first moves fill every buffer between the server and the reader.
            buffers_full = play_on(200)
            play_on(30)
            console.do("pause")
            received = []
            while console.number not in received:
                received.append(json.loads(stalled.recv(20)).get("n", 0))
    assert [number for number in received if number > buffers_full] == [console.number]


def test_a_bot_stands_in_for_an_absent_player_who_then_returns_to_the_same_seat(
    server, host, crowd
):
    code, console, connections = seated(server, host, crowd, stand_in_after=2, deal_after=0)
    absent, move = on_turn(connections)
    device, seat = crowd.devices[connections.index(absent)], absent.view["seat"]
    watcher = connections[connections.index(absent) - 1]
    absent.close()
    table = watcher.until(lambda view: view["table"]["seat"] != seat)["table"]
    assert table["seats"][seat]["stand_in"]
    back = device.connect(code)
    assert back.ask(**move)["refused"] == "stale"
    assert back.until(lambda view: "stand_in" not in view["table"]["seats"][seat])["seat"] == seat
    assert stored(server.data, code)[1] == []
    console.until(lambda view: not any("offline" in it for it in view["people"]))


@pytest.mark.slow
@pytest.mark.parametrize("outage", ["sleep", "restart"])
def test_no_clock_runs_out_while_the_laptop_is_away(outage, own_server, crowd):
    host = crowd.device(own_server).follow(own_server.host_link)
    settings = {"draws": "remembered", "draw_grace": 5, "stand_in_after": 5}
    code, _, connections = seated(own_server, host, crowd, **settings)
    connection, move = on_turn(connections)
    connection.do(**move)
    connection.do("confirm-offer", person=move["person"], turn=move["turn"])
    own_server.process.send_signal(signal.SIGSTOP) if outage == "sleep" else own_server.kill()
    time.sleep(7)
    own_server.process.send_signal(signal.SIGCONT) if outage == "sleep" else own_server.start()
    connection.until(lambda view: not view.get("draw", {}).get("confirmed"))
    connection.ask("draw-card", person=move["person"], turn=move["turn"])
    following, move = on_turn([it for it in connections if it is not connection])
    following.do(**move)
    entries, calls = stored(own_server.data, code)
    assert not any(word in entry.events for entry in entries for word in ("lapsed", "away-set"))
    assert len(connection.view["hand"]) == 3
    assert calls[1].ms is None


@pytest.mark.slow
def test_kill_9_under_load_loses_and_doubles_nothing(own_server, crowd):
    code, connections = crash_repeatedly(own_server, crowd, 12, 4, Random(1))
    found = audit(own_server.data, code, connections)
    assert (found.lost, found.doubled) == ([], [])
    assert found.acknowledged > 24


def test_plain_requests_carry_a_whole_connection(server, host, crowd):
    code, _, connections = seated(server, host, crowd)
    connection, move = on_turn(connections)
    device, path = (
        crowd.devices[connections.index(connection)],
        f"/r/{code}/poll?screen=player&line=a",
    )
    assert device.http.post(path).json()["view"]["hand"] == connection.view["hand"]
    frame = device.http.post(path, json={"id": "x", "ask": move}).json()
    assert eventually(
        lambda: frame.get("answers") or device.http.post(path).json().get("answers")
    ) == [{"id": "x"}]
