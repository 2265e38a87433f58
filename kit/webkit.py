"""Drives Debian's WebKitGTK, which is Safari's engine, with the same methods as `kit.firefox`."""

import os
import shutil
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx

from kit.screen import virtual_screen
from kit.server import free_port
from kit.waiting import eventually

_FIND = """const [role, name] = arguments;
const page = document.querySelector("iframe:not([hidden])")?.contentDocument ?? document;
const nameOf = (it) => it.getAttribute("aria-label") ?? (it.labels?.[0] ?? it).innerText.trim();
const selector = { button: "button", textbox: "input", link: "a" }[role];
const all = [...page.querySelectorAll(selector)];
const found = all.find((it) => nameOf(it) === name && !it.disabled);
const box = found?.getBoundingClientRect();
return box?.width ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : null;"""


def binary():
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    return shutil.which("WebKitWebDriver") and shutil.which("Xvfb") and found


class WebKit:
    def __init__(self, http):
        self._http, self._session = http, ""
        options = {"binary": str(binary()), "args": ["--automation"]}
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
        self._session = "/" + self._send("", capabilities=wanted)["sessionId"]

    def _send(self, command, **values):
        answer = self._http.post(f"/session{self._session}{command}", json=values)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, url):
        self._send("/url", url=url)

    def evaluate(self, function):
        return self._send("/execute/sync", script=f"return ({function})()", args=[])

    def click(self, role, name):
        x, y = eventually(lambda: self._send("/execute/sync", script=_FIND, args=[role, name]))
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def type(self, text):
        self._act(
            "key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        )

    def _act(self, kind, actions):
        self._send("/actions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def close(self):
        self._http.delete(f"/session{self._session}")


@contextmanager
def webkit(home):
    port = free_port()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

    def is_listening():
        with suppress(httpx.TransportError):
            return http.get("/status")

    with (
        virtual_screen() as display,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as http,
        subprocess.Popen(
            ["WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"],
            env={"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display},
            **quiet,
        ) as driver,
    ):
        try:
            eventually(is_listening)
            with closing(WebKit(http)) as browser:
                yield browser
        finally:
            driver.kill()
