"""`ninety-nine play`: a game in the terminal."""

from random import Random
from typing import Annotated

import typer

from ninetynine.cli.failing import fail
from ninetynine.cli.files import rules_named
from ninetynine.words.messages import Message, MessageError

LONGEST_PAUSE = 10


def register(app: typer.Typer) -> None:
    app.command()(play)


def play(
    rules: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="A rule set, or a file of house rules.")
    ] = "classroom",
    players: Annotated[
        str, typer.Option(metavar="NAME,...", help="The people who share the keyboard.")
    ] = "You",
    bots: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many bots join.", show_default="3 if you are alone"),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed deals the same cards.")
    ] = None,
    pause: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long a bot takes over its turn.")
    ] = 1.0,
    strength: Annotated[
        str, typer.Option(metavar="easy|medium|hard", help="How well the bots play.")
    ] = "hard",
) -> None:
    """Play in the terminal, against bots or passing the keyboard."""
    from ninetynine.bots.strategies import STRENGTHS
    from ninetynine.cli.terminal.console import open_console
    from ninetynine.cli.terminal.game import Game
    from ninetynine.cli.terminal.screen import Display
    from ninetynine.cli.terminal.seats import seat_players

    if not 0 <= pause <= LONGEST_PAUSE:
        fail(
            Message(
                "--pause must be from 0 to {longest} seconds, not {pause:g}.",
                longest=LONGEST_PAUSE,
                pause=pause,
            )
        )
    bot = next((bot for name, bot in STRENGTHS.items() if name == strength.lower()), None)
    if bot is None:
        fail(Message("--strength takes one of {strengths}.", strengths=", ".join(STRENGTHS)))
    try:
        rule_set, seated = rules_named(rules), seat_players(players, bots)
    except MessageError as error:
        fail(error)
    Game(rule_set, seated, Random(seed), Display(open_console(), pause), bot).run()
