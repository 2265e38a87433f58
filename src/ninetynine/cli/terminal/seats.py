"""Who plays at the terminal."""

from dataclasses import dataclass

from ninetynine.game.rulebook.values import tidy
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS

BOT_NAMES = ("Bleep", "Bolt", "Chip", "Cog", "Pixel", "Sprocket", "Widget")
LONGEST_NAME = 24


@dataclass
class Player:
    name: str
    is_bot: bool = False
    calls: int = 0
    right_calls: int = 0


def seat_players(names: str, bots: int | None) -> list[Player]:
    """The people in a comma-separated list, then the bots. Raises ValueError if no table fits."""
    people = [name for name in map(tidy, names.split(",")) if name]
    if not people or names.strip().isdecimal():
        raise ValueError("--players needs at least one name, as in --players Ana,Ben.")
    if any(len(name) > LONGEST_NAME for name in people):
        raise ValueError(f"A name in --players can have at most {LONGEST_NAME} characters.")
    if bots is None:
        bots = 3 if len(people) == 1 else 0
    if bots < 0:
        raise ValueError(f"--bots must be 0 or more, not {bots}.")
    if not FEWEST_PLAYERS <= len(people) + bots <= MOST_PLAYERS:
        raise ValueError(
            f"A table seats {FEWEST_PLAYERS} to {MOST_PLAYERS}, "
            f"but --players and --bots make {len(people) + bots}."
        )
    players: list[Player] = []
    for seat, name in enumerate([*people, *BOT_NAMES[:bots]]):
        unique, number = name, 1
        while any(player.name == unique for player in players):
            number += 1
            unique = f"{name} {number}"
        players.append(Player(unique, is_bot=seat >= len(people)))
    return players
