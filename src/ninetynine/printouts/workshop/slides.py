"""Renders the slides of a workshop's debrief, the discussion after play, as HTML.

`insight/workshop/slides.py` chooses the slides, and `Debrief` holds their figures.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from markupsafe import Markup

from ninetynine.game.reminder import reminder
from ninetynine.insight.workshop.answers import Gathered
from ninetynine.insight.workshop.claims import Guess
from ninetynine.insight.workshop.debrief import Debrief
from ninetynine.insight.workshop.findings import duration
from ninetynine.insight.workshop.own_game import OwnGame
from ninetynine.insight.workshop.slides import Slide
from ninetynine.printouts.rendering import fragment, templates
from ninetynine.words.catalogues import translator

_GUESS_BARS = 20


class Guessed(NamedTuple):
    """The participants' guesses at a figure, along a line from 0 to `top`.

    Places are percentages.
    """

    top: int
    middle: int
    bars: dict[float, float]
    """For each place on the line that has guesses, a bar's height from 0 to 1."""
    middle_at: float
    truth_at: float


def _guessed(guess: Guess, guesses: Sequence[int]) -> Guessed:
    top, middle = max(100, guess.truth, *guesses), round(median(guesses))
    bars = Counter(round(_GUESS_BARS * it / top) for it in guesses)
    return Guessed(
        top=top,
        middle=middle,
        bars={100 * bar / _GUESS_BARS: n / max(bars.values()) for bar, n in bars.items()},
        middle_at=100 * middle / top,
        truth_at=100 * guess.truth / top,
    )


def figure_html(
    slide: Slide,
    found: Debrief,
    guesses: Sequence[int] = (),
    language: str = "en",
    *,
    brief: bool = False,
) -> Markup:
    """A slide of figures. Raises TemplateNotFound if the slide has no template of its own."""
    _ = translator(language)
    return fragment(
        "workshop/slide.html",
        language,
        body=templates(language).get_template(f"workshop/slides/{slide.id}.html"),
        slide=slide,
        found=found,
        brief=brief,
        duration=lambda seconds: duration(seconds, _),
        reminder_of=lambda rules: reminder(rules, _),
        guessed=_guessed(slide.guess, guesses) if slide.guess and guesses else None,
    )


def guess_html(guess: Guess, guesses: int, language: str = "en") -> Markup:
    return fragment("workshop/guess_slide.html", language, guess=guess, guesses=guesses)


def question_html(
    slide: Slide,
    pages: Sequence[Sequence[Gathered]],
    *,
    page: int = 0,
    is_open: bool = False,
    voting: bool = False,
    language: str = "en",
) -> Markup:
    page = min(page, len(pages) - 1)
    return fragment(
        "workshop/question_slide.html",
        language,
        slide=slide,
        answers=pages[page],
        page=page + 1,
        pages=len(pages),
        open=is_open,
        voting=voting,
    )


def own_game_html(game: OwnGame, language: str = "en") -> Markup:
    return fragment("workshop/own_game.html", language, game=game)
