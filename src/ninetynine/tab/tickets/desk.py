"""Says which app answers each address under `/tickets`: the ticket's own, or that of its pages."""

import re
from collections.abc import Callable
from pathlib import Path

from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp

from ninetynine.store.database.database import Database
from ninetynine.tab.tickets.holder import RUN_PATH, TicketHolder
from ninetynine.tab.tickets.pages import ticket_routes
from ninetynine.web.app import make_app
from ninetynine.web.services import Services

_OF_A_PLAYERS_PAGE = re.compile(r"/r/(?P<code>[\w-]+)/(play|poll|creatures|own-lesson)(\?|$)")
"""The only routes of a ticket's app that can be reached. Any other link leads back to scanning."""
_LEAD_TO_THE_RESULTS = re.compile(r"/hand-in$|/r/[\w-]+/again$")


class TicketDesk:
    def __init__(
        self, folder: Path, owners: Services, open_database: Callable[[str], Database]
    ) -> None:
        self.holder = TicketHolder(folder, owners, open_database)
        self._pages = make_app(owners, only=ticket_routes(self.holder))
        self._prefix = owners.config.prefix

    async def app_for(self, path: str) -> tuple[ASGIApp, str]:
        """The app that answers a path with its query, and that path as the app knows it."""
        await self.holder.check_files()
        within = path.removeprefix(RUN_PATH)
        if within == path or within.startswith("/static/"):
            return self._pages, within
        held, asked = self.holder.kept.held, _OF_A_PLAYERS_PAGE.match(within)
        if held and asked and asked["code"] == held.code and (app := await self.holder.app()):
            return app, within
        if asked and "/play" not in within:
            # The ticket's lesson is over. On this answer, its page loads again.
            return PlainTextResponse("There is nothing at this address.", 404), within
        place = "/tickets/hand-in" if _LEAD_TO_THE_RESULTS.match(within) else "/tickets"
        return RedirectResponse(self._prefix + place, 303), within
