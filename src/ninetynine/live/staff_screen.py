"""A screen that needs a host's grant, which may be withdrawn while the screen is open."""

import asyncio
import contextlib

from sqlalchemy import Connection

from ninetynine.live.access import look_up
from ninetynine.live.grants import GrantChecker
from ninetynine.live.screen import LiveScreen
from ninetynine.rooms.people.screens import ScreenKind
from ninetynine.store.database.errors import StoreError
from ninetynine.store.rooms.rooms import RoomRecord


class StaffScreen(LiveScreen):
    """Each view waits until the database has confirmed the grant.

    So a page hears nothing that happened after it lost its right, whichever server or command
    took that away.
    """

    __slots__ = ("_checker", "_confirmed", "_confirming", "_grant", "_room")

    def __init__(
        self,
        kind: ScreenKind,
        device: str,
        asked_for: int | None,
        language: str,
        *,
        is_hosts: bool,
        is_private: bool,
        checker: GrantChecker,
        room: RoomRecord,
        grant: int,
    ) -> None:
        super().__init__(kind, device, asked_for, language)
        self.is_hosts, self.is_private = is_hosts, is_private
        self._checker, self._room, self._grant = checker, room, grant
        self._confirming: asyncio.Task[None] | None = None
        self._confirmed: bytes | None = None

    async def is_still_allowed(self) -> bool:
        """Closes the screen if not. While the database is down, nothing can be withdrawn."""
        with contextlib.suppress(StoreError):
            if not (
                await self._checker.stands(self._grant, self._room.id)
                or await self._checker.database.read(self._find_grant)
            ):
                self.refused = True
                self.close()
        return not self.refused

    def _find_grant(self, c: Connection) -> bool:
        """The full look-up, for a device that has lost its grant or hosts a shared class."""
        access = look_up(c, self.device, {"code": self._room.code}, self._checker.clock.wall_ms())
        grant = access.grant_for("projector" if self.kind == "projector" else "co-host")
        self._grant, self.is_hosts = grant.id if grant else 0, access.allows("own-host")
        return grant is not None and not access.missing

    @property
    def _must_confirm(self) -> bool:
        """A ping is confirmed as a view is, so that a page in a quiet room is told too."""
        return self._unsent is not None and (self._unsent.view is not None or self._unsent.ping)

    def take(self) -> bytes | None:
        if self.closed or self._confirming is not None:
            return None
        frame, self._confirmed = self._confirmed, None
        if frame is None and not self._must_confirm:
            return super().take()
        if self._must_confirm and (unconfirmed := super().take()) is not None:
            self._confirming = asyncio.create_task(self._confirm(unconfirmed))
        elif self._unsent is not None:
            self._soon(self.on_ready)
        return frame

    async def _confirm(self, frame: bytes) -> None:
        await self.is_still_allowed()
        self._confirming, self._confirmed = None, frame
        self.on_ready()
