"""The players of `ninety-nine play`, made from its options --players and --bots."""

from dataclasses import dataclass

from ninetynine.game.rulebook.values import tidy
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ninetynine.words.messages import Message, MessageError

BOT_NAMES = ("Bleep", "Bolt", "Chip", "Cog", "Pixel", "Sprocket", "Widget")
LONGEST_NAME = 24


class SeatingError(MessageError):
    """The options --players and --bots do not make a table."""


@dataclass
class Player:
    """A person or a bot, with how many counts they have called and how many were right."""

    name: str
    is_bot: bool = False
    calls: int = 0
    right_calls: int = 0


def seat_players(names: str, bots: int | None) -> list[Player]:
    """The people in a comma-separated list, then the bots. Raises SeatingError if no table fits."""
    people = [name for name in map(tidy, names.split(",")) if name]
    if not people or names.strip().isdecimal():
        raise SeatingError("--players needs at least one name, as in --players Ana,Ben.")
    if any(len(name) > LONGEST_NAME for name in people):
        raise SeatingError(
            Message(
                "A name in --players can have at most {longest} characters.", longest=LONGEST_NAME
            )
        )
    if bots is None:
        bots = 3 if len(people) == 1 else 0
    if bots < 0:
        raise SeatingError(Message("--bots must be 0 or more, not {bots}.", bots=bots))
    seats = len(people) + bots
    if not FEWEST_PLAYERS <= seats <= MOST_PLAYERS:
        raise SeatingError(
            Message(
                "A table seats {fewest} to {most}, but --players and --bots make {seats}.",
                fewest=FEWEST_PLAYERS,
                most=MOST_PLAYERS,
                seats=seats,
            )
        )
    players: list[Player] = []
    for seat, name in enumerate([*people, *BOT_NAMES[:bots]]):
        unique, number = name, 1
        while any(player.name == unique for player in players):
            number += 1
            unique = f"{name} {number}"
        players.append(Player(unique, is_bot=seat >= len(people)))
    return players
