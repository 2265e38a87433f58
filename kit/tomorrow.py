"""Reads the page Tomorrow as a teacher would, and plays the simulated classes to try it on."""

import re
from html import unescape
from typing import NamedTuple

from kit.simulated_class import NEVER, Lesson, earlier_sums, make_class
from kit.simulated_pupils import HABITS, mixed_pupils
from kit.simulated_real_cards import RealCardsLesson
from ninetynine.rosters.names import short_names
from ninetynine.store.classes import classes
from ninetynine.store.classes.teachings import follow_ups_in

TITLES = {
    "forgets the carry": "Missing the carry",
    "stops one short": "One out",
    "adds what should go": "Going the wrong way",
    "writes the ones first": "Swapping the digits",
    "takes ten for one": "Adding ten",
    "is lost past a ten": "Crossing a ten",
}
"""The title under which a child with each simulated habit belongs."""
KINDS_OF_CLASS = ("usual", "weak", "very weak", "one shared need")


class ShownGroup(NamedTuple):
    label: str
    title: str
    names: list[str]
    fields: dict[str, str]
    text: str

    @property
    def topic(self):
        return re.sub(r" within \d+$", "", self.title)


class Shown(NamedTuple):
    text: str
    groups: list[ShownGroup]
    """Every region with a script, so also the one for everyone."""
    reviews: dict[str, dict[str, list[str]]]
    """By title and then by verdict, the names or the one number that is given."""

    @property
    def words(self):
        return len(self.text.split())


def text_of(html):
    blocks = re.sub(r"</?(bdi|b|span)\b[^>]*>", "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", blocks)).split())


def read_tomorrow(html):
    body = html[html.index("<body") :]
    groups = [
        ShownGroup(
            *text_of(re.search(r"<h2.*?</h2>", section, re.DOTALL)[0]).split(": ", 1),
            names=list(map(unescape, re.findall(r"<bdi>(.*?)</bdi>", section))),
            fields=dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', section)),
            text=text_of(section),
        )
        for section in re.findall(r'<section class="panel stack".*?</section>', body, re.DOTALL)
    ]
    reviews = {
        title: {
            verdict: text_of(who).split(", ")
            for verdict, who in re.findall(r'<span class="[\w-]+">(.*?): (.*?)\.</span>', rest)
        }
        for title, rest in re.findall(r"<li><b>(.*?)\.</b>(.*?)</li>", body, re.DOTALL)
    }
    return Shown(text_of(body), groups, reviews)


def pupils_of_a(kind, rng, size=28):
    weak = {"usual": size // 5, "weak": size // 2, "very weak": size * 5 // 6}.get(kind, size // 5)
    pupils = mixed_pupils(size, rng, weak=weak, counting=size // 7, slow=1, guessing=1)
    for pupil in pupils if kind == "very weak" else ():
        pupil.slip_rate = rng.uniform(0.05, 0.2)
    if kind == "one shared need":
        habit = rng.choice(list(HABITS))
        for pupil in [it for it in pupils if not (it.habit or it.guess)][: size * 2 // 3]:
            pupil.habit, pupil.habit_rate = habit, rng.uniform(0.35, 0.7)
    return pupils


class SimulatedClass:
    """A stored class of simulated pupils, whose lessons follow up what has been taught."""

    def __init__(self, database, simulated, rng, now, *, real_cards=False):
        self.database, self.rng, self.real_cards = database, rng, real_cards
        self.klass, self.pupils = make_class(database, len(simulated), now)
        self.simulated, self.path = simulated, f"/host/classes/{self.klass.id}"
        names = short_names({it.id: it.name for it in self.pupils})
        self.named = dict(zip(names.values(), simulated, strict=True))

    def play(self, wall, minutes=15):
        with self.database.reading() as c:
            pupils = classes.pupils_of(c, self.klass.id)
            follow_ups = follow_ups_in(c, self.klass.id, NEVER)
        given = (pupils, self.rng, wall, self.simulated, earlier_sums(self.database, self.klass.id))
        lesson = (
            RealCardsLesson(*given, decks=7, devices=6, follow_ups=follow_ups)
            if self.real_cards
            else Lesson(*given, follow_ups=follow_ups)
        )
        return lesson.play(minutes).store(self.database)


def faults_in(shown, report, pupils):
    """The limits that a class's page breaks, and what it says that the class's report does not."""
    short_name = short_names({it.id: it.name for it in pupils}).get
    needs = re.findall(r'<section class="need">\s*<h3>(.*?)</h3>(.*?)</section>', report, re.DOTALL)
    reported = {
        (short_name(int(pupil)), "Still counting" if "counting" in title else title)
        for title, text in needs
        for pupil in re.findall(r'href="/host/pupils/(\d+)', text)
    }
    listed = [name for group in shown.groups for name in group.names]
    if shown.words >= 300:
        yield f"It has {shown.words} words."
    if len(shown.groups) > 3 or any(len(group.names) > 6 for group in shown.groups):
        yield "It has too many groups, or one that is too large."
    if len(set(listed)) < len(listed):
        yield "A child is in two groups."
    for group in shown.groups:
        title = group.topic if "counting" in group.title else group.title
        yield from (
            f"{it} is not reported for {title}."
            for it in group.names
            if (it, title) not in reported
        )
        sharing = {name for name, need in reported if need.startswith(group.topic)}
        if not group.names and 2 * len(sharing) <= len(pupils):
            yield f"Only {len(sharing)} are reported for {title}, which is for everyone."
