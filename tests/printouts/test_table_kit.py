"""The deck, the mat and the score sheet, for the shipped rules and for extreme house rules."""

import re
from collections import Counter

import pytest

from kit.browser import PHONE, accessibility_faults, button, pages_of
from kit.command_line import run
from ninetynine.game.cards import RANKS, deck_of, with_suit_sign
from ninetynine.game.reminder import reminder
from ninetynine.game.rulebook import SHIPPED, find_rules, shipped_rules
from ninetynine.printouts.rules.number_track import number_track
from ninetynine.printouts.rules.table_kit import deck, mat, score_sheet
from ninetynine.words.catalogues import LANGUAGES

_EVERY_CARD = "\n".join(
    f"{card} = {{ add = [{n + 1}, {n + 101}, {n + 202}, {n + 303}], skip = true, reverse = true }}"
    for n, card in enumerate(deck_of(RANKS))
)
HOUSE_RULES = {
    "below": 'limit = 30\nfloor = "none"\n[cards]\nQ = [5, -5]\nK = {add = -17, reverse = true}',
    "tallest": "limit = 101\nfloor = -29\ntokens = 9\nhand_size = 8\n[cards]\n10 = 9\nKH = 15",
    "wide": 'limit = 230\nfloor = "none"\nbounce = true\nwinner = "first-at-limit"',
    "tiny": 'limit = 3\nranks = ["A", "2"]',
    "every": f'title = "{"<b>Long</b> " * 5}"\nlimit = 999\nfloor = -999\n[cards]\n{_EVERY_CARD}',
}
ESCAPES = """() => {
    const faults = [];
    const inside = (inner, outer) => {
        const [a, b] = [inner, outer].map((it) => it.getBoundingClientRect());
        // A text's box has room for accents above its figures and capitals.
        const top = a.top + (inner.matches("text") ? a.height / 5 : 0);
        const gaps = [a.left - b.left, b.right - a.right, top - b.top, b.bottom - a.bottom];
        if (a.width && Math.min(...gaps) < -2.5) faults.push(inner.outerHTML.slice(0, 120));
    };
    for (const it of document.querySelectorAll(".kit *:not(svg *)")) inside(it, it.parentElement);
    for (const it of document.querySelectorAll(".kit svg > *")) inside(it, it.parentElement);
    for (const it of document.querySelectorAll(".kit :is(td, th, li, p)"))
        if (it.scrollWidth > it.clientWidth + 1) faults.push(it.outerHTML.slice(0, 120));
    return faults;
}"""
A4_WIDTH = 703
"""The pixels between A4's margins. Letter is wider, and its lesser height shows in the pages."""


@pytest.fixture
def rule_sets(tmp_path):
    for name, text in HOUSE_RULES.items():
        (tmp_path / f"{name}.toml").write_text(f'extends = "classroom"\n{text}', encoding="utf-8")
    return [*SHIPPED, *(str(tmp_path / f"{name}.toml") for name in HOUSE_RULES)]


def faces(printed):
    """Each card's name and label, with its solid counters, struck-out counters and frames."""
    found = re.findall(r'printed-card".*?aria-label="(.*?): (.*?)">(.*?)</svg>', printed.body, re.S)
    kinds = ("counter", "taken", "ten-frame")
    return [
        (name, text, *(art.count(f'class="{it}"') for it in kinds)) for name, text, art in found
    ]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_deck_has_each_card_once_with_the_label_that_it_has_on_screen(name):
    rules = shipped_rules(name)
    labels = reminder(rules).labels
    assert [it[:2] for it in faces(deck([rules]))] == [
        (with_suit_sign(card), labels.get(card, labels[card[:-1]])) for card in rules.effects
    ]


def test_ten_frames_show_what_a_card_adds_or_takes_away(rule_sets):
    def drawn(rules):
        return {name: tuple(rest) for name, _, *rest in faces(deck([find_rules(rules)]))}

    classroom, taiwan, below = drawn("classroom"), drawn("taiwan"), drawn(rule_sets[len(SHIPPED)])
    assert [classroom[it] for it in ("7♥", "9♣", "10♦", "K♠")] == [
        (7, 0, 1), (0, 0, 1), (0, 10, 1), (10, 0, 1),
    ]  # fmt: skip
    assert [taiwan[it] for it in ("A♥", "A♠", "Q♦")] == [(1, 0, 1), (0, 0, 0), (0, 0, 0)]
    assert below["K♣"] == (0, 17, 2)


def test_a_deck_of_few_ranks_is_repeated_until_six_can_play(rule_sets):
    printed = Counter(it[0] for it in faces(deck([find_rules(rule_sets[-2])])))
    assert (len(printed), set(printed.values())) == (8, {3})


def test_the_track_has_every_count_in_order_unless_they_are_too_many(rule_sets):
    tracks = {rules.name: (rules, number_track(rules)) for rules in map(find_rules, rule_sets)}
    assert tracks.pop("every")[1] is None
    for rules, track in tracks.values():
        counts = [0] * track.zero_apart + [it for row in track.rows for it in row if it is not None]
        assert counts == list(range(-29 if rules.floor is None else rules.floor, rules.limit + 1))
        assert track.goes_lower == (rules.floor is None)


@pytest.mark.parametrize("part", [mat, score_sheet])
def test_what_children_read_names_the_rules_unless_they_are_a_level(part):
    assert "beginners" not in part([shipped_rules("twenty")]).body
    assert "Taiwan 99" in part([shipped_rules("taiwan")]).body


def test_the_mat_tells_each_rule_set_its_own_rules():
    classroom, standard = (mat([shipped_rules(it)]).body for it in ("classroom", "standard"))
    for words in ("Turn one up.", "The dealer plays first.", "The last player still in wins."):
        assert (words in classroom, words in standard) == (True, False)
    for words in ("The count starts at 0.", "Reverse the direction", "Tokens for each player: 3"):
        assert (words in classroom, words in standard) == (False, True)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("part", ["deck", "mat", "score-sheet"])
def test_each_sheet_is_one_page_of_a4_or_letter_with_nothing_clipped(
    part, language, rule_sets, pages, tmp_path
):
    if part == "deck":
        rule_sets = ["ten", "taiwan", *rule_sets[-2:]]
    options = [it for name in rule_sets for it in ("--rules", name)]
    file = tmp_path / "out.html"
    assert run("print", part, *options, "--language", language, "-o", file).returncode == 0
    page = pages((A4_WIDTH, 900), file.as_uri())
    page.emulate_media(media="print")
    assert page.evaluate(ESCAPES) == []
    assert pages_of(page) == [4 + 6 + 3 + 6 if part == "deck" else len(rule_sets)] * 2


def test_the_print_page_gives_each_part_in_the_chosen_language(server, host, pages):
    page = pages.as_device(host, "/host/print", PHONE)
    for name, words, sheets in (
        ("Deck", "Recorta por", 4),
        ("Table mat", "Reparte 3 a cada uno.", 1),
        ("Score sheet", "¿Quién ganó?", 1),
    ):
        page.goto(server.url + "/host/print")
        for tick in page.get_by_role("checkbox").all():
            tick.set_checked(tick.get_attribute("value") == "ten")
        page.get_by_label("Language").select_option("es")
        button(page, name).click()
        page.get_by_text(words).first.wait_for()
        assert accessibility_faults(page) == []
        assert pages_of(page) == [sheets] * 2
