"""Links that give a role, and who may use them for what."""

import pytest

from kit.command_line import run
from kit.waiting import eventually


@pytest.fixture
def room(host):
    return f"/r/{host.open_room('lesson')}"


def link(device, room, kind):
    return device.http.post(f"{room}/links", json={"kind": kind}).json()["url"]


def test_a_co_host_cannot_choose_a_class_and_so_read_its_list(server, host, crowd, room):
    class_id = host.make_class(["Secret Child"])
    co_host = crowd.device(server).follow(link(host, room, "co-host"))
    console = co_host.connect(room[3:], "console")
    assert console.ask("choose-class", class_id=class_id)["refused"] == "forbidden"
    console.do("lock")
    assert (console.view["class_id"], console.view["people"]) == (None, [])


@pytest.mark.parametrize("method", ["GET", "HEAD"])
@pytest.mark.parametrize("giver", ["host", "co-host"])
def test_a_phones_link_outlasts_a_preview_and_then_works_once(
    server, host, crowd, room, giver, method
):
    giving = host if giver == "host" else crowd.device(server).follow(link(host, room, "co-host"))
    url = link(giving, room, "phone")
    chat_app, phone, another = (crowd.device(server) for _ in range(3))
    assert chat_app.http.request(method, url, follow_redirects=True).status_code == 200
    assert chat_app.get(f"{room}/console").status_code == 403
    assert "Open on this device" in phone.get(url).text
    assert phone.post(url).headers["location"] == f"{room}/console"
    assert [phone.get(it).status_code for it in (f"{room}/console", "/host")] == [200, 403]
    another.get("/")
    assert another.get(url).status_code == 403


@pytest.mark.parametrize(("kind", "screen"), [("co-host", "console"), ("projector", "projector")])
def test_a_withdrawn_link_stops_working_and_shuts_the_screen_it_opened(
    server, host, crowd, room, kind, screen
):
    other_kind = "projector" if kind == "co-host" else "co-host"
    url, kept = link(host, room, kind), link(host, room, other_kind)
    device = crowd.device(server).follow(url)
    connection = device.connect(room[3:], screen)
    assert f"Withdraw {kind} links" in host.get(f"{room}/data").text
    host.post(f"{room}/withdraw", kind=kind)
    heard = len(connection.frames)
    host.connect(room[3:], "console").do("lock")
    eventually(lambda: not connection.is_open)
    assert [it for it in connection.frames[heard:] if "view" in it] == []
    assert f"withdrawn this {kind} link" in device.get(f"{room}/{screen}?was={kind}").text
    assert device.get(f"{room}/{screen}").status_code == device.get(url).status_code == 403
    assert crowd.device(server).get(kept).status_code == 303


def test_an_owner_who_opens_another_hosts_link_is_asked_first(app, crowd):
    owner = crowd.device(app).follow(app.host_link)
    added = run("host", "add", "Ms Ng", "--data", app.data, "--public-url", app.url)
    url = added.stdout.split()[-1]
    assert "Change to <bdi>Ms Ng" in owner.get(url).text
    assert owner.get("/host/hosts").status_code == 200
    owner.post(url)
    assert (owner.get("/host/hosts").status_code, "Ms Ng" in owner.get("/host").text) == (403, True)
