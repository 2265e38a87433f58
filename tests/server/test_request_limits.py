"""What a request may take in bytes and in time. The server's seconds pass ten times as fast."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPResponse

import psutil
import pytest

from kit import stand_ins
from kit.clients import Device
from kit.server import Server
from kit.waiting import eventually

GET = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"
POST = b"POST / HTTP/1.1\r\nHost: x\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
UPGRADE = (
    b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n"
)
HANDSHAKE = b"GET /r/123456/socket HTTP/1.1\r\nHost: x\r\n" + UPGRADE
MIB = 1024 * 1024


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    command = stand_ins.command_with(stand_ins.fast_ticks, stand_ins.small_send_buffers)
    with Server(tmp_path_factory.mktemp("limits"), command=command) as started:
        yield started
    assert "ERROR" not in started.log


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=15)


def answer(connection):
    with closing(HTTPResponse(connection)) as response:
        response.begin()
        return response.status, response.read()


def all_until_closed(connection):
    received = b""
    with suppress(ConnectionError):
        while more := connection.recv(MIB):
            received += more
    return received


def at_once(check, cases):
    with ThreadPoolExecutor(len(cases)) as threads:
        return dict(zip(cases, threads.map(check, cases.values()), strict=True))


def head_of(size):
    return (GET + b"Cookie: a=").ljust(size - 4, b"a") + b"\r\n\r\n"


def test_a_head_may_have_64_kib_and_no_more_on_each_request_of_a_connection(server):
    with connect(server) as connection:
        for _ in range(3):
            connection.sendall(head_of(65_536))
            assert answer(connection) == (200, b"ok")
        connection.sendall(head_of(65_537))
        status, reason = answer(connection)
        assert (status, b"cookies" in reason) == (431, True)


@pytest.mark.parametrize(
    "head",
    [
        b"GET /" + b"a" * 70_000,
        GET + b"a: b\r\n" * 128 + b"\r\n",
        HANDSHAKE + b"a: b\r\n" * 128 + b"\r\n",
        GET + b"a: b\r\n" * 130 + b"no header\r\n",
        HANDSHAKE + b"Cookie: " + b"a" * 70_000 + b"\r\n\r\n",
    ],
    ids=["request line", "many headers", "many in a handshake", "then nonsense", "handshake"],
)
def test_a_head_that_is_too_large_is_told_so(server, head):
    with connect(server) as connection:
        connection.sendall(head)
        assert answer(connection)[0] == 431


def test_nonsense_is_told_so(server):
    with connect(server) as connection:
        connection.sendall(b"hello\r\n\r\n")
        assert answer(connection)[0] == 400


def test_nothing_can_be_sent_without_end(server):
    def is_cut_off(case):
        beginning, repeated = case
        with connect(server) as connection, suppress(ConnectionError):
            connection.sendall(beginning)
            for _ in range(64):
                connection.sendall(repeated * (MIB // len(repeated)))
            return False
        return True

    cases = {
        "header": (GET + b"Cookie: ", b"a"),
        "blank lines": (b"", b"\r\n"),
        "trailer": (CHUNKED + b"0\r\nTrailer: ", b"a"),
        "chunk's extension": (CHUNKED + b"1;", b"a"),
        "refused body": (POST + b"Content-Length: 9999999999\r\n\r\n", b"a"),
        "requests": (b"", GET + b"\r\n"),
    }
    assert at_once(is_cut_off, cases) == dict.fromkeys(cases, True)


def test_a_socket_that_pings_and_never_reads_is_cut_off(server, host):
    code, ping = host.open_room(), b"\x89\xfd" + bytes(4 + 125)
    line = f"GET /r/{code}/socket?screen=console HTTP/1.1\r\nCookie: ninety_nine={host.key}\r\n"
    with connect(server) as connection:
        connection.sendall(line.encode() + b"Host: x\r\n" + UPGRADE + b"\r\n")
        assert connection.recv(12) == b"HTTP/1.1 101"
        with pytest.raises(ConnectionError):
            for _ in range(32):
                connection.sendall(ping * 8_000 + b"\x81\x82\0\0\0\0{}")


def test_a_silent_or_half_sent_connection_is_closed(server):
    def last_words(sent):
        with connect(server) as connection:
            for request in sent[:-1]:
                connection.sendall(request)
                assert answer(connection)[0] in (200, 404)
            connection.sendall(sent[-1])
            return all_until_closed(connection)[:12]

    cases = {
        "request line": [b"GET /hea"],
        "headers": [GET],
        "handshake": [HANDSHAKE],
        "body": [POST + b"Content-Length: 100\r\n\r\ncode="],
        "chunks": [CHUNKED + b"5\r\ncode=\r\n"],
        "second request": [GET + b"\r\n", GET],
    }
    quietly = {
        "silent": [b""],
        "silent after a request": [GET + b"\r\n", b""],
        "refused body": [b"POST /nothing HTTP/1.1\r\nContent-Length: 100\r\n\r\n", b"a"],
    }
    expected = dict.fromkeys(cases, b"HTTP/1.1 408") | dict.fromkeys(quietly, b"")
    assert at_once(last_words, cases | quietly) == expected


def test_a_trickle_does_not_keep_a_connection_open(server):
    def is_cut_off(beginning):
        with connect(server) as connection, suppress(ConnectionError):
            connection.sendall(beginning)
            for _ in range(150):
                connection.sendall(b"a")
                time.sleep(0.1)
            return False
        return True

    cases = {"head": GET + b"Cookie: ", "body": POST + b"Content-Length: 8000\r\n\r\n"}
    assert at_once(is_cut_off, cases) == dict.fromkeys(cases, True)


def test_a_slow_upload_and_a_long_poll_outlast_the_limit(server, host):
    def upload():
        def rows():
            yield b"Name,Notes\n"
            for number in range(50):
                time.sleep(0.08)
                yield b"Child %c%c,%s\n" % (65 + number // 26, 97 + number % 26, b"x" * 100_000)

        return host.http.post("/host/classes/new", params={"name": "2B"}, content=rows())

    code = host.open_room()
    with closing(Device(server.url).join(code, "Ada")) as poller, ThreadPoolExecutor() as thread:
        uploading = thread.submit(upload)
        address = f"/r/{code}/poll?screen=player&line=a"
        eventually(lambda: poller.http.post(address).raise_for_status().json() == {})
        assert "Child Bx" in host.get(uploading.result().raise_for_status().json()).text


def test_a_slow_download_ends_whole_and_one_that_nobody_reads_is_dropped(server, host):
    with socket.socket() as slow, socket.socket() as stuck:
        code = host.open_room("workshop")
        logo = b"\x89PNG\r\n\x1a\n" + bytes(600_000)
        host.http.post(f"/r/{code}/logo", content=logo).raise_for_status()
        whole = host.get(f"/r/{code}/handout").content
        assert len(whole) > len(logo)
        for connection in (slow, stuck):
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8_192)
            connection.settimeout(15)
            connection.connect(("127.0.0.1", server.port))
            connection.sendall(
                f"GET /r/{code}/handout HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
                f"Cookie: ninety_nine={host.key}\r\n\r\n".encode()
            )
        with closing(HTTPResponse(slow)) as response:
            response.begin()
            received = b""
            while more := response.read(len(whole) // 35):
                received += more
                time.sleep(0.1)
        assert received == whole

        def is_dropped():
            open_now = psutil.Process(server.process.pid).net_connections()
            return stuck.getsockname() not in [it.raddr for it in open_now]

        eventually(is_dropped)
        assert len(all_until_closed(stuck)) < len(whole)


def test_a_schools_large_cookies_reach_pages_and_sockets(server, host):
    code = host.open_room()
    cookies = "".join(f"portal{number}={'a' * 4_000}; " for number in range(12))
    rest = f"HTTP/1.1\r\nHost: x\r\nCookie: {cookies}ninety_nine={host.key}\r\n".encode()
    with connect(server) as connection:
        connection.sendall(b"GET /host " + rest + b"\r\n")
        assert answer(connection)[0] == 200
        connection.sendall(f"GET /r/{code}/socket?screen=console ".encode() + rest + UPGRADE)
        connection.sendall(b"\r\n")
        assert connection.recv(12) == b"HTTP/1.1 101"
