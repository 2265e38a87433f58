"""Prints the rule cards for a workshop with real cards, where each table has secret rules.

Each player gets a card with her own table's rules. The run sheet, which is the workshop's plan,
says which rules go to which table.
"""

from starlette.responses import Response

from ninetynine.printouts.rules.rule_sheets import secret_reminder_cards
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.web.routing import Routes
from ninetynine.web.showing import slide_state
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.messages import Message

routes = Routes()

_MOST_TABLES = 250
_CARDS_A_SHEET = 4
_TABLES_IF_UNKNOWN = 6


@routes.get("/r/{code:key}/reminders", who="co-host")
async def secret_reminders(visit: Visit) -> Response:
    """Each table's own cards, for the tables that the room has or for as many as are asked for."""
    showing, asked = await slide_state(visit), number_in(visit.query, "tables")
    if showing.secret is None:
        raise PageError(404, "This run sheet teaches every table the same rules.")
    if "tables" in visit.query and not 0 < (asked or 0) <= _MOST_TABLES:
        raise PageError(
            400, Message("Give a number of tables from 1 to {most}.", most=_MOST_TABLES)
        )
    size, seated = await visit.live.run(_seats_by_table)
    if asked or not seated:
        tables = dict.fromkeys(range(1, (asked or _TABLES_IF_UNKNOWN) + 1), size)
    else:
        tables = seated
    sheets = [
        (table, showing.secret.at(table))
        for table, seats in tables.items()
        for _ in range(0, seats, _CARDS_A_SHEET)
    ]
    page = secret_reminder_cards(sheets, showing.language or "en")
    back = f"/r/{visit.room.code}/console"
    return visit.paper(page, back, "workshop/reminder_tools.html", tables=len(tables))


def _seats_by_table(transaction: Transaction) -> tuple[int, dict[int, int]]:
    """The usual size of a table, and the number of seats at each table."""
    size, tables = transaction.room.settings.table_size, sorted(transaction.room.tables.items())
    return size, {number: len(table.members) or size for number, table in tables}
