"""Guessing codes, rooms left open, and a visitor who crowds a room."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from kit.in_process import App
from kit.lesson import Lesson
from kit.players import Crowd
from kit.server import leave_overnight
from ninetynine.live.clock import SYSTEM_CLOCK
from ninetynine.printouts.qr import qr_svg
from ninetynine.store.database.codes import long_key
from ninetynine.store.database.database import open_database
from ninetynine.web.wrong_codes import Guesser, WrongCodes

NAMES = ["Mia Ng", "Bo Li", "Zara Ali"]
SCHOOL, ELSEWHERE = "192.0.2.1", "192.0.2.2"
"""Only ever named in a header, by the stand-in for a proxy."""
PROXY = "127.0.0.1"


def guess(server, times, address):
    """Try wrong codes in parallel, with no cookie. Return the statuses."""
    headers, script = {"x-forwarded-for": address, "cookie": ""}, server.local_device()
    with ThreadPoolExecutor(50) as pool:
        answers = pool.map(lambda it: script.get(f"/r/0{it:05}", headers=headers), range(times))
        return [answer.status_code for answer in answers]


class Besieged:
    """A lesson at a school from whose address a script is guessing."""

    def __init__(self, server, crowd):
        self.server, self.crowd = server, crowd
        self.host = self.device().follow(server.host_link)
        self.host.http.headers["x-forwarded-proto"] = "https"
        yesterday = Lesson(server, self.host, crowd, NAMES)
        self.known = self.device().join(yesterday.code, "Bo Li", yesterday.invitation)
        self.of_another_room = self.device().join(self.host.open_room(), "Kit")
        self.lesson = yesterday.next()
        self.seated = self.device().join(self.lesson.code, "Mia Ng", self.lesson.invitation)
        self.first_guesses = guess(server, 350, SCHOOL)

    def device(self, address=SCHOOL):
        device = self.crowd.device(self.server)
        device.http.headers["x-forwarded-for"] = address
        return device

    def refused(self, ask):
        """One more code is allowed every few seconds, and a wrong one uses it up."""
        for _ in range(10):
            guess(self.server, 3, SCHOOL)
            if (response := ask(self.device())).status_code == 429:
                return response
        return response


@pytest.fixture(scope="module")
def siege(tmp_path_factory):
    folder = tmp_path_factory.mktemp("siege")
    with App(folder, trusted_proxies=(PROXY,)) as server, closing(Crowd()) as crowd:
        yield Besieged(server, crowd)


def test_guessing_in_parallel_gets_no_more_tries_and_is_logged(siege):
    assert 300 <= siege.first_guesses.count(404) < 350
    assert set(siege.first_guesses) == {404, 429}
    assert f"too many wrong codes from {SCHOOL}" in siege.server.log


@pytest.mark.parametrize(
    "way", ["typed", "GET /r/#", "POST /r/#", "GET /r/#/console", "POST /r/#/poll", "GET /r/#?k=x"]
)
def test_a_right_code_is_then_refused_just_as_a_wrong_one_is(way, siege):
    def answer(code):
        method, _, path = way.replace("#", code).partition(" ")
        response = siege.refused(
            lambda it: it.http.request(method, path) if path else it.post("/", code=code)
        )
        return response.status_code, response.text.replace(code, ""), set(response.cookies)

    assert answer(siege.lesson.code) == answer("000001")
    assert answer("000001")[0] == 429


def test_so_is_a_cards_code(siege):
    card = siege.lesson.card("Zara Ali")
    assert siege.refused(lambda it: it.get(card)).status_code == 429
    assert siege.refused(lambda it: it.post("/", code=card[3:])).status_code == 429


def test_the_qr_code_and_the_class_link_still_let_a_new_device_in(siege):
    console = siege.host.get(f"{siege.lesson.room}/console").text
    invitation = re.search(r'href="(\S+\?k=\S+)"', console)[1]
    assert qr_svg(invitation) in siege.host.get(f"{siege.lesson.room}/projector").text
    class_page = siege.host.get(f"/host/classes/{siege.lesson.class_id}").text
    for link in (invitation, re.search(r"/c/[\w-]+", class_page)[0]):
        guess(siege.server, 3, SCHOOL)
        device = siege.device()
        assert "Zara" in device.get(link, follow_redirects=True).text
        assert device.post(siege.lesson.room, name="Zara Ali").status_code == 303


def test_devices_that_are_known_and_other_addresses_still_get_in(siege):
    lesson = siege.lesson
    guess(siege.server, 3, SCHOOL)
    assert siege.seated.get(f"{lesson.room}/play").status_code == 200
    assert siege.host.get(f"{lesson.room}/console").status_code == 200
    assert "Zara" in siege.known.get(lesson.room).text
    for device in (siege.of_another_room, siege.device(ELSEWHERE)):
        assert "until your teacher lets you in" in device.get(lesson.room).text


def test_a_guesser_who_is_in_one_room_cannot_shut_out_the_devices_of_another(siege):
    hers = siege.host.open_room()
    pests = [siege.device(ELSEWHERE).join(hers, f"Pest {number}") for number in range(4)]

    def guesses(pest):
        pest.http.headers["x-forwarded-for"] = SCHOOL
        return [pest.get("/r/000001").status_code for _ in range(11)]

    with ThreadPoolExecutor() as pool:
        assert 429 in [status for some in pool.map(guesses, pests) for status in some]
    assert siege.of_another_room.post("/", code=siege.host.open_room()).status_code == 303


def test_a_child_who_guesses_by_hand_shuts_out_only_herself(siege):
    pest, other = (siege.device("192.0.2.3") for _ in range(2))
    pest.get("/")
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda n: pest.post("/", code=f"0{n:05}"), range(40)))
    assert any("Too many wrong codes" in it.text for it in answers)
    assert other.post("/", code="000001").status_code == 404
    assert other.post("/", code=siege.lesson.code).status_code == 303


def test_a_cards_qr_code_has_a_key_and_one_without_still_works(tmp_path, crowd):
    with App(tmp_path, trusted_proxies=(PROXY,), public_url="http://school.example") as server:
        host = crowd.device(server).follow(server.host_link)
        card = Lesson(server, host, crowd, ["Mia Ng"]).card("Mia Ng")
        old = crowd.device(server)
        old.get(card)
        assert old.post(card).status_code == 303
        with closing(open_database(server.data)) as database, database.reading() as c:
            keyed = f"{card}?k={long_key(c, card.removeprefix('/p/'))}"
        assert qr_svg(f"http://school.example{keyed}") in host.get("/host/classes/1/cards").text
        guess(server, 310, PROXY)
        assert crowd.device(server).post(keyed).status_code == 303


def test_with_50_rooms_open_an_hour_of_guessing_is_very_unlikely_to_find_one():
    now, tried = 0.0, 0
    codes = WrongCodes(replace(SYSTEM_CLOCK, monotonic=lambda: now))
    for number in range(36_000):
        now = number / 10
        # Every address of one IPv6 network, with a fresh cookie each time.
        guesser = Guesser(f"2001:db8::{number:x}", f"device {number}", circle=None)
        tried += codes.may_try(guesser, is_wrong=True)
    assert 890 <= tried <= 900
    assert tried * 50 / 900_000 <= 0.05


def test_a_room_left_for_hours_shows_no_names_until_its_host_returns(app, crowd):
    host = crowd.device(app).follow(app.host_link)
    lesson = Lesson(app, host, crowd, NAMES)
    left_open, invitation = lesson.enter("Mia Ng"), lesson.invitation
    lesson.console.do("seat-players")
    seen = lesson.console.number
    leave_overnight(app)
    # Pages that are still open keep the log growing.
    lesson.console.until(lambda view: view["asleep"] and lesson.console.number > seen)
    stranger = crowd.device(app)
    for response in (
        stranger.get(invitation),
        stranger.get(f"{lesson.room}?person={lesson.id_of('Bo Li')}"),
        stranger.post(lesson.room, name="Bo Li"),
        stranger.post(lesson.room, name="Somebody", unlisted=""),
        stranger.post(lesson.room, person=lesson.id_of("Bo Li")),
    ):
        page = stranger.get(response.headers["location"]) if response.is_redirect else response
        assert "asleep" in page.text
        assert not re.search(r"\b(Mia|Bo|Zara)\b", response.text + page.text)
    by_card = stranger.post(lesson.card("Bo Li"))
    assert (by_card.status_code, "not started yet" in by_card.text) == (200, True)
    assert left_open.device.get(f"{lesson.room}/play").status_code == 200
    host.get(f"{lesson.room}/console")
    app.restart()
    assert "Zara" in stranger.get(invitation).text


def test_a_host_who_comes_back_to_an_old_lobby_opens_it_to_the_class_link_too(app, crowd):
    host = crowd.device(app).follow(app.host_link)
    lesson = Lesson(app, host, crowd, NAMES)
    link = re.search(r"/c/[\w-]+", host.get(f"/host/classes/{lesson.class_id}").text)[0]
    lesson.console.close()
    leave_overnight(app)
    child = crowd.device(app)
    assert "Zara" not in child.get(link, follow_redirects=True).text
    host.get(f"{lesson.room}/projector")
    assert "Zara" in child.get(link, follow_redirects=True).text


@pytest.mark.parametrize("sign", ["a join", "the host's page"])
def test_the_three_hours_start_again_with_any_sign_of_life(sign, app, crowd):
    host = crowd.device(app).follow(app.host_link)
    lesson = Lesson(app, host, crowd, NAMES)
    invitation = lesson.invitation
    leave_overnight(app, minutes=120)
    lesson.enter("Mia Ng") if sign == "a join" else host.get(f"{lesson.room}/projector")
    leave_overnight(app, minutes=120)
    assert "Zara" in crowd.device(app).get(invitation).text


def test_clearing_gives_names_that_a_visitor_took_to_the_children_who_wait_for_them(lesson):
    room = lesson(*NAMES)
    visitor = room.crowd.device(room.server)
    for name in NAMES:
        visitor.join(room.code, name, room.invitation)
    children = [room.enter(name) for name in NAMES[:2]]
    room.console.do("clear-newcomers")
    for child in children:
        child.until(lambda view: view["status"] == "here")
    assert room.enter("Zara Ali").view["status"] == "here"
    assert visitor.get(f"{room.room}/play").status_code == 303


@pytest.mark.parametrize("devices", ["own", "none"])
def test_clearing_keeps_those_who_were_seated_and_have_had_no_turn(devices, lesson):
    room = lesson()
    room.console.configure(devices=devices)
    for name in NAMES:
        connection = room.enter(name)
        if devices == "none":
            connection.close()
    room.console.do("seat-players")
    room.enter("Pest")
    room.console.until(lambda view: view["newcomers"] == 1)
    room.console.do("clear-newcomers")
    view = room.console.until(lambda view: not view["newcomers"])
    assert [it["name"] for it in view["people"]] == NAMES


def test_a_name_can_have_only_five_claims(lesson):
    room = lesson(*NAMES)
    room.enter("Mia Ng")
    devices = [room.device() for _ in range(7)]
    answers = [it.post(room.room, name="Mia Ng") for it in (*devices, devices[0])]
    assert [it.status_code for it in answers] == [303] * 5 + [409, 409, 303]
    assert "Too many devices want that name" in answers[5].text


@pytest.mark.parametrize("names", [NAMES, []], ids=["a class", "no class"])
def test_one_step_clears_a_visitors_crowd_and_keeps_the_children(names, lesson, server):
    room = lesson(*names)
    children = [room.enter(name) for name in NAMES[:2]]
    room.play(*children, calls=1)
    made = room.calls()

    def visit(name, **fields):
        with closing(server.local_device()) as device:
            device.get(room.invitation)
            return device.post(room.room, name=name, **fields)

    for number in range(30):
        visit(f"Pest {number}", unlisted="")
    claimant = room.enter("Mia Ng")
    room.console.until(lambda view: view["newcomers"] >= 30 and len(view["tables"]) > 5)
    for _ in range(2):
        room.console.do("clear-newcomers", id="twice")
    view = room.console.until(lambda view: not view["newcomers"])
    assert sorted(it["name"] for it in view["people"]) == sorted(names or NAMES[:2])
    assert (view["asked"], len(view["tables"]), room.calls()) == ([], 1, made)
    claimant.until(lambda view: view["status"] == "gone")
    assert claimant.device.post(room.room, name="Zara Ali").status_code == 303
    assert [it.view["status"] for it in children] == ["here", "here"]


def test_an_unlisted_child_who_has_played_is_only_removed_and_keeps_her_results(lesson):
    room = lesson(*NAMES)
    room.play(room.enter("Mia Ng"), room.unlisted("Ivy"), calls=1)
    made = room.calls()
    room.console.do("clear-newcomers")
    room.console.until(lambda view: room.row("Ivy")["status"] == "removed")
    assert room.calls() == made
    assert made["Ivy"]
