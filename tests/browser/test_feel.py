"""What makes the table a game: the nearing limit, staged moments, endings and corrections."""

import pytest
from playwright.sync_api import expect

from kit.browser import CHROMEBOOK, PHONE, button, double_tap
from kit.rigged import Rigged, call, choose, rigged_hall
from kit.waiting import eventually

NOTES = """window.notes = [];
const make = AudioContext.prototype.createOscillator;
Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
AudioContext.prototype.createOscillator = function () {
    const tone = make.call(this);
    tone.start = () => notes.push(tone.frequency.value);
    tone.stop = () => {};
    return tone;
};
null"""
HIGHLIGHTS = """window.highlights = new Set();
new MutationObserver(() => highlights.add(document.querySelector(".highlight")?.textContent))
    .observe(document.body, { childList: true, subtree: true });"""
LARGEST_TEXT = """() => {
    const size = (it) => parseFloat(getComputedStyle(it).fontSize);
    const hasText = (it) => [...it.childNodes].some((node) => node.nodeValue?.trim());
    const texts = [...document.querySelectorAll("main *:not(svg *)")].filter(hasText);
    return texts.filter((it) => it.offsetParent).sort((a, b) => size(b) - size(a))[0].textContent;
}"""
TRACK_AND_HEAT = """() => {
    const [lane, rest] = [".lane", ".lane i"].map((it) => document.querySelector(it));
    const heat = getComputedStyle(document.querySelector(".cloth"), "::after").opacity;
    return [parseFloat(getComputedStyle(rest).marginLeft) / lane.clientWidth, Number(heat)];
}"""


@pytest.fixture
def rigged(server, pages, crowd):
    return lambda *deal, **how: Rigged(server, pages, crowd, rigged_hall(*deal, **how))


def test_the_track_the_colour_and_the_note_rise_with_the_count(rigged):
    table = rigged("workshop", ["7C 2H 3H", "KH 2S 3S", "4C 4H 4S"], count=10)
    page = table.page(seat=2)
    page.evaluate(NOTES)
    page.keyboard.press("Shift")
    table.play(0, "7C")
    expect(page.get_by_label("Count", exact=True)).to_have_text("17")
    assert page.evaluate(TRACK_AND_HEAT) == [pytest.approx(17 / 99, abs=0.01), 0]
    [low] = page.evaluate("notes.splice(0)")
    table.play(1, "KH")
    table.play(2, "4C")
    eventually(lambda: page.evaluate("notes").count(147) == 2)
    assert page.evaluate(TRACK_AND_HEAT) == [pytest.approx(1, abs=0.01), 1]
    assert pytest.approx(262 * 4, abs=1) in page.evaluate("notes")
    assert low == pytest.approx(262 * 4 ** (17 / 99), abs=1)


@pytest.mark.journey
def test_a_king_a_reverse_a_bounce_going_out_and_a_lost_token_are_staged(rigged):
    def staged(table, *plays):
        page = table.page()
        page.evaluate(HIGHLIGHTS)
        for seat, card, words in plays:
            table.play(seat, card)
            page.wait_for_function("(words) => highlights.has(words)", arg=words)
        page.reload()
        expect(page.locator(".count")).to_be_visible()
        expect(page.locator(".highlight")).to_have_count(0)

    staged(
        rigged("standard", ["KH 8C 8H", "4S 2H 3H", "7C 7H 7S"]),
        (0, "KH", "King! 99"),
        (1, "4S", "Reverse!"),
        (0, None, "Mia loses a token."),
    )
    staged(rigged("new-99", ["6C", "7D"], count=98), (0, "6C", "Bounce!"))
    staged(rigged("classroom", ["6C", "9D", "9H"], count=98), (0, None, "Mia can't play."))


@pytest.mark.parametrize("size", [PHONE, CHROMEBOOK])
def test_the_sum_is_largest_on_a_turn_and_between_turns_the_count_with_no_keys(rigged, size):
    page = rigged("classroom", ["8C 2H 3H", "7D 2S 3S"], count=47).page(size)
    choose(page, "8 of")
    assert page.evaluate(LARGEST_TEXT) == "47 + 8 ="
    hand = page.get_by_role("group", name="Your hand").bounding_box()
    page.keyboard.type("55\n")
    expect(page.locator(".keys")).to_have_count(0)
    assert page.evaluate(LARGEST_TEXT) == "55"
    assert page.get_by_role("group", name="Your hand").bounding_box() == hand


def test_where_cards_bounce_all_have_one_form_and_the_correction_stays_until_it_is_read(rigged):
    table = rigged("new-99", ["6C AH KS", "2D 2H 2S"], count=98)
    page = table.page()
    for card, printed in (("Ace", "+1"), ("King", "+0"), ("6 of", "+6")):
        choose(page, card)
        expect(page.locator("#question")).to_have_text(f"98{card[0]}{printed}→")
    page.keyboard.type("104\n")
    correction = page.get_by_role("region", name="The sum, worked out")
    expect(correction).to_contain_text("98 − 6 = 92")
    expect(correction).to_contain_text("Not 104. Adding 6 would pass 99, so take it away")
    page.clock.install()
    table.play(1, "2D")
    expect(page.get_by_text("Your turn!").last).to_be_visible()
    page.clock.fast_forward("00:10")
    expect(correction).to_be_visible()
    assert page.evaluate(LARGEST_TEXT) == "94→"
    page.reload()
    button(correction, "Got it").click()
    page.reload()
    expect(page.get_by_role("textbox", name="New count")).to_be_visible()
    expect(correction).to_be_hidden()


def test_an_unread_correction_gives_way_to_own_sums_and_goes_with_its_round(rigged, host):
    table = rigged("twenty", ["9C 9H 9S JC", "9D 9D 9D"], preset="lesson", second_try=False)
    page = table.page()
    page.clock.install()
    for card in ("9C", "9H", "9S"):
        table.play(0, card)
        table.play(1, "9D")
    call(page, "Jack", 3)
    correction, own_sum = page.locator(".correction"), page.get_by_label("Your own sum")
    expect(correction).to_be_visible()
    page.clock.fast_forward("00:09")
    expect(own_sum).to_be_visible()
    expect(correction).to_contain_text("never goes below 0")
    host.connect(table.code, "console").do("redeal")
    expect(correction).to_be_hidden()


def test_the_steps_after_a_missed_bounce_say_why_it_is_taken_away(rigged):
    page = rigged("new-99", ["6C", "2D"], count=98, preset="lesson").page()
    call(page, "6 of", 104)
    expect(page.locator(".prompt")).to_contain_text("Too high to add")
    page.keyboard.type("104\n")
    expect(page.locator(".own-words")).to_contain_text("Too high to add, so take it away.")


def test_a_double_tap_on_the_cover_of_a_shared_device_presses_nothing_under_it(server, host, pages):
    code = host.open_room("lesson")
    control = host.connect(code, "console")
    control.configure(devices="table")
    control.do("add-names", names=["Bartholomew", "Wilhelmina"])
    control.do("seat-players")
    page = pages(PHONE, f"{server.url}/r/{code}")
    button(page, "This device is for a whole table").click()
    button(page, "Table 1", exact=False).click()
    double_tap(button(page, "I am", exact=False), "pen")
    expect(button(page, "Help me")).to_be_visible()
    expect(page.locator("main").get_by_role("button", pressed=True)).to_have_count(0)


def test_near_the_floor_no_card_has_an_equals_sign_and_the_correction_says_why(rigged):
    table = rigged("twenty", ["10C 5H 6H", "7D 2H 2S"])
    page = table.page()
    for card, shown in (("5 of", "0 + 5 →"), ("10 of", "0 − 10 →")):
        choose(page, card)
        expect(page.locator("#question")).to_have_text(shown)
    page.keyboard.type("10\n")
    correction = page.get_by_role("region", name="The sum, worked out")
    expect(correction).to_contain_text("The count never goes below 0, so it stops at 0.")
    expect(correction).not_to_contain_text("=")
    table.play(1, "7D")
    call(page, "5 of", 12)
    expect(correction).to_be_hidden()
    table.play(1, "2H")
    choose(page, "6 of")
    expect(page.locator("#question")).to_have_text("14 + 6 =")


def test_an_ending_has_the_last_plays_and_the_match_and_a_double_tap_does_not_deal(rigged):
    table = rigged("standard", ["5C 8C 8H", "KH 2H 3H"], count=20)
    page = table.page()
    table.play(0, "5C")
    table.play(1, "KH")
    double_tap(button(page, "I can't play"), "pen")
    expect(page.get_by_text("You could not play, and lose a token.").last).to_be_visible()
    plays = page.get_by_role("list", name="The last plays").get_by_role("listitem")
    expect(plays.locator("b")).to_have_text(["25", "99"])
    expect(plays.locator("bdi").first).to_have_text("Mia")
    match = page.get_by_role("list", name="The match so far").get_by_role("listitem")
    expect(match).to_contain_text(["Tokens: 2", "Tokens: 3"])
    button(page, "Deal").click()
    expect(page.locator(".outcome")).to_be_hidden()


@pytest.mark.parametrize(
    ("preset", "printed", "counters", "pips"),
    [
        ("lesson", True, [0, 7, 10, 10], [1, 1, 1, 1]),
        ("lesson", False, [0, 0, 0, 0], [2, 2, 2, 1]),
        ("casual", True, [0, 0, 0, 0], [10, 8, 11, 1]),
    ],
)
def test_in_a_lesson_a_card_shows_its_amount_as_ten_frames_and_has_no_pips_to_count(
    rigged, preset, printed, counters, pips
):
    table = rigged("classroom", ["9C 7H 10D KS", "2H"], preset=preset, print_effects=printed)
    cards = table.page().locator(".hand .card").all()
    assert [it.locator(".counter").count() for it in cards] == counters
    assert [it.locator(".pip").count() for it in cards] == pips
    assert cards[2].locator(".strike").count() == counters[2]


def test_an_aces_amount_can_be_changed_before_the_call_and_after_it_comes_back(rigged):
    page = rigged("standard", ["AH 8C 8H", "2H 3H 5H"], count=95).page()
    choose(page, "Ace")
    for amount, shown in (("+11", "95 + 11 ="), ("+1", "95 + 1 ="), ("+11", "95 + 11 =")):
        button(page, amount).click()
        expect(page.locator("#question")).to_have_text(shown)
    page.keyboard.type("106\n")
    expect(page.locator(".prompt")).to_have_text(
        "+11 would go past 99. Try another amount or card."
    )
    page.keyboard.press("ArrowDown")
    page.keyboard.type("96\n")
    expect(page.get_by_label("Count", exact=True)).to_have_text("96")


def test_a_player_with_no_cards_is_told_so(rigged):
    page = rigged("classroom", ["", "2H 3H 5H"]).page()
    expect(page.locator(".prompt")).to_contain_text("You have no cards left.")
    button(page, "I can't play").click()
    expect(page.get_by_role("heading", name="Bo wins!")).to_be_visible()
