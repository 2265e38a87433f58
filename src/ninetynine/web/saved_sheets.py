"""Keeping an edit of a room's run sheet or handout for its host's later workshops."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.store.hosts.saved import LAST_USED, last_used_of, lock_host, save, saved
from ninetynine.web.forms.edits import ChangedMeanwhileError, Fields, digest
from ninetynine.web.forms.run_sheet_edits import saved_name
from ninetynine.web.forms.saved_sheet_edits import Versions
from ninetynine.web.visit import Visit

_CHOICE = "in-saved"
"""The field in which a form says which version of a clash the saved sheet is to have."""


def one_edit_at_a_time(
    handler: Callable[[Visit], Awaitable[Response | None]],
) -> Callable[[Visit], Awaitable[Response]]:
    """Keeps a room's sheet and the saved one in step. A handler that returns None runs again."""

    @wraps(handler)
    async def in_turn(visit: Visit) -> Response:
        async with visit.services.editing_sheets[visit.room.host]:
            while (response := await handler(visit)) is None:
                pass
        return response

    return in_turn


@dataclass(frozen=True)
class SheetEdit:
    """Only the room's own host has her saved sheets changed."""

    visit: Visit
    form: Fields
    sheet: RunSheet
    """The room's sheet after the edit."""
    versions_of: Callable[[RunSheet], Versions]

    async def ask_about_clashes(self) -> None:
        """Call before the room is changed. Raises ChangedMeanwhileError."""
        if not self.visit.access.allows("own-host"):
            return
        name = saved_name(self.sheet)
        namesake = (await self.visit.db.read(saved, self.visit.room.host, RunSheet)).get(name)
        if namesake is None or self._settled(namesake):
            return
        raise ChangedMeanwhileError(
            self.versions_of(namesake).clashes,
            with_mine={**self.form, _CHOICE: f"mine {digest(namesake)}"},
            with_theirs={**self.form, _CHOICE: f"theirs {digest(namesake)}"},
            in_saved_sheet=name,
        )

    async def keep(self, *, to_open_with: bool) -> None:
        """The next workshop opens with it if asked, or if it would open with this theme anyway."""
        host, name = self.visit.room.host, saved_name(self.sheet)

        def keep(c: Connection) -> None:
            lock_host(c, host)
            sheets = saved(c, host, RunSheet)
            namesake, last = sheets.get(name), sheets.get(LAST_USED)
            kept = self.sheet if namesake is None else self._settled(namesake) or namesake
            save(c, host, name, kept)
            save(c, host, last_used_of(kept.theme), kept)
            if to_open_with or kept.theme == (last.theme if last else "change"):
                save(c, host, LAST_USED, kept)

        if self.visit.access.allows("own-host"):
            await self.visit.db.write(keep)

    def _settled(self, namesake: RunSheet) -> RunSheet | None:
        """None if the host has yet to choose. A form with no `had` is asked nothing."""
        versions, choice = self.versions_of(namesake), self.form.get(_CHOICE)
        if choice == f"theirs {digest(namesake)}":
            return versions.theirs
        is_chosen = choice == f"mine {digest(namesake)}" or not self.visit.form().get("had")
        return versions.mine if is_chosen or not versions.clashes else None
