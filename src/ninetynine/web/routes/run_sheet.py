"""Editing a workshop's run sheet, and using one again."""

from collections.abc import Mapping

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.game.rules import Rules
from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.live.opening import LAST_USED
from ninetynine.rooms.commands import SetRunSheet
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.store.answers import answers_of, move_answers
from ninetynine.store.rule_choices import rule_choices
from ninetynine.store.saved import save, saved
from ninetynine.web.forms import run_sheet_form
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit

routes = Routes()


async def sheet_of(visit: Visit) -> RunSheet:
    sheet = await visit.live.run(lambda transaction: transaction.room.run_sheet)
    if sheet is None:
        raise PageError(404, "This room is not a workshop, so it has no run sheet.")
    return sheet


async def _others(visit: Visit) -> dict[str, RunSheet]:
    """A co-host is not shown the host's sheets for other clients."""
    own = (
        await visit.db.read(saved, visit.room.host, RunSheet) if visit.access.allows("host") else {}
    )
    return {name: sheet for name, sheet in own.items() if name != LAST_USED}


async def _rules_to_choose(visit: Visit) -> dict[str, Rules]:
    """Saving the form neither drops rules that were erased, nor updates the room's unasked."""
    others = (await _others(visit)).values()
    in_others = {name: rules for sheet in others for name, rules in sheet.rules.items()}
    latest = await visit.db.read(rule_choices, visit.room.host)
    erased = {name: rules for name, rules in in_others.items() if name not in latest}
    return latest | erased | (await sheet_of(visit)).rules


@routes.get("/r/{code:key}/run-sheet", who="co-host")
async def edit(visit: Visit) -> Response:
    sheet, wanted = await sheet_of(visit), visit.query.get("from")
    if wanted is not None:
        sheet = (await _others(visit)).get(wanted) or usual_run_sheet()
    return await _page(visit, run_sheet_form.fields_of(sheet))


async def _page(visit: Visit, fields: Mapping[str, str], fault: str = "") -> Response:
    return visit.page(
        "host/run_sheet.html",
        400 if fault else 200,
        fields=fields,
        fault=fault,
        form=run_sheet_form,
        choices=await _rules_to_choose(visit),
        others=await _others(visit),
        answered=bool(await visit.db.read(answers_of, visit.room.id)),
    )


@routes.post("/r/{code:key}/run-sheet", who="co-host", most_bytes=64 * 1024)
async def change(visit: Visit) -> Response:
    old, fields, host = await sheet_of(visit), visit.form(), visit.room.host
    current, started = await visit.live.run(
        lambda transaction: (transaction.room.step_number, transaction.room.started_at is not None)
    )
    answered = {answer.question for answer in await visit.db.read(answers_of, visit.room.id)}
    try:
        sheet = run_sheet_form.run_sheet_of(fields, await _rules_to_choose(visit))
        step = run_sheet_form.step_after_editing(fields, old, current) if started else None
        places = {
            at: run_sheet_form.question_after_editing(fields, old, sheet, at) for at in answered
        }
        await visit.live.run(lambda transaction: transaction.decide(SetRunSheet(sheet, step)))
    except (run_sheet_form.RunSheetError, RefusalError) as error:
        return await _page(visit, fields, str(error))

    def keep(c: Connection) -> None:
        save(c, host, sheet.title, sheet)
        save(c, host, LAST_USED, sheet)

    await visit.db.write(move_answers, visit.room.id, places)
    if visit.access.allows("host"):
        await visit.db.write(keep)
    return visit.redirect(f"/r/{visit.room.code}/console")
