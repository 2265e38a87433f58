"""Editing a workshop's run sheet, and using one again."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace
from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.game.rules import Rules
from ninetynine.insight.workshop.run_sheets import THEMES, merger_rules, ready_run_sheet
from ninetynine.rooms.commands import SetRunSheet
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.store.answers import answers_of, move_answers
from ninetynine.store.rule_choices import rule_choices
from ninetynine.store.saved import LAST_USED, hold_host, last_used_of, save, saved
from ninetynine.web.forms import run_sheet_edits, run_sheet_form
from ninetynine.web.forms.edits import asking_about_clashes, had_field, shown_in
from ninetynine.web.routing import Routes
from ninetynine.web.showing import NO_RUN_SHEET, showing_of
from ninetynine.web.visit import PageError, Visit

routes = Routes()


async def sheet_of(visit: Visit) -> RunSheet:
    return (await showing_of(visit)).sheet


async def _others(visit: Visit) -> dict[str, RunSheet]:
    """A co-host is not shown the host's sheets for other clients."""
    own = (
        await visit.db.read(saved, visit.room.host, RunSheet)
        if visit.access.allows("own-host")
        else {}
    )
    return {name: sheet for name, sheet in own.items() if name.partition(":")[0] != LAST_USED}


async def _rules_to_choose(visit: Visit) -> dict[str, Rules]:
    """Saving the form neither drops rules that were erased, nor updates the room's unasked."""
    others = (await _others(visit)).values()
    in_others = {name: rules for sheet in others for name, rules in sheet.rules.items()}
    latest = await visit.db.read(rule_choices, visit.room.host)
    erased = {name: rules for name, rules in in_others.items() if name not in latest}
    return latest | merger_rules() | erased | (await sheet_of(visit)).rules


@routes.get("/r/{code:key}/run-sheet", who="co-host")
async def edit(visit: Visit) -> Response:
    own = await sheet_of(visit)
    fields = run_sheet_form.fields_of(await _starting_point(visit, own, visit.query.get("from")))
    source = {"from": visit.query["from"]} if "from" in visit.query else {}
    return await _page(visit, fields | source | had_field(run_sheet_edits.stored_fields(own)))


async def _starting_point(visit: Visit, own: RunSheet, name: str | None) -> RunSheet:
    """The room's own sheet, a saved one, or for any other name the ready one of its theme.

    The ready sheet has only steps and questions to offer, so the room's handout stays as it is.
    """
    if name is None:
        return own
    ready = replace(
        ready_run_sheet(own.theme), wording=own.wording, handout_title=own.handout_title
    )
    return (await _others(visit)).get(name, ready)


async def _page(
    visit: Visit, fields: Mapping[str, str], fault: str = "", focus: int | None = None
) -> Response:
    return visit.page(
        "host/run_sheet.html",
        400 if fault else 200,
        fields=run_sheet_form.with_origins(fields),
        focus=focus,
        fault=fault,
        form=run_sheet_form,
        choices=await _rules_to_choose(visit),
        others=await _others(visit),
        answered=bool(await visit.db.read(answers_of, visit.room.id)),
    )


@routes.post("/r/{code:key}/run-sheet", who="co-host", most_bytes=256 * 1024)
@asking_about_clashes
async def change(visit: Visit) -> Response:
    old, current, started = await visit.live.run(_progress)
    if old is None:
        raise PageError(404, NO_RUN_SHEET)
    fields = visit.form()
    answered = {answer.question for answer in await visit.db.read(answers_of, visit.room.id)}
    source = await _starting_point(visit, old, fields.get("from"))
    choices = await _rules_to_choose(visit)
    shown = shown_in(fields, run_sheet_edits.stored_fields(old))
    try:
        if "do" in fields:
            fields, focus = run_sheet_form.rearranged(fields)
            return await _page(visit, fields, focus=focus)
        fields = run_sheet_edits.merged(fields, old, choices)
        sheet = replace(run_sheet_form.run_sheet_of(fields, choices), wording=source.wording)
        # A new title replaces the handout's too, unless that was set while the form was open.
        if shown.get("handout-title", "") != old.handout_title:
            sheet = replace(sheet, handout_title=old.handout_title)
        elif sheet.title == source.title:
            sheet = replace(sheet, handout_title=source.handout_title)
        step = run_sheet_form.step_after_editing(fields, old, current) if started else None
        places = {
            at: run_sheet_form.question_after_editing(fields, old, sheet, at) for at in answered
        }
        if not await replace_sheet(visit, old, SetRunSheet(sheet, step)):
            return await change(visit)
    except (run_sheet_form.RunSheetError, RefusalError) as error:
        return await _page(visit, fields, str(error))
    await visit.db.write(move_answers, visit.room.id, places)
    changed = ("steps", "questions", *handout_changes(old, sheet))
    await keep_for_next_time(visit, sheet, changed, to_open_with=True)
    return visit.redirect(f"/r/{visit.room.code}/console")


def _progress(transaction: Transaction) -> tuple[RunSheet | None, int, bool]:
    room = transaction.room
    return room.run_sheet, room.step_number, room.started_at is not None


async def replace_sheet(visit: Visit, old: RunSheet, command: SetRunSheet) -> bool:
    """False, with nothing changed, if the room's sheet is no longer `old`."""

    def work(transaction: Transaction) -> bool:
        if transaction.room.run_sheet != old:
            return False
        transaction.decide(command)
        return True

    return await visit.live.run(work)


def handout_changes(old: RunSheet, new: RunSheet) -> list[str]:
    """The handout's fields that an edit changed, or carried over to a sheet of another title."""
    before = old if new.title == old.title else replace(new, wording=None, handout_title="")
    return [it for it in ("wording", "handout_title") if getattr(new, it) != getattr(before, it)]


async def keep_for_next_time(
    visit: Visit, sheet: RunSheet, changed: Collection[str], *, to_open_with: bool
) -> None:
    """The next workshop opens with it if asked, or if it would open with this theme anyway.

    A saved sheet of its name takes only the `changed` fields, since another room may have set
    the rest.
    """
    # The ready sheets share a title, so the theme is part of the name.
    is_usual = sheet.theme == "change"
    name = sheet.title if is_usual else f"{sheet.title} ({THEMES[sheet.theme].name})"

    def keep(c: Connection) -> None:
        hold_host(c, visit.room.host)
        sheets = saved(c, visit.room.host, RunSheet)
        namesake = sheets.get(name, sheet)
        if (namesake.title, namesake.theme) != (sheet.title, sheet.theme):
            namesake = sheet
        kept = replace(namesake, **{it: getattr(sheet, it) for it in changed})
        save(c, visit.room.host, name, kept)
        save(c, visit.room.host, last_used_of(sheet.theme), kept)
        last = sheets.get(LAST_USED)
        if to_open_with or sheet.theme == (last.theme if last else "change"):
            save(c, visit.room.host, LAST_USED, kept)

    if changed and visit.access.allows("own-host"):
        await visit.db.write(keep)
