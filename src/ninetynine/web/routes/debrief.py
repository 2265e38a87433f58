"""A workshop's slides, the answers to its questions, and its handout."""

from typing import Annotated, NamedTuple

from markupsafe import Markup
from msgspec import Meta, Struct
from sqlalchemy import Connection
from starlette.responses import HTMLResponse, Response

from ninetynine.insight.workshop.debrief import Answer, Debrief, debrief
from ninetynine.insight.workshop.slides import Slide, slides
from ninetynine.live.allowance import Allowance
from ninetynine.live.room import BUSY
from ninetynine.printouts.handout import Workshop, handout
from ninetynine.printouts.rendering import self_contained
from ninetynine.printouts.reporting import need_slide
from ninetynine.printouts.slides import slide_html
from ninetynine.rooms.commands import Number, Word
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rosters.names import tidy
from ninetynine.store.answers import add_answer, answers_of, show_answer
from ninetynine.store.evidence import calls_of, rounds_of
from ninetynine.web.routes.run_sheet import sheet_of
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, download, json_response
from ninetynine.words.phrases import phrase

routes = Routes()

LONGEST_ANSWER = 280


class _Deck(NamedTuple):
    sheet: RunSheet
    found: Debrief
    slides: list[Slide]
    answers: list[Answer]

    def show(self, slide: Slide, language: str, open_question: int | None = None) -> Markup:
        return slide_html(
            slide, self.found, self.answers, language=language, open_question=open_question
        )


async def _deck(visit: Visit) -> _Deck:
    sheet, room = await sheet_of(visit), visit.room.id
    real_cards = await visit.live.run(lambda transaction: transaction.room.real_cards)

    def gather(c: Connection) -> _Deck:
        found = debrief(calls_of(c, room), rounds_of(c, [room])[room])
        return _Deck(sheet, found, slides(sheet, found, real_cards), answers_of(c, room))

    return await visit.db.read(gather)


@routes.get("/r/{code:key}/slide", who="projector")
async def current_slide(visit: Visit) -> Response:
    """Only the one that the host has put up, so that a projector cannot look ahead."""
    name, question, language = await visit.live.run(
        lambda transaction: (
            transaction.room.slide,
            transaction.room.question,
            transaction.room.settings.language,
        )
    )
    if name is None:
        return HTMLResponse("")
    kind, _, topic = name.partition(":")
    if kind == "slip":
        return HTMLResponse(await visit.db.read(need_slide, visit.room, topic, language))
    deck = await _deck(visit)
    found = [deck.show(slide, language, question) for slide in deck.slides if slide.id == name]
    return HTMLResponse("".join(found))


@routes.get("/r/{code:key}/slides", who="co-host")
async def all_slides(visit: Visit) -> Response:
    deck = await _deck(visit)
    return visit.page("host/slides.html", slides=[(it, deck.show(it, "en")) for it in deck.slides])


@routes.get("/r/{code:key}/debrief", who="co-host")
async def outline(visit: Visit) -> Response:
    return json_response((await _deck(visit)).slides)


@routes.get("/r/{code:key}/answers", who="co-host")
async def answers(visit: Visit) -> Response:
    return json_response(await visit.db.read(answers_of, visit.room.id))


class NewAnswer(Struct):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9]{12,40}\Z")]
    question: Number
    text: str


@routes.post("/r/{code:key}/answers", who="player")
async def answer(visit: Visit) -> Response:
    given, live = visit.decode(NewAnswer), visit.live
    text = tidy(given.text)
    if not 0 < len(text) <= LONGEST_ANSWER:
        raise PageError(400, phrase("Write an answer of up to 280 characters."))
    if not live.allowances.setdefault(f"answers {visit.device}", Allowance(0.2, 20)).take():
        raise PageError(429, BUSY.reason)
    is_open = await live.run(lambda transaction: transaction.room.question == given.question)
    if not is_open or not await visit.db.write(
        add_answer, visit.room.id, given.id, given.question, text
    ):
        raise PageError(409, phrase("That question has closed."))
    return json_response(True)


class AnswerToShow(Struct):
    id: Word
    shown: bool


@routes.post("/r/{code:key}/answers/show", who="co-host")
async def choose_answer(visit: Visit) -> Response:
    choice = visit.decode(AnswerToShow)
    await visit.db.write(show_answer, visit.room.id, choice.id, choice.shown)
    return json_response(True)


@routes.get("/r/{code:key}/handout", who="co-host")
async def room_handout(visit: Visit) -> Response:
    deck, room = await _deck(visit), visit.room
    title = tidy(visit.query.get("title", deck.sheet.title))[:80]
    page = handout(
        Workshop(deck.sheet, deck.found, deck.answers, room.created, room.rehearsal), title
    )
    if "download" in visit.query:
        return download(f"{page.title}.html", self_contained(page).encode(), "text/html")
    return visit.paper(page, f"/r/{room.code}/console", "host/handout_tools.html")
