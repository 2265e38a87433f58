"""Loads the lessons on the first page of a workshop's handout from `handout_wording.toml`."""

from functools import cache
from importlib.resources import files

import msgspec

from ninetynine.rooms.run_sheet import RunSheet, Theme, Wording


@cache
def ready_wordings() -> dict[Theme, Wording]:
    text = (files(__package__) / "handout_wording.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[Theme, Wording])


def wording_of(sheet: RunSheet) -> Wording:
    """The facilitator's own wording for this run sheet, or else the ready wording of its theme."""
    return sheet.wording or ready_wordings()[sheet.theme]
