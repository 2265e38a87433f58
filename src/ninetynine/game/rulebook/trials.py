"""Checking house rules by playing seeded random rounds, to refuse rules whose rounds never end."""

from functools import lru_cache
from random import Random

import msgspec

from ninetynine.game.moves import Draw, Play
from ninetynine.game.round import Round
from ninetynine.game.rulebook.values import RulesError
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from ninetynine.words.messages import Message

MOST_PLAYS = 2000
ROUNDS_A_TABLE = 4


def check_rounds_end(rules: Rules) -> None:
    """Raise RulesError if a trial round for any number of players outlasts MOST_PLAYS."""
    players = _endless_table_size(msgspec.json.encode(rules))
    if players is not None:
        raise RulesError(
            Message(
                "A trial round for {players} players did not end within {plays:,} plays. {cause}",
                players=players,
                plays=MOST_PLAYS,
                cause=_likely_cause(rules),
            )
        )


# A file of records repeats its rules on every line, and rules themselves cannot be hashed.
@lru_cache(maxsize=64)
def _endless_table_size(encoded: bytes) -> int | None:
    """The first number of players for which a trial round does not end, or None."""
    rules = msgspec.json.decode(encoded, type=Rules)
    rng = Random(99)
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        rounds = (Round.deal(rules, players, rng) for _ in range(ROUNDS_A_TABLE))
        if not all(_ends(round, rng) for round in rounds) and not _is_crowded(rules, players):
            return players
    return None


def _is_crowded(rules: Rules, players: int) -> bool:
    """Whether rounds run long only because the table is large, which is no reason to refuse rules.

    At such a table, the players who go out take with them most of the cards on which the last two
    could be stuck. Taiwan's published rules are like this from five players on.
    """
    may_not_fit = (1 - rules.share_that_saves) * len(rules.effects) * rules.decks(players)
    are_held = rules.stuck == "out" and (players - 2) * rules.hand_size > may_not_fit / 2
    return are_held and players >= 5 and rules.is_rich_in_saving_cards


def _ends(round: Round, rng: Random) -> bool:
    """Play the round with random legal moves, and say whether it ended within MOST_PLAYS."""
    plays = 0
    while round.turn is not None:
        move = rng.choice(round.view(round.turn).legal_moves())
        if isinstance(move, Play):
            plays += 1
            if plays > MOST_PLAYS:
                return False
        round.make(move)
        if round.drawer is not None:
            round.make(Draw(round.drawer))
    return True


def _likely_cause(rules: Rules) -> Message:
    if not any(amount > 0 for amount in rules.cards_adding):
        return Message("No card adds to the count.")
    if rules.bounce and rules.winner != "first-at-limit":
        return Message(
            "Cards bounce off the limit, so nobody is ever stuck: "
            "stop the bounce, or let the first at the limit win."
        )
    if rules.bounce:
        return Message("The count seldom or never lands on exactly {limit}.", limit=rules.limit)
    return Message(
        "Players are too seldom stuck: try a lower limit, a smaller hand, "
        "or fewer cards that keep or lower the count."
    )
