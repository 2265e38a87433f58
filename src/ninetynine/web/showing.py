"""What a workshop is showing just now, and the slides that it has."""

from typing import NamedTuple

from markupsafe import Markup
from sqlalchemy import Connection

from ninetynine.insight.workshop.answers import Answer, Gathered, gather, in_pages, to_show
from ninetynine.insight.workshop.slides import Deck, Slide, deck
from ninetynine.printouts.workshop.slides import figure_html, guess_html, question_html
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.rules_in_force import TableRules
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.store.rooms.answers import answers_of, guesses_of, votes_of
from ninetynine.web.debriefs import Findings, findings_of
from ninetynine.web.visit import PageError, Visit
from ninetynine.words.catalogues import translator

NO_RUN_SHEET = "This room is not a workshop, so it has no run sheet."


class OnShow(NamedTuple):
    run_sheet: RunSheet | None
    slide: str | None
    question: int | None
    guessing: str | None
    page: int
    voting: bool
    showings: int
    revision: int
    language: str | None
    """If the host has chosen one."""
    real_cards: bool
    secret: TableRules | None
    """The rules of the last step that teaches secret ones."""
    tables: set[int]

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


async def showing_of(visit: Visit) -> OnShow:
    def look(transaction: Transaction) -> OnShow:
        room = transaction.room
        steps = room.workshop.run_sheet.steps if room.workshop.run_sheet else ()
        secret = [number for number, step in enumerate(steps) if step.others]
        return OnShow(
            run_sheet=room.workshop.run_sheet,
            slide=room.workshop.slide,
            question=room.workshop.question,
            guessing=room.workshop.guessing,
            page=room.workshop.page,
            voting=room.workshop.voting,
            showings=room.workshop.showings,
            revision=room.workshop.revision,
            language=room.settings.chosen_language,
            real_cards=room.way.real_cards,
            secret=room.rules_in_step(secret[-1]).played if secret else None,
            tables=set(room.tables),
        )

    return await visit.live.run(look)


async def findings(visit: Visit, showing: OnShow) -> Findings:
    room = visit.room.id
    return await visit.services.debriefs.of(
        ("findings", room),
        showing.revision,
        lambda: visit.services.summaries.read(findings_of, room, showing.secret, showing.tables),
    )


class Responses(NamedTuple):
    answers: list[Answer]
    votes: dict[str, int]
    guesses: dict[str, list[int]]

    def gathered(self, question: int) -> list[Gathered]:
        return gather(self.answers, question, self.votes)


def responses_of(c: Connection, room: int) -> Responses:
    return Responses(answers_of(c, room), votes_of(c, room), guesses_of(c, room))


class Slides(NamedTuple):
    """A room's deck in one language, with what people have sent in."""

    showing: OnShow
    findings: Findings
    deck: Deck
    responses: Responses
    language: str

    @property
    def guessed(self) -> Slide | None:
        return self.deck.slide(self.showing.guessing or "")

    def shown_answers(self, question: int) -> list[Gathered]:
        is_voting = self.showing.voting and self.showing.question_on_slide == question
        return to_show(self.responses.gathered(question), by_votes=not is_voting)

    def current(self) -> Markup:
        """Only the one that the host has put up, so that no screen can look ahead."""
        showing = self.showing
        if (guessed := self.guessed) and guessed.guess:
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
        if slide.question is None:
            return [self._figure(slide)]
        pages = in_pages(self.shown_answers(slide.question))
        return [question_html(slide, pages, page=page) for page in range(len(pages))]

    def _figure(self, slide: Slide) -> Markup:
        guesses = self.responses.guesses.get(slide.id, ())
        return figure_html(slide, self.findings.found, guesses, self.language)


async def slides_of(visit: Visit, showing: OnShow | None = None, language: str = "en") -> Slides:
    showing = showing or await showing_of(visit)
    sheet, found = showing.sheet, await findings(visit, showing)
    return Slides(
        showing=showing,
        findings=found,
        deck=deck(sheet, found.found, showing.real_cards, translator(language)),
        responses=await visit.db.read(responses_of, visit.room.id),
        language=language,
    )
