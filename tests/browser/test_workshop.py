from collections import Counter

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, button, link, room_code, tap_again
from kit.editing import save_edit
from kit.players import fitting
from kit.table_page import join
from kit.waiting import eventually
from ninetynine.game.rulebook import shipped_rules

OLD, NEW = shipped_rules("workshop"), shipped_rules("new-99")
AN_ANSWER = "<img src=x onerror=alert(1)> \u202eAsk first"


class Planter:
    """Makes each player slip in known ways, a few times each. Only what is acknowledged counts."""

    def __init__(self):
        self.on, self.tried, self.forgetting = False, Counter(), set()

    def first_time(self, player, slip):
        self.tried[player, slip] += 1
        return self.tried[player, slip] == 1

    def __call__(self, player, view, rules, move):
        table, turn = view["table"], move.get("turn")
        if move["do"] == "draw-card":
            if (
                self.on
                and table["number"] == 1
                and rules == OLD
                and self.first_time(player, "draw")
            ):
                self.forgetting.add(turn)
                player.connection.ask(**move | {"do": "confirm-offer"})
                return move | {"do": "leave-draw"}
            return None if turn in self.forgetting and "task" not in view else move
        if not self.on or move["do"] != "call":
            return move
        if rules == OLD:
            return (
                move | {"call": move["call"] + 1000} if self.first_time(player, "wrong") else move
            )
        if table["number"] == 2 and self.first_time(player, "cant-play"):
            return {"do": "cant-play", "person": move["person"], "turn": turn}
        for card, _, count in fitting(NEW, table["count"], [it["card"] for it in view["hand"]]):
            old = OLD.count_after(table["count"], card)
            if count != old <= 99 and self.first_time(player, "old"):
                return move | {"card": card, "call": old}
        return move


def planted(players, skip):
    found = Counter()
    for player in players:
        for view, rules, move in player.made[skip[player] :]:
            count, hand = view["table"]["count"], [it["card"] for it in view.get("hand", ())]
            found["cant-play"] += move["do"] == "cant-play" and bool(fitting(rules, count, hand))
            if move["do"] == "call":
                right = rules.count_after(count, move["card"])
                found["wrong-before" if rules == OLD else "wrong-after"] += move["call"] != right
                if rules == NEW:
                    found["old-calls"] += (
                        right != move["call"] == OLD.count_after(count, move["card"])
                    )
                    found["wins-missed"] += fitting(NEW, count, hand)[0][2] == 99 != right
    return found


def test_forty_players_go_through_the_run_sheet_and_the_debrief_shows_their_slips(
    own_server, pages, crowd
):
    server, planter = own_server, Planter()
    console = pages(url=server.host_link)
    button(console, "Start a workshop").click()
    code = room_code(console)
    link(console, "Edit the run sheet and the questions").click()
    console.get_by_role("group", name="Step 4").get_by_label("Minutes").fill("0.25")
    console.get_by_label("The workshop’s title").fill("Acme away day")
    button(console, "Save the run sheet").click()
    host = crowd.device(server).follow(server.host_link)
    control, projector = (
        host.connect(code, "console"),
        pages.as_device(host, f"/r/{code}/projector"),
    )
    control.configure(at_limit="now", draw_grace=2)
    players = crowd.playing(server, code, [f"P{n}" for n in range(40)], twist=planter, pause=0.1)
    expect(projector.get_by_role("heading", name="Here so far: 40")).to_be_visible()

    button(console, "Seat players and deal").click()
    expect(console.get_by_text("10 of 10 tables have finished")).to_be_visible(timeout=90_000)
    skip, planter.on = {player: len(player.made) for player in players}, True
    button(console, "Next: Play").click()
    eventually(lambda: len(planter.forgetting) == 4, 90)
    short = {
        it.connection.view["person"] for it in players if it.connection.view["table"]["number"] == 1
    }
    eventually(
        lambda: (
            sum(
                it.made[-1][2].get("turn", 0) > max(planter.forgetting)
                for it in players
                if it.connection.view["person"] in short
            )
            == 4
        ),
        60,
    )
    left = control.view["step_left_ms"]
    server.crash_and_restart()
    control.until(lambda view: control.times_opened > 1 and view["step_left_ms"] < left - 1000)
    assert control.view["step_left_ms"] > left - 15_000
    minutes = int(control.view["steps"][2]["minutes"])
    expect(projector.get_by_role("timer")).to_contain_text(f"{minutes - 1}:")
    tap_again(button(console, "Next: New rules"))
    expect(projector.get_by_role("heading", name="New 99")).to_be_visible()
    expect(console.get_by_text("Time is up")).to_be_visible()
    tap_again(button(console, "Next: Debrief"))

    phone, shown = join(pages(PHONE), server.url, code, "Late").page, {}
    slides = host.get(f"/r/{code}/debrief").json()
    for at, slide in enumerate(slides):
        button(console, "Next slide" if at else "Show the first slide").click()
        expect(console.get_by_text(slide["notes"])).to_be_visible()
        expect(projector.get_by_role("heading", name=slide["title"])).to_be_visible()
        assert "P1" not in projector.inner_text("main")
        for figure in projector.locator("[data-figure]").all():
            shown[figure.get_attribute("data-figure")] = int(figure.inner_text())
    expected = planted(players, skip)
    assert min(expected["wrong-before"], expected["old-calls"], expected["cant-play"]) > 2
    assert shown.pop("forgotten-before") == sum(len(it) for it in forfeits(players))
    assert shown == {"forgotten-after": 0, **expected}

    console.get_by_label("Open on phones").check()
    phone.get_by_role("textbox").fill(AN_ANSWER)
    button(phone, "Send").click()
    expect(console.get_by_label("Ask first")).to_be_visible()
    expect(projector.get_by_text("Ask first")).to_be_hidden()
    console.get_by_label("Ask first").check()
    expect(projector.locator(".answers li")).to_have_text(AN_ANSWER.replace("\u202e", ""))
    link(console, "Handout").click()
    expect(console.get_by_role("heading", name="Acme away day")).to_be_visible()
    expect(console.locator(".said li")).to_contain_text("<img")
    assert "Acme away day" in host.get(f"/r/{host.open_room('workshop')}/run-sheet").text


def forfeits(players):
    """The draws that each player saw offered, left alone, and lost."""
    for player in players:
        offered = {move["turn"] for _, _, move in player.made if move["do"] == "leave-draw"}
        drawn = {move["turn"] for _, _, move in player.made if move["do"] == "draw-card"}
        views = [
            frame["view"] for frame in player.connection.frames if "table" in frame.get("view", {})
        ]
        yield {
            it["n"]
            for view in views
            for it in view["table"]["happenings"]
            if it["kind"] == "forfeit" and it["seat"] == view.get("seat") and offered - drawn
        }


@pytest.mark.journey
def test_a_silent_change_alters_only_the_reminder_card_and_one_click_goes_to_real_cards(
    own_server, pages, crowd
):
    # A saved run sheet is the next workshop's too, so the shared server must not get one.
    server, host = own_server, crowd.device(own_server).follow(own_server.host_link)
    code = host.open_room("workshop")
    steps = {
        "kind-0": "play",
        "rules-0": "workshop",
        "kind-1": "play",
        "rules-1": "new-99",
        "silent-1": "on",
        "title-1": "Secret",
    }
    assert save_edit(host, f"/r/{code}/run-sheet", **steps).status_code == 303
    phone, control = join(pages(PHONE), server.url, code, "Mia").page, host.connect(code, "console")
    crowd.connected(server, code, ["Bo"])
    projector = pages.as_device(host, f"/r/{code}/projector")
    control.do("seat-players")
    expect(phone.locator(".reminder-strip")).to_contain_text("=99")
    expect(phone.locator(".card .effect")).to_have_count(0)
    control.do("go-to-step", step=1)
    control.do("redeal")
    expect(phone.locator(".reminder-strip")).to_contain_text("take it away instead")
    for page in (phone, projector):
        assert not any(
            word in page.text_content("body") for word in ("New 99", "Secret", "New rules")
        )
    expect(projector.get_by_label("Rules")).to_have_count(0)
    control.do("pause")
    expect(projector.get_by_text("The count becomes 99")).to_be_visible()
    control.do("pause", paused=False)
    console = pages.as_device(host, f"/r/{code}/console")
    button(console, "Go over to real cards").click()
    expect(phone.get_by_text("Play with real cards.", exact=True)).to_be_visible()
    expect(console.locator("[aria-current=step]")).to_contain_text("Secret")
