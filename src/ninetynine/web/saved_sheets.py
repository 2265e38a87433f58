"""Carries an edit of a workshop's run sheet or handout over to its host's saved copy.

A run sheet is a workshop's plan. Each room has its own, and the host has saved ones, by title, from
which her later workshops start.

A clash is a part that this edit (`mine`) and another (`theirs`) changed differently.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import Literal

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.store.hosts.saved import LAST_USED, last_used_of, lock_host, save, saved
from ninetynine.web.forms.edits import ChangedMeanwhileError, Fields, digest
from ninetynine.web.forms.run_sheet_edits import saved_name
from ninetynine.web.forms.saved_sheet_edits import Versions
from ninetynine.web.visit import Visit

_CHOICE = "in-saved"
"""The form field that says which side of a clash the saved sheet is to take."""


def _choice(side: Literal["mine", "theirs"], saved_sheet: RunSheet) -> str:
    """A value for the field `_CHOICE`. It holds only while the saved sheet stays as it is."""
    return f"{side} {digest(saved_sheet)}"


def one_edit_at_a_time(
    handler: Callable[[Visit], Awaitable[Response | None]],
) -> Callable[[Visit], Awaitable[Response]]:
    """Run a host's edits in turn, so that her room's sheet and the saved one stay in step.

    A handler returns None if the room's sheet changed under it, and is then run again.
    """

    @wraps(handler)
    async def in_turn(visit: Visit) -> Response:
        async with visit.services.editing_sheets[visit.room.host]:
            while (response := await handler(visit)) is None:
                pass
        return response

    return in_turn


@dataclass(frozen=True)
class SheetEdit:
    """One edit of a room's sheet. It reaches the saved ones only if the room's own host made it."""

    visit: Visit
    form: Fields
    sheet: RunSheet
    """The room's sheet after the edit."""
    versions_of: Callable[[RunSheet], Versions]
    """Makes the same edit in a saved sheet."""

    async def ask_about_clashes(self) -> None:
        """Raise ChangedMeanwhileError on a clash with the saved sheet. Call this first."""
        if not self.visit.access.allows("own-host"):
            return
        name = saved_name(self.sheet)
        namesake = (await self.visit.db.read(saved, self.visit.room.host, RunSheet)).get(name)
        if namesake is None or self._settled(namesake):
            return
        raise ChangedMeanwhileError(
            self.versions_of(namesake).clashes,
            with_mine={**self.form, _CHOICE: _choice("mine", namesake)},
            with_theirs={**self.form, _CHOICE: _choice("theirs", namesake)},
            in_saved_sheet=name,
        )

    async def keep(self, *, to_open_with: bool) -> None:
        """Save the edit in the host's saved sheets.

        Her next workshop opens with this sheet if `to_open_with`, or if it has the theme of the
        one that it would have opened with.
        """
        host, name = self.visit.room.host, saved_name(self.sheet)

        def keep(c: Connection) -> None:
            lock_host(c, host)
            sheets = saved(c, host, RunSheet)
            namesake, last = sheets.get(name), sheets.get(LAST_USED)
            kept = self.sheet if namesake is None else self._settled(namesake) or namesake
            # Each workshop is fitted to its own minutes.
            kept = kept.as_written
            save(c, host, name, kept)
            save(c, host, last_used_of(kept.theme), kept)
            # A theme is a kind of workshop, and "change" is the default one.
            if to_open_with or kept.theme == (last.theme if last else "change"):
                save(c, host, LAST_USED, kept)

        if self.visit.access.allows("own-host"):
            await self.visit.db.write(keep)

    def _settled(self, namesake: RunSheet) -> RunSheet | None:
        """The saved sheet after the edit, or None if the host has yet to settle a clash."""
        versions, choice = self.versions_of(namesake), self.form.get(_CHOICE)
        if choice == _choice("theirs", namesake):
            return versions.theirs
        is_chosen = choice == _choice("mine", namesake)
        return versions.mine if is_chosen or not versions.clashes else None
