"""Fits a run sheet, which is a workshop's plan, to the minutes that the facilitator has.

Fitting loses nothing: `RunSheet.as_written` gives the sheet back. The debrief's step lasts as long
as its slides add up to.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from ninetynine.insight.workshop.fitting import Part, fit, total
from ninetynine.insight.workshop.slides import possible_slides
from ninetynine.rooms.run_sheet import RunSheet, Step, StepKind, TimedSlide, Timing, question_slide

USUAL_MINUTES = 60

_LIMITS: dict[StepKind, tuple[float, float]] = {
    "briefing": (2, 1.6),
    "practice": (2, 1.7),
    "play": (3, 2),
    "plan": (1, 2),
    "move": (1, 1.5),
    "debrief": (2, 2),
}
"""For each kind of step, its fewest minutes, and how many times its usual length it may take."""


def fitted(sheet: RunSheet, minutes: int) -> RunSheet:
    """The sheet with its steps and slides fitted to `minutes`, or as near as they can be."""
    sheet = sheet.as_written
    steps, slides = step_parts(sheet), _usual_slides(sheet)
    debrief = None if sheet.debrief_step is None else sheet.steps[sheet.debrief_step]
    if debrief and debrief.fixed and debrief.minutes:
        fit([*slides.values()], debrief.minutes)
        fit([*steps.values()], minutes - total([*slides.values()]))
    else:
        fit([*steps.values(), *slides.values()], minutes)
    return with_parts(sheet, minutes, steps, slides)


def _usual_slides(sheet: RunSheet) -> dict[str, Part]:
    return {it.id: it.part for it in possible_slides(sheet)}


def step_parts(sheet: RunSheet) -> dict[int, Part]:
    """The sheet's steps by index, as they stand, without the step that holds the slides."""
    parts = {at: _part(step) for at, step in enumerate(sheet.steps) if at != sheet.debrief_step}
    for move, play in _repeated_moves(sheet.steps):
        parts[play].priority, parts[move].follows = "normal", parts[play]
    return parts


def _part(step: Step) -> Part:
    usual = step.minutes if step.written_minutes is None else step.written_minutes
    least, times = _LIMITS[step.kind]
    # A fraction of a minute, or no limit at all, was meant exactly.
    if step.fixed or not usual or usual % 1:
        least, times = usual, 1
    return Part(step.minutes, usual, least, usual * times, is_left_out=step.left_out)


def _repeated_moves(steps: Sequence[Step]) -> list[tuple[int, int]]:
    """The indexes of each move but the first and of the play after it, if that is not new."""
    moves = [at for at, (move, _) in enumerate(pairwise(steps)) if move.kind == "move"]
    return [
        (at, at + 1)
        for at in moves[1:]
        if steps[at + 1] == replace(steps[at + 1], kind="play", rules=None, fixed=False)
        and not any(step.silent for step in steps[at + 1 : at + 3])
    ]


def with_parts(
    sheet: RunSheet, minutes: int, steps: Mapping[int, Part], slides: Mapping[str, Part]
) -> RunSheet:
    """The sheet with the minutes of these parts. A slide that is not among them is left out."""
    names = {it.id: it.name for it in possible_slides(sheet)}
    timed = tuple(
        TimedSlide(id, names.get(id, id), round(total([slides[id]])) if id in slides else 0)
        for id in {**names, **slides}
    )
    debrief = Part(sum(it.minutes for it in timed), 0, 0)
    timed_steps = (
        _timed(step, steps.get(at, debrief)) for at, step in enumerate(sheet.as_written.steps)
    )
    return replace(sheet, steps=tuple(timed_steps), timing=Timing(minutes, timed))


def _timed(step: Step, part: Part) -> Step:
    minutes, left_out = float(part.minutes), part.is_left_out
    return replace(step, minutes=minutes, written_minutes=step.minutes, left_out=left_out)


def timed_as_before(
    sheet: RunSheet,
    old: RunSheet,
    origins: Sequence[int | None],
    places: Sequence[int | None],
) -> RunSheet:
    """An edited sheet in which all that the edit left alone keeps its minutes from `old`.

    It is for a workshop that is under way, where one edit must not change everything else.
    `origins` has each step's index in `old`, and `places` each old question's index in `sheet`.
    """
    if old.timing is None:
        return sheet
    steps, slides, written = step_parts(sheet), _usual_slides(sheet), old.as_written
    before = {it.id: it.minutes for it in old.timing.slides}
    asked = [before.pop(question_slide(at), 0) for at in range(len(places))]
    before |= {question_slide(to): asked[at] for at, to in enumerate(places) if to is not None}
    for id in slides.keys() & before.keys():
        slides[id].minutes, slides[id].is_left_out = before[id], not before[id]
    for at, (step, was) in enumerate(zip(sheet.steps, origins, strict=True)):
        if was is not None and _length(step) == _length(written.steps[was]):
            if at in steps:
                steps[at].minutes = old.steps[was].minutes
                steps[at].is_left_out = old.steps[was].left_out
        elif at not in steps and step.fixed and step.minutes:
            slides = _usual_slides(sheet)
            fit([*slides.values()], step.minutes)
    return with_parts(sheet, old.timing.minutes, steps, slides)


def _length(step: Step) -> tuple[StepKind, float, bool]:
    return step.kind, step.minutes, step.fixed
