"""A workshop's handout, with the facilitator's own title, wording and logo.

The handout is the page of findings that people take home. Its wording is kept in the `sheet`, the
run sheet that plans the workshop, and has an opening (the field `lead`) and up to `MOST_LESSONS`
points to take away, which are not school lessons.
"""

import asyncio
from base64 import b64encode
from collections.abc import Mapping
from functools import partial

from starlette.responses import Response

from ninetynine.insight.workshop.handout_wording import ready_wordings, wording_of
from ninetynine.printouts.dates import day_played
from ninetynine.printouts.rendering import self_contained
from ninetynine.printouts.workshop.handout import Workshop, handout
from ninetynine.rooms.commands import SetRunSheet
from ninetynine.store.hosts.saved import LAST_USED, Logo, forget, save, saved
from ninetynine.web.forms import handout_form
from ninetynine.web.forms.edits import asking_about_clashes, original_values_field
from ninetynine.web.forms.run_sheet_form import RunSheetError
from ninetynine.web.forms.saved_sheet_edits import after_handout_edit
from ninetynine.web.routes.workshop.run_sheet import replace_sheet, sheet_of
from ninetynine.web.routing import Routes
from ninetynine.web.saved_sheets import SheetEdit, one_edit_at_a_time
from ninetynine.web.showing import Slides, slides_of
from ninetynine.web.visit import PageError, Visit, download, json_response
from ninetynine.words.messages import Reason

routes = Routes()

_PNG = b"\x89PNG\r\n\x1a\n"


async def _logo(visit: Visit) -> Logo | None:
    return (await visit.db.read(saved, visit.room.host, Logo)).get(LAST_USED)


async def workshop_of(visit: Visit, slides: Slides) -> Workshop:
    room, logo = visit.room, await _logo(visit)
    sheet, found = slides.showing.sheet, slides.findings.found
    return Workshop(
        sheet=sheet,
        found=found,
        slides=slides.deck.with_spare,
        answers=[slides.shown_answers(number) for number in range(len(sheet.questions))],
        day=day_played(room),
        rehearsal=room.rehearsal,
        logo=b64encode(logo.png).decode() if logo else None,
    )


@routes.get("/r/{code:key}/handout", who="co-host")
async def room_handout(visit: Visit) -> Response:
    workshop, room = await workshop_of(visit, await slides_of(visit)), visit.room
    title = workshop.sheet.handout_title or workshop.sheet.title
    page = await asyncio.to_thread(handout, workshop, title)
    if "download" in visit.query:
        return download(f"{page.title}.html", self_contained(page).encode(), "text/html")
    stored = {"title": title}
    return visit.paper(
        page, f"/r/{room.code}/console", "workshop/handout_tools.html", stored=stored
    )


@routes.get("/r/{code:key}/handout/wording", who="co-host")
async def edit(visit: Visit) -> Response:
    sheet = await sheet_of(visit)
    # `?ready` starts again from the wording that comes with the app.
    wording = ready_wordings()[sheet.theme] if "ready" in visit.query else wording_of(sheet)
    fields = handout_form.fields_of(sheet.handout_title or sheet.title, wording)
    return await _page(visit, fields | original_values_field(handout_form.stored_fields(sheet)))


async def _page(visit: Visit, fields: Mapping[str, str], fault: Reason = "") -> Response:
    return visit.page(
        "workshop/handout_wording.html",
        400 if fault else 200,
        fields=fields,
        fault=fault,
        most=handout_form.MOST_LESSONS,
        has_logo=await _logo(visit) is not None,
    )


@routes.post("/r/{code:key}/handout", who="co-host", most_bytes=256 * 1024)
@asking_about_clashes
@one_edit_at_a_time
async def change(visit: Visit) -> Response | None:
    """Save the handout's title, and its wording if the form has that too."""
    old = await sheet_of(visit)
    fields = handout_form.merged(visit.form(), handout_form.stored_fields(old))
    try:
        sheet = handout_form.with_handout(old, fields)
    except RunSheetError as error:
        # A form with only the title is shown again as the whole form, with the stored wording.
        stored = {} if "lead" in fields else handout_form.stored_fields(old)
        return await _page(visit, stored | {"title": ""} | fields, error.message)
    if sheet != old:
        edit = SheetEdit(visit, fields, sheet, partial(after_handout_edit, old, sheet))
        await edit.ask_about_clashes()
        if not await replace_sheet(visit, old, SetRunSheet(sheet)):
            # The sheet changed meanwhile. On None, `one_edit_at_a_time` runs this handler again.
            return None
        # Her saved copy gets the edit too, but new wording alone does not make it the sheet with
        # which her next workshop opens.
        await edit.keep(to_open_with=False)
    rest = "?download" if "download" in fields else ""
    return visit.redirect(f"/r/{visit.room.code}/handout{rest}")


@routes.post("/r/{code:key}/logo", who="host", most_bytes=2 * 1024 * 1024)
async def change_logo(visit: Visit) -> Response:
    """Save the host's logo, which the page sends as a small PNG. An empty body removes it."""
    if not visit.body:
        await visit.db.write(forget, visit.host, Logo, LAST_USED)
    elif visit.body.startswith(_PNG):
        await visit.db.write(save, visit.host, LAST_USED, Logo(visit.body))
    else:
        raise PageError(400, "That is not a PNG picture.")
    return json_response(True)
