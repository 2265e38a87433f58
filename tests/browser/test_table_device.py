"""The table device in a browser, with real cards that a script deals."""

from random import Random

import pytest
from playwright.sync_api import expect

from kit.browser import TABLET, button, double_tap, tap_again
from kit.lesson import Lesson
from kit.real_cards_tour import names_at
from kit.table_device_page import TableDevicePage, device_for
from kit.table_page import SMALLEST, OwnSumPanel, TablePage
from kit.voices import with_voices
from kit.waiting import eventually
from ninetynine.rooms.rehearsal import NAMES

OUT_OF_VIEW = """() => [...document.querySelectorAll(".middle :is(button, .count, .number-box)")]
    .filter((it) => {
        const { left, top, right, bottom, width, height } = it.getBoundingClientRect();
        const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
        const isOff = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        return isOff || !it.contains(onTop) || Math.min(width, height) < 24;
    }).map((it) => it.outerHTML.slice(0, 80))"""


@pytest.fixture
def lesson(server, host, crowd):
    lesson = Lesson(server, host, crowd, NAMES[:4])
    lesson.console.configure(decks=1, device_count=1)
    lesson.console.do("seat-players")
    return lesson


def seated(lesson, pages, rules="classroom", **options):
    page = device_for(lesson, pages, "for a whole table", **options)
    button(page, "Table 1", exact=False).click()
    table = TableDevicePage(page, Random(3), rules)
    table.sit(names_at(lesson, 1)[::-1])
    return table


def test_a_round_goes_in_their_order_and_ends_in_a_win_own_sums_and_the_next_deal(lesson, pages):
    table = seated(lesson, pages)
    table.deal()
    keys = [it.get_attribute("aria-label") for it in table.cards.get_by_role("button").all()]
    assert keys == ["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"]
    table.turn()
    expect(table.page.locator(".to-draw")).to_contain_text(f"{table.names[0]}, draw a card.")
    table.finish_round()
    assert [it[0] for it in table.planted[:5]] == [*table.names, table.names[0]]
    expect(table.page.get_by_role("heading", name="wins!")).to_be_visible()
    assert list(dict(table.do_own_sums())) == [*table.names[2:], *table.names[:2]]
    table.deal()
    assert table.child == table.names[1]


def test_every_edge_shows_the_count_and_the_screen_turns_to_where_each_child_sits(lesson, pages):
    table = seated(lesson, pages)
    table.deal()
    edges = table.page.get_by_role("button", name="Turn the screen this way")
    shown = table.page.locator(".edge").all_text_contents()
    assert shown == [f"{table.child}{table.count}"] * 4

    def side():
        return table.page.locator(".middle").evaluate("it => it.style.getPropertyValue('--side')")

    table.turn()
    edges.nth(1).click()
    sides = []
    for _ in range(5):
        assert table.page.evaluate(OUT_OF_VIEW) == []
        sides.append(side())
        table.turn()
    assert sides == ["1", "0", "0", "0", "1"]


def test_a_turn_and_its_steps_fit_the_smallest_screens(lesson, pages):
    table = seated(lesson, pages)

    def faults():
        found = []
        for width, height in (*SMALLEST, TABLET):
            table.page.set_viewport_size({"width": width, "height": height})
            table.page.evaluate("dispatchEvent(new Event('resize'))")
            found += [(width, it) for it in table.page.evaluate(OUT_OF_VIEW)]
        return found

    assert faults() == []
    table.deal()
    assert faults() == []
    table.tap("8")
    table.call(1)
    table.call(1)
    expect(OwnSumPanel(table.page).group).to_be_visible()
    assert faults() == []


def test_a_double_tap_turns_one_card_up_and_takes_one_card_back(lesson, pages):
    table = seated(lesson, pages)
    double_tap(button(table.cards, "5"), "pen")
    expect(table.prompt).to_contain_text("put a card down")
    for card, call in (("2", 7), ("3", 10)):
        table.tap(card)
        table.call(call)
    double_tap(button(table.page, "Undo"), "pen")
    assert (table.count, table.child) == (7, table.names[1])


def test_a_table_sets_the_count_and_the_turn_and_goes_on_after_a_reload(lesson, pages):
    table = seated(lesson, pages)
    table.deal()
    button(table.page, "Set the count").click()
    button(table.page, table.names[2]).click()
    table.page.get_by_role("textbox", name="What is the count?").fill("100")
    table.page.keyboard.press("Enter")
    expect(table.page.get_by_role("alert").get_by_text("No count could be that")).to_be_visible()
    table.page.get_by_role("textbox", name="What is the count?").fill("47")
    tap_again(button(table.page, "OK"))
    expect(table.prompt).to_contain_text(f"{table.names[2]}, put a card down")
    table.page.reload()
    assert (table.count, table.child) == (47, table.names[2])


def test_with_own_sums_off_a_call_that_stays_wrong_is_worked_out_for_her(lesson, pages):
    lesson.console.configure(own_sums=False)
    table = seated(lesson, pages)
    table.tap("7")
    expect(table.prompt).to_contain_text("put a card down")
    table.tap("8")
    table.call(14)
    table.call(14)
    worked = table.page.get_by_role("region", name="The sum, worked out")
    expect(worked).to_contain_text("From 7, add 3 to reach 10, then 5 more to reach 15.")


def test_a_childs_own_device_becomes_the_tables_when_the_teacher_gets_the_decks_out(
    server, host, crowd, pages
):
    lesson = Lesson(server, host, crowd, NAMES[:4])
    page = pages(TABLET, server.url + lesson.invitation)
    page.get_by_role("link", name="Ada").click()
    button(page, "Yes", exact=False).click()
    expect(page.get_by_role("heading", name="You are in, Ada!")).to_be_visible()
    lesson.console.configure(decks=1, device_count=1)
    lesson.console.do("seat-players")
    expect(page.get_by_role("heading", name="Tap your names in turn")).to_be_visible()


def test_a_device_that_is_passed_round_deals_in_the_order_that_they_tapped(lesson, pages):
    lesson.console.configure(decks=0, device_count=1)
    page = device_for(lesson, pages, "for a whole table")
    button(page, "Table 1", exact=False).click()
    order = names_at(lesson, 1)[::-1]
    for name in (*order, "That is everyone"):
        button(page, name).click()
    for name in order[:2]:
        expect(button(page, f"I am {name}")).to_be_visible()
        page.wait_for_timeout(550)
        assert [TablePage(page).step() for _ in range(2)] == ["uncovered", "played"]


def test_a_child_is_told_to_draw_once_and_not_again_after_the_next_card_is_undone(lesson, pages):
    table = seated(lesson, pages)
    table.page.add_init_script(with_voices("en"))
    table.page.reload()
    button(table.page, "Options").click()
    table.page.get_by_label("Read everything to me").check()
    table.page.keyboard.press("Escape")
    table.deal()
    table.turn()
    first, second = table.names[:2]
    said = f"en Right! {first}, draw a card. {second}, put a card down and tap it here."
    eventually(lambda: table.page.evaluate("spoken")[-1] == said)
    table.turn()
    button(table.page, "Undo").click()
    expect(table.prompt).to_contain_text(f"{second}, put a card down")
    expect(table.page.locator(".to-draw")).to_have_count(0)


def test_a_pause_leaves_no_notice_behind_even_if_a_child_pressed_skip_in_it(lesson, pages):
    table = seated(lesson, pages)
    table.deal()
    table.finish_round()
    lesson.console.do("pause", paused=True)
    expect(table.prompt).to_have_text("The game is paused.")
    button(table.page, "Skip", exact=False).click(force=True)
    lesson.console.do("pause", paused=False)
    expect(table.prompt).to_contain_text("Pass the device")


def test_in_their_second_lesson_they_do_two_sums_each_before_the_first_deal(lesson, pages):
    table = seated(lesson, pages)
    table.deal()
    for _ in table.names:
        table.turn()
    second = lesson.next()
    second.console.do("seat-players")
    table = seated(second, pages)
    assert [it[0] for it in table.do_own_sums()] == [it for it in table.names[1:] for _ in "12"]
    table.deal()
    assert table.child == table.names[0]
