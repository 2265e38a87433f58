"""Works out whether a workshop is ahead of its time or behind, and what could go to catch up.

This follows the time of day (`wall`, in ms), which unlike room time goes on through pauses.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ninetynine.insight.workshop.fitting import Part, shrink
from ninetynine.insight.workshop.slides import Deck, possible_slides, slide_part
from ninetynine.insight.workshop.timing import step_parts, with_parts
from ninetynine.rooms.run_sheet import RunSheet, Timing
from ninetynine.rooms.state.stopwatch import Stopwatch

_MINUTE_MS = 60_000


class Progress(NamedTuple):
    """How far a workshop has got."""

    sheet: RunSheet
    timing: Timing
    stopwatch: Stopwatch
    step: int
    countdown_ms: int | None
    """The time left in the step, if it has a limit."""
    deck: Deck | None
    """The slides, if the step is the one that holds them."""


class CatchUp(NamedTuple):
    """A shorter plan for the rest of a workshop."""

    sheet: RunSheet
    left_out: list[str]
    shortened: list[str]
    minutes: int
    """How many minutes it saves."""


def ms_to_go(progress: Progress, wall: int) -> int:
    """How much longer the workshop takes, if all that is to come keeps to its minutes."""
    sheet, watch, deck = progress.sheet, progress.stopwatch, progress.deck
    later = sheet.planned_minutes(since=progress.step + 1)
    if deck is not None:
        later += sum(slide.minutes for slide in deck.after(watch.slides_shown))
        up = deck.slide(watch.slide or "")
        left = up.minutes * _MINUTE_MS - (wall - watch.slide_began) if up else 0.0
    elif progress.countdown_ms is not None:
        left = progress.countdown_ms
    else:
        left = sheet.steps[progress.step].minutes * _MINUTE_MS - (wall - watch.step_began)
    return round(max(0, left) + later * _MINUTE_MS)


def catch_up(progress: Progress, minutes: int) -> CatchUp | None:
    """Save these minutes, or as many as can be, from what has yet to begin. None if none can."""
    sheet, deck = progress.sheet, progress.deck
    steps, slides = step_parts(sheet), _slide_parts(progress)
    names = {it.id: it.name for it in possible_slides(sheet)}
    if deck is not None:
        names = {it.id: it.title for it in deck.slides} | names
        ids = [it.id for it in deck.after(progress.stopwatch.slides_shown)]
    else:
        ids = [] if progress.step > (sheet.debrief_step or len(sheet.steps)) else list(slides)
    coming = [(sheet.steps[at].title, part) for at, part in steps.items() if at > progress.step]
    coming += [(names.get(id, id), slides[id]) for id in ids]
    coming = [(name, part) for name, part in coming if not part.is_left_out]
    if (current := steps.get(progress.step)) and current.follows:
        # People have moved, so the play that they moved for stays.
        current.follows.priority = "essential"
    parts, before = [part for _, part in coming], [part.minutes for _, part in coming]
    shrink(parts, sum(before) - minutes, in_a_hurry=True)
    saved = round(sum(before) - sum(it.minutes for it in parts if not it.is_left_out))
    if not saved:
        return None
    return CatchUp(
        with_parts(sheet, progress.timing.minutes, steps, slides),
        [name for name, part in coming if part.is_left_out],
        list(_shortened(coming, before)),
        saved,
    )


def _shortened(coming: Sequence[tuple[str, Part]], before: Sequence[float]) -> Iterator[str]:
    for (name, part), minutes in zip(coming, before, strict=True):
        if part.minutes < minutes and not part.is_left_out:
            yield name


def _slide_parts(progress: Progress) -> dict[str, Part]:
    """The slides that are to be shown, with the minutes that they have now."""
    timed = progress.deck.slides if progress.deck else progress.timing.slides
    parts = {it.id: slide_part(progress.sheet, it.id) for it in timed if it.minutes}
    for it in timed:
        if it.minutes:
            parts[it.id].minutes = it.minutes
    return parts
