"""A workshop's tickets as a printout: for each table, a QR code that its phone's camera opens."""

from collections.abc import Sequence

from ninetynine.printouts.lesson.tickets import PrintedTicket
from ninetynine.printouts.qr import whole_code
from ninetynine.printouts.rendering import Printout, printout
from ninetynine.tickets.ticket import Ticket

_LONGEST_WHOLE_LINK = 400
"""A longer link, which house rules make, is too fine for a camera app, and is cut into pieces."""


def table_tickets(tickets: Sequence[Ticket], site: str) -> Printout:
    printed = [PrintedTicket.of(it, site) for it in tickets]
    wholes = [
        whole_code(it.link) if len(it.link) <= _LONGEST_WHOLE_LINK else None for it in printed
    ]
    language = (tickets[0].language if tickets else None) or "en"
    both = list(zip(printed, wholes, strict=True))
    return printout("workshop/tickets.html", "Tickets", language, tickets=both, site=site)
