from concurrent.futures import ThreadPoolExecutor

import pytest

from kit import caddy
from kit.server import Server, free_port
from kit.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def port():
    if caddy.binary() is None:
        pytest.skip(caddy.MISSING)
    return free_port()


@pytest.fixture
def behind(port, tmp_path):
    options = ("--public-url", f"https://{caddy.DOMAIN}:{port}", "--trusted-proxy", "127.0.0.1")
    with Server(tmp_path / "server", *options) as server:
        yield server


def test_a_request_waits_for_a_server_that_is_restarting(port, behind, tmp_path, crowd):
    with caddy.caddy(tmp_path, port, free_port(), behind.port), ThreadPoolExecutor() as thread:
        owner = crowd.device(f"https://{caddy.DOMAIN}:{port}").follow(behind.host_link)
        behind.stop()
        answer = thread.submit(owner.get, "/host")
        behind.start()
        assert answer.result().status_code == 200


def test_caddys_log_quotes_no_key_when_the_server_is_down(port, behind, tmp_path, crowd):
    with caddy.caddy(tmp_path, port, free_port(), behind.port, patience="1ms") as log:
        behind.stop()
        device = crowd.device(f"https://{caddy.DOMAIN}:{port}")
        refused = device.get(behind.host_link, headers={"referer": behind.host_link})
        assert refused.status_code == 502
        eventually(lambda: '"status":502' in log.read_text())
        assert behind.host_link.rsplit("/", 1)[1] not in log.read_text()


def test_the_server_hears_caddys_forwarded_headers_and_not_a_browsers(
    port, behind, tmp_path, crowd
):
    with caddy.caddy(tmp_path, port, free_port(), behind.port):
        owner = crowd.device(f"https://{caddy.DOMAIN}:{port}").follow(behind.host_link)
        assert owner.get("/host/classes", headers={"x-forwarded-proto": "http"}).status_code == 200
