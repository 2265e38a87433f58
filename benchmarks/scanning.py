"""Measures how long a camera takes to read results that are shown as several codes in turn.

    python benchmarks/scanning.py [--codes 8 12 60] [--runs 5]

It needs the dev extra, Chromium and `npm install`. The camera is the tests' fake one, which sees a
tablet's screen blurred and tilted. The time runs from when the screen comes into view.
"""

import argparse
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from kit.browser import TABLET, Pages, launch
from kit.camera import Camera, film_of
from kit.code_pages import code_pages, some_data

CAMERAS = ((30, 16), (15, 33), (5, 66))
"""Each camera's pictures a second, and the milliseconds for which it exposes one."""
DATA_A_CODE = 131


def seconds_to_read(page, url, film, fps, exposure_ms):
    camera = Camera(page.context, fps=fps, exposure_ms=exposure_ms)
    page.goto(url)
    page.wait_for_timeout(1000)
    began = page.evaluate("performance.now()")
    camera.show(film)
    page.wait_for_function("() => window.takenAt", polling=100, timeout=180_000)
    return (page.evaluate("takenAt") - began) / 1000


def measure(pages, made, codes, runs):
    seconds = {it: [] for it in CAMERAS}
    for seed in range(runs):
        data = some_data(codes * DATA_A_CODE, seed)
        with closing(pages(TABLET, made.codes("results", data))) as tablet:
            film = film_of(tablet, seed=seed)
        assert len(film.stills) == codes
        for camera, times in seconds.items():
            with closing(pages()) as page:
                times.append(seconds_to_read(page, made.reader("results"), film, *camera))
    for (fps, _), times in seconds.items():
        figures = f"{statistics.median(times):.1f} s, and {max(times):.1f} s at worst"
        print(f"{codes} codes at {fps} pictures a second: {figures}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--codes", type=int, nargs="+", default=[8, 12, 60])
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        code_pages(Path(folder)) as made,
        sync_playwright() as playwright,
        closing(launch(playwright)) as browser,
    ):
        for codes in given.codes:
            measure(Pages(browser), made, codes, given.runs)


if __name__ == "__main__":
    main()
