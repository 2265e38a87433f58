"""A page's line to its room, by socket or by polling: who may open one, and what it may ask."""

import asyncio
import contextlib
import time
from collections.abc import Mapping
from functools import partial
from typing import Any, cast, get_args

import msgspec
from msgspec import Struct

from ninetynine.live.access import Access, Who, look_up
from ninetynine.live.lookups import Plan, Planned, plan
from ninetynine.live.room import BUSY, LiveRoom
from ninetynine.live.screen import Reply, Screen, ScreenKind
from ninetynine.live.throttles import Allowance
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people import naming as errands
from ninetynine.rooms.people.directory import Assignment
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.views.snapshots import is_shared, people_of
from ninetynine.store.database import Database
from ninetynine.store.errors import StoreError
from ninetynine.store.rooms import RoomRecord
from ninetynine.words.catalogues import LANGUAGES
from ninetynine.words.phrases import phrase

Ask = (
    cmd.SeatCommand | errands.ChooseTable | errands.LeaveSeat
    | cmd.HostCommand | errands.HostErrand | Planned
)  # fmt: skip

COMMANDS_A_SECOND = 30
COMMANDS_AT_ONCE = 150

_NEEDS: dict[ScreenKind, Who] = {
    "player": "player",
    "projector": "projector",
    "console": "co-host",
    "watch": "co-host",
    "assist": "co-host",
}
_FORBIDDEN = RefusalError("forbidden", phrase("That is not yours to do."))


class Message(Struct, gc=False):
    """With nothing asked, it is a heartbeat."""

    id: cmd.Word | None = None
    ask: Ask | None = None


class _JustTheId(Struct):
    id: cmd.Word | None = None


_decode = msgspec.json.Decoder(Message).decode
_MALFORMED = (msgspec.DecodeError, UnicodeError, RecursionError)


def screen_for(access: Access, device: str, query: Mapping[str, str]) -> Screen | None:
    """None unless the device may have the screen that it asks for."""
    kind, wanted, language = (query.get(name, "") for name in ("screen", "for", "language"))
    if kind not in get_args(ScreenKind) or not access.allows(_NEEDS[cast(ScreenKind, kind)]):
        return None
    asked_for = int(wanted) if wanted.isascii() and wanted.isdigit() and len(wanted) < 10 else None
    return Screen(
        cast(ScreenKind, kind), device, asked_for, language if language in LANGUAGES else "en"
    )


class PageConnection:
    __slots__ = ("_allowance", "_database", "_errand", "_live", "_record", "screen")

    def __init__(
        self, database: Database, record: RoomRecord, live: LiveRoom, screen: Screen
    ) -> None:
        self._database, self._record, self._live, self.screen = database, record, live, screen
        self._errand: asyncio.Task[None] | None = None
        # One for the device, so that more tabs bring no more allowance.
        self._allowance = live.allowances.setdefault(
            screen.device, Allowance(COMMANDS_A_SECOND, COMMANDS_AT_ONCE)
        )

    def attach(self) -> None:
        self._live.attach(self.screen)

    def leave(self) -> None:
        self._live.audience.remove(self.screen)

    def hear(self, text: bytes) -> bool:
        """Every command gets its answer. False if the page is sending too much."""
        screen = self.screen
        if screen.closed:
            return False
        screen.heard = time.monotonic()
        id, ask, fault = _read(text)
        if not self._allowance.take():
            if id is not None:
                screen.reply(Reply(id, BUSY.code, BUSY.reason))
            return False
        if fault is not None:
            screen.reply(Reply(id, "invalid", fault))
        elif screen.kind != "player":
            self._errand = asyncio.create_task(self._hear_staff(self._errand, id, ask))
        elif ask is not None:
            self._live.submit(partial(self._decide, id, ask), partial(self._answer, id))
        return True

    async def _hear_staff(
        self, before: asyncio.Task[None] | None, id: str | None, ask: Ask | None
    ) -> None:
        """These need the database first, and must still keep their order."""
        if before is not None:
            await asyncio.wait([before])
        if not await self._is_still_allowed():
            self.leave()
        elif isinstance(ask, Planned) and self.screen.kind == "console":
            await self._plan(id, ask)
        elif ask is not None:
            self._live.submit(partial(self._decide, id, ask), partial(self._answer, id))

    async def _is_still_allowed(self) -> bool:
        """A host's link can be replaced while their console is open."""
        with contextlib.suppress(StoreError):
            named = {"code": self._record.code}
            access = await self._database.read(look_up, self.screen.device, named)
            return access.allows(_NEEDS[self.screen.kind])
        return True

    async def _plan(self, id: str | None, ask: Planned) -> None:
        def follow(planned: Plan, transaction: Transaction) -> None:
            self._live.audience.want_view(self.screen)
            if id is None or not transaction.batch.has_done(0, id):
                transaction.decide(planned(transaction), id)

        try:
            planned = await self._database.read(plan, self._record, ask)
        except RefusalError as refusal:
            self.screen.reply(Reply(id, refusal.code, refusal.reason))
        except StoreError:
            self.screen.reply(Reply(id, "unsaved", "The database does not answer."))
        else:
            self._live.submit(partial(follow, planned), partial(self._answer, id))

    def _decide(self, id: str | None, ask: Ask, transaction: Transaction) -> int | None:
        screen = self.screen
        self._live.audience.want_view(screen)
        if isinstance(ask, cmd.ForSeat):
            if ask.person not in people_of(transaction.room, screen):
                raise _FORBIDDEN
            transaction.decide(ask, id, screen.kind == "assist")
        elif isinstance(ask, errands.ChooseTable):
            self._choose_table(transaction, ask.table)
        elif isinstance(ask, errands.LeaveSeat):
            if screen.person is None or screen.person != errands.host_seat(
                transaction, screen.device
            ):
                raise _FORBIDDEN
            transaction.decide(cmd.Remove(screen.person, absent=True))
        elif screen.kind != "console" or isinstance(ask, Planned):
            raise _FORBIDDEN
        elif isinstance(ask, cmd.HostCommand):
            transaction.decide(ask, id)
        elif id is not None and transaction.batch.has_done(0, id):
            return errands.host_seat(transaction, screen.device)
        else:
            value = errands.run_errand(transaction, screen.device, ask)
            transaction.decide(cmd.Relabel(), id)
            return value
        return None

    def _choose_table(self, transaction: Transaction, table: int) -> None:
        screen = self.screen
        if not is_shared(transaction.room, screen) or screen.person is not None:
            raise _FORBIDDEN
        if not any(
            assignment.person is None
            for assignment in transaction.directory.assignments_of(screen.device)
        ):
            raise _FORBIDDEN
        for other in self._live.audience.screens:
            if other.kind == "player" and other.table == table and other.device != screen.device:
                raise RefusalError("invalid", phrase("That table already has a device."))
        transaction.assign(screen.device, Assignment(table=table))
        transaction.decide(cmd.Relabel())

    def _answer(self, id: str | None, result: Any) -> None:
        if isinstance(result, RefusalError):
            self.screen.reply(Reply(id, result.code, result.reason))
        else:
            self.screen.reply(Reply(id, value=result))


def _read(text: bytes) -> tuple[str | None, Ask | None, str | None]:
    """The id, the request, and what is wrong with the message."""
    try:
        message = _decode(text)
    except _MALFORMED as error:
        fault = f"That is not a command: {str(error)[:200]}"
        with contextlib.suppress(*_MALFORMED):
            return msgspec.json.decode(text, type=_JustTheId).id, None, fault
        return None, None, fault
    return message.id, message.ask, None
