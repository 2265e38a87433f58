"""Saving only what a form's user changed, when others may have saved since the form was shown.

A form carries the stored values that it showed in a hidden field, `had`. A three-way merge of
those, the values sent and the values stored now gives what to save.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import NamedTuple

import msgspec
from starlette.responses import Response

from ninetynine.rosters.names import tidy_lines
from ninetynine.web.routing import Handler
from ninetynine.web.visit import PageError, Visit
from ninetynine.words.messages import Message

Fields = Mapping[str, str]

SWITCH = {"": "Off", "on": "On"}
"""The words for a checkbox's values."""


class FieldGroup(NamedTuple):
    """Fields that are merged as one, since they make sense only together."""

    label: str
    names: Sequence[str]
    describe: Callable[[Fields], str]

    def values_in(self, fields: Fields) -> list[str]:
        return [tidy_lines(fields.get(name, "")) for name in self.names]


def field(name: str, label: str, words: Mapping[str, str] | None = None) -> FieldGroup:
    """A group of one field. `words` has the label that a list shows for each value."""

    def describe(fields: Fields) -> str:
        value = fields.get(name, "")
        return (words or {}).get(value, value)

    return FieldGroup(label, [name], describe)


class Clash(NamedTuple):
    """A part of a form that its user (`mine`) and another (`theirs`) changed differently."""

    label: str
    theirs: str
    mine: str


class ChangedMeanwhileError(PageError):
    """The user and somebody else have given one part different values."""

    def __init__(
        self,
        clashes: list[Clash],
        *,
        with_mine: Fields,
        with_theirs: Fields,
        in_saved_sheet: str = "",
    ) -> None:
        """`with_mine` and `with_theirs` are the merged form, with the clashes settled each way.

        `in_saved_sheet` is the name of the host's saved run sheet, if the clashes are there.
        """
        message = Message("Nothing was saved, since this was changed meanwhile.")
        for clash in clashes:
            message = Message(
                "{before} {field} is now “{value}”.",
                before=message,
                field=clash.label,
                value=clash.theirs,
            )
        super().__init__(409, message)
        self.clashes = clashes
        self.with_mine = with_mine
        self.with_theirs = with_theirs
        self.in_saved_sheet = in_saved_sheet


def original_values_field(stored: Fields) -> dict[str, str]:
    """The hidden field `had`, in which a form carries the stored values that it shows."""
    return {"had": msgspec.json.encode({k: it for k, it in stored.items() if it}).decode()}


def digest(value: object) -> str:
    """A short hidden field by which a form can tell whether a value has changed."""
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]


def shown_in(sent: Fields) -> Fields:
    """The stored values that the form showed. Raises PageError if it does not carry them."""
    try:
        return msgspec.json.decode(sent.get("had", ""), type=dict[str, str])
    except (msgspec.DecodeError, RecursionError):
        raise PageError(400, "The request is not in the form that this page sends.") from None


def merge(sent: Fields, stored: Fields, parts: Iterable[FieldGroup]) -> dict[str, str]:
    """The form as if its user had made her changes to what is stored now.

    Raises ChangedMeanwhileError.
    """
    shown, merged = shown_in(sent), {**sent, **original_values_field(stored)}
    clashes = []
    theirs: dict[str, str] = {}
    for part in parts:
        was, mine, now = (part.values_in(it) for it in (shown, sent, stored))
        as_stored = {name: stored.get(name, "") for name in part.names}
        if mine == was:
            merged |= as_stored
        elif now not in (was, mine):
            clashes.append(Clash(part.label, part.describe(stored), part.describe(sent)))
            theirs |= as_stored
    if clashes:
        raise ChangedMeanwhileError(clashes, with_mine=merged, with_theirs=merged | theirs)
    return merged


def have_moved(shown: Sequence[Sequence[str]], stored: Sequence[Sequence[str]]) -> bool:
    """True if a list's rows have changed places, so that it cannot be merged row by row.

    Each row begins with its title. Rows that were edited or added at the end have not moved.
    """
    titles = [row[0] for row in shown]
    return len(stored) < len(shown) or any(
        was in stored or now in shown or (now[0] != was[0] and now[0] in titles)
        for was, now in zip(shown, stored, strict=False)
        if was != now
    )


def asking_about_clashes(handler: Handler) -> Handler:
    """Answers a ChangedMeanwhileError with a page on which the user picks one version."""

    @wraps(handler)
    async def ask(visit: Visit) -> Response:
        try:
            return await handler(visit)
        except ChangedMeanwhileError as error:
            if "text/html" not in visit.request.headers.get("accept", ""):
                raise
            return visit.page("shared/changed_meanwhile.html", error.status, error=error)

    return ask
