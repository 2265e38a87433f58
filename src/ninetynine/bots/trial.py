"""Playing one seeded round between bots, for the simulator and for forecasts of house rules."""

from collections.abc import Sequence
from random import Random

from ninetynine.bots.strategies import Bot, name_of
from ninetynine.game.moves import Draw, IllegalMoveError, MalformedMoveError, Play
from ninetynine.game.round import Round
from ninetynine.game.rulebook.trials import MOST_PLAYS
from ninetynine.game.rules import Rules
from ninetynine.words.messages import Message, MessageError


class SimulationError(MessageError, ValueError):
    """The options, a bot or the rules stopped a simulation. The message says which."""


def play_round(rules: Rules, bots: Sequence[Bot], seed: int, number: int) -> Round:
    """Play round `number` of a seed to its end, or to `MOST_PLAYS`. The deal moves with `number`.

    The bots have a random generator of their own, since the deck's would give the cards away.
    Raises SimulationError if a bot fails or breaks the rules.
    """
    round = Round.deal(rules, len(bots), Random(f"deck {seed} {number}"), number % len(bots))
    rng = Random(f"bots {seed} {number}")
    plays = 0
    while (seat := round.turn) is not None and plays < MOST_PLAYS:
        try:
            move = bots[seat](round.view(seat), rng)
        except Exception as error:
            raise SimulationError(
                Message(
                    "In round {round}, the bot {bot} in seat {seat} raised {error}.",
                    round=number + 1,
                    bot=name_of(bots[seat]),
                    seat=seat,
                    error=repr(error),
                )
            ) from error
        try:
            round.make(move)
        except (IllegalMoveError, MalformedMoveError) as error:
            raise SimulationError(
                Message(
                    "In round {round}, the bot {bot} in seat {seat} made a move that was refused: "
                    "{cause}.",
                    round=number + 1,
                    bot=name_of(bots[seat]),
                    seat=seat,
                    cause=error.message,
                )
            ) from None
        plays += isinstance(move, Play)
        if round.drawer is not None:
            round.make(Draw(seat))
    return round
