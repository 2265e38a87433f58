"""The entry point for views: given a screen, it builds all that the screen may be told.

A screen is one open page of a room. A host who may `watch` a table or `assist` a player gets a
player's view. A screen that is not private is on plain HTTP, which others can read.
"""

from collections.abc import Container

from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.views.console import ConsoleView, console_view
from ninetynine.rooms.views.plain_console import for_plain_http
from ninetynine.rooms.views.player import PlayerView, PlayerViews
from ninetynine.rooms.views.projector import ProjectorView, projector_view
from ninetynine.words.catalogues import translator


class Snapshots:
    """Builds the views of a room at one moment. `present` are the people who are connected."""

    def __init__(
        self,
        room: Room,
        directory: Directory,
        now: int,
        present: Container[int],
        *,
        asleep: bool = False,
    ) -> None:
        self._asleep = asleep
        self._room, self._directory, self._now, self._present = room, directory, now, present
        self._players = PlayerViews(room, directory, now)

    def of(self, screen: Screen) -> PlayerView | ConsoleView | ProjectorView:
        match screen.kind:
            case "player" | "watch" | "assist":
                return self._players.of(screen)
            case "console":
                view = console_view(
                    self._room, self._directory, self._present, self._now, asleep=self._asleep
                )
                return view if screen.is_private else for_plain_http(view)
            case "projector":
                _ = translator(screen.language)
                return projector_view(
                    self._room, self._directory, self._now, _, asleep=self._asleep
                )
