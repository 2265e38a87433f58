"""Visits rare moments of a game in a browser, with chosen cards, as a part of `kit.tour`."""

from contextlib import closing
from random import Random

from playwright.sync_api import expect

from kit.browser import LAPTOP, PHONE, button
from kit.rigged import Rigged, call, choose, rigged_hall
from kit.rooms import Hall
from ninetynine.live.clock import wall_ms
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.rehearsal import mixed_profiles
from ninetynine.store.database.database import open_database


def moments(server, host, pages, crowd):
    hands = ["AH 8D KS", "KH 5C 3H", "4S 6D 7D", "10H 7S 8S"]
    table = Rigged(server, pages, crowd, rigged_hall("standard", hands, count=89))
    page = table.page(LAPTOP)
    choose(page, "Ace")
    button(page, "+11").click()
    yield "choice", page
    button(page, "+1").click()
    page.keyboard.type("90\n")
    table.play(1, "KH")
    expect(page.locator(".highlight")).to_be_visible()
    yield "near-the-limit", page
    table.play(2, "4S")
    table.play(1)
    expect(page.locator(".outcome")).to_be_visible()
    yield "lost-token", page

    table = Rigged(server, pages, crowd, rigged_hall("new-99", ["6C 9H KS", "7D 8D 7H"], count=98))
    page = table.page(PHONE)
    choose(page, "6 of")
    yield "neutral-sum", page
    page.keyboard.type("104\n")
    expect(button(page, "Got it")).to_be_visible()
    yield "correction", page
    table.play(1, "7D")
    page = table.page(PHONE, seat=1)
    yield "win", page

    hall = rigged_hall("taiwan", ["5C AS AH 10D JS", "2H", "3H", "6H"], count=40)
    page = Rigged(server, pages, crowd, hall).page(PHONE)
    choose(page, "5 of")
    button(page, "Cy").click()
    yield "who-goes-next", page

    hands = ["9C JH 3S 10D AC 6H", *["8C 7C 6C"] * 7]
    hall = rigged_hall("classroom", hands, count=93, preset="lesson", reminder_on_screen=True)
    table = Rigged(server, pages, crowd, hall)
    page = table.page(PHONE)
    choose(page, "10 of")
    yield "six-cards", page
    call(page, "6 of", 99)
    for seat in range(1, 8):
        table.play(seat)
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    yield "win-of-eight", page
    yield from the_show(server, host, pages)


def the_show(server, host, pages):
    """A lesson of simulated pupils, stopped just as a table has been won."""
    hall = Hall("lesson", people=0, wall=wall_ms() - 900_000, goal=600, deal_after=60)
    for profile in mixed_profiles(24, Random(3)):
        hall.join(role="simulated", profile=profile)
    hall.do(cmd.Seat())
    while (
        len(hall.room.play.wins) < 3
        or [it.phase for it in hall.room.tables.values()].count("over") != 1
    ):
        hall.wait(1)
    with closing(open_database(server.data)) as database:
        code = hall.store(database, rehearsing=True).code
    projector = pages.as_device(host, f"/r/{code}/projector")
    expect(projector.locator(".wins li")).to_have_count(3)
    yield "projector-show", projector
    host.connect(code, "console").do("end")
    expect(projector.locator(".finale")).to_be_visible()
    yield "projector-finale", projector
