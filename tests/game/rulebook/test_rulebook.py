import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit.games import damaged, house_rules, json_values, seeded
from ninetynine import RulesError, load_rules, simulate
from ninetynine.game.rulebook import (
    SHIPPED,
    make_rules,
    read_rules,
    rule_text,
    rules_to_toml,
    shipped_rules,
)
from ninetynine.game.rulebook.effects import EFFECT_KEYS
from ninetynine.game.rulebook.keys import KEYS, rules_from_keys
from ninetynine.game.rules import Effect

DOCS = Path(__file__).parents[3] / "docs"
CLEAN = """\
extends = "workshop"
title = "Café rules"
limit = 50
turn_up = false

[cards]
J = { subtract = 5, skip = true }
"""


def read(text):
    return read_rules(text.encode(), "ours")


def test_a_file_changes_only_the_lines_that_it_gives():
    rules = read(CLEAN)
    assert (rules.name, rules.title, rules.limit) == ("ours", "Café rules", 50)
    assert rules.cards["J"] == Effect(add=(-5,), skip=True)
    assert (rules.cards["9"], rules.stuck) == (Effect(reverse=True), "loses")


def test_an_inherited_king_that_makes_the_limit_follows_a_new_limit():
    assert read(CLEAN).cards["K"] == Effect(set=50)


def test_with_no_turned_up_card_an_inherited_opening_call_goes():
    assert not read(CLEAN).opening_call


def test_ranks_choose_the_deck():
    rules = read('extends = "classroom"\nranks = ["Queen", 5, "ace"]')
    assert list(rules.cards) == ["A", "5", "Q"]


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        b"\xfe\xff" + CLEAN.replace("\n", "\r\n").encode("utf-16-be"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.upper().replace("CAFÉ RULES", "Café rules").encode(),
        CLEAN.replace("J =", "Jack =").replace("turn_up", "Turn-Up").encode(),
        re.sub(r'"(.*)"', r"“\1”", CLEAN).replace(" = ", "\u00a0= ").encode(),
        CLEAN.replace("50", '"50"').replace("false", '"No"').encode(),
        CLEAN.replace("subtract = 5", "add = −5").encode(),
        f"```toml\n{CLEAN}```".encode(),
    ],
    ids=range(12),
)
def test_a_file_as_people_save_it_reads_the_same_as_a_clean_one(data):
    assert read_rules(data, "ours") == read(CLEAN)


@pytest.mark.parametrize(
    ("written", "effect"),
    [
        ("5", Effect(add=(5,))),
        ("-5", Effect(add=(-5,))),
        ("0", Effect()),
        ("[10, -10]", Effect(add=(10, -10))),
        ('"keep"', Effect()),
        ('"Skip"', Effect(skip=True)),
        ('"set to 90"', Effect(set=90)),
        ('"subtract 3"', Effect(add=(-3,))),
        ("{ add = 4, reverse = true }", Effect(add=(4,), reverse=True)),
    ],
)
def test_an_effect_has_short_forms(written, effect):
    assert read(f'extends = "classroom"\n[cards]\nQ = {written}').cards["Q"] == effect


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("limt = 50", 'no key "limt". Did you mean "limit"'),
        ("lives = 3", 'Did you mean "tokens"'),
        ("hand = 4", 'Did you mean "hand_size"'),
        ("limit = 0", "limit: must be a whole number from 1 to 999, not 0"),
        ("limit = true", "limit: must be a whole number"),
        ("limit = 50\nLIMIT = 60", "limit: is given twice"),
        ("limit = 50\nlimit = 60", "line 3 .* second time"),
        ("floor = 5", 'floor: .* or "none"'),
        ('first = "dealr"', 'first: cannot be "dealr". Did you mean "dealer"'),
        ("first = dealer", 'Words need quotes: first = "dealer"'),
        ("K = 5", r"belongs under .*\[cards\]"),
        ("[cards]\nlimit = 50", "limit: belongs above"),
        ("[cards]\nQuen = 5", 'cards: there is no rank "Quen". Did you mean "Queen"'),
        ("[cards]\nQ = 5\nQueen = 6", "cards.Q: is given twice"),
        ("[cards]\nQ = { skp = true }", 'cards.Q: .* Did you mean "skip"'),
        ("[cards]\nQ = { add = 5, set = 9 }", "cards.Q: cannot both add and set"),
        ("[cards]\nQ = { subtract = -5 }", "cards.Q.subtract: must be"),
        ("[cards]\nQ = [5, 5]", "same amount twice"),
        ("[cards]\nK = { set = 100 }", "cards.K: sets the count above the limit of 99"),
        ("[cards]\nK = { set = -1 }", "cards.K: sets the count below the floor"),
        ("limit = 9", "cards.J: adds 10, which is more than the limit"),
        ('ranks = ["A"]\n[cards]\nK = 5', "cards.K: is not in the deck"),
        ("ranks = []", "ranks: must list"),
        ("turn_up = false\nopening_call = true", "opening_call: .* nothing to call"),
        ('stuck = "loses"', "winner: nobody is the last one in"),
        ('winner = "nobody"\nnext_dealer = "winner"', "next_dealer: "),
        ("bounce = true", "did not end within 2,000 plays. Cards bounce"),
        ('ranks = ["9", "10"]', "did not end .* No card adds"),
        ('ranks = ["2"]\nbounce = true\nwinner = "first-at-limit"', "never lands on exactly 99"),
        ('ranks = ["A", "10"]\nfloor = "none"', "too seldom stuck"),
        pytest.param("#\n" * 40_000, "at most 64 KiB", id="large"),
        pytest.param("a" + ".a" * 9000 + " = 1", "line 2 is longer", id="long"),
        pytest.param("ranks = " + "[\n" * 9000, "nested", id="deep"),
        pytest.param("ranks = " + "[" * 20 + "]" * 20, "nested", id="fairly deep"),
    ],
)
def test_a_mistake_names_the_key_and_what_was_meant(lines, told):
    with pytest.raises(RulesError, match=told):
        read(f'extends = "classroom"\n{lines}')


def test_a_file_can_extend_only_a_shipped_set(tmp_path):
    (tmp_path / "base.toml").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(RulesError, match="extends: there are no rules named"):
        make_rules({"extends": str(tmp_path / "base.toml")[-60:]}, "ours")


def test_a_title_cannot_steer_a_terminal_or_turn_text_round():
    assert read('extends = "twenty"\ntitle = "a\\u001b\\u202e\\n b"').title == "a b"


def test_a_file_that_cannot_be_opened_gives_the_cause(tmp_path):
    (tmp_path / "ours.toml.txt").write_text(CLEAN, encoding="utf-8")
    for name, told in [
        ("clasroom", 'Did you mean "classroom"'),
        (tmp_path / "ours.toml", r"no such file. Did you mean .*ours.toml.txt"),
        (tmp_path, "cannot be read"),
        ("a\0b", "cannot be read"),
    ]:
        with pytest.raises(RulesError, match=told):
            load_rules(name)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_set_passes_its_trials_and_survives_export(name):
    assert read(rules_to_toml(load_rules(name))) == load_rules(name)


@seeded(60)
@given(house_rules())
def test_any_rules_survive_export(rules):
    keys = rule_text.parse(rules_to_toml(rules).encode())
    assert rules_from_keys(keys, "other", shipped_rules) == rules


@seeded(300)
@given(st.binary(max_size=40) | damaged(CLEAN.encode()) | damaged(CLEAN.encode("utf-16")))
def test_a_damaged_file_gives_rules_or_a_printable_reason(data):
    try:
        rules = read_rules(data, "ours")
    except RulesError as error:
        assert str(error).isprintable()
    else:
        assert read(rules_to_toml(rules)) == rules


@seeded(300)
@given(st.sampled_from([*KEYS, *EFFECT_KEYS, "K"]), json_values)
def test_any_value_for_any_key_gives_rules_or_a_printable_reason(key, value):
    keys = {key: value}
    if key not in KEYS:
        keys = {"cards": keys if key == "K" else {"K": keys}}
    try:
        rules = rules_from_keys({"extends": "classroom", **keys}, "ours", shipped_rules)
    except RulesError as error:
        assert str(error).isprintable()
    else:
        assert rules.cards


@pytest.mark.parametrize("bot", ["random", "careful"])
@pytest.mark.parametrize("players", range(2, 9))
def test_a_median_round_of_twenty_has_at_least_twelve_plays(bot, players):
    result = simulate("twenty", [bot] * players, rounds=200 // players)
    assert result.plays_per_round.median >= 12
    assert result.unfinished == 0


def test_every_key_is_documented_and_every_example_loads():
    page = (DOCS / "house-rules.md").read_text(encoding="utf-8")
    assert [key for key in (*KEYS, *EFFECT_KEYS) if f"| `{key}` |" not in page] == []
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert len({read(example).title for example in examples}) == len(examples) > 1


@pytest.mark.parametrize("title", ["O’Neil", "José García", "Émile Noël", "Sáez", "Peña"])
def test_a_file_saved_as_ansi_opens_however_few_accents_it_has(title):
    text = f"extends = “classroom”\ntitle = “{title} rules”\n"
    assert read_rules(text.encode("cp1252"), "ours").title == f"{title} rules"
