"""What a page's scripts are told as it loads. `scripts/protocol.py` makes the browser's types."""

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
    """Where the pictures are."""
    one_device: bool = False
    """No other can join, and there are no sockets."""


class RoomPage(PageData, kw_only=True):
    code: str
    screen: ScreenKind
    asked_for: int | None = field(default=None, name="for")
    permission: Permission | None = None
    """What lets the device have a host's screen. The server words a refusal from it."""
    follows_room: bool = False
    """It loads again when the room's language changes to one of `languages`."""
    devices_language: str = "en"
    """For while the room has none."""
    follows_child: bool = False
    """Or when its player is given another of her own."""
    is_practice: bool = False
    plays_alone: bool = False
    is_workshop: bool = False
    shows_code: bool = False
    languages: dict[str, str] = field(default_factory=LANGUAGES.copy)


class ClassChoice(Struct):
    id: int
    name: str


class RulesChoice(Struct):
    name: str
    title: str
    summary: str


class RulesOnOffer(Struct):
    choices: list[RulesChoice]
    edited: list[str]
    """The titles of rules that the room plays as they were before the host edited them."""
    erased: list[str]


class ThemeChoice(Struct):
    theme: Theme
    name: str
    about: str
    minutes: float


class ConsolePage(RoomPage, kw_only=True):
    seat: int | None
    """The person as whom the host plays on this device."""
    is_host: bool
    """False for a co-host."""
    may_choose_class: bool
    is_private: bool
    """If not, the console has only first names, and no levels or supports."""
    has_reports: bool
    classes: list[ClassChoice]
    rules: RulesOnOffer
    themes: list[ThemeChoice]
    ways: dict[str, WayOfPlaying]
    """Each way of playing, by its name in `Settings.devices`."""
    presets: dict[str, dict[str, Any]]
    """For a lesson: by title, the settings that each makes."""
    levels: dict[str, str]
