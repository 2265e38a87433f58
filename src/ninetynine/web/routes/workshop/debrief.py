"""Serves a workshop's debrief, the closing discussion of what its play showed, slide by slide.

The projector and the phones get only the slide that the host has put up. The host's console gets
the whole list.
"""

import asyncio

from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from ninetynine.insight.workshop.answers import Gathered
from ninetynine.printouts.workshop.slides import own_game_html
from ninetynine.rooms.people.screens import Screen, has_own_screen
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.web.routing import Routes
from ninetynine.web.showing import findings, slide_state, slides_of
from ninetynine.web.visit import Visit, json_response, number_in

routes = Routes()


@routes.get("/r/{code:key}/slide", who="projector")
async def current_slide(visit: Visit) -> Response:
    """The projector's slide, in the room's language."""
    showing = await slide_state(visit)
    if showing.slide is None:
        return HTMLResponse("")
    visit.use_rooms_language(showing.language)
    return HTMLResponse((await slides_of(visit, showing, visit.language)).current())


class GuessWanted(Struct):
    """Asks people to guess a slide's figure before it is shown."""

    slide: str
    question: str
    unit: str


class Ballot(Struct):
    """Asks people to vote on the answers to a question. Equal answers are gathered into one."""

    question: int
    title: str
    answers: list[Gathered]


class PhoneSlide(Struct, omit_defaults=True):
    """The slide that is up, or in its place what people are asked to do."""

    html: str = ""
    guess: GuessWanted | None = None
    ballot: Ballot | None = None


@routes.get("/r/{code:key}/phone-slide", who="player")
async def phone_slide(visit: Visit) -> Response:
    showing = await slide_state(visit)
    visit.choose_language(showing.language)

    async def make() -> PhoneSlide:
        slides = await slides_of(visit, showing, visit.language)
        if (slide := slides.being_guessed) and slide.guess:
            return PhoneSlide(guess=GuessWanted(slide.id, slide.guess.question, slide.guess.unit))
        slide = slides.deck.slide(showing.slide or "")
        if showing.voting and slide and slide.question is not None:
            answers = slides.shown_answers(slide.question)
            return PhoneSlide(ballot=Ballot(slide.question, slide.title, answers))
        return PhoneSlide(html=str(slides.current()))

    # Every phone asks at the same moment, so the slide is cached until the room's counters change.
    name, version = ("phone", visit.room.id, visit.language), showing.showings + showing.revision
    return json_response(await visit.services.debriefs.of(name, version, make))


@routes.get("/r/{code:key}/own-game", who="player")
async def own_game(visit: Visit) -> Response:
    """A private account of one person's play. It shows right calls, so it awaits the debrief."""

    def player_at_device(transaction: Transaction) -> int | None:
        room = transaction.room
        screen = Screen.of_player(visit.device, number_in(visit.query, "as"), transaction.directory)
        return screen.person if room.is_debriefing and has_own_screen(room, screen) else None

    person, showing = await visit.live.run(player_at_device), await slide_state(visit)
    game = None if person is None else (await findings(visit, showing)).own_games.get(person)
    visit.choose_language(showing.language)
    return HTMLResponse("" if game is None else own_game_html(game, visit.language))


@routes.get("/r/{code:key}/slides", who="co-host")
async def all_slides(visit: Visit) -> Response:
    slides = await slides_of(visit)

    def page() -> Response:
        return visit.page(
            "workshop/slides.html",
            slides=[(slide, slides.pages(slide)) for slide in slides.deck.slides],
            left_out=slides.deck.left_out,
        )

    return await asyncio.to_thread(page)


@routes.get("/r/{code:key}/debrief", who="co-host")
async def outline(visit: Visit) -> Response:
    return json_response((await slides_of(visit)).deck.slides)


@routes.get("/r/{code:key}/left-out", who="co-host")
async def left_out(visit: Visit) -> Response:
    """The slides that are left out because the play gave them nothing to say, with the reasons."""
    return json_response((await slides_of(visit)).deck.left_out)
