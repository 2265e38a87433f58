"""The form that edits a workshop's run sheet, which is its plan, or starts it from a saved one.

The room has its own sheet, the host has saved ones, and each theme of workshop has a ready-made
one. A sheet also holds the wording of the handout that people take home. The form carries the
values that it showed in `had`, for merging with others' edits. If it was filled `from` another
sheet, `source` has that sheet's values, and `handout` a digest of the room's handout.
"""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from starlette.responses import Response

from ninetynine.game.rules import Rules
from ninetynine.insight.workshop.run_sheets import merger_rules, ready_run_sheet
from ninetynine.insight.workshop.timing import fitted, timed_as_before
from ninetynine.rooms.commands import SetRunSheet
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.store.hosts.rule_choices import rule_choices
from ninetynine.store.hosts.saved import LAST_USED, saved
from ninetynine.store.rooms.answers import answers_of, move_answers
from ninetynine.web.forms import run_sheet_edits, run_sheet_form
from ninetynine.web.forms.edits import asking_about_clashes, digest, original_values_field
from ninetynine.web.forms.saved_sheet_edits import after_sheet_edit
from ninetynine.web.forms.step_minutes import fields_as_fitted, fields_as_written
from ninetynine.web.routing import Routes
from ninetynine.web.saved_sheets import SheetEdit, one_edit_at_a_time
from ninetynine.web.showing import NO_RUN_SHEET, show_again, slide_state
from ninetynine.web.visit import PageError, Visit
from ninetynine.words.messages import Reason

routes = Routes()


async def sheet_of(visit: Visit) -> RunSheet:
    return (await slide_state(visit)).sheet


async def _saved_sheets(visit: Visit) -> dict[str, RunSheet]:
    """The host's saved run sheets. A co-host gets none, since they may be for other clients."""
    own = (
        await visit.db.read(saved, visit.room.host, RunSheet)
        if visit.access.allows("own-host")
        else {}
    )
    return {name: sheet for name, sheet in own.items() if name.partition(":")[0] != LAST_USED}


async def _rules_to_choose(visit: Visit) -> dict[str, Rules]:
    """The rule sets on offer, with the sheets' own copies, so that saving changes none of them."""
    others = (await _saved_sheets(visit)).values()
    in_others = {name: rules for sheet in others for name, rules in sheet.rules.items()}
    latest = await visit.db.read(rule_choices, visit.room.host)
    erased = {name: rules for name, rules in in_others.items() if name not in latest}
    return latest | merger_rules() | erased | (await sheet_of(visit)).rules


@routes.get("/r/{code:key}/run-sheet", who="co-host")
async def edit(visit: Visit) -> Response:
    own = await sheet_of(visit)
    start = await _starting_point(visit, own, visit.query.get("from"))
    shown = fitted(start, own.timing.minutes) if own.timing and start is not own else start
    fields = fields_as_fitted(shown) | original_values_field(run_sheet_edits.stored_fields(own))
    if "from" in visit.query:
        fields["from"] = visit.query["from"]
        fields["source"] = original_values_field(run_sheet_edits.stored_fields(start))["had"]
        fields["handout"] = _handout_digest(own)
    return await _page(visit, fields)


def _handout_digest(sheet: RunSheet) -> str:
    return digest((sheet.handout_title, sheet.wording))


async def _handout_source(visit: Visit, own: RunSheet, fields: Mapping[str, str]) -> RunSheet:
    """The sheet whose handout to keep: the saved one's, unless the room's was edited meanwhile."""
    if fields.get("handout") not in (None, _handout_digest(own)):
        return own
    return await _starting_point(visit, own, fields.get("from"))


async def _starting_point(visit: Visit, own: RunSheet, name: str | None) -> RunSheet:
    """The room's own sheet, a saved one, or for any other name the ready one of its theme.

    The ready sheet has only steps and questions to offer, so the room's handout stays as it is.
    """
    if name is None:
        return own
    ready = replace(
        ready_run_sheet(own.theme),
        wording=own.wording,
        handout_title=own.handout_title,
    )
    return (await _saved_sheets(visit)).get(name, ready)


async def _page(
    visit: Visit, fields: Mapping[str, str], fault: Reason = "", focus: int | None = None
) -> Response:
    own = await sheet_of(visit)
    source = await _handout_source(visit, own, fields)
    return visit.page(
        "workshop/run_sheet.html",
        400 if fault else 200,
        fields=run_sheet_form.with_origins(fields),
        focus=focus,
        timing=own.timing,
        handout_title=source.handout_title,
        brings_a_handout=_handout_digest(source) != _handout_digest(own),
        fault=fault,
        form=run_sheet_form,
        choices=await _rules_to_choose(visit),
        others=await _saved_sheets(visit),
        answered=bool(await visit.db.read(answers_of, visit.room.id)),
    )


@routes.post("/r/{code:key}/run-sheet", who="co-host", most_bytes=256 * 1024)
@asking_about_clashes
@one_edit_at_a_time
async def change(visit: Visit) -> Response | None:
    old, current, started = await visit.live.run(_progress)
    if old is None:
        raise PageError(404, NO_RUN_SHEET)
    sent = visit.form()
    answered = {answer.question for answer in await visit.db.read(answers_of, visit.room.id)}
    source = await _handout_source(visit, old, sent)
    choices = await _rules_to_choose(visit)
    try:
        # A button that inserts or moves a step only shows the form again, and saves nothing.
        if "do" in sent:
            fields, focus = run_sheet_form.rearranged(sent)
            return await _page(visit, fields, focus=focus)
        fields = run_sheet_edits.merged(fields_as_written(sent), old, choices)
        sheet = run_sheet_form.run_sheet_of(fields, choices)
        sheet = replace(sheet, handout_title=source.handout_title, wording=source.wording)
        step = run_sheet_form.step_after_editing(fields, old, current) if started else None
        places = run_sheet_form.places_of_questions(fields, old, sheet, answered)
        edit = SheetEdit(
            visit, fields, sheet, partial(after_sheet_edit, old, sheet, fields, choices)
        )
        await edit.ask_about_clashes()
        if started:
            origins = run_sheet_form.origins_of_steps(fields, old)
            sheet = timed_as_before(sheet, old, origins, places)
        elif old.timing:
            sheet = fitted(sheet, old.timing.minutes)
        if not await replace_sheet(visit, old, SetRunSheet(sheet, step, questions=places)):
            # The sheet changed meanwhile. On None, `one_edit_at_a_time` runs this handler again.
            return None
    except (run_sheet_form.RunSheetError, RefusalError) as error:
        return await _page(visit, sent, error.message)
    # Answers are stored by their question's index, which the edit may have changed.
    if moved := {was: now for was, now in enumerate(places) if now is not None and now != was}:
        await visit.db.write(move_answers, visit.room.id, moved)
        await show_again(visit)
    await edit.keep(to_open_with=True)
    return visit.redirect(f"/r/{visit.room.code}/console")


def _progress(transaction: Transaction) -> tuple[RunSheet | None, int, bool]:
    room = transaction.room
    return room.workshop.run_sheet, room.workshop.step_number, room.play.started_at is not None


async def replace_sheet(visit: Visit, old: RunSheet, command: SetRunSheet) -> bool:
    """Change the room's run sheet. Returns False, changing nothing, if it is no longer `old`."""

    def work(transaction: Transaction) -> bool:
        if transaction.room.workshop.run_sheet != old:
            return False
        transaction.decide(command)
        return True

    return await visit.live.run(work)
