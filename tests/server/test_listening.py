import signal
import socket
import struct
from contextlib import ExitStack, closing

import httpx
import pytest

from kit import nginx, stand_ins
from kit.clients import Device
from kit.server import Server, free_port
from kit.waiting import eventually
from ninetynine.server.interfaces import likeliest_first
from ninetynine.web.addresses import Address


def health(url):
    return httpx.get(f"{url}/healthz", trust_env=False, timeout=30).text


def nodelay_of_each_connection(server):
    server.process.send_signal(signal.SIGUSR1)
    eventually((server.folder / "nodelay").exists)
    return (server.folder / "nodelay").read_text()


def test_on_windows_a_client_that_resets_while_it_is_accepted_keeps_nobody_out(tmp_path, crowd):
    with Server(tmp_path, command=stand_ins.command_with(stand_ins.windows_loop)) as server:
        server.process.send_signal(signal.SIGSTOP)
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        server.process.send_signal(signal.SIGCONT)
        eventually((tmp_path / "reset-during-accept").exists)
        host = crowd.device(server).follow(server.host_link)
        assert host.connect(host.open_room(), "console").view["people"] == []
        assert nodelay_of_each_connection(server) == "[1, 1]"
    assert "ERROR" not in server.log


def test_without_uvloop_small_messages_are_not_held_back(tmp_path):
    with (
        Server(tmp_path, command=stand_ins.command_with(stand_ins.no_uvloop)) as server,
        closing(Device.of_host(server)),
    ):
        assert nodelay_of_each_connection(server) == "[1]"


def test_it_takes_connections_again_after_running_out_of_files(tmp_path):
    with Server(tmp_path, command=stand_ins.command_with(stand_ins.few_files)) as server:
        with ExitStack() as clients:
            for _ in range(80):
                clients.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            eventually(lambda: "cannot take new connections" in server.log)
        eventually(lambda: health(server.url) == "ok")


@pytest.fixture(scope="module")
def everywhere(tmp_path_factory):
    options = ("--host", "::", "--trusted-proxy", "127.0.0.1")
    command = stand_ins.command_with(stand_ins.loopback_for_everywhere)
    with Server(tmp_path_factory.mktemp("everywhere"), *options, command=command) as server:
        yield server


def test_two_colons_take_both_families_and_a_proxy_keeps_its_address(everywhere):
    def is_believed(url):
        page = httpx.get(url, headers={"x-forwarded-proto": "https"}, trust_env=False)
        return "Secure" in page.raise_for_status().headers["set-cookie"]

    assert is_believed(f"http://127.0.0.1:{everywhere.port}")
    assert not is_believed(f"http://[::1]:{everywhere.port}")


def test_players_are_sent_to_the_schools_wifi_and_not_to_the_laptops_hotspot(everywhere):
    assert f"Players join at: http://10.20.4.17:{everywhere.port}/" in everywhere.output


@pytest.mark.parametrize(
    "hotspot",
    [
        Address("192.168.137.1", "Intel(R) Wi-Fi 7 BE200"),
        Address("192.168.173.1", "Microsoft Hosted Network Virtual Adapter"),
    ],
)
def test_a_hotspot_comes_after_any_real_network_and_before_virtual_ones(hotspot):
    cable = Address("172.20.4.17", "Realtek PCIe GbE Family Controller")
    virtual = Address("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter")
    assert likeliest_first([virtual, hotspot, cable]) == [cable, hotspot, virtual]


@pytest.mark.slow
def test_behind_nginx_an_address_typed_with_no_scheme_arrives_with_large_cookies(tmp_path):
    if nginx.binary() is None:
        pytest.skip("nginx is not installed. On Debian or Ubuntu: apt-get install nginx-light.")
    port, plain_port = free_port(), free_port()
    headers = {"cookie": "; ".join(f"portal{number}={'a' * 4_000}" for number in range(12))}
    with (
        Server(tmp_path, "--public-url", f"https://127.0.0.1:{port}/99") as server,
        nginx.nginx(tmp_path, port, [server.port] * 2, False, plain_port=plain_port),
        httpx.Client(headers=headers, trust_env=False, verify=False) as client,
    ):
        typed = client.get(f"http://127.0.0.1:{plain_port}/99/?lang=es")
        assert typed.headers["location"] == "https://school.example/99/?lang=es"
        assert "Room code" in client.get(f"https://127.0.0.1:{port}/99/").text
