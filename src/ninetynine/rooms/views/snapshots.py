"""Which view each kind of screen gets, and the reminder card that goes with it."""

from collections.abc import Container

from msgspec import Raw
from msgspec.structs import replace

from ninetynine.game.reminder import reminder
from ninetynine.game.rules import Rules
from ninetynine.live.screen import Screen, encode
from ninetynine.rooms.people.directory import Assignment, Directory
from ninetynine.rooms.room import Person, Room
from ninetynine.rooms.table import Table
from ninetynine.rooms.views import player
from ninetynine.rooms.views.console import console_view
from ninetynine.rooms.views.projector import projector_view
from ninetynine.rooms.views.room import public_rules, room_view
from ninetynine.rooms.views.table import name_of, table_view
from ninetynine.words.catalogues import translator

Reminders = dict[tuple[int, int, str], tuple[bytes, Rules, Rules]]
"""Rules cannot be hashed, so they go by identity, and are held so that it is not used again."""


def is_shared(room: Room, screen: Screen) -> bool:
    if screen.kind != "player" or room.settings.devices != "table":
        return False
    holder = room.people.get(screen.person or 0)
    return holder is None or holder.role != "host"


def table_of(room: Room, screen: Screen) -> Table | None:
    person = room.people.get(screen.person or 0)
    if person is not None:
        return room.tables.get(person.table or 0)
    if screen.kind == "watch" or is_shared(room, screen):
        return room.tables.get(screen.table or 0)
    return None


def people_of(room: Room, screen: Screen) -> list[int]:
    """Those for whom this screen may move."""
    if is_shared(room, screen) and (table := table_of(room, screen)) is not None:
        return [member for member in table.members if room.people[member].role == "player"]
    return [] if screen.person is None else [screen.person]


class Showing:
    """The views of one moment. What several screens have in common is built once."""

    def __init__(self, room: Room, directory: Directory, now: int, reminders: Reminders) -> None:
        self._room, self._directory, self._now, self._reminders = room, directory, now, reminders
        self._room_view = room_view(room, now)
        self._options = player.options_of(room.settings)
        self._question = player.question_view(room)
        self._sharing = room.settings.devices == "table"
        self._tables: dict[tuple[int, str], tuple[Raw, bytes]] = {}

    def to_staff(self, screen: Screen, present: Container[int]) -> None:
        room, directory = self._room, self._directory
        if screen.kind == "console":
            view = console_view(room, directory, present, self._now)
            screen.show(room.seq, view, self._reminder(screen, room.rules, room.rules))
        else:
            shown = projector_view(room, directory, self._now, translator(screen.language))
            rules = public_rules(room)
            screen.show(room.seq, shown, self._reminder(screen, rules, rules))

    def to_player(self, screen: Screen) -> None:
        room = self._room
        view = player.PlayerView(self._room_view, self._options, "here", question=self._question)
        table, person = table_of(room, screen), room.people.get(screen.person or 0)
        if person is not None:
            view.status = person.status
        elif table is None:
            self._without_a_seat(view, screen)
        if self._sharing and table is not None and is_shared(room, screen):
            view.shared, person = True, self._in_hand(table)
        if person is not None:
            view.person, view.name = person.id, name_of(room, self._directory, person.id)
        if table is None:
            rules = public_rules(room)
            screen.show(room.seq, view, self._reminder(screen, rules, rules))
            return
        view.table, card = self._at_table(screen, table)
        if person is not None:
            player.show_seat(view, room, table, person)
        if view.shared:
            view.feedback = player.latest_feedback(room, table)
        screen.show(room.seq, view, card)

    def _at_table(self, screen: Screen, table: Table) -> tuple[Raw, bytes]:
        """The table's view and its reminder card."""
        room, key = self._room, (table.number, screen.language)
        if key not in self._tables:
            if table.round is not None:
                rules, named = table.round.rules, table.announced or table.round.rules
            elif room.real_cards and room.running:
                rules, named = room.rules_for(table), room.announced
            else:
                rules = named = public_rules(room)
            shown = Raw(encode(table_view(room, self._directory, table, self._now)))
            self._tables[key] = shown, self._reminder(screen, rules, named)
        return self._tables[key]

    def _in_hand(self, table: Table) -> Person | None:
        person = player.person_in_hand(self._room, table)
        return person if person and person.role == "player" else None

    def _without_a_seat(self, view: player.PlayerView, screen: Screen) -> None:
        held = self._directory.assignments.get(screen.device, ()) if screen.kind == "player" else ()
        claim = next((it for it in reversed(held) if it.pending), Assignment())
        if claim.person is not None:
            view.status, view.name = "claiming", self._directory.short_name(claim.person)
        elif held and is_shared(self._room, screen):
            view.status = "choose-table"
            view.tables = player.table_choices(self._room, self._directory)
        else:
            view.status = "gone"

    def _reminder(self, screen: Screen, rules: Rules, named: Rules) -> bytes:
        """After a silent change, the card keeps the title that the table was told."""
        key = id(rules), id(named), screen.language
        if key not in self._reminders:
            _ = translator(screen.language)
            card = reminder(rules, _)
            if named is not rules:
                card = replace(card, title=_(named.title), summary="")
            self._reminders[key] = encode(card), rules, named
        return self._reminders[key][0]
