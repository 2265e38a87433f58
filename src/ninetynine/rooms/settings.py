"""What a host can choose for a room, and the presets with which each kind of room opens.

A casual game, a lesson and a workshop are the same code with different settings. Ask the setting
that matters, and not the preset's name.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from ninetynine.bots.strategies import Strength
from ninetynine.rooms.equipment import PlanName
from ninetynine.rooms.ways import WayName

Preset = Literal["casual", "lesson", "workshop", "practice", "device-test"]
"""The kinds of room. In a `practice` one pupil plays with bots, outside a lesson. A `device-test`
is only joined, to show that a device can reach the server."""
PRESET_TITLES: dict[Preset, str] = {
    "casual": "Game",
    "lesson": "Lesson",
    "workshop": "Workshop",
    "practice": "Practice",
    "device-test": "Device test",
}
HOSTED_PRESETS: tuple[Preset, ...] = ("casual", "lesson", "workshop")
"""The kinds of room that a host starts, and that are listed among her rooms."""
Grouping = Literal["random", "experienced", "mixed", "alike", "level"]
"""How players are put into tables: at random, with the experienced spread out, with mixed or like
results, or by level.
"""
MOST_TABLES = 125
"""A full room of 500, at tables of four."""
USUAL_TABLES = 7
Language = Annotated[str, Meta(pattern=r"^[a-z]{2,3}\Z")]
Seconds = Annotated[int, Meta(ge=0, le=3600)]
"""A time limit in seconds. 0 turns it off."""


class Settings(Struct, frozen=True, kw_only=True):
    """A room's settings. They are stored, so a new one must default to the old behaviour."""

    devices: WayName = "own"
    """The name of the way of playing. Ask `Room.way` or `Table.way` what follows from it."""
    decks: Annotated[int, Meta(ge=0, le=500)] | None = None
    """How many decks of real cards a lesson has. Once this is set, `devices` follows its plan."""
    device_count: Annotated[int, Meta(ge=0, le=500)] | None = None
    """How many devices the children have between them, or None for one each."""
    plan: PlanName | None = None
    """The plan that the teacher chose for those decks and devices, or None for the best."""
    table_size: Annotated[int, Meta(ge=2, le=8)] = 4
    table_count: Annotated[int, Meta(ge=1, le=MOST_TABLES)] | None = None
    """How many tables with real cards the host has said there are, where no names are listed."""
    stay_together: bool = False
    """True if people who are too few for two full tables share one, which latecomers then fill."""
    grouping: Grouping = "random"
    """How the first tables are made."""
    by_level: bool = True
    """True if each table plays the lowest level among its children, where the rules are a level's.
    """
    alone: bool = False
    """True if the room is for one player and bots, so that the player may end it."""
    bot_strength: Strength = "hard"
    """How well bots play. One that stands in for a person always does its best."""
    ends_after: Seconds = 0
    """The first round to finish after this much play is the last, and the room then ends."""
    teaching: bool = False
    """True if the players are pupils, in a lesson or in practice. They have levels, creatures and a
    report.
    """
    second_try: bool = False
    """True if a player whose call is wrong gets a hint and tries again."""
    own_sums: bool = False
    """True if a player with a device of her own is given sums to do while she waits."""
    print_effects: bool = False
    """True if each card shows what it adds."""
    reminder_on_screen: bool = False
    draws: Literal["automatic", "remembered"] = "automatic"
    first_round_reminder: bool = False
    """True if a player who forgets to draw in her first round is handed the card."""
    draw_grace: Seconds = 3
    """How long a player has to remember her draw."""
    everyone_checks: bool = False
    """True if the other players also work out the count after each card."""
    check_seconds: Seconds = 8
    vote_seconds: Seconds = 8
    """The time to vote on a challenge. The time to give a count, and the wait for a challenge at a
    round's end, are scaled from it.
    """
    deal_after: Seconds = 8
    """The wait between rounds."""
    stand_in_after: Seconds = 30
    """How long a player may be offline before a bot plays for her."""
    nudge_after: Seconds = 0
    """How long a turn may last before its player is prompted."""
    turn_clock: bool = False
    """True if players see the time until the nudge."""
    offer_help: bool = False
    """True if players have the "Help me" button."""
    goal: Annotated[int, Meta(ge=0, le=100_000)] | None = 0
    """How many right sums the room is to reach together. None sizes it to the class, and 0 is for
    no goal.
    """
    minutes: Annotated[int, Meta(ge=1, le=120)] | None = None
    """The minutes of play for which the goal and the visits to stations are sized. None goes by the
    class's latest lessons.
    """
    pace_minutes: Annotated[float, Meta(ge=0.5, le=60)] | None = None
    at_limit: Literal["now", "after-round"] = "after-round"
    """Whether a round stops or is played out when a workshop's step runs out of time."""
    sound: bool = True
    speech: bool = False
    read_aloud: bool = False
    """True if every player's device reads to her, as if each had spoken prompts as a support."""
    language: Language = "en"
    english_chosen: bool = False
    """True if the host chose English. Otherwise "en" only means that she has chosen no language."""

    @property
    def is_lesson(self) -> bool:
        """True if a teacher leads the room. This is the only definition of a lesson."""
        return self.teaching and not self.alone

    @property
    def chosen_language(self) -> str | None:
        """The language that the host chose, or None to leave each device in its own."""
        return self.language if self.language != "en" or self.english_chosen else None

    def pace_ms(self, *, is_recorded: bool, real_cards: bool) -> int:
        """The longest round that is on pace. Typing calls takes time, and tapping cards more."""
        usual = (7 if real_cards else 5) if is_recorded else 3
        return round((self.pace_minutes or usual) * 60_000)


PRESETS: dict[Preset, Settings] = {
    "casual": Settings(print_effects=True, stay_together=True, bot_strength="medium"),
    "lesson": Settings(
        teaching=True,
        grouping="level",
        second_try=True,
        own_sums=True,
        print_effects=True,
        draws="remembered",
        first_round_reminder=True,
        draw_grace=8,
        deal_after=10,
        nudge_after=20,
        offer_help=True,
        goal=None,
        sound=False,
    ),
    "workshop": Settings(reminder_on_screen=True, draws="remembered", deal_after=6, sound=False),
    "device-test": Settings(),
}
"""The settings with which each kind of room opens. A practice's are added below."""

_USUAL = PRESETS["lesson"]
_LESSON_KINDS = {
    "First lesson": replace(
        _USUAL, draws="automatic", reminder_on_screen=True, deal_after=20, nudge_after=0
    ),
    "Usual": _USUAL,
    "Challenge": replace(
        _USUAL,
        print_effects=False,
        first_round_reminder=False,
        everyone_checks=True,
        offer_help=False,
        draw_grace=4,
        nudge_after=10,
        turn_clock=True,
    ),
}
_TELLING = [
    name
    for name in Settings.__struct_fields__
    if len({getattr(settings, name) for settings in _LESSON_KINDS.values()}) > 1
]
LESSON_PRESETS: dict[str, dict[str, object]] = {
    title: {name: getattr(settings, name) for name in _TELLING}
    for title, settings in _LESSON_KINDS.items()
}
"""The settings that each of the console's lesson buttons changes, by its title. The rest, such as
the language, stay.
"""

PRACTICE_SECONDS = 9 * 60
"""How long a practice deals new rounds. With its last round, it takes about ten minutes."""


def for_practice(lesson: Settings) -> Settings:
    """Adapt a class's settings for a child who practises on her own."""
    return replace(
        lesson,
        alone=True,
        ends_after=PRACTICE_SECONDS,
        devices="own",
        decks=None,
        device_count=None,
        plan=None,
        table_size=_USUAL.table_size,
        by_level=True,
        own_sums=True,
        everyone_checks=False,
        goal=0,
        deal_after=_USUAL.deal_after,
        stand_in_after=0,
    )


PRESETS["practice"] = for_practice(_USUAL)
