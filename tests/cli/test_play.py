import io
import os
import re
import subprocess
import sys
from random import Random

import pytest
from rich.console import Console
from typer.testing import CliRunner

from ninetynine import Play, Round, Stuck, load_rules
from ninetynine.cli.app import build
from ninetynine.cli.terminal.game import Game
from ninetynine.cli.terminal.screen import Display
from ninetynine.cli.terminal.seats import seat_players
from ninetynine.cli.terminal.turn import ask_move
from ninetynine.game.rulebook import SHIPPED

NAMES = ("Ana", "Ben", "Cy")


class Keyboard(io.StringIO):
    """Answers each question from what is on the screen, by trying the cards in turn."""

    def __init__(self, shown, rounds, tty=False):
        super().__init__()
        self.shown, self.rounds, self.tty = shown, rounds, tty
        self.tries = 0

    def isatty(self):
        return self.tty

    def readline(self):
        question = re.sub(r"\x1b\[[\d;]*m", "", self.shown.getvalue()[-300:]).splitlines()[-1]
        self.tries += 1
        assert self.tries < 5000
        if ranks := re.search(r"which card\? \((.*)\)", question):
            return Random(self.tries).choice([*ranks[1].split(", "), "x"]) + "\n"
        if amounts := re.search(r"(\+\d+) or (\S+)\?", question):
            return Random(self.tries).choice(amounts.groups()) + "\n"
        if "Another" in question:
            self.rounds -= 1
            return "y\n" if self.rounds and "round" in question else "n\n"
        return "1\n"


def play_through(monkeypatch, rules, players="You", bots=None, rounds=1, tty=False):
    shown = io.StringIO()
    monkeypatch.setattr(sys, "stdin", Keyboard(shown, rounds, tty))
    console = Console(
        file=shown, force_terminal=tty, legacy_windows=False, width=80, height=24, _environ={}
    )
    game = Game(load_rules(rules), seat_players(players, bots), Random(1), Display(console, 0))
    game.run()
    return game, shown.getvalue()


def turn(monkeypatch, typed, hand, count=47, rules="classroom"):
    round = Round(load_rules(rules), 0, [hand.split(), ["2D", "3D", "4D"], ["7D"]], ["5D", "6D"])
    round.count, round.turn = count, 0
    shown = io.StringIO()
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed.replace("/", "\n") + "\n"))
    return ask_move(Display(Console(file=shown), 0), round, 0, "", "Ana,", NAMES), shown.getvalue()


def play(*options, typed=""):
    return CliRunner().invoke(build(), ["play", "--seed", "3", *options], input=typed)


@pytest.mark.parametrize("rules", SHIPPED)
def test_every_rule_set_plays_to_the_end_of_two_rounds(monkeypatch, rules):
    game, shown = play_through(monkeypatch, rules, rounds=2)
    assert shown.count("Another round?") == 2
    assert game.match.wins.total() + game.match.losses.total() >= 2


def test_tokens_run_out_until_one_player_wins_the_match(monkeypatch):
    game, shown = play_through(monkeypatch, "standard", bots=2, rounds=99)
    assert shown.count("gave up a token, the last one.") == 2
    assert f"{game.players[game.match.champion].name} won the match!" in shown


def test_no_hand_is_on_screen_while_the_keyboard_is_passed(monkeypatch):
    _, shown = play_through(monkeypatch, "twenty", players="Ana,Ben", tty=True)
    at_keyboard, seen = None, set()
    for screen in shown.split("\x1b[2J"):
        if passing := re.search(r"Pass the keyboard to (\w+)", screen):
            at_keyboard = passing[1]
            assert screen.count("╭─────╮") == 1
        for asked in re.findall(r"(Ana|Ben), which card", screen):
            assert asked == at_keyboard
            seen.add(asked)
    assert seen == {"Ana", "Ben"}


@pytest.mark.parametrize("typed", ["k", "K", " king ", "kh", "K♥", "king of hearts", "\ufeffk\r"])
def test_a_card_is_named_by_its_rank(monkeypatch, typed):
    assert turn(monkeypatch, f"{typed}/57", "8C KH 10S")[0] == Play(0, "KH", None, 57)


def test_the_player_does_the_sum(monkeypatch):
    move, shown = turn(monkeypatch, "8/54", "8C KH 10S")
    assert move.call == 54
    assert "47 + 8" in shown
    assert "55" not in shown


def test_typing_mistakes_are_asked_again(monkeypatch):
    move, shown = turn(monkeypatch, "/zz/q/?//k/b/8/fifty/5.5/55", "8C KH 10S")
    assert move == Play(0, "8C", None, 55)
    assert "You have no queen." in shown
    assert "Take away 10" in shown


def test_a_card_that_passes_the_limit_comes_back_and_a_fitting_one_must_be_played(monkeypatch):
    move, shown = turn(monkeypatch, "8/103/x/10/85", "8C KH 10S", count=95)
    assert move == Play(0, "10S", None, 85)
    assert "past 99" in shown
    assert "One of your cards fits." in shown
    assert turn(monkeypatch, "x", "8C KH 7S", count=95)[0] == Stuck(0)


def test_a_card_with_a_choice_asks_for_it(monkeypatch):
    move, _ = turn(monkeypatch, "a/5/+11/58", "AC KH 10S", rules="standard")
    assert move == Play(0, "AC", 11, 58)


def test_a_wrong_opening_call_is_corrected_and_counted():
    shown = play("--rules", "workshop", typed="-5\nquit\n").stdout
    assert "Count ?" in shown
    assert "Not quite." in shown
    assert "0 of 1" in shown


def test_a_seed_repeats_the_game_and_end_of_input_leaves_cleanly():
    result = play()
    assert (result.exit_code, result.stdout) == (0, play().stdout)
    assert result.stdout.endswith("Thanks for playing.\n")


def test_ctrl_c_leaves_cleanly(monkeypatch):
    def interrupt(self):
        raise KeyboardInterrupt

    monkeypatch.setattr(Keyboard, "readline", interrupt)
    _, shown = play_through(monkeypatch, "classroom", tty=True)
    assert "Thanks for playing." in shown.split("\x1b[?1049l")[1]


def test_names_stay_text_and_twins_are_told_apart():
    shown = play("--players", "[/b]Zoë\x1b, Ana,Ana").stdout
    assert "[/b]Zoë" in shown
    assert "Ana 2" in shown
    assert "\x1b" not in shown


def test_a_pipe_that_cannot_carry_suits_gets_letters():
    result = subprocess.run(
        [sys.executable, "-m", "ninetynine", "play", "--seed", "3"],
        input=b"\x81\xff\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        check=True,
    )
    assert re.search(rb"turned up \w+[CDHS]\.", result.stdout)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--bots", "0"], "seats 2 to 8"),
        (["--bots", "8"], "make 9"),
        (["--bots", "-1"], "0 or more"),
        (["--players", " , "], "at least one name"),
        (["--rules", "nope"], "no rule set or file"),
        (["--pause", "nan"], "--pause"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    result = play(*options)
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("typed", "card", "told"),
    [
        ("as/0", "AS", "which card? (AH, AS, 5)"),
        ("ace of hearts/48", "AH", "47 + 1"),
        ("a/a♠/0", "AS", "Which one? Type AH or AS."),
        ("ad/ah/48", "AH", "You have no ace of diamonds."),
    ],
)
def test_where_a_suit_matters_it_is_never_guessed(monkeypatch, typed, card, told):
    move, shown = turn(monkeypatch, typed, "AH AS 5C", rules="taiwan")
    assert (move.card, told in shown) == (card, True)


@pytest.mark.parametrize("typed", ["5/2/47", "5/cy/47", "5/ana/9/b/5/2/47"])
def test_a_five_asks_who_goes_next(monkeypatch, typed):
    move, shown = turn(monkeypatch, typed, "AH AS 5C", rules="taiwan")
    assert move == Play(0, "5C", call=47, next=2)
    assert "Who goes next? (1 Ben, 2 Cy)" in shown


def test_bots_come_in_three_strengths():
    easy, hard, usual = (
        play("--rules", "taiwan", "--pause", "0", *strength).output
        for strength in (["--strength", "easy"], ["--strength", "Hard"], [])
    )
    assert "called" in easy
    assert easy != hard == usual
    assert "easy, medium, hard" in play("--strength", "brutal").output
