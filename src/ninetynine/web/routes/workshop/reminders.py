"""Prints the rule cards for a workshop with real cards, where each table has secret rules.

Each player gets a card with her own table's rules. The run sheet, which is the workshop's plan,
says which rules go to which table.
"""

from starlette.responses import Response

from ninetynine.printouts.rules.rule_sheets import secret_reminder_cards
from ninetynine.rooms.commands.running import Configure
from ninetynine.rooms.deciding.grouping import to_be_seated
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.settings import MOST_TABLES, USUAL_TABLES, Settings
from ninetynine.rooms.table_sizes import table_sizes
from ninetynine.web.routing import Routes
from ninetynine.web.showing import slide_state
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.messages import Message

routes = Routes()

_CARDS_A_SHEET = 4


@routes.get("/r/{code:key}/reminders", who="co-host")
async def secret_reminders(visit: Visit) -> Response:
    """Each table's own cards, for the tables that the room has or is to have."""
    showing = await slide_state(visit)
    if showing.secret is None:
        raise PageError(404, "This run sheet teaches every table the same rules.")
    tables, is_settled = await visit.live.run(_seats_by_table)
    sheets = [
        (table, showing.secret.at(table))
        for table, seats in tables.items()
        for _ in range(0, seats, _CARDS_A_SHEET)
    ]
    page = secret_reminder_cards(sheets, showing.language or "en")
    back, tools = f"/r/{visit.room.code}/console", "workshop/reminder_tools.html"
    return visit.paper(page, back, tools, tables=len(tables), is_settled=is_settled)


@routes.post("/r/{code:key}/reminders", who="co-host")
async def set_table_count(visit: Visit) -> Response:
    tables = number_in(visit.form(), "tables")
    if not tables or not 0 < tables <= MOST_TABLES:
        raise PageError(400, Message("Give a number of tables from 1 to {most}.", most=MOST_TABLES))
    change = Configure(Settings(table_count=tables), only=("table_count",))
    await visit.live.run(lambda transaction: transaction.decide(change))
    return visit.redirect(f"/r/{visit.room.code}/reminders")


def _seats_by_table(transaction: Transaction) -> tuple[dict[int, int], bool]:
    """The number of seats at each table, and whether people or play have settled the tables."""
    room = transaction.room
    size, people = room.settings.table_size, to_be_seated(room)
    if room.tables and (people or room.play.started_at is not None):
        return {at: len(it.members) or size for at, it in sorted(room.tables.items())}, True
    if people and not room.way.own_devices:
        return dict(enumerate(table_sizes(len(people), size), 1)), True
    count = room.settings.table_count or len(room.tables) or USUAL_TABLES
    return dict.fromkeys(range(1, count + 1), size), False
