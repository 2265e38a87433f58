"""A host's own rule sets: the form, its forecast of how they will play, and import and export.

Shipped rules come with the app, and editing them makes a copy. The form's `replaces` is the name of
the saved rules that it edits, and `had` holds the values that it showed, so that `merge` can keep
what someone else has saved since.
"""

import asyncio
from collections.abc import Mapping

from msgspec.structs import replace
from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.bots.forecast import forecast
from ninetynine.game.reminder import reminder
from ninetynine.game.rulebook import RulesError, is_shipped, read_rules, rules_to_toml
from ninetynine.game.rulebook.effects import RANK_NAMES
from ninetynine.game.rulebook.rule_text import LARGEST_FILE
from ninetynine.game.rulebook.values import plain
from ninetynine.game.rules import Rules
from ninetynine.game.saved_text import note_on_guess
from ninetynine.store.hosts.rule_choices import rule_choices
from ninetynine.store.hosts.saved import forget, lock_host, save
from ninetynine.web.forms import rules_form
from ninetynine.web.forms.edits import asking_about_clashes, merge, original_values_field
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, download, json_response
from ninetynine.words.messages import Message, Reason

routes = Routes()

_FORM_BYTES = 64 * 1024


async def _named(visit: Visit, name: str) -> Rules:
    choices = await visit.db.read(rule_choices, visit.host)
    if name not in choices:
        raise PageError(404, "There are no rules of that name.")
    return choices[name]


@routes.get("/host/rules", who="host")
async def listing(visit: Visit) -> Response:
    choices = await visit.db.read(rule_choices, visit.host)
    guess = note_on_guess(visit.query.get("read-as", ""))
    shipped = [name for name, rules in choices.items() if is_shipped(rules)]
    return visit.page("play/rules.html", choices=choices, shipped=shipped, guess=guess)


@routes.get("/host/rules/edit", who="host")
async def edit(visit: Visit) -> Response:
    name = visit.query.get("name", "classroom")
    rules = await _named(visit, name)
    fields = rules_form.fields_of(rules)
    if is_shipped(rules):
        return _form_page(visit, fields | {"title": "", "summary": "", "replaces": "", "had": ""})
    return _form_page(visit, fields | {"replaces": name} | original_values_field(fields))


def _form_page(visit: Visit, fields: Mapping[str, str], fault: Reason = "") -> Response:
    return visit.page(
        "play/rules_form.html",
        400 if fault else 200,
        fields=fields,
        fault=fault,
        form=rules_form,
        ranks=RANK_NAMES,
    )


def _fields(visit: Visit) -> dict[str, str]:
    form = visit.form()
    fields = {name: form.get(name, "") for name in (*rules_form.NAMES, "replaces", "had")}
    # The lists in a row with no card still send their first choices.
    for row in set(rules_form.SINGLE_ROWS).difference(rules_form.single_rows_in(fields)):
        fields |= {f"{column}-{row}": "" for column in ("does", "amount", "turn")}
    return fields


@routes.post("/host/rules/forecast", who="host", most_bytes=_FORM_BYTES)
async def show_forecast(visit: Visit) -> Response:
    fields = _fields(visit)
    fields["title"] = fields["title"].strip() or "Your rules"
    try:
        rules = await asyncio.to_thread(rules_form.rules_of, fields)
    except RulesError as error:
        field, fault = rules_form.fault_in(error, fields)
        return visit.page("play/rules_forecast.html", fault=fault, field=field)
    found = await asyncio.to_thread(forecast, rules)
    return visit.page(
        "play/rules_forecast.html", fault="", forecast=found, reminder=reminder(rules)
    )


@routes.post("/host/rules/edit", who="host", most_bytes=_FORM_BYTES)
@asking_about_clashes
async def save_form(visit: Visit) -> Response:
    fields, choices = _fields(visit), await visit.db.read(rule_choices, visit.host)
    if old := choices.get(fields["replaces"]):
        fields = merge(fields, rules_form.fields_of(old), rules_form.parts())
    try:
        rules = await asyncio.to_thread(rules_form.rules_of, fields)
    except RulesError as error:
        return _form_page(visit, fields, rules_form.fault_in(error, fields)[1])

    def keep_if_unchanged(c: Connection) -> str | None:
        lock_host(c, visit.host)
        if rule_choices(c, visit.host) != choices:
            return None
        return _keep(c, visit.host, rules, replaces=fields["replaces"] or _saved_as(rules, choices))

    name = await visit.db.write(keep_if_unchanged)
    if name is None:
        # Someone saved rules meanwhile, so the form is merged again.
        return await save_form(visit)
    # The page's script asks for the name in place of a redirect.
    if "tell-name" in visit.query:
        return json_response(name)
    return visit.redirect("/host/rules")


@routes.post("/host/rules/import", who="host", most_bytes=LARGEST_FILE)
async def import_file(visit: Visit) -> Response:
    name = visit.query.get("file", "").removesuffix(".txt").removesuffix(".toml")
    # `read_rules` reports the file's encoding here, so that the page can say if it was a guess.
    read_as: list[str] = []
    try:
        rules = await asyncio.to_thread(read_rules, visit.body, name, read_as.append)
        await visit.db.write(_keep, visit.host, rules)
    except RulesError as error:
        raise PageError(
            400, Message("That file cannot be used: {cause}", cause=error.message)
        ) from None
    guess = f"?read-as={read_as[0]}" if note_on_guess(read_as[0]) else ""
    return json_response(visit.path(f"/host/rules{guess}"))


def _saved_as(rules: Rules, choices: dict[str, Rules]) -> str:
    """The name under which these very rules are saved, if their form is being sent again."""
    return next((name for name, it in choices.items() if it == replace(rules, name=name)), "")


def _keep(c: Connection, host: int, rules: Rules, *, replaces: str = "") -> str:
    """Save rules and return their name.

    Only `replaces` is overwritten, so a title that is taken gets a number.
    """
    choices = rule_choices(c, host)
    editing = replaces in choices and not is_shipped(choices[replaces])
    others = {name: it for name, it in choices.items() if not (editing and name == replaces)}
    title, number = rules.title, 1
    while plain(title) in others or title in [it.title for it in others.values()]:
        number += 1
        title = f"{rules.title[:55]} {number}"
    name = replaces if editing else plain(title)
    save(c, host, name, replace(rules, name=name, title=title))
    return name


@routes.get("/host/rules/export", who="host")
async def export(visit: Visit) -> Response:
    rules = await _named(visit, visit.query.get("name", ""))
    return download(f"{rules.name}.toml", rules_to_toml(rules).encode(), "application/toml")


@routes.post("/host/rules/erase", who="host")
async def erase(visit: Visit) -> Response:
    rules = await _named(visit, visit.form().get("name", ""))
    await visit.db.write(forget, visit.host, Rules, rules.name)
    return visit.redirect("/host/rules")
