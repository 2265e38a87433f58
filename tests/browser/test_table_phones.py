"""A workshop with real cards, run from the console and from a phone on each table."""

import re

from playwright.sync_api import expect

from kit.browser import PHONE, button, link, tap_again
from kit.table_phone_page import CardsWorkshop, TablePhone


def figures_on(page):
    found = page.locator("[data-figure]").all()
    return {it.get_attribute("data-figure"): int(it.inner_text()) for it in found}


def slides_shown(room):
    """The figures on the projector's slides, which the handout must have too."""
    figures = {}
    for at, slide in enumerate(room.host.get(f"/r/{room.code}/debrief").json()):
        button(room.console, "Next slide" if at else "Show the first slide").click()
        for page in (room.console, room.projector):
            expect(page.get_by_role("heading", name=slide["title"])).to_be_visible()
        figures |= figures_on(room.projector)
    link(room.console, "Handout").click()
    expect(room.console.get_by_text("What happened in our room")).to_be_visible()
    assert figures_on(room.console) == figures
    return figures


def plant(phone, table):
    """One call is wrong and put right, one is right and outvoted, and one is wrong and left."""
    a, b, c, d = (f"{letter}{table}" for letter in "ABCD")
    phone.turn_up("5", 5)
    phone.play("8", 40)
    tap_again(button(phone.page, "Undo"))
    expect(phone.count).to_have_text("5")
    phone.play("2", 8)
    expect(phone.page.locator(".to-draw")).to_contain_text(re.compile(f"{b}.*Called .*8"))
    phone.challenge(a, 7)
    phone.show_hands(**{c: 7, d: 7})
    expect(phone.count).to_have_text("7")
    phone.play("3", 10)
    phone.challenge(a, 11)
    phone.show_hands(**{b: 11, d: 11})
    expect(phone.count).to_have_text("11")
    for card, call in (("2", 13), ("K", 99), ("10", 88), ("A", 89), ("A", 90)):
        phone.play(card, call)


def test_speaking_up_with_table_phones_has_slides_that_equal_what_was_planted(server, host, pages):
    room = CardsWorkshop(server, host, pages, "Speaking up", tables=4)
    phones = {table: room.phone_at(table, people=4) for table in (1, 2, 3)}
    expect(room.console.get_by_text("No phone yet at table 4.")).to_be_visible()
    room.deal()
    phones[1].turn_up("5", None)
    phones[1].type_call(6)
    room.go_on()
    for table, phone in phones.items():
        plant(phone, table)
    # Table 3's phone goes flat, and another takes up its round.
    phones[3].page.close()
    spare = room.phone_at(3)
    expect(spare.count).to_have_text("90")
    spare.play("2", 92)
    spare.give_up()
    tap_again(button(spare.page, "Change seats"))
    tap_again(button(spare.page, "Add a latecomer"))
    expect(button(spare.page, "E3")).to_be_visible()
    tap_again(button(spare.page, "Close"))
    spare.turn_up("7", 7)
    expect(spare.page.locator(".seat")).to_have_count(5)
    button(room.console, "Round finished: table 4").click()
    room.go_on()
    room.go_on()
    assert slides_shown(room) == {
        "wrong-made": 6,
        "wrong-challenged": 3,
        "wrong-unchallenged": 3,
        "wrong-standing": 3,
        "built-on": 10,
        "longest-run": 3,
        "right-challenged": 3,
        "outvoted": 3,
        "challengers": 3,
        "by-the-few": 6,
    }


def test_players_phones_become_table_phones_in_mid_workshop(server, host, pages, crowd):
    room = CardsWorkshop(server, host, pages, "Change", tables=None, way="A device each")
    crowd.connected(server, room.code, ["Ann", "Bo", "Cy"])
    page = pages.as_device(crowd.devices[-1], f"/r/{room.code}/play", PHONE)
    room.deal()
    expect(page.get_by_role("group", name="Your hand")).to_be_visible()
    button(room.console, "Real cards, a phone on each table").click()
    expect(page.locator(".deal-steps")).to_contain_text(re.compile("clockwise.*Ann"))
    phone = TablePhone(page)
    phone.turn_up("5", None)
    phone.type_call(5)
    phone.play("7", 12)
    button(room.console, "Go back to screens").click()
    expect(page.get_by_role("group", name="Your hand")).to_be_visible(timeout=10_000)


def test_typed_longest_rounds_reach_the_scoreboard_the_slide_and_the_handout(server, host, pages):
    room = CardsWorkshop(server, host, pages, "Together", 3, way="Real cards, no devices")
    room.deal()
    for _ in range(3):
        room.go_on()
    other = pages.as_device(host, f"/r/{room.code}/console")

    def box(page, table):
        return page.get_by_role("textbox", name=f"Longest round: table {table}")

    def enter(table, text):
        box(room.console, table).fill(text)
        box(room.console, table).blur()

    box(other, 2).fill("14")
    enter(1, "2.5")
    expect(room.console.get_by_text("Table 1: type a whole number")).to_be_visible()
    enter(1, "25")
    enter(2, "41")
    expect(room.projector.locator(".longest-rounds b")).to_have_text(["41", "25"])
    box(other, 2).blur()
    expect(other.get_by_text("Another host has just changed table 2 to 41.")).to_be_visible()
    expect(box(other, 2)).to_have_value("41")
    room.go_on()
    enter(3, "9")
    expect(box(other, 3)).to_have_value("9")
    assert slides_shown(room) == {"longest-1": 25, "longest-2": 41, "longest-3": 9}


def test_a_tied_table_settles_a_disputed_card_when_the_caller_gives_way(server, host, pages):
    room = CardsWorkshop(server, host, pages, "Merger", tables=2)
    phone = room.phone_at(1, people=4)
    room.deal()
    phone.turn_up("5", 5)
    phone.play("Q", 15)
    phone.challenge("A1", 25)
    phone.show_hands(C1=15, D1=25)
    expect(phone.page.get_by_role("heading", name="A tie.")).to_be_visible()
    phone.show_hands(A1=25, B1=25, C1=15, D1=25)
    expect(phone.count).to_have_text("25")
    expect(phone.page.locator(".to-draw")).to_contain_text("The table says")


def test_a_chosen_ace_is_shown_on_the_pile_in_the_last_call_and_in_the_vote(server, host, pages):
    room = CardsWorkshop(server, host, pages, "Speaking up", tables=1)
    page = (phone := room.phone_at(1, people=3)).page
    room.deal()
    room.go_on()
    host.connect(room.code, "console").do("choose-rules", name="standard")
    button(page, "Start").click()
    tap_again(button(phone.cards, "Ace"))
    button(page, "+11").click()
    phone.type_call(12)
    expect(page.get_by_role("img", name="Ace (+11)")).to_be_visible()
    expect(page.locator(".to-draw")).to_contain_text("Ace (+11)")
    phone.challenge("A1", 11)
    expect(page.get_by_role("heading", name="Show of hands")).to_be_visible()
    expect(page.locator(".question")).to_contain_text("0 + 11")
