"""A lesson's tickets as a printout: for each device, who is to use it and its QR code."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ninetynine.printouts.qr import qr_codes
from ninetynine.printouts.rendering import Printout, printout
from ninetynine.rooms.ticket_jobs import title_of
from ninetynine.tickets.envelope import link
from ninetynine.tickets.ticket import Ticket


class PrintedTicket(NamedTuple):
    ticket: Ticket
    title: str
    link: str
    codes: Markup

    @classmethod
    def of(cls, ticket: Ticket, site: str) -> "PrintedTicket":
        data, title = ticket.as_text(), title_of(ticket.terms.job, ticket.terms.number)
        return cls(ticket, title, link(site, "ticket", data), qr_codes("ticket", data, site))


def ticket_sheets(tickets: Sequence[Ticket], site: str) -> Printout:
    printed = [PrintedTicket.of(it, site) for it in tickets]
    return printout("lesson/tickets.html", "Tickets", tickets=printed)
