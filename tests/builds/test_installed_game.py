"""The command as users get it: installed outside the checkout, and played in Chromium."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kit.audit import stored
from kit.browser import LAPTOP, PHONE, TABLET, button, room_code
from kit.server import Server
from kit.table_page import TablePage, card_named, join, play_until
from kit.waiting import eventually
from ninetynine.rooms.applying.room import load

ROOT = Path(__file__).parents[2]


def run(*command):
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr


def install(folder, what):
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", "-c", ROOT / "constraints.txt", what)
    return [folder / "venv/bin/ninety-nine"]


@pytest.fixture(scope="module")
def from_the_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    return install(folder, next(folder.glob("*.whl")))


def test_installed_from_a_git_url_it_serves_a_game(tmp_path, pages):
    with Server(tmp_path, command=install(tmp_path, f"git+{ROOT.as_uri()}")) as server:
        page = pages(url=server.host_link)
        assert "/link/" not in page.url
        button(page, "Play now").click()
        table = TablePage(page)
        table.until_choosing()
        assert table.step() == "played"
        button(page, "Rules").click()
        with page.expect_navigation():
            button(page, "New 99 Race", exact=False).click()
        table = TablePage(page, "new-99")
        eventually(lambda: table.step() == "played", 60)
        button(page, "Rules").click()
        expect(page.locator("#rules").get_by_role("heading", name="New 99")).to_be_visible()


def events_in(server, code):
    entries, _ = stored(server.data, code)
    return Counter(event["e"] for entry in entries for event in json.loads(entry.events))


def until_all_are_up_to_date(server, code, tables):
    """Returns what the screens show once each has a hand and a top card that the log has."""
    rounds = [table.round for table in load(stored(server.data, code)[0]).tables.values()]
    wanted = sorted((list(hand), it.discards[-1]) for it in rounds for hand in it.hands)

    def screens_that_agree():
        screens = [table.read() for table in tables]
        shown = [(list(map(card_named, it["hand"])), it["top"]) for it in screens]
        return (
            sorted((hand, top and card_named(top)) for hand, top in shown if top) == wanted
            and screens
        )

    return eventually(screens_that_agree)


def deal_until_no_king_is_up(server, code, console, tables):
    """A King can leave the next player stuck, and then nobody could forget a draw."""
    console.get_by_text("Groups").click()
    for deals in range(1, 20):
        eventually(lambda deals=deals: events_in(server, code)["dealt"] == 2 * deals)
        screens = until_all_are_up_to_date(server, code, tables)
        if not any(screen["top"].startswith("King") for screen in screens):
            return deals
        button(console, "Deal again at every table").click()
    raise AssertionError("every deal turned up a King")


def set_limit(console, label, seconds):
    console.get_by_label(label).fill(str(seconds))
    console.keyboard.press("Tab")


@pytest.mark.parametrize("rules", ["classroom", "workshop", "new-99"])
def test_eight_players_at_two_tables_play_through_mishaps(rules, from_the_wheel, tmp_path, pages):
    with Server(tmp_path, command=from_the_wheel) as server:
        console = pages(url=server.host_link)
        button(console, "Play with friends").click()
        code = room_code(console)
        console.get_by_label("Rules").select_option(rules)
        for fold in ("Settings", "All settings"):
            console.get_by_text(fold, exact=True).click()
        console.get_by_label("Players must remember to draw").check()
        for label in ("Until the next deal", "To remember a draw"):
            set_limit(console, label, 0)
        names = ["Al", "Al", "李", "Zoë", "محمد", "J", "Sam", "Kit"]
        sizes = [PHONE, TABLET, LAPTOP, PHONE] * 2
        joined = [
            join(pages(size), server.url, code, name)
            for name, size in zip(names, sizes, strict=True)
        ]
        tables = [TablePage(it.page, rules) for it in joined]
        expect(console.get_by_role("heading", name="8 players here")).to_be_visible()
        button(console, "Seat players and deal").click()
        done, deals = Counter(), deal_until_no_king_is_up(server, code, console, tables)

        def next_to_choose():
            for table in tables:
                if table.is_choosing(screen := table.read()):
                    return table
                done[table.step(screen=screen)] += 1
            return None

        wrong = eventually(next_to_choose)
        screen = wrong.read()
        card, _, lowest = wrong.plays(screen)[-1]
        wrong.tap_card(screen, card)
        wrong.call(lowest + 1)
        done["played"] += 1
        expect(wrong.page.locator(".bubble s")).to_be_visible()
        expect(button(wrong.page, "Draw a card")).to_be_enabled()
        eventually(lambda: events_in(server, code)["offered"])
        set_limit(console, "To remember a draw", 1)
        eventually(lambda: events_in(server, code)["lapsed"])
        set_limit(console, "To remember a draw", 0)
        # One more card forfeits the draw. Any further one might end the round, and hide the hand.
        place = wrong.page.locator(".who small").inner_text()
        mates = [it for it in tables if it.page.locator(".who small").inner_text() == place]
        following = eventually(
            lambda: next((it for it in mates if it.is_choosing(it.read())), None)
        )
        screen = following.read()
        card, _, lowest = following.plays(screen)[-1]
        following.tap_card(screen, card)
        following.call(lowest)
        done["played"] += 1
        expect(wrong.page.get_by_role("log")).to_contain_text("a card short")
        assert len(wrong.read()["hand"]) == 2

        def seats():
            return [(it["hand"], it["count"], it["top"]) for it in map(TablePage.read, tables)]

        assert following.step() == "drew"
        until_all_are_up_to_date(server, code, tables)
        before = seats()
        tables[0].page.reload()
        eventually(lambda: seats() == before)
        server.kill()
        expect(tables[1].page.get_by_text("No connection")).to_be_visible()
        server.start()
        for table in tables:
            expect(table.page.get_by_text("No connection")).to_be_hidden()
        assert seats() == before

        # Two steps each, so that a call is followed by its draw.
        twice_each = [table for table in tables for _ in range(2)]
        done += play_until(twice_each, lambda: all(it.read()["outcome"] for it in tables))
        calls, kinds = stored(server.data, code)[1], events_in(server, code)
        assert len(calls) == done["played"] + done["answered"]
        assert sum(call.call != call.result for call in calls) == 1
        assert (kinds["dealt"], kinds["away-set"]) == (2 * deals, 0)
        assert sum(call.ms is not None for call in calls) > len(calls) / 2
