import re
import socket
import subprocess
import sys

import httpx
import pytest

from kit.clients import Device
from kit.command_line import run_as_process
from kit.server import Server
from kit.waiting import eventually
from ninetynine.live.opening import open_demo
from ninetynine.server.interfaces import likeliest_first
from ninetynine.web.addresses import Address, Addresses
from ninetynine.web.config import Config

LOCAL = ("--host", "127.0.0.1", "--no-browser")


def one_sentence(finished):
    assert (finished.returncode, len(finished.stderr.splitlines())) == (1, 1), finished.stderr
    return finished.stderr


def test_it_prints_both_links_and_a_qr_code_and_stops_cleanly(own_server):
    assert f"Players join at: {own_server.url}/" in own_server.output
    eventually(lambda: "▄" in own_server.output)
    assert httpx.get(f"{own_server.url}/healthz", trust_env=False).text == "ok"
    own_server.stop()
    assert own_server.process.returncode == 0
    assert own_server.log.splitlines()[-1].endswith("stopped; everything is saved")


@pytest.mark.slow
def test_each_start_has_a_fresh_link_and_a_hosts_cookie_outlives_it(own_server, crowd):
    old_link, host = own_server.host_link, crowd.device(own_server)
    assert host.get(old_link).headers["location"] == "/host"
    own_server.crash_and_restart()
    assert own_server.host_link != old_link
    assert host.get("/host").status_code == 200
    assert crowd.device(own_server).get(old_link).status_code == 403


def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run_as_process(*LOCAL, "--data", tmp_path, "--port", taken.getsockname()[1])
    assert "already in use" in one_sentence(refused)


def test_a_second_server_on_the_same_folder_is_refused(own_server):
    assert "Another Ninety-Nine server" in one_sentence(
        run_as_process(*LOCAL, "--data", own_server.data, "--port", 0)
    )


def test_an_unwritable_folder_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write" in one_sentence(
        run_as_process(*LOCAL, "--data", tmp_path / "file/data", "--port", 0)
    )


def test_a_folder_without_permission_gets_one_sentence(tmp_path):
    # Root may write anywhere, so the command gives that up once its code is loaded.
    code = (
        "import os, resource, ninetynine.server.running as r, ninetynine.cli.app as a; run = r.run;"
        "r.run = lambda *given: (os.geteuid() or os.setuid(65534), run(*given)); a.main()"
    )
    tmp_path.chmod(0o555)
    command = [sys.executable, "-c", code, *LOCAL, "--data", tmp_path, "--port", "0"]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=60)
    tmp_path.chmod(0o755)
    assert "Cannot write" in one_sentence(finished)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--public-url", "school.example", "--public-url takes"),
        ("--trusted-proxy", "everyone", "--trusted-proxy takes"),
        ("--database", "mysql://x", "--database takes"),
    ],
)
def test_a_bad_option_is_named(option, value, cause, tmp_path):
    assert cause in one_sentence(
        run_as_process(*LOCAL, "--data", tmp_path, "--port", 0, option, value)
    )


def test_the_demo_opens_a_rehearsed_lesson_that_is_already_playing(tmp_path, crowd):
    with Server(tmp_path, verb="demo") as server:
        host = crowd.device(server)
        code = host.get(server.host_link).headers["location"].split("/")[2]
        view = host.connect(code, "console").view
        assert (view["room"]["rehearsal"], len(view["tables"])) == (True, 7)
        assert view["room"]["stage"] == "playing"
        assert "Rehearsal" in host.get(f"/r/{code}/report").text
        assert host.post(f"/r/{code}/save-class", name="2B").status_code == 400


def test_the_demos_simulated_players_do_their_sums(app):
    room = app.call(open_demo(app.services.db, app.services.rooms))
    Device.of_host(app).connect(room.code, "console").until(lambda view: view["right_sums"] > 3)


def test_a_real_servers_log_holds_no_names_codes_or_keys(own_server, crowd):
    code = crowd.device(own_server).follow(own_server.host_link).open_room()
    crowd.connected(own_server, code, ["Mia"])
    crowd.device(own_server).get("/link/NotARealKeyNotARealKey")
    own_server.stop()
    for secret in ("Mia", "NotARealKey", code, own_server.host_link[-20:]):
        assert secret not in own_server.log
    assert all(re.match(r"\d{4}-\d\d-\d\dT\S+ [A-Z]+ ", it) for it in own_server.log.splitlines())


def test_the_wifis_address_comes_before_those_of_vpns_and_containers():
    found = [
        Address("127.0.0.1", "lo"),
        Address("172.17.0.1", "docker0"),
        Address("10.8.0.6", "utun3"),
        Address("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        Address("169.254.1.1", "en5"),
        Address("100.101.1.2", "eth9"),
        Address("172.20.4.17", "Intel(R) Wi-Fi 6 AX201"),
    ]
    ranked = [it.ip for it in likeliest_first(found)]
    assert (ranked[0], ranked[-1], len(ranked)) == ("172.20.4.17", "169.254.1.1", 6)


def test_the_host_can_pick_another_address_for_as_long_as_the_machine_has_it(tmp_path):
    found = [Address("192.168.1.5", "wlan0"), Address("10.0.0.9", "eth0")]
    addresses = Addresses(Config(tmp_path), own_addresses=lambda: found)
    addresses.picked = "10.0.0.9"
    assert addresses.for_players() == "http://10.0.0.9:9999"
    found.pop()
    assert addresses.for_players() == "http://192.168.1.5:9999"


def test_a_start_that_hides_its_link_retires_the_last_one_too(tmp_path):
    with Server(tmp_path) as first:
        path = first.host_link.removeprefix(first.url)
    with Server(tmp_path, "--hide-host-link") as second:
        assert httpx.get(second.url + path, trust_env=False).status_code == 403
