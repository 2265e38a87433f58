"""Measures whether the page Tomorrow keeps its limits, and how often what it says is true.

    python benchmarks/tomorrow.py [--classes N] [--seed N]

The simulated classes are of four kinds in turn, and every other set of four has real cards and six
devices. Each plays two lessons. Its teacher then takes every group, which mends the habit of half
of its children, and a third lesson follows that up. The page is read after each lesson. The exit
status is 1 if a limit was broken, or a child was listed for a need that the report does not give.
"""

import argparse
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.diagnosis import Figures
from kit.clients import Device
from kit.in_process import App
from kit.tomorrow import (
    KINDS_OF_CLASS,
    TITLES,
    SimulatedClass,
    faults_in,
    pupils_of_a,
    read_tomorrow,
)
from ninetynine.live.clock import DAY_MS, wall_ms

COUNTING = "Still counting"


def has_the_need(child, topic):
    return bool(child.fingers) if topic == COUNTING else TITLES.get(child.habit) == topic


def note_groups(figures, klass, shown, lessons):
    for group in shown.groups:
        if not group.names:
            sharing = sum(has_the_need(it, group.topic) for it in klass.simulated)
            figures.add("needs for everyone are those of most", 2 * sharing > len(klass.simulated))
        for child in map(klass.named.get, group.names):
            figures.add(
                f"in a group after {lessons} have its habit", has_the_need(child, group.topic)
            )
            figures.add(
                f"in a group after {lessons} have some habit", bool(child.habit or child.fingers)
            )


def teach(host, klass, shown, rng):
    """Take every group. Returns, for each child who had its habit, whether that was mended."""
    mended = {}
    for group in shown.groups:
        host.post(f"{klass.path}/tomorrow", do="together", **group.fields)
        for name in group.names:
            child = klass.named[name]
            if group.topic != COUNTING and has_the_need(child, group.topic):
                mended[name] = rng.random() < 0.5
                child.habit = None if mended[name] else child.habit
    return mended


def note_reviews(figures, shown, mended, how):
    for verdicts in shown.reviews.values():
        for verdict, names in verdicts.items():
            for name in mended.keys() & names:
                who = f"with {how} whose habit {'was mended' if mended[name] else 'goes on'}"
                figures.add(f"{who} are said to be right", verdict in ("Learned", "Now right"))
                figures.add(f"{who} are said to be not yet", verdict == "Not yet")


def one_class(figures, app, host, number, seed):
    rng, real_cards = Random(f"{seed} {number}"), number // len(KINDS_OF_CLASS) % 2 == 1
    simulated = pupils_of_a(KINDS_OF_CLASS[number % len(KINDS_OF_CLASS)], rng)
    klass = SimulatedClass(app.services.db, simulated, rng, wall_ms(), real_cards=real_cards)
    faults, mended = [], {}
    for lesson, days in enumerate((-2, -1, 1), 1):
        klass.play(wall_ms() + days * DAY_MS)
        shown = read_tomorrow(host.get(f"{klass.path}/tomorrow").text)
        faults += faults_in(shown, host.get(f"{klass.path}/report").text, klass.pupils)
        figures.add("words", shown.words)
        if lesson < 3:
            note_groups(figures, klass, shown, "one lesson" if lesson == 1 else "two lessons")
        if lesson == 2:
            mended = teach(host, klass, shown, rng)
    note_reviews(figures, shown, mended, "real cards" if real_cards else "a device each")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--classes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    figures, faults = Figures(), Counter()
    with tempfile.TemporaryDirectory() as folder, App(Path(folder)) as app:
        host = Device.of_host(app)
        with closing(host):
            for number in range(options.classes):
                faults.update(one_class(figures, app, host, number, options.seed))
    words = sorted(figures.values.pop("words"))
    print(f"{options.classes} simulated classes, seed {options.seed}: {faults.total()} faults")
    print(f"Words: the median is {words[len(words) // 2]}, and the most {words[-1]}")
    for name in sorted(figures.values):
        print(figures.share(name))
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
