"""Every route and every command against every role."""

import json
import re
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from kit.audit import stored
from kit.command_line import run
from kit.commands import example_of
from kit.games import seeded
from kit.in_process import App
from kit.players import Autoplayer, Crowd, seated
from kit.waiting import eventually
from ninetynine.rooms.commands import FROM_BROWSERS, ForSeat
from ninetynine.web.routes import all_routes

ROUTES = list(all_routes())
ROLES = ("stranger", "player", "outsider", "projector", "co-host", "other host", "host")
OPEN_TO_ALL = {
    "GET /", "POST /", "GET /r/{code}", "POST /r/{code}", "GET /r/{code}/play", "GET /c/{link}",
    "GET /p/{personal}", "GET /link/{key}", "GET /r/{code}/test", "POST /r/{code}/test",
    "POST /p/{personal}", "POST /link/{key}", "POST /c/{link}",
}  # fmt: skip


def expected_roles(route):
    """Written out apart from the routes' own declarations, so that each checks the other."""
    if route in OPEN_TO_ALL:
        return set(ROLES)
    if re.fullmatch(r"POST \S*/(answers|votes|guesses|poll)|GET \S*/(phone-slide|own-game)", route):
        return {"player"}
    if re.search(r"/(creatures|own-creature|own-lesson|lesson-on|again)$", route):
        return {"player"}
    if route in ("GET /r/{code}/projector", "GET /r/{code}/slide", "GET /r/{code}/invitation"):
        return {"projector", "co-host", "host"}
    if re.search(
        r"/host/(hosts|address|stop|backup|expiry)|_id}"
        r"|{code}/(erase|data|save-class|rules|bots|end|withdraw|logo|practised|tickets|results)",
        route,
    ):
        return {"host"}
    return {"co-host", "host"} if "{code}" in route else {"other host", "host"}


class World:
    def __init__(self, server, crowd):
        self.server = server
        self.devices = {role: crowd.device(server) for role in ROLES}
        host = self.devices["host"].follow(server.host_link)
        added = run("host", "add", "Other", "--data", server.data, "--public-url", server.url)
        self.devices["other host"].follow(added.stdout.split()[-1])
        self.class_id, self.code = host.make_class(["Mia Ng"]), host.open_room("workshop")
        for role in ("projector", "co-host"):
            link = host.http.post(f"/r/{self.code}/links", json={"kind": role}).json()["url"]
            self.devices[role].follow(link)
        self.devices["player"].join(self.code, "Mia")
        self.devices["outsider"].join(host.open_room(), "Out")
        crowd.device(server).join(self.code, "Neighbour")
        host.connect(self.code, "console").do("seat-players")
        host.connections[0].do("pause")

    def address(self, route):
        named = {"code": self.code, "class_id": self.class_id, "what": "calls", "form": "csv"}
        return (
            re.sub(r"{(\w+):\w+}", lambda it: str(named.get(it[1], 1)), route.path)
            + "?screen=player"
        )

    def log_length(self):
        return len(stored(self.server.data, self.code)[0])


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with App(tmp_path_factory.mktemp("guards")) as server, closing(Crowd()) as crowd:
        yield World(server, crowd)
        assert "ERROR" not in server.log


def named(route):
    return f"{route.method} {re.sub(r':[a-z]+}', '}', route.path)}"


DESTRUCTIVE = re.compile(r"POST .*(/erase$|/end$|/devices$|sign-out)")


@pytest.mark.parametrize("route", ROUTES, ids=named)
def test_a_route_admits_only_its_roles(route, world):
    allowed = expected_roles(named(route))
    for role, device in world.devices.items():
        if role in allowed and DESTRUCTIVE.match(named(route)):
            continue
        response = device.http.request(route.method, world.address(route))
        refused = response.status_code == 403 and "replaced" not in response.text
        assert (role, refused) == (role, role not in allowed)
        assert response.status_code < 500
        assert "default-src 'none'" in response.headers["content-security-policy"]


@pytest.mark.parametrize("screen", ["player", "console", "projector", "watch", "assist"])
def test_a_screen_opens_only_for_its_roles(screen, world):
    staff = {"co-host", "host"}
    allowed = {"player": {"player"}, "projector": staff | {"projector"}}.get(screen, staff)
    for role, device in world.devices.items():
        polled = device.http.post(f"/r/{world.code}/poll?screen={screen}&for=1&line={screen}")
        try:
            with device.socket(world.code, screen, 1):
                opened = True
        except InvalidStatus:
            opened = False
        assert (role, opened, polled.status_code == 200) == (role, role in allowed, role in allowed)


@pytest.mark.parametrize("kind", FROM_BROWSERS, ids=lambda kind: kind.__name__)
def test_a_command_is_forbidden_to_every_screen_but_its_own(kind, world):
    before, others_seat = world.log_length(), 2
    screens = [
        ("player", "player"),
        ("projector", "projector"),
        ("host", "watch"),
        ("host", "assist"),
    ]
    if issubclass(kind, ForSeat) or kind.__name__ in ("ChooseTable", "LeaveSeat"):
        screens.append(("host", "console"))
    # A clicker is plugged into the projector's computer. It changes no table and no record.
    if kind.__name__ == "StepClassRound":
        screens.remove(("projector", "projector"))
    for role, screen in screens:
        with world.devices[role].socket(world.code, screen, 1) as connection:
            connection.send(json.dumps({"id": "x", "ask": example_of(kind, others_seat)}))
            [answer] = eventually(
                lambda connection=connection: json.loads(connection.recv(20)).get("answers")
            )
        assert (screen, answer["refused"]) == (screen, "forbidden")
    assert world.log_length() == before


def test_a_command_of_the_servers_own_is_not_even_read(world):
    console, before = world.devices["host"].connect(world.code, "console"), world.log_length()
    assert console.ask("set-away", person=1, away=True)["refused"] == "invalid"
    assert world.log_length() == before


def test_naming_another_seat_in_the_address_gives_ones_own(world):
    assert world.devices["player"].connect(world.code, wanted=2).view["person"] == 1


def test_another_site_can_neither_post_nor_open_a_socket(world):
    host = world.devices["host"]
    for headers in (
        {"origin": "http://elsewhere.test"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ):
        request = host.http.build_request("POST", "/host/play")
        del request.headers["origin"]
        request.headers.update(headers)
        assert host.http.send(request).status_code == 403
    with pytest.raises(InvalidStatus):
        host.socket(world.code, "console", origin="http://elsewhere.test").close()


def test_the_cookie_is_hidden_from_scripts_and_other_sites(world, crowd):
    cookie = crowd.device(world.server).get("/").headers["set-cookie"].lower()
    assert ("httponly" in cookie, "samesite=lax" in cookie) == (True, True)


def test_hosts_see_only_their_own_and_a_new_link_shuts_an_open_console(world, crowd):
    owner, other = world.devices["host"], crowd.device(world.server)
    other.follow(
        re.search(r'readonly value="([^"]+)"', owner.post("/host/hosts", name="Mr Li").text)[1]
    )
    code = other.open_room()
    assert (code in owner.get("/host").text, world.code in other.get("/host").text) == (
        False,
        False,
    )
    with other.socket(code, "console") as connection:
        run("host", "link", "mr li", "--data", world.server.data)
        with pytest.raises(ConnectionClosed):
            connection.send(json.dumps({"id": "x", "ask": {"do": "end"}}))
            eventually(lambda: "answers" in json.loads(connection.recv(20)))
    assert "--erase" in run("host", "remove", "Mr Li", "--data", world.server.data).stderr
    run("host", "remove", "Mr Li", "--erase", "--data", world.server.data)
    assert run("host", "list", "--data", world.server.data).stdout.split() == ["owner", "Other"]


def test_a_message_over_8_kib_closes_its_socket(world):
    player = world.devices["player"]
    assert (
        player.http.post(f"/r/{world.code}/poll?screen=player", content="x" * 8193).status_code
        == 413
    )
    with player.socket(world.code) as connection, pytest.raises(ConnectionClosed) as closed:
        connection.send("x" * 8193)
        eventually(lambda: not connection.recv(20))
    assert closed.value.rcvd.code == 1009


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)


@st.composite
def malformed_commands(draw):
    ask = example_of(draw(st.sampled_from(FROM_BROWSERS)), 1)
    spoilt = draw(st.sampled_from(sorted(ask.keys() - {"settings", "slide", "name", "names"})))
    ask[spoilt] = draw(st.sampled_from([-(10**6), 10**30, 1.5, "\0", [[]], {"a": 1}]))
    texts = (json.dumps({"id": "x", "ask": ask}), json.dumps({"id": "x", "ask": [draw(junk)]}))
    return draw(
        st.sampled_from(
            [*(it.encode() for it in texts), texts[0].encode()[:-1], b"[" * 8000, b'{"id":"\xff"}']
        )
    )


@seeded(120)
@given(malformed_commands())
def test_a_malformed_command_is_refused_and_changes_nothing(world, message):
    with world.devices["host"].socket(world.code, "console") as connection:
        before = json.loads(connection.recv(20))["n"]
        connection.send(message)
        [answer] = eventually(lambda: json.loads(connection.recv(20)).get("answers"))
    assert answer["refused"] in ("invalid", "busy")
    assert world.log_length() == before


FIELDS = (
    "name",
    "code",
    "person",
    "rules",
    "preset",
    "class_id",
    "one",
    "ip",
    "kind-0",
    "minutes-0",
    "from",
    "pace",
    "step",
    "lang",
    "sheet",
    "use-0",
    "encoding",
    "title",
    "limit",
)
texts = st.text(max_size=20) | st.sampled_from(
    ["\0", "9" * 30, "²", "-1", "nan", "play", "1e999", "%ff"]
)


@seeded(500)
@given(
    st.sampled_from(
        [
            it
            for it in ROUTES
            if not DESTRUCTIVE.match(named(it)) and "poll" not in it.path and it.path != "/"
        ]
    ),
    st.dictionaries(st.sampled_from(FIELDS), texts, max_size=6),
    st.binary(max_size=40) | st.none(),
)
def test_no_form_or_file_gets_a_500(world, route, fields, body):
    sent = {"data": fields} if body is None else {"content": body}
    address = world.address(route).replace("/c/", "/r/x").replace("/p/", "/r/x")
    response = world.devices["host"].http.request(
        route.method, address.partition("?")[0], params=fields, **sent
    )
    assert response.status_code < 500


def test_no_frame_holds_another_hand_or_the_pile(server, host, crowd):
    code, console, connections = seated(server, host, crowd, deal_after=0, second_try=True)
    projector = host.connect(code, "projector")
    for connection in connections:
        Autoplayer(connection, deals=False)
    console.until(lambda view: view["tables"][0]["rounds"])
    entries, _ = stored(server.data, code)
    played_at = {
        event["card"]: entry.seq
        for entry in entries
        for event in json.loads(entry.events)
        if event["e"] == "called"
    }
    [deal] = [
        event for entry in entries for event in json.loads(entry.events) if event["e"] == "dealt"
    ]
    played_at[deal["pile"][0]] = 0
    hands = {}
    for connection in connections:
        for frame in (it for it in connection.frames if "view" in it):
            own = {it["card"] for it in frame["view"].get("hand", ())}
            assert all(hands.setdefault(card, connection) is connection for card in own)
            for card in set(re.findall(r'"((?:10|[2-9AJQK])[CDHS])"', json.dumps(frame))) - own:
                assert played_at[card] <= frame["n"]
    assert len(hands) > 20
    assert not re.search(r'"(10|[2-9AJQK])[CDHS]"', json.dumps(projector.frames))


def test_the_log_holds_no_names_or_keys(world):
    world.devices["stranger"].get("/link/NotARealKeyNotARealKey")
    for secret in ("Mia", "Neighbour", "NotARealKey", world.code, world.server.host_link[-20:]):
        assert secret not in world.server.log
    assert all(
        re.match(r"\d{4}-\d\d-\d\dT\S+ [A-Z]+ ", line) for line in world.server.log.splitlines()
    )
