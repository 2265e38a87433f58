"""Runs a real nginx on loopback, with the configuration that docs/hosting.md gives."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from kit.server import free_port
from kit.waiting import eventually

HOSTING = Path(__file__).parents[1] / "docs/hosting.md"


def from_the_docs(language):
    return re.search(rf"```{language}\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL)[1]


def binary():
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def _listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def nginx(folder, port, upstreams, keep_rooms_together, plain_port=None):
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=t -keyout tls.key -out tls.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    site = from_the_docs("nginx").replace("/etc/ssl/school.example", f"{folder}/tls")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("listen 80;", f"listen 127.0.0.1:{plain_port or free_port()};")
    assert site.count("listen ") == site.count("listen 127.0.0.1:")
    site = site.replace(
        "access_log off;", "access_log off; add_header X-Served-By $upstream_addr always;"
    )
    site = re.sub(r":900([12]);", lambda it: f":{upstreams[int(it[1]) - 1]};", site)
    if not keep_rooms_together:
        site = re.sub(r"hash .*;", "", site)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} "
        f"http {{ access_log off; {paths} {site} }}"
    )
    with subprocess.Popen(
        [binary(), "-e", folder / "errors", "-c", folder / "nginx.conf"]
    ) as proxy:
        try:
            eventually(lambda: _listening(port))
            yield
        finally:
            proxy.kill()
