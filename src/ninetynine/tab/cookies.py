"""A cookie jar in a file, for the app when it runs inside a browser tab.

A service worker answers its pages, and a browser keeps no cookie from such a response.
"""

from collections.abc import Iterable
from http.cookies import SimpleCookie
from pathlib import Path

import msgspec


class Cookies:
    def __init__(self, file: Path) -> None:
        self._file = file
        self.values: dict[str, str] = {}
        if file.exists():
            self.values = msgspec.json.decode(file.read_bytes(), type=dict[str, str])

    @property
    def header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.values.items())

    def set(self, name: str, value: str) -> None:
        self.values[name] = value
        self._file.write_bytes(msgspec.json.encode(self.values))

    def take(self, set_cookie_headers: Iterable[str]) -> None:
        """Store the cookies of a response."""
        for header in set_cookie_headers:
            for name, cookie in SimpleCookie(header).items():
                self.set(name, cookie.coded_value)
