"""Results: the log of a run, with no names, signed by its ticket's key.

A run is the room in which one device played on a ticket. Results always hold the whole run, so the
latest stand in for any that were lost.
"""

import hmac
from collections.abc import Iterable
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.levels import LADDER
from ninetynine.rooms import events as ev
from ninetynine.rooms.log import Entry, decode_events
from ninetynine.tickets.columns import LogColumns, from_columns, to_columns
from ninetynine.tickets.envelope import SEAL_BYTES, Envelope, UnreadableError, decode
from ninetynine.tickets.running import OPENING_ENTRIES, opening_events
from ninetynine.tickets.ticket import Terms, Ticket, key_for, read_terms

RUN_BITS = 32

_CARRIED = (
    ev.Dealt | ev.Called | ev.Retried | ev.Misfit | ev.NotStuck | ev.WentOut | ev.Settled
    | ev.Drew | ev.Stalled | ev.Abandoned | ev.TakenBack
    | ev.CountCorrected | ev.SumsSkipped | ev.OwnSumSet | ev.OwnCalled | ev.OwnSumClosed
    | ev.AtStationSet | ev.VisitEnded | ev.Joined | ev.StatusSet | ev.Placed | ev.SatInOrder
    | ev.TableClosed | ev.Staged | ev.Paused | ev.Interrupted
    | ev.StepBegun | ev.Challenged | ev.Withdrawn | ev.Voted | ev.Accepted | ev.Stood
)  # fmt: skip
"""The events that results hold. No call or round depends on the others, which include supports."""


class _Content(Struct, array_like=True):
    terms: Raw
    run: Annotated[int, Meta(ge=0, lt=2**RUN_BITS)]
    began: Annotated[int, Meta(ge=0, lt=2**40)]
    """When the run began by its device's clock, in seconds since 1970."""
    columns: Raw


def _signature(key: bytes, content: bytes) -> bytes:
    return hmac.digest(key, content, "sha256")[:SEAL_BYTES]


def results_text(ticket: Ticket, run: int, log: Iterable[Entry]) -> str:
    """The data of a run's results. `run` is the random number that its device gave it."""
    first, *entries = log
    carried = (
        ev.RunEntry(entry.at, tuple(it for it in decode_events(entry) if isinstance(it, _CARRIED)))
        for entry in entries[OPENING_ENTRIES - 1 :]
    )
    columns = msgspec.msgpack.encode(to_columns([it for it in carried if it.events]))
    began = max(0, first.wall // 1000)
    content = msgspec.msgpack.encode(_Content(ticket.stored_terms, run, began, Raw(columns)))
    return Envelope(_signature(ticket.key, content), content, ticket.terms.version).as_text()


class RunResults(NamedTuple):
    terms: Terms
    run: int
    began: int
    """When the run began by its device's clock, in milliseconds since 1970."""
    entries: list[ev.RunEntry]
    """The run's whole log, with the opening that its terms give."""


def when_begun(data: str) -> int:
    """A key that sorts one device's results in the order of play, however wrong its clock is."""
    try:
        return decode(Envelope.from_text("results", data).content, _Content).began
    except UnreadableError:
        return 0


class OthersResultsError(Exception):
    """Results are whole, but their ticket came from another installation."""


def read_results(data: str, secret: str, installations_mark: bytes) -> RunResults:
    """Read results on a ticket of this installation's.

    Raises UnreadableError or OthersResultsError. Nothing but the ticket's mark is looked at until
    the signature has been checked.
    """
    envelope = Envelope.from_text("results", data)
    content = decode(envelope.content, _Content)
    if not decode(content.terms, Terms).mark.startswith(installations_mark):
        raise OthersResultsError
    wanted = _signature(key_for(secret, content.terms), envelope.content)
    if not hmac.compare_digest(envelope.seal, wanted):
        raise UnreadableError("altered")
    terms = read_terms(content.terms)
    rules = {it.name: it for it in (*map(shipped_rules, LADDER), *terms.all_rules)}
    entries = from_columns(decode(content.columns, LogColumns), rules)
    if not all(isinstance(it, _CARRIED) for entry in entries for it in entry.events):
        raise UnreadableError("altered")
    opened, others = opening_events(terms)
    opening = ev.RunEntry(0, (opened, *others))
    return RunResults(terms, content.run, content.began * 1000, [opening, *entries])
