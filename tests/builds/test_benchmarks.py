"""Each benchmark runs at a tiny size, by its documented command, and prints its result.

They are beside the builds because two need the built site, and two need packages to compare with.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kit import postgres
from kit.site import SUB_PATH

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"

TRIAL = "--scale 0.02 --seconds 0.3 --slices 1"
RESULTS = {
    "crashes.py --kills 1": r"[1-9][\d,]* commands acknowledged, 0 lost, 0 doubled",
    "diagnosis.py --classes 1": r"% of 6 +weak are named for the right thing",
    "tomorrow.py --classes 1": r"1 simulated classes, seed 1: 0 faults\nWords: the median is \d",
    "engine.py --slices 1 --seconds 0.01": r"least kind to us.*\nclassroom .* \d+\.\d\d \(",
    "handing_in.py {site} --kinds station --tablets 1 --minutes 1": r"Hand in to the codes: \d",
    f"load.py saturation {TRIAL}": r"boardgame.io +[1-9].*\n  ratio \d",
    f"load.py saturation {TRIAL} --release src": r"a turn costs \d",
    f"load.py paced {TRIAL}": r"ninety-nine .* p99 \d.*\n  boardgame.io .* p99 \d",
    f"load.py rooms {TRIAL}": r"\d times that in one room of 28",
    f"load.py own {TRIAL}": r"one a second at each table.*\n.*\d times a turn",
    f"load.py school {TRIAL}": r"2 classes: \d+ commands a second",
    "pages.py --lessons 1 --only re": r"(?s)(?=.*/report +\d)(?=.*ninety-nine restore +\d)",
    "reports.py 1": r"during 6 reports(.*\n)+ +rounds.jsonl .* MiB in ",
    "scanning.py --codes 2 --runs 1": r"2 codes at 5 pictures a second: \d",
    "site_start.py {site} --runs 1": r"download: \d(.*\n)+third visit: \d",
    "term.py --classes 1": r"The goal was reached in \d+% of lessons",
    "together.py --rounds 50": r"helpful: [\d.]+ plays a round",
    "upkeep.py erasing --lessons 10": r"the class: erased in \d",
    "upkeep.py frozen --rooms 2": r"lost or doubled after the thaw: 0",
}
"""By the command's arguments, a pattern for the end of what it prints."""


def test_every_benchmark_is_run_here():
    assert {it.name for it in BENCHMARKS.glob("*.py")} == {it.split()[0] for it in RESULTS}


@pytest.fixture(scope="module")
def boardgame_io():
    options = ["--silent", "--no-package-lock", "--no-audit", "--no-fund"]
    subprocess.run(["npm", "install", *options, "--prefix", BENCHMARKS / "baseline"], check=True)


@pytest.fixture
def open_spiel(tmp_path, monkeypatch):
    """Its engine alone, outside the project's environment."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", tmp_path]
    subprocess.run([*pip, "-r", BENCHMARKS / "requirements.txt"], check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


@pytest.mark.parametrize("command", RESULTS, ids=lambda it: re.split(" [-{]", it)[0])
def test_a_benchmark_prints_its_result(command, request):
    script, *arguments = command.split()
    match script, *arguments:
        case "engine.py", *_:
            request.getfixturevalue("open_spiel")
        case "load.py", "saturation" | "paced", *_:
            request.getfixturevalue("boardgame_io")
        case "site_start.py" | "handing_in.py", *_:
            arguments[0] = request.getfixturevalue("site") / SUB_PATH
        case "upkeep.py", "frozen", *_ if postgres.binaries() is None:
            pytest.skip(postgres.MISSING)
    ran = subprocess.run(
        [sys.executable, BENCHMARKS / script, *arguments],
        cwd=BENCHMARKS.parent,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    assert re.search(RESULTS[command], ran.stdout), ran.stdout
