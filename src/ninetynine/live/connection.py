"""A page's connection to its room: who may open one, and what happens to its messages.

The same code serves a WebSocket (`server/sockets.py`) and polling (`web/routes/play/screens.py`).
"""

import asyncio
from collections.abc import Mapping
from functools import partial
from typing import get_args

from ninetynine.live.access import Access
from ninetynine.live.allowance import Allowance
from ninetynine.live.grants import GrantChecker
from ninetynine.live.lookups import Resolved, resolve_command
from ninetynine.live.protocol import Reply, read_message
from ninetynine.live.room import BUSY, LiveRoom
from ninetynine.live.screen import LiveScreen
from ninetynine.live.staff_screen import StaffScreen
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.dispatch import carry_out
from ninetynine.rooms.people.screens import ScreenKind
from ninetynine.rooms.people.senders import is_for_screen, may_send
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError
from ninetynine.store.rooms.rooms import RoomRecord
from ninetynine.words.catalogues import LANGUAGES
from ninetynine.words.phrases import phrase

COMMANDS_A_SECOND = 30
COMMANDS_AT_ONCE = 150


def screen_for(
    checker: GrantChecker,
    access: Access,
    device: str,
    query: Mapping[str, str],
    *,
    is_private: bool,
) -> LiveScreen | None:
    """Return the screen that the query asks for, or None if the device may not have it.

    `is_private` is true if nobody on the network can read the connection.
    """
    kinds: tuple[ScreenKind, ...] = get_args(ScreenKind)
    kind = next((kind for kind in kinds if kind == query.get("screen")), None)
    if kind is None or access.room is None:
        return None
    wanted, language = query.get("for", ""), query.get("language", "")
    asked_for = int(wanted) if wanted.isascii() and wanted.isdigit() and len(wanted) < 10 else None
    language = language if language in LANGUAGES else "en"
    if kind == "player" and not access.plays_as_host:
        return LiveScreen(kind, device, asked_for, language) if access.is_player else None
    grant = access.grant_for("projector" if kind == "projector" else "co-host")
    if grant is None:
        return None
    return StaffScreen(
        kind,
        device,
        asked_for,
        language,
        is_hosts=access.allows("own-host"),
        is_private=is_private,
        checker=checker,
        room=access.room,
        grant=grant,
    )


class PageConnection:
    """Checks each message from one page, and passes its command to the room."""

    __slots__ = ("_allowance", "_database", "_latest", "_live", "_record", "screen")

    def __init__(
        self, database: Database, record: RoomRecord, live: LiveRoom, screen: LiveScreen
    ) -> None:
        self._database, self._record, self._live, self.screen = database, record, live, screen
        self._latest: asyncio.Task[None] | None = None
        # A device's tabs share one rate limit, so that opening more does not raise it.
        self._allowance = live.allowances.setdefault(
            screen.device, Allowance(COMMANDS_A_SECOND, COMMANDS_AT_ONCE, live.clock)
        )

    def attach(self) -> None:
        self._live.attach(self.screen)

    def leave(self) -> None:
        self._live.audience.remove(self.screen)

    def receive(self, text: bytes) -> bool:
        """Handle one message, and reply to any command. Return False if they come too fast."""
        screen = self.screen
        if screen.closed:
            return False
        screen.received_at = self._live.clock.monotonic()
        message = read_message(text)
        id, command = message.id, message.command
        if not self._allowance.take():
            if id is not None:
                self._reply(id, BUSY)
            return False
        if message.fault is not None:
            self._reply(id, RefusalError("invalid", message.fault))
        elif command is not None and not is_for_screen(command, screen):
            self._reply(id, _forbidden())
        elif command is None:
            pass
        elif isinstance(screen, StaffScreen):
            self._latest = asyncio.create_task(
                self._receive_from_staff(screen, self._latest, id, command)
            )
        elif not isinstance(command, cmd.LookupCommand):
            self._submit(id, asked=command, to_do=command)
        return True

    async def _receive_from_staff(
        self,
        screen: StaffScreen,
        before: asyncio.Task[None] | None,
        id: str | None,
        command: cmd.Command,
    ) -> None:
        """Handle a host's command, which needs the database, once her previous one is submitted."""
        if before is not None:
            await asyncio.wait([before])
        if not await screen.is_still_allowed():
            self.leave()
        elif not is_for_screen(command, screen):
            self._reply(id, _forbidden())
        else:
            try:
                self._submit(id, asked=command, to_do=await self._resolved(command))
            except RefusalError as refusal:
                self._reply(id, refusal)

    async def _resolved(self, command: cmd.Command) -> Resolved:
        if not isinstance(command, cmd.LookupCommand):
            return command
        try:
            now = self._live.clock.wall_ms()
            return await self._database.read(resolve_command, self._record, command, now)
        except StoreError:
            raise RefusalError("unsaved", "The database does not answer.") from None

    def _submit(self, id: str | None, *, asked: cmd.Command, to_do: Resolved) -> None:
        screen, audience = self.screen, self._live.audience

        def work(transaction: Transaction) -> int | None:
            audience.want_view(screen)
            if not may_send(asked, screen, transaction.room, transaction.directory):
                raise _forbidden()
            return carry_out(
                transaction,
                to_do(transaction.room) if callable(to_do) else to_do,
                id=id,
                sender=screen,
                screens=audience.screens,
                present=self._live.presence.present,
            )

        self._live.submit(work, partial(self._reply, id))

    def _reply(self, id: str | None, result: int | RefusalError | None) -> None:
        if isinstance(result, RefusalError):
            self.screen.reply(
                Reply(id, refused=result.code, reason=str(result), value=result.about)
            )
        else:
            self.screen.reply(Reply(id, value=result))


def _forbidden() -> RefusalError:
    return RefusalError("forbidden", phrase("That is not yours to do."))
