"""The pages on which a teacher takes results in, by camera, link or file.

A lesson's page ticks off its tables. The other takes any of her results, such as practice at home.
"""

from typing import NamedTuple

from msgspec import Struct
from starlette.responses import Response

from ninetynine.live.handing_in import Receipt, take_results
from ninetynine.printouts.dates import day, day_played, zone_played
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.questions import DisputedCalls, open_questions
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.ticket_jobs import title_of
from ninetynine.rooms.views.tickets import TicketRow, ticket_rows
from ninetynine.tickets.envelope import MOST_CHARACTERS, Fault, UnreadableError, found_in
from ninetynine.tickets.results import when_begun
from ninetynine.web.pages import templates
from ninetynine.web.routing import Routes
from ninetynine.web.site_address import site_address_of
from ninetynine.web.visit import PageError, Visit, json_response

routes = Routes()

_MOST_BYTES = 1024 * 1024

_WHY_UNREADABLE: dict[Fault, str] = {
    "missing": "There are no results in that. Their link has “#results=” in it.",
    "too-large": (
        f"That is too large. Results have at most {MOST_CHARACTERS['results']:,} characters, "
        "and a message at most 100 of them."
    ),
    "cut-short": "These results are cut short. Ask for the whole link, or for the file.",
    "altered": "These results have been altered or damaged, so none was taken in.",
    "newer": "These results come from a newer Ninety-Nine. Upgrade yours, and take them in again.",
}


class ResultsLine(Struct, omit_defaults=True):
    """What became of one set of results."""

    text: str
    is_refused: bool = False
    is_new: bool = False
    report: str | None = None
    """The address of the report that has them, unless that is this lesson's."""


class ResultsTaken(Struct):
    lines: list[ResultsLine]
    progress: str
    """The lesson's tickets and goal, as HTML. It is empty outside a lesson."""


class _Progress(NamedTuple):
    tickets: list[TicketRow]
    right_sums: int
    goal: int
    questions: int
    is_workshop: bool


async def _progress(visit: Visit) -> str:
    def look(transaction: Transaction) -> _Progress:
        room, directory = transaction.room, transaction.directory
        asked = (it for it in open_questions(room, directory, ()) if isinstance(it, DisputedCalls))
        rows = ticket_rows(room, directory) or []
        lesson, is_workshop = room.lesson, room.workshop.run_sheet is not None
        return _Progress(rows, lesson.right_sums, lesson.goal, len(list(asked)), is_workshop)

    if visit.access.room is None:
        return ""
    progress = await visit.live.run(look)
    template = templates("en").get_template("tickets/progress.html")
    return template.render(progress._asdict(), visit=visit)


@routes.get("/host/results", who="host")
@routes.get("/r/{code:key}/results", who="host")
async def results_page(visit: Visit) -> Response:
    """A server has no reader for a camera, and so borrows the site's if it knows where that is."""
    is_workshop = visit.access.room is not None and visit.room.preset == "workshop"
    site = None if visit.services.config.site else await visit.db.read(site_address_of, visit.host)
    return visit.page(
        "tickets/taking_in.html",
        progress=await _progress(visit),
        is_workshop=is_workshop,
        site=site,
        is_lent="for" in visit.query,
    )


@routes.post("/host/results", who="host", most_bytes=_MOST_BYTES)
@routes.post("/r/{code:key}/results", who="host", most_bytes=_MOST_BYTES)
async def take(visit: Visit) -> Response:
    """Take in each set of results in the body's text. One that is refused stops no other."""
    try:
        found = dict.fromkeys(found_in(visit.body.decode(errors="replace"), "results"))
    except UnreadableError as error:
        raise PageError(400, _WHY_UNREADABLE[error.fault]) from None
    # Practice with an impossible date is dated as it is taken in, so the oldest must come first.
    in_order = await visit.db.report(lambda _: sorted(found, key=when_begun))
    lines = {data: await _take_one(visit, data) for data in in_order}
    return json_response(ResultsTaken([lines[it] for it in found], await _progress(visit)))


async def _take_one(visit: Visit, data: str) -> ResultsLine:
    here = visit.access.room
    try:
        receipt = await take_results(visit.db, visit.services.rooms, data, visit.host, here)
    except UnreadableError as error:
        return ResultsLine(_WHY_UNREADABLE[error.fault], is_refused=True)
    except RefusalError as refusal:
        return ResultsLine(str(refusal), is_refused=True)
    is_here = here is not None and here.id == receipt.room.id
    is_workshop = receipt.terms.job == "workshop"
    page = "handout" if is_workshop else "report"
    return ResultsLine(
        (_of_a_workshop if is_workshop else _in_words)(receipt, is_here=is_here),
        is_new=receipt.taken.is_new,
        report=None if is_here else visit.path(f"/r/{receipt.room.code}/{page}"),
    )


def _of_a_workshop(receipt: Receipt, *, is_here: bool) -> str:
    what, taken = title_of(receipt.terms.job, receipt.terms.number), receipt.taken
    if not is_here:
        what += f", in the workshop of {day_played(receipt.room)}"
    if not taken.is_new:
        return f"{what}: already taken in."
    calls = {0: "no new calls", 1: "1 new call"}.get(taken.sums, f"{taken.sums} new calls")
    earlier = " It played the steps as they were before your edit." * taken.is_of_old_steps
    return f"{what}: {calls}.{earlier}"


def _in_words(receipt: Receipt, *, is_here: bool) -> str:
    terms, room, taken, name, began = receipt
    what = f"{name}’s practice" if name else title_of(terms.job, terms.number)
    if not is_here:
        what += f" on {day_played(room)}" if name else f", in the lesson of {day_played(room)}"
    elif taken.is_of_old_groups:
        what += ", before the regrouping"
    if not taken.is_new:
        return f"{what}: already taken in."
    sums = {0: "no new sums", 1: "1 new sum"}.get(taken.sums, f"{taken.sums} new sums")
    sentences = [f"{what}: {sums}."]
    if taken.guests:
        sentences.append("A guest played, so the console asks who that was.")
    if taken.doubted:
        sentences.append(
            "A name that you had put right was used again, so the console asks who by."
        )
    played = day(began, zone_played(room))
    if not is_here and played != day_played(room):
        sentences.append(
            f"They were played on {played}, on that lesson’s ticket. Each lesson needs new tickets."
        )
    if taken.dropped:
        sentences.append("The sums of a pupil who has been erased were dropped.")
    return " ".join(sentences)
