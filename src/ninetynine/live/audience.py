"""The screens of one room, indexed so that a move costs work for its own table only."""

import time
from collections import defaultdict
from collections.abc import Container, Iterable

from ninetynine.live.screen import Screen
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.room import Changes, Room
from ninetynine.rooms.views.snapshots import Reminders, Showing

MOST_SCREENS_A_DEVICE = 64

_STAFF = ("console", "projector")
_SLOW_SECONDS = 0.3
_SLOW_SECONDS_A_PERSON = 0.0015
"""The views of a larger room are larger, and go out less often."""


class Audience:
    def __init__(self) -> None:
        self.screens: set[Screen] = set()
        self.lines: dict[tuple[str, str], Screen] = {}
        self._by_device: defaultdict[str, list[Screen]] = defaultdict(list)
        self._by_person: defaultdict[int | None, set[Screen]] = defaultdict(set)
        self._by_table: defaultdict[int | None, set[Screen]] = defaultdict(set)
        self._staff: set[Screen] = set()
        self._unbound: set[Screen] = set()
        self._wanting: set[Screen] = set()
        self._reminders: Reminders = {}
        self._names_changed = self._room_changed = False
        self._slow_at = 0.0

    def add(self, screen: Screen) -> None:
        self.screens.add(screen)
        self._unbound.add(screen)
        if screen.kind in _STAFF:
            self._staff.add(screen)
        if screen.line is not None:
            self.lines[screen.device, screen.line] = screen
        own = self._by_device[screen.device]
        own.append(screen)
        if len(own) > MOST_SCREENS_A_DEVICE:
            self.remove(own[0])

    def remove(self, screen: Screen) -> None:
        screen.close()
        if screen not in self.screens:
            return
        self._unindex(screen)
        for group in (self.screens, self._staff, self._unbound, self._wanting):
            group.discard(screen)
        self._by_device[screen.device].remove(screen)
        if screen.line is not None:
            self.lines.pop((screen.device, screen.line), None)

    def of_device(self, device: str) -> list[Screen]:
        return self._by_device.get(device, [])

    def want_view(self, screen: Screen) -> None:
        if not screen.closed:
            self._wanting.add(screen)

    def rebind(self, devices: Iterable[str] | None = None) -> None:
        """These devices' assignments have changed, or perhaps anyone's have."""
        for device in self._by_device if devices is None else devices:
            self._unbound.update(self.of_device(device))

    def bind(self, directory: Directory) -> bool:
        """Find whose each new screen is. True if there was one."""
        if not self._unbound:
            return False
        for screen in self._unbound:
            self._unindex(screen)
            screen.person, screen.table = _anchor(screen, directory)
            if screen.kind not in _STAFF:
                self._by_person[screen.person].add(screen)
                self._by_table[screen.table].add(screen)
        self._wanting |= self._unbound
        self._unbound = set()
        return True

    def _unindex(self, screen: Screen) -> None:
        self._by_person[screen.person].discard(screen)
        self._by_table[screen.table].discard(screen)

    def note(self, room: Room, changes: Changes) -> None:
        wanting, by_person = self._wanting, self._by_person
        if changes.everyone:
            wanting |= self.screens
        for number in changes.tables:
            wanting.update(self._by_table.get(number, ()))
            if number in room.tables:
                for member in room.tables[number].members:
                    wanting |= by_person[member]
        for person in changes.people:
            wanting |= by_person[person]
        self._names_changed |= changes.relabelled
        self._room_changed = True

    def note_for_staff(self) -> None:
        self._room_changed = True

    @property
    def slow_views_due(self) -> float | None:
        """When the views that go out only a few times a second are next owed."""
        owed = self._names_changed or (self._room_changed and self._staff)
        return self._slow_at if owed else None

    def send(self, room: Room, directory: Directory, now: int, present: Container[int]) -> None:
        due = self.slow_views_due
        if due is not None and due <= time.monotonic():
            self._wanting |= self.screens if self._names_changed else self._staff
            self._names_changed = self._room_changed = False
            pause = _SLOW_SECONDS + _SLOW_SECONDS_A_PERSON * len(room.people)
            self._slow_at = time.monotonic() + pause
        if not self._wanting:
            return
        showing = Showing(room, directory, now, self._reminders)
        wanting, self._wanting = self._wanting, set()
        for screen in wanting - self._unbound if self._unbound else wanting:
            if screen.kind in _STAFF:
                showing.to_staff(screen, present)
            else:
                showing.to_player(screen)


def _anchor(screen: Screen, directory: Directory) -> tuple[int | None, int | None]:
    """The person, or else the table, that a screen shows."""
    if screen.kind == "assist":
        return screen.asked_for, None
    if screen.kind == "watch":
        return None, screen.asked_for
    held = directory.assignments.get(screen.device, ()) if screen.kind == "player" else ()
    # A claim may end in another participant than the one that the address names.
    assignment = next(
        (it for it in held if it.person == screen.asked_for), held[-1] if held else None
    )
    if assignment is None or assignment.pending:
        return None, None
    return assignment.person, assignment.table
