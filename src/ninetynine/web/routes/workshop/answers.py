"""Routes for what people send from their phones in a debrief: answers, votes and guesses.

These are plain requests, outside the room's log, so that nothing stored says who sent what.

The debrief is a workshop's closing discussion, led by slides. People answer its questions, vote on
the answers, and guess a figure before it is shown. Equal answers are gathered under one `key`.
Something that is `delayed` was sent in time but held up by the network, so it counts even if the
host has moved on.
"""

from random import Random
from typing import Annotated

from msgspec import Meta, Struct
from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.insight.workshop.answers import Gathered, in_pages
from ninetynine.insight.workshop.figures import FIGURES
from ninetynine.insight.workshop.questions import ready_question
from ninetynine.live.allowance import Allowance
from ninetynine.live.room import BUSY
from ninetynine.rooms.commands.base import Number, Word
from ninetynine.rooms.rehearsal import simulated_names
from ninetynine.rosters.names import tidy
from ninetynine.store.hosts.keys import hashed
from ninetynine.store.rooms import answers as stored
from ninetynine.web.routing import Routes
from ninetynine.web.showing import Slides, show_again, slide_state, slides_of
from ninetynine.web.visit import PageError, Visit, json_response
from ninetynine.words.phrases import phrase

routes = Routes()

LONGEST_ANSWER = 280

_CLOSED = phrase("That question has closed.")


def _take_allowance(visit: Visit, what: str, a_second: float) -> None:
    """Raise PageError if this device is sending faster than the rate `a_second` allows."""
    if not visit.live.allowances.setdefault(
        f"{what} {visit.device}", Allowance(a_second, 20, visit.services.clock)
    ).take():
        raise PageError(429, BUSY.message)


def _anonymous(visit: Visit) -> str:
    """A key that gives a device one vote or guess. Nothing stored leads from it to the device."""
    return hashed(f"{visit.key} {visit.room.id}")


class NewAnswer(Struct):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9]{12,40}\Z")]
    question: Number
    text: str
    asked: str = ""
    """The question's words, by which it is found if the host has moved it meanwhile."""
    delayed: bool = False


@routes.post("/r/{code:key}/answers", who="player")
async def answer(visit: Visit) -> Response:
    given, showing = visit.decode(NewAnswer), await slide_state(visit)
    _take_allowance(visit, "answers", a_second=0.2)
    numbers = [at for at, it in enumerate(showing.sheet.questions) if it.text == given.asked]
    question = numbers[0] if numbers and given.question not in numbers else given.question
    is_open = showing.question == question or (given.delayed and bool(numbers))
    return await _add(visit, given, question if is_open else None, shown=False)


@routes.post("/r/{code:key}/answers/typed", who="co-host")
async def typed_answer(visit: Visit) -> Response:
    """Store an answer that the host heard in the room. She typed it, so it needs no second look."""
    given, showing = visit.decode(NewAnswer), await slide_state(visit)
    is_asked = given.question < len(showing.sheet.questions)
    return await _add(visit, given, given.question if is_asked else None, shown=True)


async def _add(visit: Visit, given: NewAnswer, question: int | None, *, shown: bool) -> Response:
    text = tidy(given.text)
    if not 0 < len(text) <= LONGEST_ANSWER:
        raise PageError(400, phrase("Write an answer of up to 280 characters."))
    if question is None or not await visit.db.write(
        stored.add_answer, visit.room.id, given.id, question, text, shown
    ):
        raise PageError(409, _CLOSED)
    if shown:
        await show_again(visit)
    return json_response(True)


class NewVote(Struct):
    question: Number
    key: Word
    delayed: bool = False


@routes.post("/r/{code:key}/votes", who="player")
async def vote(visit: Visit) -> Response:
    given, showing = visit.decode(NewVote), await slide_state(visit)
    _take_allowance(visit, "votes", a_second=1)
    is_open = given.delayed or (showing.voting and showing.question_on_slide == given.question)
    if not is_open or not await visit.db.write(
        stored.add_vote, visit.room.id, given.question, given.key, _anonymous(visit)
    ):
        raise PageError(409, _CLOSED)
    return json_response(True)


class NewGuess(Struct):
    slide: Word
    value: int
    delayed: bool = False


@routes.post("/r/{code:key}/guesses", who="player")
async def guess(visit: Visit) -> Response:
    given = visit.decode(NewGuess)
    if not 0 <= given.value <= 100:
        raise PageError(400, phrase("Guess a whole number from 0 to 100."))
    _take_allowance(visit, "guesses", a_second=1)
    is_late_for_a_figure = given.delayed and any(it.id == given.slide for it in FIGURES)
    if (await slide_state(visit)).guessing != given.slide and not is_late_for_a_figure:
        raise PageError(409, _CLOSED)
    await visit.db.write(
        stored.add_guess, visit.room.id, given.slide, _anonymous(visit), given.value
    )
    return json_response(True)


class SentIn(Struct):
    """What has been sent in for the slide that is up."""

    slide: str | None
    answers: list[Gathered]
    pages: int
    guesses: int


@routes.get("/r/{code:key}/sent-in", who="co-host")
async def sent_in(visit: Visit) -> Response:
    slides = await slides_of(visit)
    showing, question = slides.showing, slides.showing.question_on_slide
    return json_response(
        SentIn(
            slide=showing.slide,
            answers=[] if question is None else slides.responses.gathered(question),
            pages=1 if question is None else len(in_pages(slides.shown_answers(question))),
            guesses=len(slides.responses.guesses.get(showing.guessing or "", ())),
        )
    )


class AnswersToShow(Struct):
    """The answers that the host ticked, each named so that none is shown without her seeing it."""

    question: Number
    keys: list[Word]
    shown: bool


@routes.post("/r/{code:key}/answers/show-gathered", who="co-host", most_bytes=64 * 1024)
async def choose_answers(visit: Visit) -> Response:
    choice = visit.decode(AnswersToShow)
    await visit.db.write(
        stored.show_gathered, visit.room.id, choice.question, choice.keys, choice.shown
    )
    await show_again(visit)
    return json_response(True)


@routes.post("/r/{code:key}/rehearse", who="co-host")
async def rehearse(visit: Visit) -> Response:
    """Have the simulated players send in whatever the slide asks for."""
    if not visit.room.rehearsal:
        raise PageError(409, "Only a rehearsal has simulated players.")
    await visit.db.write(_send_in, visit.room.id, await slides_of(visit))
    return json_response(True)


def _send_in(c: Connection, room: int, slides: Slides) -> None:
    """Store the simulated responses. They are the same every time, so asking again adds nothing."""
    showing, rng = slides.showing, Random(slides.showing.slide)
    names = simulated_names(showing.simulated)
    if (guessed := slides.being_guessed) and guessed.guess:
        for name in names:
            # Simulated players guess low on the whole: about 60% of the true figure.
            value = min(100, round(abs(rng.gauss(0.6 * guessed.guess.truth, 12))))
            stored.add_guess(c, room, guessed.id, f"simulated {name}", value)
    elif (question := showing.question) is not None:
        texts = ready_question(showing.sheet.questions[question].text).rehearsed
        known = {answer.id for answer in slides.responses.answers}
        for number, text in enumerate(texts):
            if (id := f"simulated-{question}-{number}") not in known:
                stored.add_answer(c, room, id, question, text)
    elif showing.voting and (question := showing.question_on_slide) is not None:
        shown = slides.shown_answers(question)
        for name in names if shown else ():
            stored.add_vote(c, room, question, rng.choice(shown).key, f"simulated {name}")
