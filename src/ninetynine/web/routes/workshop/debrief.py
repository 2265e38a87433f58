"""Serves a workshop's debrief, the closing discussion of what its play showed, slide by slide.

The projector and the phones get only the slide that the host has put up. The host's console gets
the whole list.
"""

import asyncio
import secrets

from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from ninetynine.insight.workshop.answers import Gathered, in_pages
from ninetynine.printouts.workshop.slides import own_game_html
from ninetynine.rooms.commands import Show
from ninetynine.rooms.commands.base import Number, Word
from ninetynine.rooms.people.screens import Screen, has_own_screen
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.web.routing import Routes
from ninetynine.web.showing import Slides, findings, slide_state, slides_of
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


class SlideTurn(Struct):
    """A press of Next or Back, by a button or a clicker."""

    slide: Word | None
    page: Number
    """With `slide`, what the sender saw, so that two presses at once count as one."""
    back: bool = False
    guess: bool | None = None
    """Whether the room is to guess the next figure first. None does as it did the last time."""


@routes.post("/r/{code:key}/turn-slide", who="co-host")
async def turn_slide(visit: Visit) -> Response:
    """A projector's link may not do this, since people elsewhere are given it to watch by."""
    turn, slides = visit.decode(SlideTurn), await slides_of(visit)
    command = _backward(slides) if turn.back else _forward(slides, turn.guess)

    def show(transaction: Transaction) -> None:
        room = transaction.room
        seen = {(it.slide, it.page) for it in (turn, slides.showing, room.workshop)}
        if room.is_debriefing and len(seen) == 1:
            transaction.decide(command, secrets.token_hex(8))

    await visit.live.run(show)
    return json_response(True)


def _forward(slides: Slides, guess: bool | None) -> Show:
    """Go from a guess to its figure, then through any pages of answers, then to the next slide."""
    up, question = slides.showing, slides.showing.question_on_slide
    if guessed := slides.being_guessed:
        return Show(guessed.id)
    if question is not None and up.page + 1 < len(in_pages(slides.shown_answers(question))):
        return Show(up.slide, up.question, up.page + 1, up.voting)
    following = slides.deck.after(up.slides_shown if up.slide else ())
    if not following:
        return Show(None)
    if following[0].guess and (up.guesses_first if guess is None else guess):
        return Show(f"guess:{following[0].id}")
    return Show(following[0].id, stops_guessing=guess is False)


def _backward(slides: Slides) -> Show:
    """Go back a page or a slide. From a slide that is not in the plan, return to the plan."""
    up, planned = slides.showing, [slide.id for slide in slides.deck.slides]
    if up.page:
        return Show(up.slide, up.question, up.page - 1, up.voting)
    reached = planned[: len(planned) - len(slides.deck.after(up.slides_shown))]
    earlier = [id for id in reached if id != (up.guessing or up.slide)]
    return Show(earlier[-1] if earlier else None)


@routes.get("/r/{code:key}/left-out", who="co-host")
async def left_out(visit: Visit) -> Response:
    """The slides that there is no time for, or that have nothing to say, with the reasons."""
    return json_response((await slides_of(visit)).deck.left_out)
