"""Photograph the running product: `.venv/bin/python -m scripts.screenshots [--all FOLDER]`.

It writes the README's pictures to docs/pictures, or with --all, every screen and printout.
"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.kit import tour
from tests.kit.browser import Pages, launch
from tests.kit.clients import Device
from tests.kit.players import Crowd
from tests.kit.server import Server

FOR_THE_README = ("table", "class-report")


def photograph(name, page, folder, everything):
    page.wait_for_timeout(500)
    page.screenshot(path=folder / f"{name}.png", full_page=everything, animations="disabled")
    if everything and page.locator(".sheet").count():
        for paper in ("A4", "Letter"):
            page.pdf(path=folder / f"{name}-{paper}.pdf", format=paper)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    everything = parser.parse_args().all
    folder = everything or Path(__file__).parents[1] / "docs/pictures"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as driver:
        browser, host = launch(driver), Device.of_host(server)
        for walk in tour.TOURS if everything else (tour.host_pages, tour.casual_screens):
            with closing(Pages(browser)) as pages, closing(Crowd()) as crowd:
                for name, page in walk(server, host, pages, crowd):
                    if name == "class-report" and not everything:
                        page.locator(".sheet").evaluate("sheet => sheet.scrollIntoView()")
                    if everything or name in FOR_THE_README:
                        photograph(name, page, folder, bool(everything))
        host.close()


if __name__ == "__main__":
    main()
