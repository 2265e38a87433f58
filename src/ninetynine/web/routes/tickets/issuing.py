"""The page that shows and prints a lesson's tickets, one for each device."""

from starlette.responses import Response

from ninetynine.live.recall import Recall
from ninetynine.printouts.lesson.tickets import ticket_sheets
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.table_devices import give_creatures
from ninetynine.rooms.people.ticket_plan import planned_tickets
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.store.rooms.ticket_subjects import issuer_for_lesson
from ninetynine.tickets.issuing import lesson_tickets
from ninetynine.tickets.ticket import Ticket
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit

routes = Routes()


@routes.get("/r/{code:key}/tickets", who="host")
async def tickets(visit: Visit) -> Response:
    site = visit.services.config.site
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
