"""The page that shows and prints a room's tickets, one for each device."""

from starlette.responses import Response

from ninetynine.live.recall import Recall
from ninetynine.printouts.lesson.tickets import ticket_sheets
from ninetynine.printouts.workshop.tickets import table_tickets
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.events import TicketsIssued
from ninetynine.rooms.people.table_devices import give_creatures
from ninetynine.rooms.people.ticket_plan import planned_tickets
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.ticket_steps import carried
from ninetynine.store.rooms.ticket_subjects import issuer_for_lesson
from ninetynine.tickets.issuing import lesson_tickets, workshop_tickets
from ninetynine.tickets.ticket import Ticket
from ninetynine.web.routing import Routes
from ninetynine.web.site_address import site_address_of
from ninetynine.web.visit import PageError, Visit

routes = Routes()


def _is_a_workshop(transaction: Transaction) -> bool:
    return transaction.room.workshop.run_sheet is not None


async def _workshop_page(visit: Visit, site: str | None) -> Response:
    """A workshop's tickets. A server has first to be told where the site is."""
    issuer = await visit.db.read(issuer_for_lesson, visit.room.id)

    def issue(transaction: Transaction) -> list[Ticket]:
        room = transaction.room
        if room.play.stage == "ended":
            raise RefusalError("stale", "This workshop has ended. Start another for new tickets.")
        if not room.way.by_ticket:
            raise RefusalError("invalid", "Choose tickets under “Playing on” first.")
        if not (steps := carried(room.workshop.steps)):
            raise RefusalError(
                "invalid",
                "A run sheet cannot run by ticket if people change tables, or if it has no play.",
            )
        if site and steps != room.tickets.issued_steps:
            transaction.batch.emit(lambda decision: decision.emit(TicketsIssued()))
        return workshop_tickets(issuer, room, transaction.directory)

    tickets = await visit.live.run(issue)
    return visit.page(
        "tickets/issuing.html",
        printout=table_tickets(tickets if site else [], site or ""),
        back=f"/r/{visit.room.code}/console",
        site=site,
        is_workshop=True,
    )


@routes.get("/r/{code:key}/tickets", who="host")
async def tickets(visit: Visit) -> Response:
    site, is_workshop = visit.services.config.site, await visit.live.run(_is_a_workshop)
    if is_workshop:
        return await _workshop_page(visit, site or await visit.db.read(site_address_of, visit.host))
    if site is None:
        raise PageError(404, "A lesson has tickets only on the site. Here, devices join the room.")
    issuer = await visit.db.read(issuer_for_lesson, visit.room.id)

    # A room recalls earlier sums only while a console is open, and this page may come first.
    state = await visit.live.run(lambda it: (it.room, it.directory))
    await Recall(visit.room.id, visit.db).bring_up_to_date(*state)

    def issue(transaction: Transaction) -> list[Ticket]:
        room, directory = transaction.room, transaction.directory
        if room.play.stage == "ended":
            raise RefusalError("stale", "This lesson has ended. Start another for new tickets.")
        # The class must keep a creature, so it is chosen here and not on a device.
        for planned in planned_tickets(room, directory):
            give_creatures(transaction, tuple(it.id for it in planned.children))
        return lesson_tickets(issuer, room, directory)

    printout = ticket_sheets(await visit.live.run(issue), site)
    return visit.page(
        "tickets/issuing.html", printout=printout, back=f"/r/{visit.room.code}/console"
    )
