"""A workshop's one-page summary for the client, and the facilitator's comments on it."""

import asyncio

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.insight.workshop.claims import Share
from ninetynine.printouts.rendering import self_contained
from ninetynine.printouts.workshop.summary import commitments_question, summary
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.views.tickets import ticket_rows
from ninetynine.store.hosts.saved import lock_host
from ninetynine.store.rooms.summaries import LONGEST_COMMENT, comment_of, set_comment
from ninetynine.web.forms.comments import save_comment
from ninetynine.web.routes.workshop.handout import workshop_of
from ninetynine.web.routing import Routes
from ninetynine.web.showing import slides_of
from ninetynine.web.visit import Visit, download

routes = Routes()


def _awaited_tables(transaction: Transaction) -> list[str]:
    """The titles of the tables on a ticket that have yet to hand in all their play."""
    rows = ticket_rows(transaction.room, transaction.directory) or []
    return [it.title for it in rows if it.is_awaited and it.table in transaction.room.tables]


@routes.get("/r/{code:key}/summary", who="co-host")
async def room_summary(visit: Visit) -> Response:
    slides, comment = await slides_of(visit), await visit.db.read(comment_of, visit.room.id)
    workshop = await workshop_of(visit, slides)
    missing = await visit.live.run(_awaited_tables)
    awaited = Share(len(missing), len(slides.showing.tables))
    if "download" in visit.query:
        page = await asyncio.to_thread(summary, workshop, comment, awaited)
        return download(f"{page.title}, summary.html", self_contained(page).encode(), "text/html")
    address = visit.room_path("/summary/comment")
    page = await asyncio.to_thread(summary, workshop, comment, awaited, address)
    question = commitments_question(workshop.sheet)
    answers = [] if question is None else slides.responses.gathered(question)
    return visit.paper(
        page,
        f"/r/{visit.room.code}/console",
        "workshop/summary_tools.html",
        unticked=sum(it.times for it in answers if not it.shown),
        missing=missing,
    )


@routes.post("/r/{code:key}/summary/comment", who="co-host")
async def change_comment(visit: Visit) -> Response:
    room = visit.room

    def read(c: Connection) -> str:
        lock_host(c, room.host)
        return comment_of(c, room.id)

    return await save_comment(
        visit, LONGEST_COMMENT, read, lambda c, text: set_comment(c, room.id, text)
    )
