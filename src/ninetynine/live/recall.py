"""Gives a live room its pupils' sums from earlier rooms, so that it judges them as reports do.

These sums are not in the room's log, since correcting or erasing an earlier lesson must reach them.
Nor is what the teacher has taught since. Both steer the choice of own sums and of seats, and the
events hold what was chosen, so a log replays alike without them.
"""

from ninetynine.learning.done import DoneSum
from ninetynine.learning.history import sums_of
from ninetynine.learning.pace import ClassPace
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.state.lesson import FollowUp
from ninetynine.rooms.state.room import Room
from ninetynine.store.classes.histories import before_room, pace_before
from ninetynine.store.classes.teachings import follow_ups_in
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError


class Recall:
    """One live room's copy of its pupils' earlier sums, and of their class's earlier pace."""

    def __init__(self, room_id: int, database: Database) -> None:
        self._room_id, self._database = room_id, database
        self._sums: dict[int, list[DoneSum]] = {}
        self._pace: ClassPace = {}
        self._follow_ups: dict[int, FollowUp] = {}
        self._players: set[int] = set()
        self._read_for: object = None
        self._given_to: tuple[Room, dict[int, int]] | None = None
        self.class_id: int | None = None
        """The class whose sums the room has been given."""

    def read_again(self) -> None:
        """Have the sums read again, after a change to the class's earlier rooms."""
        self._read_for = None

    async def bring_up_to_date(self, room: Room, directory: Directory) -> bool:
        """Give each person the earlier sums of the pupil that she now is. True if any were given.

        With several servers they are also read at each seating, to bring in the others' changes.
        """
        seats = directory.seats_of_pupils if room.settings.teaching else {}
        if not seats and self._given_to is None:
            return False
        seating = room.play.seatings if self._database.shared else 0
        wanted = (directory.class_id, directory.merged_pupils, seats.keys(), seating)
        if wanted != self._read_for:
            self._read_for, self._given_to = wanted, None
            try:
                await self._read(directory.class_id if seats else None, seats)
            except StoreError:
                # The moves before this are saved, and must be answered. The next one tries again.
                self._read_for = None
        if self._given_to and self._given_to[0] is room and self._given_to[1] == seats:
            return False
        for person in room.people.values():
            pupil = directory.pupil_of(person.id)
            person.lesson.evidence.recall(None if pupil is None else self._sums.get(pupil, []))
            person.lesson.follow_up = self._follow_ups.get(pupil or 0, FollowUp())
            person.lesson.has_played_before = pupil in self._players
        room.lesson.earlier_pace = self._pace
        self._given_to = (room, seats)
        return True

    async def _read(self, class_id: int | None, seats: dict[int, int]) -> None:
        self.class_id, self._sums, self._pace, self._follow_ups = class_id, {}, {}, {}
        self._players = set()
        if class_id is not None:
            only = min(seats) if len(seats) == 1 else None
            found = await self._database.read(before_room, class_id, self._room_id, only)
            self._sums = {pupil: sums_of(sittings) for pupil, sittings in found.sums.items()}
            self._players = found.players
            self._follow_ups = await self._database.read(follow_ups_in, class_id, self._room_id)
            if only is None:
                self._pace = await self._database.read(pace_before, class_id, self._room_id)
