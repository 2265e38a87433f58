"""The container file's own steps, and then what they install, as Compose and a platform run it."""

import os
import re
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import pytest

from kit import caddy, container, openid
from kit.players import Autoplayer
from kit.server import SEED, free_port
from kit.waiting import eventually


@pytest.fixture(scope="module")
def image():
    if os.name != "posix" or os.geteuid() != 0:
        pytest.skip("The container file's steps need root.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield container.Image(Path(folder))


@pytest.fixture
def disk(image):
    """An empty folder that belongs to root, as a platform's disk does."""
    with tempfile.TemporaryDirectory(dir=image.root) as folder:
        yield Path(folder)


class Running:
    """The image's command, with these variables. It listens only on loopback."""

    def __init__(self, image, disk, output, **env):
        self.port = int(env.setdefault("PORT", str(free_port())))
        here = {"NINETY_NINE_DATA": str(disk), "NINETY_NINE_HOST": "127.0.0.1"}
        self._image, self._output = image, output
        self._env = image.env | env | here | {"NINETY_NINE_SEED": str(SEED)}

    def exec(self, *command):
        return subprocess.run(command, env=self._env, cwd="/", capture_output=True, text=True)

    def is_healthy(self):
        return self.exec(*self._image.health_check).returncode == 0

    @property
    def output(self):
        return self._output.read_text()

    @contextmanager
    def up(self):
        with (
            self._output.open("a") as output,
            subprocess.Popen(
                self._image.command, env=self._env, cwd="/", stdout=output, stderr=output
            ) as process,
        ):
            try:
                eventually(lambda: process.poll() is not None or self.is_healthy(), 60)
                assert process.poll() is None, self.output
                yield psutil.Process(process.pid)
                process.send_signal(signal.SIGTERM)
                assert process.wait(30) == 0
            finally:
                process.kill()


def test_on_a_platform_it_takes_the_port_and_roots_disk_and_runs_as_nobody(
    image, disk, tmp_path, crowd
):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    app = Running(image, disk, tmp_path / "log", PORT=str(port), NINETY_NINE_PUBLIC_URL=url)
    assert not app.is_healthy()
    with app.up() as process:
        assert (process.username(), process.uids().saved != 0) == ("nobody", True)
        link = eventually(lambda: [it for it in app.output.split() if "/link/" in it])[0]
        owner = crowd.device(url).follow(link)
        owner.make_class(["Mia Ng"], "Kestrels")
        assert app.exec("ninety-nine", "host", "add", "Ms Ng").returncode == 0
        eventually(lambda: list(disk.glob("nightly/*.backup")), 60)
        assert "keeps the last 7" in owner.get("/host/backup/nightly").text
    assert app.output.endswith("stopped; everything is saved\n")
    assert {it.owner() for it in (disk, *disk.rglob("*"))} == {"nobody"}
    with app.up():
        assert "Kestrels" in owner.get("/host/classes").text
    assert "ERROR" not in app.output


def test_a_backup_that_root_copies_in_can_be_restored(image, disk, tmp_path):
    app = Running(image, disk, tmp_path / "log")
    app.exec("ninety-nine", "host", "add", "Ms Ng")
    app.exec("ninety-nine", "backup", disk / "copy")
    app.exec("ninety-nine", "host", "add", "Mr Later")
    os.chown(disk / "copy", 0, 0)
    assert app.exec("ninety-nine", "restore", disk / "copy", "--replace").returncode == 0
    assert app.exec("ninety-nine", "host", "list").stdout.splitlines() == ["owner", "Ms Ng"]
    with app.up():
        assert "Set NINETY_NINE_PUBLIC_URL" in app.output
        assert ("No disk" in app.output) == (disk.stat().st_dev == Path("/").stat().st_dev)


def test_the_docs_command_replaces_a_damaged_database_with_a_nightly_backup(image, disk, tmp_path):
    app = Running(image, disk, tmp_path / "log")
    app.exec("ninety-nine", "host", "add", "Ms Ng")
    with app.up():
        [backup] = eventually(lambda: list(disk.glob("nightly/*.backup")), 60)
    (disk / "ninety-nine.sqlite").write_bytes(b"damaged" * 1000)
    assert "is damaged" in app.exec("ninety-nine", "host", "list").stderr

    told = re.search(r"run --rm app sh -c '(.*)'", (container.ROOT / "docs/hosting.md").read_text())
    command = told[1].replace("/data", str(disk)).replace("DATE", backup.stem)
    assert app.exec("sh", "-c", command).returncode == 0
    with app.up():
        assert app.exec("ninety-nine", "host", "list").stdout.splitlines() == ["owner", "Ms Ng"]
    assert [it.stat().st_size for it in disk.glob("old-*/ninety-nine.sqlite")] == [7000]


def test_with_composes_settings_a_teacher_signs_in_and_a_round_is_played_through_caddy(
    image, disk, tmp_path, crowd
):
    for is_there, why in (
        (caddy.binary(), caddy.MISSING),
        (container.COMPOSE, container.NO_COMPOSE),
        (openid.is_installed(), openid.MISSING),
    ):
        if not is_there:
            pytest.skip(why)
    port, plain_port = free_port(), free_port()
    url = f"https://{caddy.DOMAIN}:{port}"
    provider, deploy = openid.Provider(tmp_path, [url]), container.copy_of_deploy(tmp_path)
    (deploy / ".env").write_text(
        f"DOMAIN={caddy.DOMAIN}:{port}\nNINETY_NINE_SIGN_IN_ISSUER={provider.issuer}\n"
        f"NINETY_NINE_SIGN_IN_CLIENT={openid.CLIENT}\nNINETY_NINE_SIGN_IN_DOMAIN={openid.DOMAIN}\n"
        f"NINETY_NINE_SIGN_IN_SECRET='{openid.SECRET}'\n"
    )
    env = container.compose_config(deploy)["services"]["app"]["environment"]
    env["NINETY_NINE_TRUSTED_PROXY"] += ",127.0.0.1"
    app = Running(image, disk, tmp_path / "log", **env)
    with provider, app.up(), caddy.caddy(tmp_path, port, plain_port, app.port):
        typed = httpx.get(f"http://{caddy.DOMAIN}:{plain_port}/host", trust_env=False)
        assert typed.headers["location"].startswith(f"https://{caddy.DOMAIN}")
        link = app.exec("ninety-nine", "host", "link", "owner", "--keep").stdout.split()[-1]
        assert "Other hosts" in crowd.device(url).follow(link).get("/host").text

        teacher = crowd.device(url)
        provider.sign_in(teacher, "ng")
        assert app.exec("ninety-nine", "host", "admit", "1").returncode == 0
        signed_in = provider.sign_in(teacher, "ng")
        assert "max-age" in signed_in.headers["strict-transport-security"]
        assert all(it.secure for it in teacher.http.cookies.jar)
        code = teacher.open_room()
        assert teacher.get(f"/r/{code}/console").text.count(f"{url}/r/{code}")
        console = teacher.connect(code, "console")
        connections = crowd.connected(url, code, "ABC")
        console.do("seat-players")
        for connection in connections:
            Autoplayer(connection, deals=False)
        console.until(lambda view: view["tables"] and view["tables"][0]["rounds"], 120)
        assert {it.handshake["Server"] for it in (console, *connections)} == {"Caddy"}
    for secret in (openid.SECRET, "/link/", openid.DOMAIN, "ERROR"):
        assert secret not in app.output
