"""Keeps track of a room's open screens, and of which of them need a new view.

A screen is one open page, and a view is all that it shows. Screens are indexed by person and by
table, so a move costs work only for its own table. The views of the whole room (the console's and
the projector's) are throttled to a few a second.
"""

from collections import defaultdict
from collections.abc import Container, Iterable

from ninetynine.live.clock import Clock
from ninetynine.live.screen import LiveScreen
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.screens import OF_THE_WHOLE_ROOM
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.views.reminders import ReminderCards
from ninetynine.rooms.views.snapshots import Snapshots

MOST_SCREENS_A_DEVICE = 64

_THROTTLE_SECONDS = 0.3
_THROTTLE_SECONDS_A_PERSON = 0.0015
"""A larger room has larger views, so they are sent less often."""


class Audience:
    """The screens of one room. After each change, the room calls `note`, `show` and `flush`."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.screens: set[LiveScreen] = set()
        self.polling: dict[tuple[str, str], LiveScreen] = {}
        """The screens that poll, by device and by the id that the page chose."""
        self._by_device: defaultdict[str, list[LiveScreen]] = defaultdict(list)
        self._by_person: defaultdict[int | None, set[LiveScreen]] = defaultdict(set)
        self._by_table: defaultdict[int | None, set[LiveScreen]] = defaultdict(set)
        self._staff: set[LiveScreen] = set()
        self._unbound: set[LiveScreen] = set()
        self._wanting: set[LiveScreen] = set()
        self._shown: list[LiveScreen] = []
        self._reminders = ReminderCards()
        self._names_changed = self._room_changed = False
        self._throttled_until = 0.0

    def add(self, screen: LiveScreen) -> None:
        screen.received_at = screen.pinged_at = self._clock.monotonic()
        self.screens.add(screen)
        self._unbound.add(screen)
        if screen.kind in OF_THE_WHOLE_ROOM:
            self._staff.add(screen)
        if screen.poll_id is not None:
            self.polling[screen.device, screen.poll_id] = screen
        own = self._by_device[screen.device]
        own.append(screen)
        if len(own) > MOST_SCREENS_A_DEVICE:
            self.remove(own[0])

    def remove(self, screen: LiveScreen) -> None:
        screen.close()
        if screen not in self.screens:
            return
        self._unindex(screen)
        for group in (self.screens, self._staff, self._unbound, self._wanting):
            group.discard(screen)
        self._by_device[screen.device].remove(screen)
        if screen.poll_id is not None:
            self.polling.pop((screen.device, screen.poll_id), None)

    def of_device(self, device: str) -> list[LiveScreen]:
        return self._by_device.get(device, [])

    def want_view(self, screen: LiveScreen) -> None:
        if not screen.closed:
            self._wanting.add(screen)

    def rebind(self, devices: Iterable[str] | None = None) -> None:
        """Have `bind` look again at these devices' screens, or at every screen if None."""
        for device in self._by_device if devices is None else devices:
            self._unbound.update(self.of_device(device))

    def bind(self, directory: Directory) -> bool:
        """Find the person or table of each new or changed screen. Return True if there was one."""
        if not self._unbound:
            return False
        for screen in self._unbound:
            self._unindex(screen)
            screen.bind(directory)
            if screen.kind not in OF_THE_WHOLE_ROOM:
                self._by_person[screen.person].add(screen)
                self._by_person[screen.doing_sums].add(screen)
                self._by_table[screen.table].add(screen)
        self._wanting |= self._unbound
        self._unbound = set()
        return True

    def _unindex(self, screen: LiveScreen) -> None:
        self._by_person[screen.person].discard(screen)
        self._by_person[screen.doing_sums].discard(screen)
        self._by_table[screen.table].discard(screen)

    def note(self, room: Room, changes: Changes) -> None:
        """Mark the screens whose views these changes affect."""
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
        # Own sums (done while a child waits) reach the console only with each second's sweep.
        self._room_changed |= changes.urgent_for_hosts or changes.everyone

    def note_for_staff(self) -> None:
        """Mark the console's and the projector's views as out of date."""
        self._room_changed = True

    @property
    def throttled_views_due(self) -> float | None:
        """The monotonic time at which to send the throttled views, if any are waiting."""
        owed = self._names_changed or (self._room_changed and self._staff)
        return self._throttled_until if owed else None

    def show(
        self,
        room: Room,
        directory: Directory,
        now: int,
        present: Container[int],
        *,
        asleep: bool = False,
    ) -> None:
        """Build a new view for each marked screen. `now` is the room's time."""
        due = self.throttled_views_due
        if due is not None and due <= self._clock.monotonic():
            self._wanting |= self.screens if self._names_changed else self._staff
            self._names_changed = self._room_changed = False
            pause = _THROTTLE_SECONDS + _THROTTLE_SECONDS_A_PERSON * len(room.people)
            self._throttled_until = self._clock.monotonic() + pause
        if not self._wanting:
            return
        snapshots = Snapshots(room, directory, now, present, asleep=asleep)
        wanting, self._wanting = self._wanting, set()
        reminder_of, seq = self._reminders.at_one_moment(room), room.log.seq
        wanting -= self._unbound
        for screen in wanting:
            screen.show(seq, snapshots.of(screen), reminder_of(screen))
        self._shown += wanting

    def flush(self) -> None:
        """Send the views that `show` built. Replies that were added since go in the same frames."""
        shown, self._shown = self._shown, []
        for screen in shown:
            screen.flush()
