"""One simulated lesson, as the report, a pupil's page, the projector and `diagnose` tell it."""

import csv
import io
import json
import re
from contextlib import closing
from random import Random

import pytest
from typer.testing import CliRunner

from kit.own_sums import crosses_a_ten, under_way, waiting
from kit.simulated_class import Lesson, make_class
from kit.simulated_pupils import SimulatedPupil
from ninetynine.cli.app import build
from ninetynine.live.clock import wall_ms
from ninetynine.rooms import commands as cmd
from ninetynine.store.database.database import open_database


class Taught:
    """Ada and Bo miss the carry, the third counts on her fingers, and the last only slips."""

    def __init__(self, server, host):
        self.server, self.host = server, host
        steady = {"unevenness": 0.15, "slip_rate": 0}
        self.children = [
            SimulatedPupil(5, habit="forgets the carry", habit_rate=0.6, **steady),
            SimulatedPupil(5, habit="forgets the carry", habit_rate=0.6, **steady),
            SimulatedPupil(10, fingers=0.8, **steady),
            SimulatedPupil(5, unevenness=0.15, slip_rate=0.04),
        ]
        with closing(open_database(server.data)) as database:
            klass, self.pupils = make_class(database, 4, wall_ms(), name=f"2B {id(self)}")
        self.names = [pupil.name for pupil in self.pupils]
        self.report = f"/host/classes/{klass.id}/report"
        self.room = self.play()

    def play(self, seed=4):
        lesson = Lesson(self.pupils, Random(seed), wall_ms(), self.children).play()
        with closing(open_database(self.server.data)) as database:
            return f"/r/{lesson.store(database).code}"

    def groups(self, path):
        page = self.host.get(path).text
        found = re.findall(r'<section class="need">\s*<h3>(.*?)</h3>(.*?)</section>', page, re.S)
        return {title: re.findall("<bdi>(.*?)</bdi>", text) for title, text in found}

    def page_of(self, place):
        return self.host.get(f"/host/pupils/{self.pupils[place].id}").text


@pytest.fixture
def taught(server, host):
    return Taught(server, host)


def test_the_report_leads_with_the_groups_and_what_to_teach_and_folds_the_strays_away(taught):
    for path in (taught.report, f"{taught.room}/report"):
        assert taught.groups(path) == {
            "Missing the carry": taught.names[:2],
            "Right, but still counting": [taught.names[2]],
        }
    page = taught.host.get(taught.report).text
    assert page.index("Bridge through ten") < page.index("<h2>Pace")
    assert re.search(rf'<details class="no-print strays">.*{taught.names[3]}', page, re.S)
    assert "wrong-sum" not in re.search('<table class="skills">.*?</table>', page, re.S)[0]


def test_a_pupils_page_shows_the_sums_behind_each_verdict(taught):
    def sums_under(heading, page):
        section = re.search(f"<h2>{heading}</h2>(.*?)</section>", page, re.S)[1]
        return re.sub("<.*?>", "", section)

    carries = sums_under("Needs help: missing the carry", taught.page_of(0))
    said = re.findall(r"(\d+) \+ (\d+)\D+(\d+)", carries.split(" this way")[1])
    assert {int(count) + int(amount) - int(call) for count, amount, call in said} == {10}
    times = sums_under("Right, but still counting", taught.page_of(2))
    assert len(re.findall(r"\d+ [+−] \d: \d+&nbsp;s", times)) == 12


def test_two_lessons_after_she_stops_the_report_says_that_she_has_learned(taught):
    taught.children[0].habit = None
    taught.play(seed=2)
    taught.play(seed=3)
    assert taught.groups(taught.report)["Missing the carry"] == [taught.names[1]]
    learned = re.search('<ul class="learned">(.*?)</ul>', taught.host.get(taught.report).text, re.S)
    assert re.findall("<bdi>(.*?)</bdi>", learned[1]) == [taught.names[0]]


def test_a_child_who_always_asks_for_help_is_not_overlooked(server, host):
    hall = under_way()
    child = waiting(hall)
    for _ in range(8):
        child.until_asked(crosses_a_ten)
        hall.do(cmd.AskForSteps(child.person, child.sum["number"]))
        child.answer(child.right)
    with closing(open_database(server.data)) as database:
        page = host.get(f"/r/{hall.store(database).code}/report").text
    name = hall.directory.labels[child.person].name
    told = re.findall("<bdi>(\\w+)</bdi></a> often asks for help with (.*?) \\(", page)
    assert told == [(name, "crossing a ten")]


def test_diagnose_says_of_the_export_what_the_report_says(taught):
    exported = taught.host.get(f"{taught.room}/export/calls.csv").content
    rows = csv.DictReader(io.StringIO(exported.decode("utf-8-sig")))
    assert {"own", "play", "retry"} <= {row["kind"] for row in rows}
    printed = CliRunner().invoke(build(), ["diagnose", "-", "--json"], input=exported).stdout
    found = {it["name"]: (it["needs"], it["counting"]) for it in json.loads(printed)["pupils"]}
    carry = [{"skill": "cross-ten", "slip": "missed-carry", "within": 99}]
    assert [found[name] for name in taught.names] == [
        (carry, False),
        (carry, False),
        ([], True),
        ([], False),
    ]
