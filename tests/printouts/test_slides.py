import pytest
from jinja2 import TemplateNotFound
from msgspec.structs import replace

from ninetynine.insight.workshop.debrief import debrief
from ninetynine.insight.workshop.slides import FIGURE_SLIDES
from ninetynine.printouts.rendering import templates
from ninetynine.printouts.slides import slide_html


def test_each_slide_has_a_template_and_each_template_a_slide():
    found = {name for name in templates("en").list_templates() if name.startswith("slides/")}
    names = ("question", *(slide.id for slide in FIGURE_SLIDES))
    assert found == {f"slides/{name}.html" for name in names}


def test_an_unknown_slide_is_never_drawn_as_another():
    with pytest.raises(TemplateNotFound, match="slides/surprise"):
        slide_html(replace(FIGURE_SLIDES[0], id="surprise"), debrief([], []))
