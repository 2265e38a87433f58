"""How a round with real cards starts, for the projector to show in pictures."""

from msgspec import Struct

from ninetynine.game.cards import RANKS, Card
from ninetynine.game.rules import Rules
from ninetynine.rooms.coming_rules import coming_rules, projected_rules
from ninetynine.rooms.state.room import Room

_EXAMPLE_CARDS = ("5H", "2S", "6D", "3C", "AH", "8S", "7D", "4C", "9H", "10S", "JD", "QC", "KH")


class StartingPlay(Struct):
    card: Card
    amount: int
    count: int
    """The count that the card makes."""


class HowToStart(Struct):
    left_out: list[str]
    """The ranks to take out of an ordinary deck, if they are the same at every table."""
    hand_size: int
    turns_up: bool
    turned_up: StartingPlay | None
    first_play: StartingPlay | None
    """Either example is None if the rules have no plain card for it."""


def how_to_start(room: Room) -> HowToStart | None:
    """The start at tables with real cards. The examples are true at every level and every table."""
    if not room.way.real_cards or (room.workshop.run_sheet and room.play.rounds):
        return None
    rules = projected_rules(room)[0]
    sets = [rules, *room.lesson.ladder.values(), *coming_rules(room).announced.taught]
    turned_up = _example(sets, 0) if rules.turn_up else None
    first_play = None if rules.turn_up else _example(sets, 0)
    return HowToStart(
        left_out=[rank for rank in RANKS if all(rank not in it.cards for it in sets)],
        hand_size=rules.hand_size,
        turns_up=rules.turn_up,
        turned_up=turned_up,
        first_play=_example(sets, turned_up.count, turned_up.card) if turned_up else first_play,
    )


def _example(sets: list[Rules], count: int, besides: Card | None = None) -> StartingPlay | None:
    """A card that fits on the count, and only adds, by the same amount under all these rules."""
    for card in _EXAMPLE_CARDS:
        effects = {rules.effects.get(card) for rules in sets}
        effect = effects.pop()
        if card == besides or effects or effect is None or len(effect.add) != 1:
            continue
        amount = effect.add[0]
        if amount > 0 and all(count + amount <= rules.limit for rules in sets):
            return StartingPlay(card, amount, count + amount)
    return None
