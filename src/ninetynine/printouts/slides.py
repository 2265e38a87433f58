"""A slide of the debrief as HTML."""

from collections.abc import Sequence

from markupsafe import Markup

from ninetynine.insight.workshop.debrief import FEWEST_CALLS, Answer, Debrief
from ninetynine.insight.workshop.slides import Slide
from ninetynine.printouts.rendering import fragment, templates


def slide_html(
    slide: Slide,
    found: Debrief,
    answers: Sequence[Answer] = (),
    *,
    language: str = "en",
    open_question: int | None = None,
) -> Markup:
    """Raises TemplateNotFound for a slide of figures that has no template of its own."""
    name = slide.id if slide.question is None else "question"
    return fragment(
        "slide.html",
        language,
        body=templates(language).get_template(f"slides/{name}.html"),
        slide=slide,
        found=found,
        fewest=FEWEST_CALLS,
        answers=[it.text for it in answers if it.shown and it.question == slide.question],
        open=open_question == slide.question,
    )
