"""Photograph the running product: `.venv/bin/python -m scripts.screenshots [--all FOLDER]`.

It writes the README's pictures to docs/pictures. With --all it writes every printout, and every
screen at each size.
"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from kit import tour
from kit.browser import CHROMEBOOK, PHONE, PROJECTOR, TABLET, Pages, launch
from kit.clients import Device
from kit.players import Crowd
from kit.server import Server

FOR_THE_README = ("table", "near-the-limit", "projector-show", "tomorrow")
WALKS_FOR_THE_README = (tour.tomorrow_screens, tour.casual_screens, tour.moments)
SIZES = {"phone": PHONE, "tablet": TABLET, "chromebook": CHROMEBOOK, "projector": PROJECTOR}


def photograph(page, path, **how):
    page.wait_for_timeout(150)
    page.screenshot(path=path, animations="disabled", **how)


def photograph_at_each_size(name, page, folder):
    own_size = page.viewport_size
    for device, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        photograph(page, folder / f"{name}-{device}.png", full_page=True)
    page.set_viewport_size(own_size)
    if page.locator(".sheet").count():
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
        for walk in tour.TOURS if everything else WALKS_FOR_THE_README:
            with closing(Pages(browser)) as pages, closing(Crowd()) as crowd:
                for name, page in walk(server, host, pages, crowd):
                    page.wait_for_timeout(350)
                    if everything:
                        photograph_at_each_size(name, page, folder)
                    elif name in FOR_THE_README:
                        page.locator(".sheet").evaluate_all("all => all[0]?.scrollIntoView()")
                        photograph(page, folder / f"{name}.png")
        host.close()


if __name__ == "__main__":
    main()
