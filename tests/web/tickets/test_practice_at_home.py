"""Practice at home: the ticket on a page for parents, and its results on the teacher's server."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from kit.clients import Device
from kit.command_line import run as run_command
from kit.editing import save_edit
from kit.server import Server
from kit.simulated_class import Lesson
from kit.statements import lines_of
from kit.ticket_lesson import links_in, ticket_in
from kit.tickets import Tablet
from ninetynine.learning.history import sums_of
from ninetynine.learning.verdicts import Arrival
from ninetynine.live.clock import DAY_MS
from ninetynine.live.practice import MOST_A_DAY
from ninetynine.printouts.dates import day
from ninetynine.store.classes import classes, histories, merges, sharing
from ninetynine.store.database.database import open_database
from ninetynine.store.hosts.hosts import OWNER, host_by_name, set_zone
from ninetynine.store.rooms.rooms import rooms_of_class
from ninetynine.web.site_address import read_address
from ninetynine.web.visit import PageError

SITE = "https://school.test/ninety-nine/"
NAMES = ["Ada Lovelace", "Mia Novak", "Mia Okafor"]
HOUR_MS = 3_600_000


class Home:
    """A teacher who has given the site's address, with a class of `NAMES`."""

    def __init__(self, server):
        self.server, self.host = server, Device.of_host(server)
        self.class_id = self.host.make_class(NAMES)
        self.here = f"/host/classes/{self.class_id}"
        self.host.post("/host/site-address", address=SITE)
        self.tickets = [ticket_in(it) for it in self.links()]
        self.ada, self.mia, _ = (it.terms.subject for it in self.tickets)

    def links(self):
        return links_in(self.host.get(f"{self.here}/parents").text, "ticket")

    @property
    def now(self):
        return self.server.clock.wall_ms()

    def pass_days(self, days):
        self.server.clock.sleep(days * 86_400)

    def practise(self, ago=0, seed=1, minutes=2):
        """Ada's practice."""
        return Tablet(self.tickets[0], self.now - ago, seed).play(minutes)

    def take(self, *practices, host=None):
        message = "\n".join(f"{SITE}#results={it.results}" for it in practices)
        answer = (host or self.host).http.post("/host/results", content=message)
        return [it["text"] for it in answer.raise_for_status().json()["lines"]]

    def read(self, query, *arguments):
        with self.server.services.db.reading() as c:
            return query(c, *arguments)

    def write(self, query, *arguments):
        with self.server.services.db.writing() as c:
            return query(c, *arguments)

    @property
    def rooms(self):
        return self.read(rooms_of_class, self.class_id)

    def verdicts(self, pupil):
        return self.read(histories.pupils_verdicts, self.class_id)[pupil]

    def sums(self, pupil):
        return sums_of(self.verdicts(pupil).sittings)

    def who_practised(self):
        page = self.host.get(f"{self.here}/alone").text
        return re.findall(r"<bdi>([^<]*)</bdi></a><small>([^,]*),", page)

    def colleague(self, name):
        where = ("--data", self.server.data, "--public-url", self.server.url)
        link = run_command("host", "add", name, *where).stdout.split()[-1]
        return self.server.local_device().follow(link)


@pytest.fixture
def home(app):
    return Home(app)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        *(
            (f"{start}school.test/ninety-nine{end}", SITE)
            for start in ("", " https://", "HTTPS://")
            for end in ("", "/", "/#/host", "/index.html#ticket=A", "/?a=b", "/app/host/classes/1")
        ),
        ("School.test", "https://school.test/"),
        ("school.test:8443/app/", "https://school.test:8443/app/"),
        ("localhost:8000", "http://localhost:8000/"),
        ("http://127.0.0.1:8000/%C3%A9cole/", "http://127.0.0.1:8000/%C3%A9cole/"),
        ("école.test/école/maths games", "https://xn--cole-9oa.test/%C3%A9cole/maths%20games/"),
    ],
)
def test_the_address_of_any_page_of_a_site_gives_its_first(typed, address):
    assert read_address(typed) == address == read_address(address)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "our site", "school", "ms.li@school.test", "school..test", "https://[", "a.test:x"),
        *("http://school.test", "file:///C:/site/", "javascript:print()", "a.test/" + "x" * 200),
    ],
)
def test_an_address_that_a_phone_could_not_use_is_refused(typed):
    with pytest.raises(PageError):
        read_address(typed)


def test_a_ticket_has_her_short_name_level_and_supports(home):
    save_edit(home.host, f"/host/pupils/{home.mia}/supports", language="ar", level="take-away")
    tickets = [ticket_in(it) for it in home.links()]
    assert [it.children[0].name for it in tickets] == ["Ada", "Mia N.", "Mia O."]
    [alone] = links_in(home.host.get(f"/host/pupils/{home.mia}/parents").text, "ticket")
    assert alone.startswith(f"{SITE}#ticket=")
    assert ticket_in(alone).children == tickets[1].children
    assert tickets[1].terms.rules.name == "take-away"
    assert tickets[1].language == "ar"


def test_the_address_is_one_hosts_and_is_kept_until_she_removes_it(home):
    home.host.post("/host/curriculum", curriculum="common-core")
    assert home.host.post("/host/site-address", address="our site").status_code == 400
    assert len(home.links()) == len(NAMES)
    other = home.colleague("Li")
    assert "#ticket=" not in other.get(f"/host/classes/{other.make_class(NAMES)}/parents").text
    back = f"{home.here}/parents"
    removed = home.host.post("/host/site-address", address=SITE, remove="", back=back)
    assert removed.headers["location"] == back
    assert home.links() == []
    assert "Give the address" in home.host.get(back).text


def test_a_practice_lands_on_its_own_day_in_the_hosts_zone(home):
    zone = ZoneInfo("Pacific/Auckland")
    home.write(set_zone, OWNER, zone)
    home.pass_days(9)
    late_evening = (home.now // DAY_MS - 7) * DAY_MS + 22 * HOUR_MS
    [said] = home.take(home.practise(ago=home.now - late_evening))
    hers = day(late_evening, zone)
    assert hers != day(late_evening, UTC)
    assert said.startswith(f"Ada Lovelace’s practice on {hers}: ")
    assert home.who_practised() == [("Ada Lovelace", hers)]
    assert f"/r/{home.rooms[0].code}/" in home.host.get(f"/host/pupils/{home.ada}").text
    assert "Ada" in home.host.get(f"/r/{home.rooms[0].code}/report").text
    for page in (home.here, f"{home.here}/alone"):
        assert 'href="/host/results"' in home.host.get(page).text


def test_twice_changes_nothing_and_more_play_adds_only_what_is_new(home):
    home.pass_days(1)
    practice = home.practise(ago=HOUR_MS, minutes=4)
    home.take(practice)
    half = home.sums(home.ada)
    assert "already taken in" in home.take(practice)[0]
    assert home.sums(home.ada) == half != []
    home.take(practice.play(10))
    assert practice.room.play.stage == "ended"
    whole = home.sums(home.ada)
    assert whole[: len(half)] == half != whole
    [room] = home.rooms
    home.take(Tablet(home.tickets[1], room.played).play(4).play(10))
    assert home.sums(home.mia) == whole


def test_an_erased_pupils_practice_is_dropped(home):
    home.host.post(f"/host/pupils/{home.ada}/erase")
    assert "pupil who has been erased" in home.take(home.practise())[0]
    assert home.rooms == []


def test_a_merged_pupils_practice_goes_to_the_one_who_remains(home):
    home.write(merges.merge_pupils, home.ada, home.mia)
    assert home.take(home.practise())[0].startswith("Mia Novak’s practice")
    assert home.sums(home.mia)


def test_a_practice_that_was_put_right_stays_so_when_more_of_it_comes(home):
    practice = home.practise()
    home.take(practice)
    home.host.post(f"/r/{home.rooms[0].code}/practised-by", pupil=home.mia)
    before = len(home.sums(home.mia))
    assert home.take(practice.play(2))[0].startswith("Mia Novak’s practice")
    assert [name for name, _ in home.who_practised()] == ["Mia Novak"]
    assert len(home.sums(home.mia)) > before > len(home.sums(home.ada))


def test_an_erased_practice_does_not_come_back_with_the_others(home):
    erased, other = home.practise(), home.practise(seed=2)
    home.take(erased)
    home.host.post(f"/r/{home.rooms[0].code}/erase")
    refused, taken = home.take(erased.play(1), other)
    assert "has been erased" in refused
    assert "new sums" in taken
    assert len(home.rooms) == 1


def test_only_the_hosts_of_her_class_take_a_practice_in(home):
    partner, stranger, practice = home.colleague("Li"), home.colleague("Bo"), home.practise()
    home.write(sharing.share, home.class_id, home.read(host_by_name, "Li").id)
    assert "another teacher’s class" in home.take(practice, host=stranger)[0]
    assert "new sums" in home.take(practice, host=partner)[0]
    assert "another teacher’s class" in home.take(practice, host=stranger)[0]
    assert "already taken in" in home.take(practice)[0]


@pytest.mark.parametrize("days_wrong", [-9000, -3, 3, 9000])
def test_a_practice_with_an_impossible_date_takes_the_day_it_first_came(home, days_wrong):
    practice, came = home.practise(ago=-days_wrong * DAY_MS), home.now
    home.take(practice)
    home.pass_days(5)
    home.take(practice.play(2))
    assert abs(home.rooms[0].played - came) < HOUR_MS
    assert all(abs(it.wall - came) < HOUR_MS for it in home.sums(home.ada))


def test_practice_that_is_taken_in_is_neither_resumed_nor_counted_against_her_day(home):
    home.host.post(f"{home.here}/alone", allowed="yes")
    home.take(*(home.practise(seed=it, minutes=0.2) for it in range(MOST_A_DAY)))
    card = home.read(classes.pupil_by_id, home.ada).code
    opened = home.server.device().post(f"/p/{card}", practise="")
    assert opened.status_code == 303
    assert len(home.rooms) == MOST_A_DAY + 1


def test_practice_that_comes_late_takes_its_place_among_her_lessons(home):
    home.pass_days(10)
    pupils, database = home.read(classes.pupils_of, home.class_id), home.server.services.db
    first, second = (
        Lesson(pupils, Random(it), home.now - it * DAY_MS).play(2).store(database) for it in (7, 1)
    )
    # A file of all results has the newest first.
    home.take(*(home.practise(ago=it * DAY_MS, seed=it) for it in (3, 5, 9)))
    times = [it.wall for it in home.sums(home.ada)]
    assert times == sorted(times)
    days = [day(home.now - it * DAY_MS, None) for it in (3, 5, 9)]
    assert [when for _, when in home.who_practised()] == days
    said = "\n".join(lines_of(home.host.get(f"/host/pupils/{home.ada}/parents").text))
    span = re.search(r"Sums done from (.+) to (.+):", said).groups()
    ends = [datetime.fromtimestamp(it / 1000).date() for it in (times[0], times[-1])]
    assert [datetime.strptime(it, "%d %B %Y").date() for it in span] == ends
    for lesson, rooms_before in ((first, 1), (second, 4)):
        before = home.read(histories.before_room, home.class_id, lesson.id).sums
        assert len(before[home.ada]) == rooms_before


def test_practice_from_before_a_move_of_level_is_no_reason_for_the_next(home, monkeypatch):
    home.pass_days(2)
    home.take(home.practise(ago=DAY_MS))
    monkeypatch.setattr("ninetynine.learning.verdicts.move_down", lambda _, sums, came_up: sums)
    since = home.verdicts(home.ada).proposal
    assert since("classroom", Arrival(0, home.now - 2 * DAY_MS, came_up=True))
    assert not since("classroom", Arrival(0, home.now, came_up=True))


def test_two_servers_given_the_same_results_at_once_make_one_practice(postgres, tmp_path):
    location = postgres.new_database()
    env = {"NINETY_NINE_DATABASE": location}
    with Server(tmp_path / "a", env=env) as one, Server(tmp_path / "b", env=env) as other:
        home = Home(one)
        hosts = [home.host, Device.of_host(other)]
        issued = home.tickets[0].terms.number * DAY_MS
        practices = [Tablet(home.tickets[0], issued, it).play(2) for it in range(1, 7)]
        with ThreadPoolExecutor() as threads:
            said = list(threads.map(lambda it: home.take(*practices, host=it), hosts))
        for both in zip(*said, strict=True):
            assert sorted("already taken in" in it for it in both) == [False, True]
        assert len(home.who_practised()) == len(practices)
        with closing(open_database(location)) as database, database.reading() as c:
            erased = rooms_of_class(c, home.class_id)[0]
        home.host.post(f"/r/{erased.code}/erase")
        assert sum("has been erased" in it for it in home.take(*practices)) == 1
        for host in hosts:
            host.close()
        assert "ERROR" not in one.log + other.log
