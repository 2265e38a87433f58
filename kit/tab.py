"""Hosts the app in this process as the site does in a browser, and sends it requests."""

from urllib.parse import urlencode

from kit.server import SEED
from ninetynine.live.clock import SYSTEM_CLOCK
from ninetynine.tab.hosting import Tab

ORIGIN = "https://school.test"
PREFIX = "/%C3%A9cole/maths%20games/app"


class Browser:
    def __init__(self, folder, run, is_persistent=True, clock=SYSTEM_CLOCK):
        self._clock = clock
        self.folder, self._run, self.is_persistent = folder, run, is_persistent
        self.open()

    def open(self):
        self._tab = self._run(Tab, self.folder, ORIGIN + PREFIX, SEED, self._clock)
        self._run(self._tab.start, self.is_persistent)

    def restart(self):
        self.close()
        self.open()

    def ask(self, method, path, body=b"", **headers):
        url = ORIGIN + PREFIX + path
        return self._run(self._tab.answer, method, url, {"origin": ORIGIN} | headers, body)

    def text(self, path):
        answer = self.ask("GET", path)
        assert answer.status == 200, answer
        return answer.body.decode()

    def submit(self, path, **fields):
        """Where it leads, within the app."""
        place = dict(self.ask("POST", path, urlencode(fields).encode()).headers)["location"]
        assert place.startswith(f"{PREFIX}/")
        return place.removeprefix(PREFIX)

    def close(self):
        self._run(self._tab.stop)
