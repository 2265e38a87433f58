"""Works out what a device may do in the room, class or pupil that a request's address names.

A device is one browser, known by its cookie. A grant is a stored permission that a link gave it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes.classes import ClassRecord, class_by_id, pupil_by_id
from ninetynine.store.classes.sharing import hosts_of_class
from ninetynine.store.hosts.hosts import OWNER, zone_of
from ninetynine.store.hosts.keys import FOR_PHONES, Grant, grants_of
from ninetynine.store.rooms.log import assignments_of
from ninetynine.store.rooms.rooms import RoomRecord, room_by_code

Who = Literal["anyone", "player", "projector", "co-host", "host", "own-host", "owner"]
"""The roles that a route may require. From `projector` on, each may do all that those before it
may. A `host` may be a colleague with whom the class is shared, and an `own-host` may not."""


@dataclass(slots=True)
class Access:
    """What a request's address names, and what the requesting device has been granted."""

    grants: list[Grant]
    room: RoomRecord | None = None
    klass: ClassRecord | None = None
    pupil: Pupil | None = None
    class_hosts: Sequence[int] = ()
    """The hosts who teach the named class, or the named room's class."""
    has_a_place: bool = False
    """True if the device plays for a person or a table in the room."""
    plays_as_host: bool = False
    """True if the device has a seat or a table because it runs, or ran, the room."""
    missing: bool = False
    """True if the address names a room, class or pupil that does not exist."""
    zone: ZoneInfo | None = None
    """The time zone for dates: the host's own or, for a co-host, that of the room's host."""

    @property
    def host(self) -> int | None:
        """The id of the host as whom this device is signed in, if any."""
        return next((grant.host for grant in self.grants if grant.permission == "host"), None)

    @property
    def is_player(self) -> bool:
        return self.has_a_place and (not self.plays_as_host or self.allows("co-host"))

    def allows(self, who: Who) -> bool:
        match who:
            case "anyone":
                return True
            case "player":
                return self.is_player
            case "projector" | "co-host":
                return self.grant_for(who) is not None
            case "host":
                return self.allows("own-host") or self.host in self.class_hosts
            case "own-host":
                named = self.room or self.klass
                return self.host is not None and (named is None or named.host == self.host)
            case "owner":
                return self.host == OWNER

    def grant_for(self, who: Literal["projector", "co-host"]) -> Grant | None:
        """Return the strongest grant that gives this device that role in the room, if any."""
        if self.allows("host"):
            return next(grant for grant in self.grants if grant.permission == "host")
        strongest_first = ("co-host", *FOR_PHONES, who)
        usable = (it for it in self.grants if it.permission in strongest_first and self._holds(it))
        return min(usable, key=lambda it: strongest_first.index(it.permission), default=None)

    @property
    def is_a_phone(self) -> bool:
        """True if the device runs the room only because it was moved to this phone."""
        grant = self.grant_for("co-host")
        return grant is not None and grant.permission in FOR_PHONES

    def _holds(self, grant: Grant) -> bool:
        """True if a grant is for this room. A phone's ends with the room or its host's right."""
        room = self.room
        if room is None or grant.room != room.id:
            return False
        is_a_hosts = grant.host == room.host or grant.host in self.class_hosts
        return grant.permission not in FOR_PHONES or (is_a_hosts and not room.ended)


def look_up(c: Connection, device: str, named: Mapping[str, Any], now: int) -> Access:
    """Read a device's access. `named` holds the address's `code`, `class_id` or `pupil_id`."""
    access = Access(grants_of(c, device, now))
    if "code" in named:
        access.room = room_by_code(c, named["code"])
        access.missing = access.room is None
        # Asked even of no room, or the time that a refusal takes would give a right code away.
        places = assignments_of(c, access.room.id if access.room else 0, device)
        access.has_a_place, access.plays_as_host = bool(places), any(it.by_host for it in places)
    elif "pupil_id" in named or "class_id" in named:
        access.pupil = pupil_by_id(c, named["pupil_id"]) if "pupil_id" in named else None
        class_id = access.pupil.class_id if access.pupil else named.get("class_id", 0)
        access.klass = class_by_id(c, class_id)
        access.missing = access.klass is None
    if access.room is None or access.room.ended:
        access.grants = [it for it in access.grants if not it.is_in_grace(now)]
    of_class = access.room.class_id if access.room else access.klass and access.klass.id
    if of_class and access.grants:
        access.class_hosts = hosts_of_class(c, of_class)
    if access.host is not None and access.allows("host"):
        access.zone = zone_of(c, access.host)
    elif access.room is not None and access.allows("co-host"):
        access.zone = zone_of(c, access.room.host)
    return access
