"""The host's own device: passed round a table, and used for practice."""

import re
from contextlib import closing

from kit.clients import Device


def room_of(host, people):
    code = host.open_room("lesson")
    control = host.connect(code, "console")
    control.do("add-names", names=[f"Child {it}" for it in "ABCDEFGH"[:people]])
    return code, control


def test_the_device_is_passed_round_only_where_a_table_shares_one(host):
    code, control = room_of(host, people=3)
    refused = host.post(f"/r/{code}/pass-round")
    assert (refused.status_code, "do not share a device" in refused.text) == (409, True)

    control.configure(devices="table")
    control.do("seat-players")
    for _ in range(2):
        assert host.post(f"/r/{code}/pass-round").status_code == 204
    assert len(host.connect(code).until(lambda view: view.get("table"))["table"]["seats"]) == 3


def test_the_device_goes_to_the_table_that_is_named(host):
    code, control = room_of(host, people=8)
    control.configure(devices="table")
    control.do("seat-players")
    for table in (2, 1):
        assert host.post(f"/r/{code}/pass-round", table=table).status_code == 204
        assert host.connect(code).until(lambda view: view.get("table"))["table"]["number"] == table

    gone = 9
    assert host.post(f"/r/{code}/pass-round", table=gone).status_code == 204
    assert host.connect(code).view["status"] == "choose-table"


def test_a_child_who_types_her_name_again_is_the_same_pupil(app):
    with closing(Device.of_host(app)) as host:
        host.make_class(["Not Practising"])
        first, again, other = (
            host.post("/host/practise", name=name).headers["location"]
            for name in ("Zoë", " zoë ", "<b>Bo")
        )
        assert first == again != other
        assert host.post("/host/practise", name=" ").status_code == 400
        page = host.get("/host/practise").text
    assert re.findall(r"<bdi>([^<]+)</bdi>", page) == ["&lt;b&gt;Bo", "Zoë", "At home"]
