"""A workshop's debrief as it stands: its slides, the one that is up, and what was sent in.

The debrief is the closing discussion of what the play showed. Its deck has slides of figures, which
people may first be asked to guess, and of questions from the run sheet, the workshop's plan. People
answer those on their phones, and equal answers are gathered into one.
"""

from typing import NamedTuple

from markupsafe import Markup
from sqlalchemy import Connection

from ninetynine.insight.workshop.answers import Answer, Gathered, gather, in_pages, to_show
from ninetynine.insight.workshop.slides import Deck, Slide, deck
from ninetynine.printouts.workshop.slides import figure_html, guess_html, question_html
from ninetynine.rooms.commands import Show
from ninetynine.rooms.longest_rounds import longest_rounds
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.rules_in_force import TableRules
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.store.rooms.answers import answers_of, guesses_of, votes_of
from ninetynine.web.debriefs import Findings, findings_of
from ninetynine.web.visit import PageError, Visit
from ninetynine.words.catalogues import translator

NO_RUN_SHEET = "This room is not a workshop, so it has no run sheet."


class SlideState(NamedTuple):
    """A copy of what the debrief needs from a live room. `RoomWorkshop` describes most fields."""

    run_sheet: RunSheet | None
    slide: str | None
    question: int | None
    guessing: str | None
    page: int
    voting: bool
    guesses_first: bool
    slides_shown: list[str]
    showings: int
    revision: int
    language: str | None
    """The language that the host has chosen, if any."""
    no_phones: bool
    """True if no phone can send in an answer or a guess, not even one for a whole table."""
    secret: TableRules | None
    """The tables' rules in the last step that teaches secret ones, if any does."""
    tables: set[int]
    simulated: int
    """How many of the people are simulated."""
    longest: dict[int, int]
    """The plays of each table's longest round as a team."""

    @property
    def sheet(self) -> RunSheet:
        if self.run_sheet is None:
            raise PageError(404, NO_RUN_SHEET)
        return self.run_sheet

    @property
    def question_on_slide(self) -> int | None:
        kind, _, number = (self.slide or "").partition("-")
        is_asked = kind == "question" and number.isdigit()
        return int(number) if is_asked and int(number) < len(self.sheet.questions) else None


async def slide_state(visit: Visit) -> SlideState:
    def look(transaction: Transaction) -> SlideState:
        room = transaction.room
        # A step has `others` if it teaches tables different, secret rules.
        secret = [number for number, step in enumerate(room.workshop.steps) if step.others]
        return SlideState(
            run_sheet=room.workshop.run_sheet,
            slide=room.workshop.slide,
            question=room.workshop.question,
            guessing=room.workshop.guessing,
            page=room.workshop.page,
            voting=room.workshop.voting,
            guesses_first=room.workshop.guesses_first,
            slides_shown=list(room.workshop.stopwatch.slides_shown),
            showings=room.workshop.showings,
            revision=room.workshop.revision,
            language=room.settings.chosen_language,
            no_phones=not room.way.uses_devices,
            secret=room.rules_in_step(secret[-1]).played if secret else None,
            tables=set(room.tables),
            simulated=sum(it.profile is not None for it in room.people.values()),
            longest=longest_rounds(room),
        )

    return await visit.live.run(look)


async def show_again(visit: Visit) -> None:
    """Have every screen fetch the slide that is up, and leave its answering or voting as it is."""

    def show(transaction: Transaction) -> None:
        up = transaction.room.workshop
        if up.slide is not None:
            transaction.decide(Show(up.slide, up.question, up.page, up.voting))

    await visit.live.run(show)


async def findings(visit: Visit, showing: SlideState) -> Findings:
    room = visit.room.id
    return await visit.services.debriefs.of(
        ("findings", room),
        showing.revision,
        lambda: visit.services.summaries.read(
            findings_of, room, showing.secret, showing.tables, showing.longest
        ),
    )


class Responses(NamedTuple):
    """What people have sent from their phones: answers, votes on them, and guesses at figures."""

    answers: list[Answer]
    votes: dict[str, int]
    guesses: dict[str, list[int]]

    def gathered(self, question: int) -> list[Gathered]:
        return gather(self.answers, question, self.votes)


def responses_of(c: Connection, room: int) -> Responses:
    return Responses(answers_of(c, room), votes_of(c, room), guesses_of(c, room))


class Slides(NamedTuple):
    """A room's deck in one language, with what people have sent in."""

    showing: SlideState
    findings: Findings
    deck: Deck
    responses: Responses
    language: str

    @property
    def being_guessed(self) -> Slide | None:
        """The slide whose figure the room is being asked to guess."""
        return self.deck.slide(self.showing.guessing or "")

    def shown_answers(self, question: int) -> list[Gathered]:
        is_voting = self.showing.voting and self.showing.question_on_slide == question
        return to_show(self.responses.gathered(question), by_votes=not is_voting)

    def current(self) -> Markup:
        """The HTML of the slide that is up. Screens get no other, so none can look ahead."""
        showing = self.showing
        if (guessed := self.being_guessed) and guessed.guess:
            guesses = self.responses.guesses.get(guessed.id, ())
            return guess_html(guessed.guess, len(guesses), self.language)
        slide = self.deck.slide(showing.slide or "")
        if slide is None:
            return Markup()
        if slide.question is None:
            return self._figure(slide)
        return question_html(
            slide,
            in_pages(self.shown_answers(slide.question)),
            page=showing.page,
            is_open=showing.question == slide.question,
            voting=showing.voting,
            language=self.language,
        )

    def pages(self, slide: Slide) -> list[Markup]:
        """The HTML of a slide. A question with many answers has several pages."""
        if slide.question is None:
            return [self._figure(slide)]
        pages = in_pages(self.shown_answers(slide.question))
        return [question_html(slide, pages, page=page) for page in range(len(pages))]

    def _figure(self, slide: Slide) -> Markup:
        guesses = self.responses.guesses.get(slide.id, ())
        return figure_html(slide, self.findings.found, guesses, self.language)


async def slides_of(
    visit: Visit, showing: SlideState | None = None, language: str = "en"
) -> Slides:
    showing = showing or await slide_state(visit)
    sheet, found = showing.sheet, await findings(visit, showing)
    return Slides(
        showing=showing,
        findings=found,
        deck=deck(sheet, found.found, showing.no_phones, translator(language)),
        responses=await visit.db.read(responses_of, visit.room.id),
        language=language,
    )
