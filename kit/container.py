"""Stands in for a container engine: runs deploy/Dockerfile's own steps with a folder as the root.

The base image is stood in for by the system's Python, and the image's paths are moved into the
folder. So this shows that the steps work, and not that the image builds.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMPOSE = shutil.which("docker-compose", path=f"{ROOT}/.venv/compose/bin:{os.environ['PATH']}")
NO_COMPOSE = "docker-compose is not installed. .ci/run gets it from conda-forge."

_OF_THE_IMAGE = re.compile(r"(?<![\w/.])/(build|data|opt/ninety-nine|usr/local/bin)\b")


def instructions():
    """The container file's instructions, each as its name and the rest."""
    text = re.sub(r"(?m)^#.*\n|\\\n", "", (ROOT / "deploy/Dockerfile").read_text())
    return [line.split(maxsplit=1) for line in text.splitlines() if line]


class Image:
    """What the container file makes under `root`, which the user `nobody` must be able to enter."""

    def __init__(self, root):
        self.root = root
        self.env = {"PATH": f"{root}/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"}
        for name, rest in instructions():
            self._follow(name, self._moved(rest))

    def _moved(self, text):
        return _OF_THE_IMAGE.sub(lambda it: f"{self.root}{it[0]}", text)

    def _follow(self, name, rest):
        match name:
            case "COPY":
                *sources, target = rest.split()
                for source in sources:
                    self._copy(source, target)
            case "RUN":
                subprocess.run(["sh", "-c", rest], env=os.environ | self.env, check=True)
            case "ENV":
                self.env |= dict(it.split("=") for it in rest.split())
            case "CMD":
                self.command = json.loads(rest)
            case "HEALTHCHECK":
                self.health_check = json.loads(rest.partition(" CMD ")[2])
            case _:
                assert name in ("FROM", "EXPOSE"), f"Teach this stand-in {name}."

    def _copy(self, source, target):
        assert f"!{source}" in (ROOT / ".dockerignore").read_text().splitlines()
        if (ROOT / source).is_dir():
            shutil.copytree(ROOT / source, target, ignore=shutil.ignore_patterns("__pycache__"))
            return
        file = Path(target, Path(source).name) if target.endswith("/") else Path(target)
        file.parent.mkdir(parents=True, exist_ok=True)
        text = (ROOT / source).read_text("utf-8")
        file.write_text(self._moved(text) if source.startswith("deploy/") else text, "utf-8")


def copy_of_deploy(folder):
    """A checkout's `deploy`, without any .env of the developer's own."""
    return shutil.copytree(
        ROOT / "deploy", folder / "deploy", ignore=shutil.ignore_patterns(".env*")
    )


def compose_config(deploy, **env):
    """The Compose file as Compose itself reads it, which needs no engine."""
    command = [COMPOSE, "config", "--format", "json"]
    env |= {"HOME": str(deploy)}
    read = subprocess.run(command, cwd=deploy, env=env, capture_output=True, check=True)
    return json.loads(read.stdout)
