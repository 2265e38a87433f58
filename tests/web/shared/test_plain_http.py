"""What crosses the Wi-Fi unencrypted: every route and command, from every kind of visitor."""

import html
import re

import pytest

from kit.clients import Polling
from kit.commands import example_of
from kit.in_process import LAPTOP, ON_THE_WIFI, App, path_of
from kit.players import right_move, rules_on
from ninetynine.live import connection
from ninetynine.rooms.commands import FROM_BROWSERS
from ninetynine.web.plain_http import NOT_IN_CLEAR
from ninetynine.web.routes import all_routes

CLASS_LIST = (
    "name,id",
    *(
        f"{name} Quorrel{name.lower()},SID-44{n}"
        for n, name in enumerate(("Ada", "Bo", "Cy", "Di"))
    ),
)
ADAS = {"spoken": True, "untimed": True, "automatic_draws": True, "own_sums": False}
SECRETS = {
    "surname": r"(?i)quorrel",
    "school id": r"SID-44",
    "support": r'"(spoken|untimed|automatic_draws|no_own_sums)": ?true',
    "language": r'"language": ?"ar"|<html lang="ar"',
    "level": r'"level": ?"twenty"|"rules":"Within 20"',
    "download": r"\A(PK|SQLite|\x1f)",
}
SCREENS = ("player", "console", "projector", "watch", "assist")
VISITORS = (
    "a guesser", "a classmate", "a child with the class link", "a child with a card",
    "a projector", "a co-host", "a co-host's phone", "a phone",
    "another host", "a host of the class", "the owner",
)  # fmt: skip
LAST = re.compile(r"/(end|withdraw|sign-out|erase|leave|remove|link|devices)$|^End$")
"""Each of these takes away what the other requests need."""


class School:
    """A lesson in play. Ada has every support, and Bo's name is claimed by a second device."""

    def __init__(self, app):
        self.app, self.host = app, app.local_device().follow(app.owners_link())
        self.class_id = self.host.make_class(CLASS_LIST)
        self.code = self.host.open_room("lesson", class_id=self.class_id)
        self.console = Polling(self.host, self.code, "console")
        self.console.do("mark", person=1, level="twenty", language="ar", **ADAS)
        self.console.do("keep-apart", pair=[1, 4])
        changes = {"draws": "automatic", "stand_in_after": 0}
        settings = self.console.view["settings"] | changes
        self.console.do("configure", settings=settings, only=list(changes))
        self.children = [self._enter(person) for person in (1, 2, 3)]
        self.console.do("seat-players", method="random")
        for screen in [Polling(it, self.code) for it in self.children] * 2:
            frame = screen.look().json()
            if move := right_move(frame["view"], rules_on(frame["rules"])):
                screen.do(**move)
        self._enter(2)
        self.host.post(f"/host/classes/{self.class_id}/alone", allowed="yes")
        self.brought = {}
        page = self.host.get(f"/host/classes/{self.class_id}").text
        self.link = re.search(r'/c/([\w-]+)"', page)[1]
        cards = self.host.get(f"/host/classes/{self.class_id}/cards").text
        self.card = re.search(r'Di Q.*?class="code">([\d ]+)<', cards, re.S)[1].replace(" ", "")

    def _enter(self, person):
        device = self.app.device()
        device.get(self.host.invitation(self.code))
        assert device.post(f"/r/{self.code}", person=person).status_code == 303
        return device

    def visitor(self, who, device):
        match who:
            case "a guesser":
                device.post("/", code=self.code)
            case "a classmate":
                return self.children[2]
            case "a child with the class link":
                self.brought = {"link": self.link}
                device.get(f"/c/{self.link}")
            case "a child with a card":
                self.brought = {"personal": self.card}
                device.post(f"/p/{self.card}")
            case "a projector" | "a co-host" | "a phone":
                device.post(path_of(self.host.link(self.code, who[2:])))
            case "a co-host's phone":
                co_host = self.visitor("a co-host", self.app.device())
                device.post(path_of(co_host.link(self.code, "phone")))
            case "another host" | "a host of the class":
                added = self.host.post("/host/hosts", name="Ms Ng").text
                device.follow(re.search(r"/link/[\w-]+", added)[0])
                if who == "a host of the class":
                    self.host.post(f"/host/classes/{self.class_id}/share", host=2)
                    assert device.get(f"/r/{self.code}/console").status_code == 200
            case "the owner":
                device.follow(self.app.owners_link())
        return device

    def answers_to(self, device):
        """Each request's name, with its answer."""
        opened = []
        for screen in SCREENS:
            yield screen, (first := Polling(device, self.code, screen, 1).look())
            opened += [screen] if first.is_success or screen == "player" else []
        routes = [it for it in all_routes() if it.path != "/host/stop"]
        kinds = sorted(FROM_BROWSERS, key=lambda it: it.__name__ in ("Remove", "ChooseClass"))
        for is_last in (False, True):
            for route in (it for it in routes if bool(LAST.search(it.path)) == is_last):
                yield from self._ask_route(device, route)
            for kind in (it for it in kinds if bool(LAST.search(it.__name__)) == is_last):
                for screen in opened:
                    for heard in Polling(device, self.code, screen, 1).send(example_of(kind, 1)):
                        assert '"busy"' not in heard.text
                        yield f"{screen}: {kind.__name__}", heard

    def _ask_route(self, device, route):
        named = {"code": self.code, "what": "pupils", "form": "csv"} | self.brought
        path = re.sub(r"{(\w+):\w+}", lambda it: str(named.get(it[1], 1)), route.path)
        fields = {"name": "Di", "code": self.code, "class_id": self.class_id, "preset": "lesson"}
        options = {"data": fields} if route.method == "POST" else {}
        about_ada = {"person": 1, "pupil": 1} if route.method == "GET" else {}
        for query in ({}, about_ada) if about_ada and route.who == "anyone" else (about_ada,):
            answer = device.http.request(
                route.method, path, params=query, follow_redirects=True, **options
            )
            yield f"{route.method} {route.path}", answer

    def leaks_to(self, device, secrets=SECRETS):
        leaks = set()
        for request, answer in self.answers_to(device):
            assert answer.status_code < 500, request
            said = html.unescape(f"{answer.text} {answer.headers}")
            leaks |= {(it, request) for it, sign in secrets.items() if re.search(sign, said)}
        return leaks


@pytest.fixture(autouse=True)
def no_limit_on_commands(monkeypatch):
    """A command that is refused as too fast would pass without having been tried."""
    monkeypatch.setattr(connection, "COMMANDS_AT_ONCE", 10**6)


@pytest.mark.parametrize("who", VISITORS)
def test_no_answer_in_clear_has_a_surname_a_school_id_a_level_or_a_support(app, who):
    school = School(app)
    assert school.leaks_to(school.visitor(who, app.device())) == set()


def test_nor_does_a_workshops_debrief_have_a_surname(app):
    host = app.local_device().follow(app.owners_link())
    code, co_host = host.open_room("workshop", class_id=host.make_class(CLASS_LIST)), app.device()
    co_host.post(path_of(host.link(code, "co-host")))
    console = Polling(co_host, code, "console")
    for name in ("Ada Quorrelada", "Bo Quorrelbo"):
        app.device().join(code, name, host.invitation(code))
    console.do("seat-players")
    for step in (2, 3, 4):
        console.do("go-to-step", step=step)
    said = ""
    for slide in co_host.get(f"/r/{code}/debrief").json():
        console.do("show", slide=slide["id"])
        said += console.look().text + co_host.get(f"/r/{code}/slide").raise_for_status().text
    for page in ("slides", "debrief", "left-out", "sent-in", "run-sheet", "projector"):
        said += co_host.get(f"/r/{code}/{page}").raise_for_status().text
    assert ("Ada" in said, re.search(SECRETS["surname"], said)) == (True, None)


def test_nor_is_a_stranger_who_has_the_digits_told_a_first_name(app):
    school = School(app)
    assert school.leaks_to(app.device(), {"first name": r"\b(Ada|Bo|Cy)\b"}) == set()


def test_the_same_requests_on_the_laptop_find_every_one_of_them(app):
    school = School(app)
    assert {secret for secret, _ in school.leaks_to(school.host)} == set(SECRETS)


def test_a_console_in_clear_runs_the_lesson_by_first_names_and_sets_no_support(app):
    school = School(app)
    console = Polling(school.visitor("the owner", app.device()), school.code, "console")
    assert [it["name"] for it in console.view["people"]] == ["Ada", "Bo", "Cy", "Di"]
    assert console.ask("mark", person=2, untimed=True)["refused"] == "forbidden"
    question = console.ask("rename", person=1, name="Adele")["reason"]
    assert question == "Is Adele the same child as Ada?"
    console.do("pause")
    assert school.console.view["room"]["paused"]


PRIVATE = ("/host/classes", "/host/classes/1/export/pupils.csv", "/host/backup/new")


@pytest.mark.parametrize(
    ("url", "address", "headers", "public_url", "answers"),
    [
        (LAPTOP, "127.0.0.1", {}, None, True),
        (ON_THE_WIFI, "192.0.2.1", {}, None, True),
        (ON_THE_WIFI, "192.0.2.7", {}, None, False),
        (LAPTOP, "192.0.2.7", {}, None, False),
        (ON_THE_WIFI, "192.0.2.7", {"x-forwarded-proto": "https"}, None, False),
        (LAPTOP, "127.0.0.1", {"x-forwarded-for": "192.0.2.7"}, None, False),
        ("https://school.test", "192.0.2.7", {}, None, True),
        (ON_THE_WIFI, "192.0.2.7", {}, "https://school.test", False),
        (
            "http://school.test",
            "192.0.2.7",
            {"x-forwarded-proto": "http"},
            "https://school.test",
            False,
        ),
        (ON_THE_WIFI, "192.0.2.7", {}, ON_THE_WIFI, True),
    ],
)
def test_classes_exports_and_backups_answer_only_in_private_and_elsewhere_say_so(
    tmp_path, url, address, headers, public_url, answers
):
    with App(tmp_path, public_url=public_url) as app:
        app.local_device().follow(app.owners_link()).make_class(["Ada Ng"])
        owner = app.device(url, address)
        owner.http.headers.update(headers)
        owner.follow(app.owners_link())
        owner.http.headers["cookie"] = f"ninety_nine={owner.key}"
        got = [owner.get(path) for path in PRIVATE]
    assert [it.status_code for it in got] == [200 if answers else 403] * len(PRIVATE)
    assert [it.text == NOT_IN_CLEAR for it in got] == [not answers] * len(PRIVATE)


def test_a_socket_from_another_device_has_first_names_too(lesson, server, crowd):
    now = lesson("Ada Ng")
    tablet = crowd.device(server).follow(server.host_link)
    tablet.http.headers["x-forwarded-for"] = "192.0.2.7"
    names = [
        [row["name"] for row in it.view["people"]]
        for it in (now.console, tablet.connect(now.code, "console"))
    ]
    assert names == [["Ada Ng"], ["Ada"]]
