"""Runs Debian's Caddy on loopback, with deploy/Caddyfile and certificates of its own making."""

import json
import os
import shutil
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from kit.waiting import eventually

DEPLOY = Path(__file__).parents[1] / "deploy"
DOMAIN = "localhost"
MISSING = "Caddy is not installed. On Debian or Ubuntu: apt-get install caddy."


def binary():
    return shutil.which("caddy")


@contextmanager
def caddy(folder, port, plain_port, upstream, patience="20s"):
    """Yield the path of Caddy's log. It asks nobody for a certificate, and installs no root."""
    local = (
        f"{{\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\nhttps_port {port}\n"
        f"http_port {plain_port}\nstorage file_system {folder}/caddy\n"
    )
    text = (DEPLOY / "Caddyfile").read_text().replace("{\n", local, 1)
    text = text.replace("app:9999", f"127.0.0.1:{upstream}")
    (folder / "Caddyfile").write_text(text.replace("duration 20s", f"duration {patience}"))
    options = {"cwd": folder, "env": {"PATH": os.defpath, "HOME": str(folder), "DOMAIN": DOMAIN}}
    adapted = subprocess.run([binary(), "adapt"], **options, capture_output=True, check=True).stdout
    _check_that_it_stays_here(json.loads(adapted))
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen([binary(), "run"], **options, stdout=log, stderr=log) as proxy,
    ):
        try:
            eventually(lambda: _has_a_certificate(folder, port))
            sockets = psutil.Process(proxy.pid).net_connections()
            assert {it.laddr.ip for it in sockets} == {"127.0.0.1"}
            yield folder / "caddy.log"
        finally:
            proxy.kill()


def _check_that_it_stays_here(config):
    apps = config["apps"]
    assert config["admin"] == {"disabled": True}
    assert [it["issuers"] for it in apps["tls"]["automation"]["policies"]] == [
        [{"module": "internal"}]
    ]
    assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False
    for server in apps["http"]["servers"].values():
        assert all(it.startswith("127.0.0.1:") for it in server["listen"])


def _has_a_certificate(folder, port):
    """True once Caddy has a certificate for the domain that its own root vouches for."""
    with suppress(OSError, httpx.TransportError):
        trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
        return httpx.get(f"https://{DOMAIN}:{port}/healthz", verify=trust, trust_env=False)
