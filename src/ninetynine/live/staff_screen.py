"""A screen that needs a host's permission (a grant), such as the console or the projector.

The grant may be withdrawn while the screen is open, by any server or from a terminal.
"""

import asyncio
import contextlib

from sqlalchemy import Connection

from ninetynine.live.access import look_up
from ninetynine.live.grants import GrantChecker
from ninetynine.live.screen import LiveScreen
from ninetynine.rooms.people.screens import ScreenKind
from ninetynine.store.database.errors import StoreError
from ninetynine.store.hosts.keys import Grant
from ninetynine.store.rooms.rooms import RoomRecord


class StaffScreen(LiveScreen):
    """A screen whose every view waits until the database has confirmed its grant.

    So the page learns nothing that happened after it lost its right.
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
        grant: Grant,
    ) -> None:
        super().__init__(kind, device, asked_for, language)
        self.is_hosts, self.is_private = is_hosts, is_private
        self._checker, self._room, self._grant = checker, room, grant.id
        self.only_projects = grant.permission == "projector"
        self._confirming: asyncio.Task[None] | None = None
        self._confirmed: bytes | None = None

    async def is_still_allowed(self) -> bool:
        """Check the grant, and close the screen if it has gone.

        While the database is down the answer is True, since nothing can be withdrawn then.
        """
        with contextlib.suppress(StoreError):
            if not (
                await self._checker.is_valid(self._grant, self._room.id)
                or await self._checker.database.read(self._find_grant)
            ):
                self.refused = True
                self.close()
        return not self.refused

    def _find_grant(self, c: Connection) -> bool:
        """Look up the device's access in full, for a lost grant or for a shared class's host."""
        access = look_up(c, self.device, {"code": self._room.code}, self._checker.clock.wall_ms())
        grant = access.grant_for("projector" if self.kind == "projector" else "co-host")
        self._grant, self.is_hosts = grant.id if grant else 0, access.allows("own-host")
        self.only_projects = grant is None or grant.permission == "projector"
        return grant is not None and not access.missing

    @property
    def _must_confirm(self) -> bool:
        """True if the unsent frame has a view, or a ping, so that a quiet page is checked too."""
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
