import pytest
from jinja2 import TemplateNotFound

from ninetynine.insight.workshop.debrief import debrief
from ninetynine.insight.workshop.figures import FIGURES
from ninetynine.insight.workshop.slides import Slide
from ninetynine.printouts.rendering import templates
from ninetynine.printouts.workshop.slides import figure_html


def test_each_slide_has_a_template_and_each_template_a_slide():
    found = {
        name for name in templates("en").list_templates() if name.startswith("workshop/slides/")
    }
    assert found == {f"workshop/slides/{figure.id}.html" for figure in FIGURES}


def test_an_unknown_slide_is_never_drawn_as_another():
    with pytest.raises(TemplateNotFound, match="slides/surprise"):
        figure_html(Slide(id="surprise", title="", minutes=1, notes=""), debrief([], []))
