"""Routes for an open room's rules: choosing others, the bots' strength, and listing choices."""

from msgspec.structs import replace
from starlette.responses import Response

from ninetynine.bots.strategies import STRENGTHS
from ninetynine.game.rulebook import is_shipped
from ninetynine.game.rules import Rules
from ninetynine.insight.workshop.run_sheets import merger_rules
from ninetynine.learning.levels import LEVEL_TITLES, level_of_rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.store.hosts.rule_choices import rule_choices
from ninetynine.web.page_data import RulesChoice, RulesOnOffer
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, json_response
from ninetynine.words.messages import Message

routes = Routes()


async def chosen_rules(visit: Visit) -> Rules:
    rules = (await visit.db.read(rule_choices, visit.host)).get(visit.form().get("rules", ""))
    if rules is None:
        raise PageError(400, "There are no rules of that name.")
    return rules


@routes.post("/r/{code:key}/rules", who="host")
async def play_other_rules(visit: Visit) -> Response:
    rules = await chosen_rules(visit)
    await visit.live.run(lambda transaction: transaction.decide(cmd.SetRules(rules)))
    return visit.redirect(f"/r/{visit.room.code}/play")


@routes.post("/r/{code:key}/bots", who="host")
async def set_bot_strength(visit: Visit) -> Response:
    strength = next((it for it in STRENGTHS if it == visit.form().get("strength")), None)
    if strength is None:
        raise PageError(
            400, Message("The bots’ strength is one of: {names}.", names=", ".join(STRENGTHS))
        )

    def configure(transaction: Transaction) -> None:
        transaction.decide(cmd.Configure(replace(transaction.room.settings, bot_strength=strength)))

    await visit.live.run(configure)
    return visit.redirect(f"/r/{visit.room.code}/play")


def _choice(name: str, rules: Rules, *, is_lesson: bool) -> RulesChoice:
    """In a lesson, a level's rules go by the level's name, as they do on its other pages."""
    level = level_of_rules(rules) if is_lesson else None
    return RulesChoice(
        name=name,
        title=LEVEL_TITLES[level] if level else rules.title,
        summary=rules.summary,
        is_folded=is_lesson and not level and is_shipped(rules),
    )


async def rules_on_offer(visit: Visit) -> RulesOnOffer:
    """The rule sets that the host can choose for this room.

    A room plays its own copies, so this also lists those that she has since edited or erased.
    """

    def copies(transaction: Transaction) -> dict[str, Rules]:
        sheet, chosen = transaction.room.workshop.run_sheet, transaction.room.play.chosen_rules
        return sheet.rules if sheet else {chosen.name: chosen}

    in_room, is_lesson = await visit.live.run(lambda it: (copies(it), it.room.settings.is_lesson))
    latest = await visit.db.read(rule_choices, visit.room.host)
    # The Merger workshop's secret rule sets are not among her choices, and would seem erased.
    in_room = {name: it for name, it in in_room.items() if merger_rules().get(name) != it}
    return RulesOnOffer(
        choices=[
            _choice(name, rules, is_lesson=is_lesson) for name, rules in (latest | in_room).items()
        ],
        edited=[it.title for name, it in in_room.items() if latest.get(name, it) != it],
        erased=[it.title for name, it in in_room.items() if name not in latest],
    )


@routes.get("/r/{code:key}/on-offer", who="co-host")
async def on_offer(visit: Visit) -> Response:
    return json_response(await rules_on_offer(visit))
