"""The page for printing what needs no room: a table's kit, reminders, the rules and the handout.

A reminder card is a player's summary of the rules. The handout is what people take home from a
workshop, here without any room's results.
"""

import asyncio

from starlette.responses import Response

from ninetynine.printouts.rules import rule_sheets
from ninetynine.printouts.rules.table_kit import KIT
from ninetynine.printouts.workshop.handout import handout
from ninetynine.store.classes.classes import classes_of
from ninetynine.store.hosts.rule_choices import rule_choices
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit
from ninetynine.words.catalogues import LANGUAGES

routes = Routes()


@routes.get("/host/print", who="host")
async def choose(visit: Visit) -> Response:
    teaches = bool(await visit.db.read(classes_of, visit.host))
    return visit.page(
        "shared/print.html",
        choices=await visit.db.read(rule_choices, visit.host),
        ticked=["classroom"] if teaches else ["workshop", "new-99"],
    )


@routes.get("/host/print/{what:key}", who="host")
async def show(visit: Visit) -> Response:
    what, language = visit.request.path_params["what"], visit.query.get("language", "en")
    wanted, choices = visit.query.getlist("rules"), await visit.db.read(rule_choices, visit.host)
    chosen = [rules for name, rules in choices.items() if name in wanted]
    if what == "handout":
        page = handout()
    elif what not in (*KIT, "reminders", "rules") or not chosen or language not in LANGUAGES:
        raise PageError(400, "Tick at least one rule set to print.")
    elif what in KIT:
        page = await asyncio.to_thread(KIT[what], chosen, language)
    elif what == "reminders":
        page = rule_sheets.reminder_cards(chosen, language)
    else:
        page = await asyncio.to_thread(rule_sheets.rules_sheet, chosen)
    return visit.paper(page, "/host/print")
