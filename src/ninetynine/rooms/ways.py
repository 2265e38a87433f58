"""Ways of playing: who holds the cards, and which devices a table has.

`Settings.devices` stores the name of a room's way, and only `way_named` compares that name. All
other code, the browser's too, asks the property that it cares about, so a new way is a new case
here and a change to the code for whatever is new about it.
"""

from functools import cache
from typing import Literal

from msgspec import Struct

WayName = Literal["own", "table", "middle", "none", "tickets"]
"""The stored name of a way: a device each, one passed round each table, real cards with a device in
the middle of each table that has one, real cards and no devices, or a workshop with real cards
whose tables' phones run by ticket.
"""


class WayOfPlaying(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """What follows from the choice of a way of playing. Views send it to the browser as it is."""

    real_cards: bool
    """True if the players hold real cards, and False if the app holds the cards and deals them."""
    records_calls: bool
    """True if the app follows each round, call by call. Otherwise the host taps each one's end."""
    uses_devices: bool
    """True if players need a device, their own or a shared one, to take their turns."""
    own_devices: bool
    """True if each player has a device to herself, and so can do sums while she waits."""
    shared_device: bool
    """True if the players at a table share one device."""
    table_device: bool = False
    """True if that device lies in the middle of a table with real cards, and keeps the count."""
    by_ticket: bool = False
    """True if the table's device has no network, so that its calls come only when it hands in."""

    @property
    def is_dealt_here(self) -> bool:
        """True if this room deals the table's cards, and so can play them for someone."""
        return not (self.real_cards or self.by_ticket)


@cache
def by_ticket(*, real_cards: bool) -> WayOfPlaying:
    """The way of a table that plays on a ticket, as its host's room sees it."""
    return WayOfPlaying(
        real_cards=real_cards,
        records_calls=True,
        uses_devices=False,
        own_devices=False,
        shared_device=False,
        by_ticket=True,
    )


@cache
def way_named(name: WayName) -> WayOfPlaying:
    match name:
        case "own":
            return WayOfPlaying(
                real_cards=False,
                records_calls=True,
                uses_devices=True,
                own_devices=True,
                shared_device=False,
            )
        case "table":
            return WayOfPlaying(
                real_cards=False,
                records_calls=True,
                uses_devices=True,
                own_devices=False,
                shared_device=True,
            )
        case "middle":
            return WayOfPlaying(
                real_cards=True,
                records_calls=True,
                uses_devices=True,
                own_devices=False,
                shared_device=True,
                table_device=True,
            )
        case "tickets":
            return by_ticket(real_cards=True)
        case "none":
            return WayOfPlaying(
                real_cards=True,
                records_calls=False,
                uses_devices=False,
                own_devices=False,
                shared_device=False,
            )
