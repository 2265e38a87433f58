"""Drives the system's Firefox through WebDriver BiDi, for the tests of other browsers."""

import itertools
import json
import os
import shutil
import subprocess
from contextlib import contextmanager, suppress

from websockets.sync.client import connect

from kit.server import free_port
from kit.waiting import eventually

ENTER = "\ue007"


def binary():
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(60))).get("id") != id:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, function):
        expression = f"JSON.stringify(({function})())"
        found = self._send(
            "script.evaluate",
            expression=expression,
            target={"context": self._tab},
            awaitPromise=False,
        )
        return json.loads(found["result"]["value"])

    def _shown(self):
        """The site's frame while that is shown, or else the tab."""
        if not self.evaluate("() => Boolean(document.querySelector('iframe:not([hidden])'))"):
            return self._tab
        tree = self._send("browsingContext.getTree", root=self._tab)
        return tree["contexts"][0]["children"][0]["context"]

    def click(self, role, name):
        locator = {"type": "accessibility", "value": {"role": role, "name": name}}
        context = self._shown()
        [node, *_] = eventually(
            lambda: self._send("browsingContext.locateNodes", context=context, locator=locator)[
                "nodes"
            ]
        )
        origin = {"type": "element", "element": {"sharedId": node["sharedId"]}}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses])

    def type(self, text):
        self._act(
            "key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        )

    def _act(self, kind, actions):
        self._send(
            "input.performActions",
            context=self._shown(),
            actions=[{"type": kind, "id": kind, "actions": actions}],
        )


@contextmanager
def firefox(profile):
    port, nowhere = free_port(), free_port()
    # Firefox calls home as it starts, so all but loopback goes to a proxy that is not there.
    preferences = {
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
    }
    for scheme in ("http", "ssl"):
        preferences |= {
            f"network.proxy.{scheme}": "127.0.0.1",
            f"network.proxy.{scheme}_port": nowhere,
        }
    (profile / "user.js").write_text(
        "".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()
        )
    )
    command = [
        binary(),
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        "--remote-debugging-port",
        str(port),
    ]

    def attach():
        with suppress(OSError):
            return connect(f"ws://127.0.0.1:{port}/session", proxy=None).__enter__()

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **quiet) as process:
        try:
            with eventually(attach, 60) as socket:
                yield Firefox(socket)
        finally:
            process.kill()
