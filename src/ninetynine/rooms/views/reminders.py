"""Chooses the reminder card, which is a summary of the rules, that goes with each screen's view.

A card must not give away another table's secret rules, a silent change or a child's level.

In a workshop, tables may each be taught secret rules, and a silent change alters the rules that are
`played` but not those that are `announced`. In a lesson, a level is a rule set of a certain
difficulty. A room keeps one copy of each rule set, so rules are compared with `is`.
"""

from collections.abc import Callable
from functools import partial
from typing import Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from ninetynine.game.reminder import (
    Reminder,
    general_reminder,
    reminder,
    sealed_reminder,
    secret_reminder,
    untitled_reminder,
)
from ninetynine.game.rules import Rules
from ninetynine.rooms.coming_rules import coming_rules, coming_step, projected_rules
from ninetynine.rooms.people.screens import (
    OF_THE_WHOLE_ROOM,
    Screen,
    is_shared,
    person_of,
    table_of,
)
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.rooms.views.passing import person_in_hand
from ninetynine.words.catalogues import translator


class _Card(Struct, gc=False):
    rules: Rules
    announced: Rules
    """The rules whose title the card shows."""
    kind: Literal["open", "secret", "sealed", "untitled", "general"]
    """A `secret` card has the holder's own secret rules, and a `sealed` one hides them. An
    `untitled` card does not name its level, and a `general` one suits every level.
    """
    table_decides: bool
    together: bool


class ReminderCards:
    """Caches one room's cards as JSON. A card that has not changed is the very same object."""

    def __init__(self) -> None:
        # Rules cannot be hashed, so they go by identity, and are kept so that it is not reused.
        self._made: dict[tuple[object, ...], tuple[Raw, _Card]] = {}

    def at_one_moment(self, room: Room) -> Callable[[Screen], Raw]:
        """Return a quicker `of` for use until the room changes.

        Outside a workshop there are no secrets, so the people at a table share one card.
        """
        if room.workshop.run_sheet is not None:
            return partial(self.of, room)
        by_table: dict[tuple[int, str], Raw] = {}

        def of(screen: Screen) -> Raw:
            person = person_of(room, screen)
            if person is None or person.table is None:
                return self.of(room, screen)
            key = person.table, screen.language
            if (card := by_table.get(key)) is None:
                card = by_table[key] = self.of(room, screen)
            return card

        return of

    def of(self, room: Room, screen: Screen) -> Raw:
        card = _card_for(room, screen)
        way = card.kind, card.table_decides, card.together
        key = id(card.rules), id(card.announced), way, screen.language
        made = self._made.get(key)
        if made is None:
            made = self._made[key] = Raw(msgspec.json.encode(_worded(card, screen.language))), card
        return made[0]


def _worded(card: _Card, language: str) -> Reminder:
    _ = translator(language)
    if card.kind == "sealed":
        return sealed_reminder(card.rules, _)
    if card.kind == "general":
        return general_reminder(card.rules, _)
    if card.kind == "untitled":
        return untitled_reminder(card.rules, _)
    if card.kind == "secret":
        return secret_reminder(card.rules, _, together=card.together)
    worded = reminder(card.rules, _, table_decides=card.table_decides, together=card.together)
    if card.announced is card.rules:
        return worded
    return replace(worded, title=_(card.announced.title), summary="")


def _card_for(room: Room, screen: Screen) -> _Card:
    table = table_of(room, screen)
    if room.lesson.class_level and room.settings.teaching:
        return _card_by_level(room, screen, table)
    rules, announced = _rules_for(room, screen, table)
    if room.workshop.run_sheet is None:
        return _Card(rules, announced, "open", table_decides=False, together=False)
    coming, (played, told) = coming_step(room), coming_rules(room)
    if table is not None and table.round is not None and coming is None:
        is_secret, decides, together = bool(table.taught), table.round.table_decides, table.together
    else:
        step = room.workshop.step if coming is None else room.workshop.step_at(coming)
        is_secret = played.is_secret(rules) or told.is_secret(rules)
        decides, together = bool(step and step.table_decides), bool(step and step.together)
    if not is_secret:
        return _Card(rules, announced, "open", table_decides=decides, together=together)
    # A host who is watching a table sees that table's rules.
    own = rules if screen.kind == "watch" else _taught_to(room, screen, table)
    if own is None:
        return _Card(played.usual, played.usual, "sealed", table_decides=True, together=False)
    return _Card(own, own, "secret", table_decides=True, together=together)


def _card_by_level(room: Room, screen: Screen, table: Table | None) -> _Card:
    """The card for a lesson whose rules are a level's. No card names a level."""
    person, rules = person_of(room, screen), room.play.chosen_rules
    if table is not None:
        rules = table.round.rules if table.round else room.rules_for(table)
    elif person is not None and person.lesson.level is not None:
        rules = room.lesson.ladder.get(person.lesson.level, rules)
    is_general = bool(room.lesson.ladder) and screen.kind in OF_THE_WHOLE_ROOM
    return _Card(
        rules, rules, "general" if is_general else "untitled", table_decides=False, together=False
    )


def _taught_to(room: Room, screen: Screen, table: Table | None) -> Rules | None:
    """The secret rules of whoever is holding the screen."""
    if table is not None and table.way.real_cards and is_shared(room, screen):
        # Everyone sees a device in the middle, so it shows no rules once the tables begin to mix.
        rules = coming_rules(room).played.at(table.number)
        taught = (room.people[it].workshop.taught for it in table.members)
        is_mixed = room.workshop.rotations or any(it not in (None, rules) for it in taught)
        return None if is_mixed else rules
    if table is not None and is_shared(room, screen):
        person = person_in_hand(room, table)
    else:
        person = person_of(room, screen)
    if person is None:
        return None
    if table is not None and person.id in table.taught:
        return table.taught[person.id]
    return (
        person.workshop.taught if room.play.rules.played.is_secret(person.workshop.taught) else None
    )


def _rules_for(room: Room, screen: Screen, table: Table | None) -> tuple[Rules, Rules]:
    """The rules to show, and those whose title they go under: a silent change keeps the old."""
    if table is not None and table.round is not None:
        rules = table.round.rules
        if rules is table.announced and room.play.stage == "playing":
            return rules, rules
        if rules is not room.rules_for(table):
            # A silent change is waiting for the next deal.
            return rules, table.announced or rules
        if coming_step(room) is None:
            return rules, room.play.rules.announced.at(table.number)
    if screen.kind in OF_THE_WHOLE_ROOM:
        rules, _ = projected_rules(room)
        return rules, rules
    number = None if table is None else table.number
    played, announced = (it.at(number) for it in coming_rules(room))
    is_playing = table is not None and not table.way.records_calls and room.play.stage == "playing"
    return played if is_playing else announced, announced
