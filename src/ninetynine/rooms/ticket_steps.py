"""Which of a run sheet's steps a ticket carries, and how they are found again in the host's sheet.

A table's phone hears nothing of the host, so it follows its own copy of the steps. She may edit her
sheet meanwhile, and so a step is known by its kind and title, and not by its index.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from ninetynine.rooms.run_sheet import Step, StepKind

StepKey = tuple[StepKind, str, int]
"""A step's kind and title, and how many steps before it have both."""


def key_of(steps: Sequence[Step], number: int) -> StepKey:
    kind, title = steps[number].kind, steps[number].title
    return kind, title, sum((it.kind, it.title) == (kind, title) for it in steps[:number])


def mixes_tables(steps: Sequence[Step]) -> bool:
    """True if people change tables or have secret rules, which no one table's phone can follow."""
    return any(it.kind == "move" or it.secret_sets for it in steps)


def carried(steps: Sequence[Step]) -> tuple[Step, ...]:
    """The steps in which a table plays or plans, or none if the sheet cannot run by ticket."""
    if mixes_tables(steps) or not any(it.played for it in steps):
        return ()
    kept = (it for it in steps if it.played or it.kind == "plan")
    return tuple(replace(it, fixed=False, written_minutes=None) for it in kept)


def untimed(steps: Sequence[Step]) -> list[Step]:
    """The steps without their minutes, except for those that time a silent change."""
    needed = {it - 1 for it in range(1, len(steps)) if _begins_by_itself(steps, it)}
    return [it if at in needed else replace(it, minutes=0) for at, it in enumerate(steps)]


def _begins_by_itself(steps: Sequence[Step], number: int) -> bool:
    step, before = steps[number], steps[number - 1]
    return step.played and step.silent and before.kind == "play" and before.minutes > 0


def step_after(steps: Sequence[Step], number: int) -> int | None:
    """The step to which a table goes when the host says so. It passes over a silent change."""
    later = range(number + 1, len(steps))
    return next((it for it in later if not _begins_by_itself(steps, it)), None)


def step_before(steps: Sequence[Step], number: int) -> int | None:
    """The step from which a table came to this one by a press."""
    pressed = [it for it in range(number + 1) if not (it and _begins_by_itself(steps, it))]
    return pressed[-2] if len(pressed) > 1 else None
