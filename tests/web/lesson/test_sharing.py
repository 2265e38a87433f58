import re
import secrets
from contextlib import closing

import pytest
from msgspec.structs import replace

from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.store.database.database import open_database
from ninetynine.store.hosts.saved import save


@pytest.fixture
def colleague(server, host, crowd):
    """Another host's device, with their number."""

    def add():
        name = secrets.token_hex(4)
        page = host.post("/host/hosts", name=name).text
        device = crowd.device(server).follow(re.search(r'value="[^"]*(/link/.*?)"', page)[1])
        device.id = re.search(rf"{name}</b>.*?/hosts/(\d+)/link", page, re.DOTALL)[1]
        return device

    return add


def share(first, host, other, **how):
    return host.post(f"/host/classes/{first.class_id}/share", host=other.id, **how)


def may_see(device, *lessons):
    paths = [f"/host/classes/{lessons[0].class_id}", *(f"{it.room}/report" for it in lessons)]
    return [device.get(path).status_code == 200 for path in paths]


def test_a_shared_class_is_taught_by_both_and_its_lessons_stay_when_one_leaves(
    lesson, host, colleague
):
    first, other = lesson("Ada", "Bo"), colleague()
    first.console.do("choose-rules", name="twenty")
    assert may_see(other, first) == [False, False]
    assert [share(first, host, other).status_code for _ in range(2)] == [303, 303]
    second = first.next(other)
    second.play(second.enter("Ada"), second.enter("Bo"), calls=1)
    assert second.console.view["rules"] == "twenty"
    assert may_see(other, first, second) == may_see(host, first, second) == [True] * 3
    link = other.http.post(f"{second.room}/links", json={"kind": "co-host"}).json()["url"]
    helper = second.device().follow(link)
    share(first, host, other, stop="")
    assert may_see(other, first, second) == may_see(helper, first, second) == [False] * 3
    assert first.calls(f"/host/classes/{first.class_id}") == {"Ada": 1, "Bo": 1}


def test_sharing_one_class_gives_nothing_else_of_its_hosts(lesson, host, colleague):
    first, other, private = lesson("Ada"), colleague(), host.make_class(["Cy"], "Private class")
    share(first, host, other)
    assert "Private class" not in other.get(f"{first.room}/console").text
    refused = other.connect(first.code, "console").ask("choose-class", class_id=private)
    assert refused["refused"] == "forbidden"
    link = other.http.post(f"{first.room}/links", json={"kind": "phone"}).json()["url"]
    phone = first.device().follow(link)
    assert phone.get(f"{first.room}/console").status_code == 200
    assert phone.get(f"/host/classes/{private}").status_code == 403
    assert share(first, other, other, **{"hand-over": ""}).status_code == 403
    assert other.post(f"/host/classes/{first.class_id}/erase").status_code == 403
    other.post(f"/host/classes/{first.class_id}/leave")
    assert may_see(other, first) == may_see(phone, first) == [False, False]


def test_a_class_that_is_handed_over_goes_whole_and_its_cards_still_work(lesson, host, colleague):
    first, other = lesson("Ada"), colleague()
    card = first.card("Ada")
    assert host.post(f"/host/classes/{first.class_id}/share", host=999999).status_code == 400
    share(first, host, other, **{"hand-over": ""})
    assert (may_see(host, first), may_see(other, first)) == ([False] * 2, [True] * 2)
    assert first.code in other.get("/host/rooms").text
    assert first.stranger().post(card).headers["location"].startswith(first.room)


def test_removing_a_host_takes_nothing_from_a_class_that_another_teaches(lesson, host, colleague):
    first, keeper, guest = lesson("Ada"), colleague(), colleague()
    share(first, host, guest)
    second = first.next(guest)
    share(first, host, keeper, **{"hand-over": ""})
    host.post(f"/host/hosts/{keeper.id}/remove")
    assert may_see(guest, first, second) == [True] * 3
    host.id, third = 1, second.next(guest)
    share(first, guest, host)
    share(first, guest, host, **{"hand-over": ""})
    host.post(f"/host/hosts/{guest.id}/remove")
    assert may_see(host, first, second, third) == [True] * 4


def test_a_shared_workshop_shows_and_changes_none_of_its_hosts_saved_sheets(
    lesson, host, colleague
):
    first, owner, other = lesson("Ada"), colleague(), colleague()
    share(first, host, owner, **{"hand-over": ""})
    share(first, owner, other)
    code = owner.open_room("workshop")
    owner.post(f"/r/{code}/save-class", class_id=first.class_id)
    with closing(open_database(first.server.data)) as database, database.writing() as c:
        save(c, int(owner.id), "Acme board", replace(usual_run_sheet(), title="Acme board"))
    pages = [it.get(f"/r/{code}/run-sheet") for it in (owner, other)]
    assert [(it.status_code, "Acme board" in it.text) for it in pages] == [
        (200, True),
        (200, False),
    ]
