"""A walk through the moments of a game that a chance deal might never bring."""

from playwright.sync_api import expect

from tests.kit.browser import CHROMEBOOK, PHONE, button
from tests.kit.rigged import Rigged, call, choose, rigged_hall


def moments(server, host, pages, crowd):
    hands = ["AH 8D KS", "KH 5C 3H", "4S 6D 7D", "10H 7S 8S"]
    table = Rigged(server, pages, crowd, rigged_hall("standard", hands, count=89))
    page = table.page(CHROMEBOOK)
    choose(page, "Ace")
    button(page, "+11").click()
    yield "choice", page
    button(page, "+1").click()
    page.keyboard.type("90\n")
    table.play(1, "KH")
    expect(page.locator(".stunt")).to_be_visible()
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
