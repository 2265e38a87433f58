"""The reminder card that goes with each screen's view."""

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from ninetynine.game.reminder import reminder
from ninetynine.game.rules import Rules
from ninetynine.rooms.people.screens import OF_THE_WHOLE_ROOM, Screen, table_of
from ninetynine.rooms.room import Room
from ninetynine.rooms.views.room import coming_rules, coming_step, projected_rules
from ninetynine.words.catalogues import translator


class ReminderCards:
    """One room's cards as JSON. A card that has not changed is the very same object."""

    def __init__(self) -> None:
        # Rules cannot be hashed, so they go by identity, and are kept so that it is not reused.
        self._made: dict[tuple[int, int, str], tuple[Raw, Rules, Rules]] = {}

    def of(self, room: Room, screen: Screen) -> Raw:
        rules, announced = _rules_for(room, screen)
        key = id(rules), id(announced), screen.language
        made = self._made.get(key)
        if made is None:
            _ = translator(screen.language)
            card = reminder(rules, _)
            if announced is not rules:
                card = replace(card, title=_(announced.title), summary="")
            made = self._made[key] = Raw(msgspec.json.encode(card)), rules, announced
        return made[0]


def _rules_for(room: Room, screen: Screen) -> tuple[Rules, Rules]:
    """The rules to show, and those whose title they go under: a silent change keeps the old one."""
    table = table_of(room, screen)
    if table is not None and table.round is not None:
        rules = table.round.rules
        if rules is table.announced and room.stage == "playing":
            return rules, rules
        if rules is not room.rules_for(table):
            # A silent change is waiting for the next deal.
            return rules, table.announced or rules
        if coming_step(room) is None:
            return rules, room.rules.announced.at(table.number)
    if screen.kind in OF_THE_WHOLE_ROOM:
        rules, _ = projected_rules(room)
        return rules, rules
    number = None if table is None else table.number
    played, announced = (it.at(number) for it in coming_rules(room))
    is_playing = table is not None and room.real_cards and room.stage == "playing"
    return played if is_playing else announced, announced
