"""Measures how many sums a child does in a lesson, and how well the report finds who needs help.

    python benchmarks/diagnosis.py [--classes N] [--seed N] [--heedless] [--spread X] [--only WHICH]

Each simulated class plays 15 minutes of default settings through the real rooms into a real
database, and the result is read from the page that the teacher would see. It plays the same
lesson without own sums, for comparison, and two more in which half of the weak have learned.
The other half are then moved down, and play two lessons of easier sums with no habit.

Such classes also play two lessons with seven decks of real cards, and with 7, 6, 3 or no devices,
as the lobby proposes. `kit/simulated_real_cards.py` has the times and the mis-taps that it assumes.
They also play two lessons by tickets, on seven tablets that know nothing of earlier lessons.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random
from statistics import median

from anyio.from_thread import start_blocking_portal

sys.path.insert(0, str(Path(__file__).parents[1]))

from kit.simulated_class import Lesson, earlier_sums, make_class
from kit.simulated_pupils import SPREAD_OF_A_CLASS, mixed_pupils
from kit.simulated_real_cards import RealCardsLesson
from kit.ticket_lesson import Teacher
from kit.tickets import Tablet
from kit.tomorrow import TITLES
from ninetynine.live.clock import wall_ms
from ninetynine.printouts.lesson import reporting
from ninetynine.printouts.lesson.subject import learners_of, of_class
from ninetynine.rooms.commands import End, Mark
from ninetynine.store.classes import class_settings, classes
from ninetynine.store.database.database import open_database

PUPILS, WEAK, COUNTING, SLOW, GUESSING = 28, 6, 4, 2, 1
COUNTS_ON, IS_SLOW, GUESSES = "Right, but still counting", "Right, but slow", "Seems to be guessing"
DECKS, DEVICES = 7, (7, 6, 3, 0)
NOT_NEEDS = {COUNTS_ON, IS_SLOW, GUESSES, "learned"}


class Figures:
    def __init__(self):
        self.values = defaultdict(list)

    def add(self, name, value):
        self.values[name].append(value)

    def share(self, name):
        found = self.values[name]
        return f"{sum(found) / max(1, len(found)):6.1%} of {len(found):<5,} {name}"


def read_report(database, klass):
    with database.reading() as c:
        return headings_in_report(c, klass)


def headings_in_report(c, klass):
    """The headings under which each pupil is named, without their ranges."""
    subject = of_class(c, klass, date.min, date.max)
    page = reporting.report(c, subject, learners_of(c, subject), "/{}".format, None).body
    headings = defaultdict(set)
    named = re.findall(r'<section class="need">\s*<h3>(.*?)</h3>(.*?)</section>', page, re.DOTALL)
    learned = re.findall(r'<ul class="(learned)">(.*?)</ul>', page, re.DOTALL)
    for heading, text in named + learned:
        title = re.sub(r" (within \d+|with real cards)$", "", heading)
        title = COUNTS_ON if title in ("Still counting", "Seen counting on fingers") else title
        for pupil in re.findall(r'href="/(\d+)"', text):
            headings[int(pupil)].add(title)
    return headings


def sums_done(lesson):
    """By person. Second tries and steps are not further sums."""
    unaided = (it for it in lesson.changes.calls if not it.helped)
    return Counter(it.person for it in unaided if it.kind in ("play", "check", "own"))


def note_work(figures, lesson, without):
    done, done_without = sums_done(lesson), sums_done(without)
    slowest_first = sorted(lesson.devices.values(), key=lambda it: -it.pupil.seconds)
    for place, device in enumerate(slowest_first):
        figures.add("sums", done[device.person])
        figures.add("sums without", done_without[device.person])
        if place < PUPILS // 3:
            figures.add("slow sums", done[device.person])
            figures.add("slow sums without", done_without[device.person])
        figures.add("watched", device.watched_ms)
        figures.add("worked", device.worked_ms)
        own = [it for it in lesson.changes.calls if (it.person, it.kind) == (device.person, "own")]
        rights = [it.call == it.result for it in own if not it.helped]
        whose = "the weak" if device.pupil.habit else "the others"
        whose = "guessers" if device.pupil.guess else whose
        figures.values[f"own sums of {whose} came out right"] += rights
        figures.add(f"of {whose} had three in four right", 4 * sum(rights) >= 3 * len(rights))


def note_naming(figures, children, headings):
    for pupil, child in children.items():
        named = headings[pupil] - NOT_NEEDS
        if child.guess:
            figures.add("guessers are found", GUESSES in headings[pupil])
            figures.add(f"   guessing {child.guess}", GUESSES in headings[pupil])
            figures.add("guessers are named for a need", bool(named))
            continue
        if child.is_slow:
            figures.add("slow are found", IS_SLOW in headings[pupil])
        else:
            is_called = bool(headings[pupil] & {IS_SLOW, GUESSES})
            figures.add("who are neither are called slow or guessing", is_called)
        if child.habit:
            is_found = TITLES[child.habit] in named
            figures.add("weak are named for the right thing", is_found)
            figures.add(f"   {child.habit}", is_found)
        elif not (child.fingers or child.is_slow):
            figures.add("others are named for anything", bool(headings[pupil] - {"learned"}))
        if not child.habit:
            figures.add("with no weakness are named for one", bool(named))
        who = "who count on are found" if child.fingers else "fluent are said to count"
        figures.add(who, COUNTS_ON in headings[pupil])


def note_easier_sums(figures, database, klass, children, rng):
    """Move weak children down, and have them play two lessons in which their habit cannot show."""
    with database.writing() as c:
        for pupil, child in children.items():
            child.habit = None
            class_settings.mark_pupil(c, pupil, Mark(0, level="twenty"), wall_ms())
        pupils = [it for it in classes.pupils_of(c, klass.id) if it.id in children]
    simulated = [children[pupil.id] for pupil in pupils]
    for _ in range(2):
        # Without own sums they have no trial of the level above, and so meet only easier sums.
        Lesson(pupils, rng, wall_ms(), simulated, own_sums=False).play(30).store(database)
    headings = read_report(database, klass)
    for pupil in children:
        figures.add("given only easier sums are said to have learned", "learned" in headings[pupil])


def simulated_pupils(rng, spread):
    return mixed_pupils(
        PUPILS, rng, weak=WEAK, counting=COUNTING, slow=SLOW, guessing=GUESSING, spread=spread
    )


def simulated_class(database, rng, spread):
    return *make_class(database, PUPILS, wall_ms()), simulated_pupils(rng, spread)


def one_class_with_real_cards(after_lessons, database, rng, devices, spread):
    """`after_lessons` has the figures for the first lesson, and for the second."""
    klass, pupils, simulated = simulated_class(database, rng, spread)
    children = {pupil.id: child for pupil, child in zip(pupils, simulated, strict=True)}
    for figures in after_lessons:
        earlier = earlier_sums(database, klass.id)
        lesson = RealCardsLesson(
            pupils, rng, wall_ms(), simulated, earlier, decks=DECKS, devices=devices
        )
        lesson.play().store(database)
        for person in lesson.pupils:
            sums = len(lesson.room.people[person].lesson.evidence.sums)
            figures.add("sums", sums)
        figures.add("lessons reached their goal", lesson.room.lesson.goal_reached)
        note_naming(figures, children, read_report(database, klass))


def one_class_by_tickets(after_lessons, teacher, rng, spread):
    """`teacher` is a site that has this class alone."""
    children = dict(enumerate(simulated_pupils(rng, spread), 1))
    klass = teacher.read(classes.class_by_id, 1)
    for figures in after_lessons:
        tickets, began = teacher.start(DECKS, devices=DECKS).tickets(), teacher.clock.now
        teacher.clock.now += 16 * 60_000
        pupil_of = dict(teacher.rows("SELECT person, pupil FROM people ORDER BY room"))
        for ticket in tickets:
            theirs = [children[pupil_of[it.person]] for it in ticket.terms.places]
            seed = rng.getrandbits(32)
            tablet = Tablet(ticket, began, seed, theirs, deals=seed).play()
            teacher.take(tablet.results)
            for person in tablet.pupils:
                figures.add("sums", len(tablet.room.people[person].lesson.evidence.sums))
        teacher.do(End())
        note_naming(figures, children, teacher.read(headings_in_report, klass))
        teacher.clock.now += 24 * 3_600_000


def one_class(figures, database, rng, heedless, spread):
    klass, pupils, simulated = simulated_class(database, rng, spread)
    for child in simulated if heedless else ():
        child.sees_her_turn_coming, child.keeps = False, 0
    children = {pupil.id: child for pupil, child in zip(pupils, simulated, strict=True)}
    seed = rng.random()
    lesson = Lesson(pupils, Random(seed), wall_ms(), simulated).play()
    without = Lesson(pupils, Random(seed), wall_ms(), simulated, own_sums=False).play()
    note_work(figures, lesson, without)
    lesson.store(database)
    first = read_report(database, klass)
    note_naming(figures, children, first)

    weak = {id: TITLES[child.habit] for id, child in children.items() if child.habit}
    taught = set(rng.sample(sorted(weak), WEAK // 2))
    for pupil in taught:
        children[pupil].habit = None
    for _ in range(2):
        earlier = earlier_sums(database, klass.id)
        Lesson(pupils, rng, wall_ms(), simulated, earlier).play().store(database)
    later = read_report(database, klass)
    for pupil in children.keys() - weak.keys():
        figures.add("who had no weakness are said to have learned", "learned" in later[pupil])
    for pupil, heading in weak.items():
        if pupil not in taught:
            figures.add("who go on are named two lessons later", heading in later[pupil])
        elif heading in first[pupil]:
            is_named = bool(later[pupil] - NOT_NEEDS)
            figures.add("who stop are no longer named two lessons later", not is_named)
            figures.add("who stop are said to have learned", "learned" in later[pupil])
    still_weak = {it: children[it] for it in weak.keys() - taught if "learned" not in later[it]}
    note_easier_sums(figures, database, klass, still_weak, rng)


def with_a_device_each(database, options):
    figures = Figures()
    for number in range(options.classes):
        rng = Random(f"{options.seed} {number}")
        one_class(figures, database, rng, options.heedless, options.spread)
    values = figures.values
    watched, worked = sum(values.pop("watched")), sum(values.pop("worked"))
    print(f"They watch the table for {watched / (watched + worked):.0%} of the time on own sums")
    for who, name in (("All", "sums"), ("The slowest third", "slow sums")):
        done, without = values.pop(name), values.pop(f"{name} without")
        print(
            f"{who}: the median is {median(done):g} sums, and {median(without):g} without own "
            f"sums. Together they do {sum(done) / sum(without):.2f} times as many."
        )
    for name in sorted(values):
        print(figures.share(name))


def with_real_cards(database, options, devices):
    after_lessons = Figures(), Figures()
    for number in range(options.classes):
        rng = Random(f"{options.seed} {number}")
        one_class_with_real_cards(after_lessons, database, rng, devices, options.spread)
    print_two_lessons(after_lessons, f"{devices} devices")


def by_tickets(folder, options):
    after_lessons = Figures(), Figures()
    with start_blocking_portal() as portal:
        for number in range(options.classes):
            rng = Random(f"{options.seed} {number}")
            with closing(Teacher(folder / str(number), portal.call, PUPILS)) as teacher:
                one_class_by_tickets(after_lessons, teacher, rng, options.spread)
    print_two_lessons(after_lessons, f"{DECKS} tablets by ticket")


def print_two_lessons(after_lessons, devices):
    for lessons, figures in zip(("one lesson", "two lessons"), after_lessons, strict=True):
        print(f"\n{DECKS} decks and {devices}, after {lessons}")
        sums = figures.values.pop("sums")
        print(f"The median child did {median(sums):g} sums in it, and {sums.count(0)} did none")
        for name in sorted(figures.values):
            print(figures.share(name))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--classes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--heedless",
        action="store_true",
        help="pupils start an interrupted sum again, and begin one even when their turn is next",
    )
    parser.add_argument(
        "--spread",
        type=float,
        default=SPREAD_OF_A_CLASS,
        help="the standard deviation of the logarithms of pupils' usual times",
    )
    parser.add_argument(
        "--only",
        choices=["each", *map(str, DEVICES), "tickets"],
        help="only the lessons with a device each, with real cards and so many devices, or tickets",
    )
    options = parser.parse_args()
    print(f"{options.classes} simulated classes of {PUPILS}, seed {options.seed}")
    with tempfile.TemporaryDirectory() as folder, closing(open_database(Path(folder))) as database:
        if options.only in (None, "each"):
            with_a_device_each(database, options)
        for devices in DEVICES:
            if options.only in (None, str(devices)):
                with_real_cards(database, options, devices)
        if options.only in (None, "tickets"):
            by_tickets(Path(folder), options)


if __name__ == "__main__":
    main()
