"""When a workshop, its step and its slide began, by the time of day in ms since 1970.

Room time stands still in pauses, but a facilitator's hour does not.
"""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Stopwatch:
    began: int | None = None
    """None until the host starts the clock, or leaves the first step."""
    started_by_hand: bool = False
    has_played: bool = False
    step: int = 0
    """The index of the step that was last begun."""
    step_began: int = 0
    slide: str | None = None
    """The slide that was up at the latest entry. A guess counts as part of its figure's slide."""
    slide_began: int = 0
    slides_shown: list[str] = field(default_factory=list)
    """The slides that have been put up since the debrief began, in order."""
    at: int = 0
    """The room time of the latest entry."""
