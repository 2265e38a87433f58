"""Serves bare pages that hold only QR codes, their reader or a send button, with no app behind."""

import base64
import random
from contextlib import contextmanager
from itertools import count

from kit.server import SEED
from kit.site import FileServer
from ninetynine.printouts.qr import qr_codes
from ninetynine.web.pages import templates
from ninetynine.web.static_files import _content, _files
from scripts.building.site import STATIC
from scripts.building.site_reader import reader_files

_PAGE = """{% extends "shared/base.html" %}
{% from "shared/reader.html" import reader %}
{% from "shared/sending.html" import send_button %}
{% set sheets = ["shared/styles/players.css", "play/styles/join.css", "shared/styles/codes.css"] %}
{% block meta %}<meta http-equiv="content-security-policy"
  content="default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:">
{% endblock %}
{% block body %}
<main class="join-page wide"><h1>Codes</h1><div class="panel stack">BODY</div></main>
{% endblock %}"""
_TAKING = """import { startReading } from "./shared/codes/reading.js";
window.taken = [];
window.refusals = {};
startReading(document.querySelector(".reader"), async (text) => {
  taken.push(text);
  window.takenAt = performance.now();
  if (refusals[text] instanceof Error) throw refusals[text];
  return refusals[text] ?? null;
});"""


def some_data(length, seed=SEED):
    """Base64url that looks as random as compressed data does."""
    return base64.urlsafe_b64encode(random.Random(seed).randbytes(length)).decode()[:length]


class CodePages:
    """Each method writes a page, and returns its address."""

    def __init__(self, folder, url):
        self.folder, self.url, self.numbers = folder, url, count()

    def reader(self, kind, camera=True, language="en"):
        """Its page lists in `taken` each text that it takes, and refuses those in `refusals`."""
        body = "{{ reader(kind, camera) }}"
        return self._page(body, "taking.js", language, kind=kind, camera=camera)

    def codes(self, kind, data, site=""):
        codes = qr_codes(kind, data, site)
        return self._page("{{ codes }}", "shared/codes/cycling.js", codes=codes)

    def sending(self, links):
        body = "{{ send_button(links, 'Send') }}"
        return self._page(body, "shared/codes/sending.js", links=links)

    def _page(self, body, script, language="en", **context):
        page = templates(language).from_string(_PAGE.replace("BODY", body))
        html = page.render(
            context, scripts=[script], data={"prefix": "/app"}, static="/app/static/".__add__
        )
        path = f"app/{next(self.numbers)}.html"
        (self.folder / path).write_text(html, "utf-8")
        return self.url + path


@contextmanager
def code_pages(folder):
    """Serve the reader's worker and the app's static files, laid out as on the site."""
    files = {f"app/static/{name}": _content(name) for name in _files()} | reader_files()
    files["app/static/taking.js"] = _TAKING.encode()
    files["reader.js"] = (STATIC / "workers/reader.js").read_bytes()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    with FileServer(folder) as server:
        yield CodePages(folder, f"http://127.0.0.1:{server.server_port}/")
