"""The data that a page's scripts get as it loads. `scripts/protocol.py` writes their types."""

from typing import Any

from msgspec import Struct, field

from ninetynine.rooms.people.screens import ScreenKind
from ninetynine.rooms.run_sheet import Theme
from ninetynine.rooms.ways import WayOfPlaying
from ninetynine.store.hosts.keys import Permission
from ninetynine.words.catalogues import LANGUAGES


class PageData(Struct, kw_only=True, rename="camel"):
    prefix: str
    """The sub-path that every address begins with."""
    static: str = ""
    """The address under which static files are served."""
    one_device: bool = False
    """True if the app runs inside the browser, so that no other device can join and there are no
    sockets.
    """


class RoomPage(PageData, kw_only=True):
    """The data of a page that follows a room live."""

    code: str
    screen: ScreenKind
    asked_for: int | None = field(default=None, name="for")
    """The person or the table that the page's address names."""
    permission: Permission | None = None
    """The right by which the device has a host's screen. If it is lost, the server's refusal names
    it.
    """
    follows_room: bool = False
    """True if the page reloads when the room's language changes to one of `languages`."""
    devices_language: str = "en"
    """The language to use while the room has none."""
    follows_child: bool = False
    """True if the page reloads when its player is given another language of her own."""
    is_practice: bool = False
    plays_alone: bool = False
    is_workshop: bool = False
    shows_code: bool = False
    shares_devices: bool = False
    """True if the page has the screens of a device that a lesson's table shares."""
    on_a_ticket: bool = False
    languages: dict[str, str] = field(default_factory=LANGUAGES.copy)


class ClassChoice(Struct):
    id: int
    name: str


class RulesChoice(Struct):
    name: str
    title: str
    summary: str
    is_folded: bool
    """True for rules that a lesson lists only on request, being no level and no house rules."""


class RulesOnOffer(Struct):
    """The rule sets from which a host can choose for a room."""

    choices: list[RulesChoice]
    edited: list[str]
    """The titles of rules that the room plays as they were before the host edited them."""
    erased: list[str]
    """The titles of rules that the room still plays, although the host has erased them."""


class ThemeChoice(Struct):
    """One of the ready-made workshops."""

    theme: Theme
    name: str
    about: str


class ConsolePage(RoomPage, kw_only=True):
    """The data of the console, which is the host's page for a room."""

    seat: int | None
    """The person as whom the host plays on this device."""
    is_host: bool
    """False for a co-host."""
    may_choose_class: bool
    is_private: bool
    """False over plain HTTP, where the console has only first names, and no levels or supports."""
    has_reports: bool
    classes: list[ClassChoice]
    rules: RulesOnOffer
    themes: list[ThemeChoice]
    ways: dict[str, WayOfPlaying]
    """Each way of playing, by its name in `Settings.devices`."""
    presets: dict[str, dict[str, Any]]
    """The settings that each of a lesson's preset buttons changes, by its title."""
    levels: dict[str, str]
