"""A creature's picture, to put into a page."""

from functools import cache
from importlib.resources import files

from markupsafe import Markup

from ninetynine.rooms.creatures import CREATURES


@cache
def creature_svg(creature: str | None) -> Markup:
    """Nothing for none. A name always stands beside it, so a screen reader passes over it."""
    if creature not in CREATURES:
        return Markup()
    drawn = (files("ninetynine.printouts") / "pictures/creatures" / f"{creature}.svg").read_text(
        "utf-8"
    )
    return Markup(drawn.strip().replace("<svg ", '<svg class="creature" aria-hidden="true" ', 1))
