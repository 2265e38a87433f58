"""Measures the site's download, and how long it takes to open the host's home page.

    scripts/build-site FOLDER
    python benchmarks/site_start.py FOLDER [--release SRC]

It needs the dev extra and Chromium. The site's time is that of all Chromium's processes, once the
browser itself has started. No driver is attached, since that would add its own work. The program's
time is that of its process alone, with its bytecode on the disk.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

import httpx
import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from kit.browser import launch_options
from kit.clients import Device
from kit.server import Server, free_port
from kit.site import SUB_PATH, FileServer
from kit.waiting import eventually

VISITS = ("first", "second", "third")
STAY_SECONDS = 5
"""Meanwhile Chromium stores the code that it has compiled."""


def cpu_seconds(process_id: int) -> float:
    """Return the CPU time of a process and its children, whether or not they have ended."""
    parent = psutil.Process(process_id)
    return sum(sum(it.cpu_times()[:4]) for it in (parent, *parent.children(recursive=True)))


def program_start(folder: Path, source: Path | None) -> float:
    env = {"PYTHONPATH": str(source.resolve())} if source else None
    with Server(folder, env=env) as server, closing(Device.of_host(server)) as host:
        host.get("/host").raise_for_status()
        return cpu_seconds(server.process.pid)


def site_start(profile: Path, url: str) -> tuple[float, float]:
    """Return the CPU-seconds and the seconds that Chromium takes to open the home page."""
    options, port = launch_options(), free_port()
    command = [options["executable_path"], *options["args"], "--headless"]
    command += [f"--user-data-dir={profile}", f"--remote-debugging-port={port}"]
    if os.geteuid() == 0:
        command.append("--no-sandbox")

    def titles() -> list[str] | None:
        with suppress(httpx.TransportError):
            return [it["title"] for it in browser.get("/json/list").json()]
        return None

    with (
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as browser,
        subprocess.Popen([*command, "about:blank"], stderr=subprocess.DEVNULL) as chromium,
    ):
        try:
            eventually(titles)
            time.sleep(1)
            before, began = cpu_seconds(chromium.pid), time.monotonic()
            browser.put("/json/new?" + quote(f"{url}#/host", safe="")).raise_for_status()
            eventually(lambda: any(it.startswith("Home") for it in titles() or ()), 120)
            taken = cpu_seconds(chromium.pid) - before, time.monotonic() - began
            time.sleep(STAY_SECONDS)
        finally:
            for process in (*psutil.Process(chromium.pid).children(), chromium):
                process.terminate()
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=17)
    parser.add_argument("--release", type=Path, metavar="SRC", help="another version's src folder")
    given = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    programs = {"this program": None} | ({"the release": given.release} if given.release else {})
    found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        (work / SUB_PATH).parent.mkdir()
        (work / SUB_PATH).symlink_to(given.folder.resolve())
        for program, source in programs.items():
            program_start(work / f"warming {program}", source)
        with FileServer(work) as files:
            for run in range(given.runs):
                for visit in VISITS:
                    cpu, seconds = site_start(work / f"profile {run}", files.url)
                    found[visit]["seconds"].append(seconds)
                    found[visit]["CPU-seconds"].append(cpu)
                    for program, source in programs.items():
                        own = program_start(work / f"{program} {run}", source)
                        found[visit][f"CPU-seconds for {program}"].append(own)
                        found[visit][f"times {program}"].append(cpu / own)
            print(f"download: {sum(files.sizes_sent) / given.runs / 1e6:.2f} MB")
    for visit, figures in found.items():
        medians = (f"{statistics.median(runs):.2f} {unit}" for unit, runs in figures.items())
        print(f"{visit} visit:", ", ".join(medians))


if __name__ == "__main__":
    main()
