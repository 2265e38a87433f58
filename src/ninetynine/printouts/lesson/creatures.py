"""The pictures of the creatures that children pick as their avatars, as inline SVG."""

from functools import cache
from importlib.resources import files

from markupsafe import Markup

from ninetynine.rooms.creatures import CREATURES


@cache
def creature_svg(creature: str | None) -> Markup:
    """A creature's picture, or nothing.

    Screen readers skip it, since a name always stands beside it.
    """
    if creature not in CREATURES:
        return Markup()
    drawn = (files("ninetynine.printouts") / "pictures/creatures" / f"{creature}.svg").read_text(
        "utf-8"
    )
    return Markup(drawn.strip().replace("<svg ", '<svg class="creature" aria-hidden="true" ', 1))
