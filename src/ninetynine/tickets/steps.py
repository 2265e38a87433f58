"""A workshop's steps as one table's ticket stores them, in few bytes to keep its QR code small."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from ninetynine.game.rules import Rules
from ninetynine.rooms.run_sheet import RunSheet, Step, StepKind
from ninetynine.words.phrases import phrase

# The order of these is part of the format, so a new value goes at the end.
_KINDS: tuple[StepKind, ...] = ("practice", "play", "plan")
_SWITCHES = ("silent", "table_decides", "together", "quiet")
_TITLES = ("Practice round", "Play", "New rules", "No referee", "Plan", "Play together")

StoredRules = str | dict[str, Any]
"""The name of shipped rules, or the keys of a rule file."""


class TicketStep(Struct, frozen=True, array_like=True, omit_defaults=True):
    kind: Annotated[int, Meta(ge=0, lt=len(_KINDS))]
    title: Annotated[int, Meta(ge=0, lt=len(_TITLES))] | Annotated[str, Meta(max_length=200)]
    seconds: Annotated[int, Meta(ge=0, le=86_400)]
    rules: Annotated[int, Meta(ge=0)] = 0
    """The place, from 1, among the ticket's rule sets of those that begin here, or 0 for none."""
    switches: Annotated[int, Meta(ge=0, lt=2 ** len(_SWITCHES))] = 0


def for_table(
    steps: Sequence[Step], table: int, opening: Rules
) -> tuple[list[TicketStep], list[Rules]]:
    """A table's steps, and the rule sets that they name. It is told of no other table's."""
    stored, sets = [], [opening]
    for step in steps:
        rules = step.rules if not step.tables or table in step.tables else None
        if rules is not None and rules not in sets:
            sets.append(rules)
        stored.append(
            TicketStep(
                kind=_KINDS.index(step.kind),
                title=_TITLES.index(step.title) if step.title in _TITLES else step.title,
                seconds=round(step.minutes * 60),
                rules=sets.index(rules) + 1 if rules else 0,
                switches=sum(getattr(step, it) << bit for bit, it in enumerate(_SWITCHES)),
            )
        )
    return stored, sets


def run_sheet_of(stored: Sequence[TicketStep], sets: Sequence[Rules]) -> RunSheet:
    """The sheet that a phone follows. Its table sits down in a briefing. Raises IndexError."""
    steps = (
        Step(
            kind=_KINDS[it.kind],
            title=it.title if isinstance(it.title, str) else _TITLES[it.title],
            minutes=it.seconds / 60,
            rules=sets[it.rules - 1] if it.rules else None,
            silent=bool(it.switches & 1),
            table_decides=bool(it.switches & 2),
            together=bool(it.switches & 4),
            quiet=bool(it.switches & 8),
        )
        for it in stored
    )
    return RunSheet("", (Step(kind="briefing", title=phrase("Briefing")), *steps))
