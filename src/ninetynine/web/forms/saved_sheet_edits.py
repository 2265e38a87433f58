"""Repeats an edit of a room's run sheet or handout in the host's saved run sheet of the same title.

The saved sheet may have been changed from another room, so it takes only what the edit changed,
from `old` to `new`.

A run sheet is a workshop's plan. A clash is a part that both edits changed differently, which the
host must settle.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ninetynine.game.rules import Rules
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.web.forms import handout_form, run_sheet_edits
from ninetynine.web.forms.edits import ChangedMeanwhileError, Clash, Fields, original_values_field
from ninetynine.web.forms.run_sheet_form import RunSheetError, run_sheet_of


class Versions(NamedTuple):
    """The saved sheet after the edit, with clashes settled for the edit (`mine`) or against."""

    clashes: list[Clash]
    mine: RunSheet
    theirs: RunSheet


def after_handout_edit(old: RunSheet, new: RunSheet, saved: RunSheet) -> Versions:
    sent = handout_form.stored_fields(new) | original_values_field(handout_form.stored_fields(old))
    return _versions(
        lambda: handout_form.merged(sent, handout_form.stored_fields(saved)),
        lambda fields: handout_form.with_handout(saved, fields),
    )


def after_sheet_edit(
    old: RunSheet, new: RunSheet, sent: Fields, choices: Mapping[str, Rules], saved: RunSheet
) -> Versions:
    """Repeat an edit of the steps or questions. `sent` is the form that made `new` out of `old`."""
    choices = saved.rules | dict(choices)
    # The form was filled from this saved sheet, whose fields it carries in `source`. The edit is
    # then measured from those, and not from the room's, which are in `had`.
    if sent.get("source") and run_sheet_edits.saved_name(new) == sent.get("from"):
        sent = {k: it for k, it in sent.items() if k != "from"} | {"had": sent["source"]}
    elif (old.title, old.theme) != (new.title, new.theme):
        return _taking_the_title(old, new, choices, saved)
    try:
        return _versions(
            lambda: run_sheet_edits.merged(sent, saved, choices),
            lambda fields: _with_plan(saved, run_sheet_of(fields, choices)),
        )
    except RunSheetError:
        # Two sound edits can add up to a sheet that cannot be played.
        clash = run_sheet_edits.whole_clash(saved, new, choices)
        return Versions([clash], _with_plan(saved, new), saved)


def _taking_the_title(
    old: RunSheet, new: RunSheet, choices: Mapping[str, Rules], saved: RunSheet
) -> Versions:
    """Handle an edit that renames a sheet to the title of a saved one.

    The saved sheet keeps its handout. If it has steps of its own, the host is asked which to keep.
    """
    mine = replace(
        new,
        handout_title=saved.handout_title or new.handout_title,
        wording=saved.wording or new.wording,
    )
    if any(_plan(saved) == _plan(it) for it in (old, new, ready_run_sheet(saved.theme))):
        return Versions([], mine, mine)
    return Versions([run_sheet_edits.whole_clash(saved, new, choices)], mine, saved)


def _plan(sheet: RunSheet) -> Fields:
    return run_sheet_edits.stored_fields(replace(sheet, title=""))


def _with_plan(saved: RunSheet, plan: RunSheet) -> RunSheet:
    return replace(plan, handout_title=saved.handout_title, wording=saved.wording)


def _versions(merge: Callable[[], Fields], build: Callable[[Fields], RunSheet]) -> Versions:
    try:
        sheet = build(merge())
    except ChangedMeanwhileError as error:
        return Versions(error.clashes, build(error.with_mine), build(error.with_theirs))
    return Versions([], sheet, sheet)
