"""Decides whether a screen may show the prizes of a child's creature, which tell of her progress.

No other child may see them. Anyone can tap a name on the class's list, so a name alone is not
enough.
"""

from typing import Literal

from ninetynine.rooms.people.screens import Screen, has_own_screen, person_of
from ninetynine.rooms.state.room import Room

PrizesShown = Literal["all", "borne-out"]
"""A screen shows all her prizes, or only those for skills that she has done well in this room."""


def prizes_shown(room: Room, screen: Screen, *, has_cards: bool = True) -> PrizesShown | None:
    """Which prizes the screen may show, if any. The site has no personal cards.

    In a lesson, a device that has answered under a name is taken to be hers, since the teacher sees
    who is playing. A ticket's device does not have her earlier sums.
    """
    if not room.settings.teaching or room.tickets.is_a_run:
        return None
    child = person_of(room, screen)
    if child is None or not has_own_screen(room, screen):
        return None
    if child.identity.by_card and has_cards:
        return "all"
    if not child.identity.device_calls:
        return None
    return "all" if room.settings.is_lesson else "borne-out"
