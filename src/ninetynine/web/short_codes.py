"""Checks the short digits of a room or a personal card, and refuses a device that is guessing them.

Digits can be guessed, so a QR code or a link also carries a long key. A device that brings the key
is never refused, and is trusted to see a class's names.
"""

import asyncio
import hmac

from sqlalchemy import Connection

from ninetynine.store.classes.class_access import is_known_device
from ninetynine.store.classes.classes import class_by_id
from ninetynine.store.database.codes import is_short, long_key
from ninetynine.store.rooms.rooms import RoomRecord, rooms_joined
from ninetynine.web import guards
from ninetynine.web.visit import PageError, Visit
from ninetynine.web.wrong_codes import Guesser
from ninetynine.words.phrases import phrase

NO_SUCH_ROOM = phrase("There is no room with that code. Check it and try again.")
_LOST = phrase("This room was stopped because a backup was restored. A new room is needed.")
TOO_MANY_GUESSES = phrase("Too many wrong codes. Scan the QR code, or try again in a minute.")

_GONE = "That room is not in this browser. It may have been erased."
_REFUSING_SECONDS = 0.5
"""Every refusal takes this long from the request's start, so that its timing cannot show a right
code.
"""


async def check_room_code(visit: Visit, code: str) -> None:
    """Check the code once `visit.access.room` is looked up. Raises PageError if it is wrong."""
    access, room = visit.access, visit.access.room
    # A device that plays in the room or helps to run it is not guessing. Every such helper has at
    # least the projector's right.
    if room is None or not (access.is_player or access.allows("projector")):
        await check_code(visit, code, is_right=room is not None, class_id=room and room.class_id)
    if room is None:
        visit.choose_language()
        if code in visit.services.lost_by_restore:
            raise PageError(404, _LOST)
        raise PageError(404, _GONE if visit.services.config.one_device else NO_SUCH_ROOM)


async def check_code(visit: Visit, code: str, *, is_right: bool, class_id: int | None) -> None:
    """Count a wrong code, and raise PageError if the device has tried too many.

    `class_id` is the class of the room or the pupil whom the code names.
    """
    if not is_short(code):
        return

    def look(c: Connection) -> tuple[tuple[str, str], str, dict[int, int | None], bool]:
        of_links, is_known = (
            _keys_of_links(c, code, class_id),
            is_known_device(c, class_id or 0, visit.device),
        )
        return of_links, long_key(c, f"typed {code}"), rooms_joined(c, visit.device), is_known

    of_links, of_typing, rooms, is_known = await visit.db.read(look)
    brought = next((key for key in of_links if _brings(visit, key)), None)
    was_given_it = is_known or brought is not None or _brings(visit, of_typing)
    guesser = Guesser(
        address=visit.address,
        device=visit.device if guards.device_key(visit.request) else None,
        # Devices that were in one earlier room share a reserve of tries: see `wrong_codes.py`.
        circle=max(rooms, default=next(iter(visit.access.grants), None)),
    )
    if not was_given_it and not visit.services.wrong_codes.may_try(guesser, is_wrong=not is_right):
        await asyncio.sleep(visit.began + _REFUSING_SECONDS - visit.services.clock.monotonic())
        visit.choose_language()
        raise PageError(429, TOO_MANY_GUESSES)
    if is_right:
        # A right code earns a key that spares later pages this check. One earned by typing does not
        # make the device trusted.
        visit.long_key = brought or of_typing


async def is_trusted(visit: Visit) -> bool:
    """True if the device came to the room by a QR code or a link, or its class knows it."""
    room = visit.room

    def look(c: Connection) -> bool:
        brought = any(_brings(visit, key) for key in _keys_of_links(c, room.code, room.class_id))
        return brought or is_known_device(c, room.class_id, visit.device)

    return visit.access.allows("projector") or await visit.db.read(look)


def _keys_of_links(c: Connection, code: str, class_id: int | None) -> tuple[str, str]:
    """The key in a QR code, and the one that the class link hands over until it is replaced."""
    klass = class_by_id(c, class_id or 0)
    return long_key(c, code), long_key(c, f"{code} {klass.link if klass else ''}")


def _brings(visit: Visit, key: str) -> bool:
    offered = (visit.query.get("k", ""), visit.request.cookies.get(guards.KEY_COOKIE, ""))
    return any(hmac.compare_digest(it.encode(errors="replace"), key.encode()) for it in offered)


async def hand_over_key(visit: Visit, room: RoomRecord) -> None:
    """Give the key of a class's lesson to a device that came by the class's link."""
    _, visit.long_key = await visit.db.read(_keys_of_links, room.code, room.class_id)
