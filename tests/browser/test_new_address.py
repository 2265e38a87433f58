"""The laptop's address changes, and with it every child's cookie."""

import sys

import pytest
from playwright.sync_api import expect

from kit.browser import PROJECTOR, accessibility_faults, button
from kit.lesson import Lesson
from kit.server import Server, leave_overnight
from ninetynine.printouts.qr import qr_svg

NAMES = ["Mia Ng", "Bo Li", "Zara Ali"]
ON_A_NETWORK = """
from pathlib import Path
from ninetynine.cli.app import main
from ninetynine.web.addresses import Address, Addresses

Addresses.choices = lambda _: [Address(it, "Wi-Fi") for it in Path("address").read_text().split()]
main()
"""
"""A stand-in for the adapters, since the server listens on loopback alone."""


def test_the_projector_and_the_console_show_the_new_address_by_themselves(tmp_path, pages, crowd):
    (tmp_path / "address").write_text("192.0.2.7")
    with Server(tmp_path, command=(sys.executable, "-c", ON_A_NETWORK)) as server:
        host = crowd.device(server).follow(server.host_link)
        code = host.open_room("lesson")
        console = pages.as_device(host, f"/r/{code}/console")
        projector = pages.as_device(host, f"/r/{code}/projector", PROJECTOR)
        expect(projector.locator(".big-join")).to_contain_text("192.0.2.7")
        crowd.connected(server, code, NAMES)
        button(console, "Seat players and deal").click()
        expect(projector.locator(".big-join")).to_be_hidden()
        (tmp_path / "address").write_text("")
        in_a_gap = host.get(f"/r/{code}/invitation", params={"shown": f"192.0.2.7:{server.port}"})
        assert in_a_gap.status_code == 204
        (tmp_path / "address").write_text("192.0.2.8")
        for page in (projector, console):
            expect(page.locator("main")).to_contain_text(f"192.0.2.8:{server.port}")
            assert "192.0.2.7" not in page.content()
        expect(projector.locator(".big-join")).to_be_visible()
        url = console.locator("a.address").text_content()
        for drawn in projector.locator(".qr path[stroke]").all():
            assert f'd="{drawn.get_attribute("d")}"' in qr_svg(url)
        assert url.startswith(f"http://192.0.2.8:{server.port}/r/{code}?k=")


@pytest.mark.parametrize("listed", [NAMES, []], ids=["a class", "no class"])
def test_one_tap_gives_every_child_her_seat_back(listed, lesson, host, pages):
    room = lesson(*listed)
    before = [room.enter(name) for name in NAMES]
    stays = room.unlisted("Ivy") if listed else room.enter("Ivy")
    room.play(*before, stays, calls=1)
    made = room.calls()
    for connection in before:
        connection.close()
    after = [room.enter(name) for name in NAMES]
    console = pages.as_device(host, f"{room.room}/console")
    expect(console.get_by_role("heading", name="3 players are back on new devices")).to_be_visible()
    expect(console.get_by_text("another device")).to_have_count(0)
    assert accessibility_faults(console) == []
    button(console, "Allow them all").click()
    for old, new in zip(before, after, strict=True):
        view = new.until(lambda view, old=old: view.get("person") == old.view["person"])
        assert view["seat"] == old.view["seat"]
    # The console's views are throttled, so it hears after the players.
    view = room.console.until(lambda view: not view["returning"] and view["tables"])
    assert (len(view["tables"]), room.calls()) == (1, made)


def test_a_name_that_is_in_use_or_wanted_twice_is_not_given_with_the_rest(lesson):
    room = lesson(*NAMES)
    mia, bo, zara = (room.enter(name) for name in NAMES)
    for gone in (mia, bo):
        gone.close()
    claims = [room.enter(name) for name in (*NAMES, "Bo Li")]
    room.console.until(lambda view: view["returning"] == [room.id_of("Mia Ng")])
    room.console.do("let-back-in", people=[room.id_of(name) for name in NAMES])
    claims[0].until(lambda view: view["status"] == "here")
    assert [it.view["status"] for it in (*claims[1:], zara)] == ["claiming"] * 3 + ["here"]


@pytest.mark.parametrize("doubt", ["played together", "two earlier", "removed"])
def test_a_namesake_who_may_be_another_child_is_left_for_the_host(doubt, lesson):
    room = lesson()
    first, bo = room.enter("Sam"), room.enter("Bo")
    others = [] if doubt == "removed" else [room.enter("Sam")]
    room.play(first, bo, *others, calls=1)
    if doubt == "removed":
        room.console.do("remove", person=first.view["person"])
    gone = [first, bo, *(others if doubt == "two earlier" else ())]
    for connection in gone:
        connection.close()
    if doubt != "played together":
        room.enter("Sam")
    room.enter("Bo")
    view = room.console.until(
        lambda view: (
            len(view["asked"]) > 1
            and sum("offline" in it for it in view["people"]) >= 1
            and view["returning"]
        )
    )
    made = room.calls()
    room.console.do("let-back-in", people=[it["id"] for it in view["people"]])
    assert (view["returning"], room.calls()) == ([bo.view["person"]], made)


def test_children_who_return_by_card_are_settled_in_one_step_too(lesson):
    room = lesson(*NAMES)
    before = [room.enter(name) for name in NAMES]
    room.play(*before, calls=1)
    made = room.calls()
    for connection in before:
        connection.close()
    room.console.configure(stand_in_after=1)
    room.console.until(lambda view: all("stand_in" in it for it in view["people"]))
    for name in NAMES:
        room.device().post(room.card(name))
    view = room.console.until(lambda view: len(view["returning"]) == 3)
    room.console.do("let-back-in", people=view["returning"])
    room.console.until(lambda view: not view["asked"])
    assert room.calls() == made


def test_a_touch_of_the_console_wakes_a_room_and_shows_who_waits(own_server, pages, crowd):
    host = crowd.device(own_server).follow(own_server.host_link)
    room = Lesson(own_server, host, crowd, NAMES)
    console = pages.as_device(host, f"{room.room}/console")
    leave_overnight(own_server)
    expect(console.get_by_text("Asleep")).to_be_visible()
    child = pages(url=own_server.url)
    child.get_by_role("textbox", name="Room code").fill(room.code)
    child.get_by_role("textbox", name="Your name").fill("Mia")
    button(child, "Join").click()
    expect(child.get_by_text("This room is asleep")).to_be_visible()
    assert accessibility_faults(child) == []
    console.mouse.move(200, 200)
    button(console, "Let it in").click()
    expect(child.get_by_role("link", name="Zara")).to_be_visible()
