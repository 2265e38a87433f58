"""A ticket: all that a device with no network needs in order to run one table or one child's sums.

Its `Terms` name nobody, and come back with the results. Its key is a hash of those terms and the
installation's secret, so the host stores nothing for a ticket and still knows its results for hers.
The structs here are stored as arrays, so a new field goes at the end, with a default.
"""

import hmac
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, NamedTuple, get_args

import msgspec
from msgspec import Meta, Raw, Struct

from ninetynine.game.rulebook import RulesError, is_shipped, make_rules, shipped_rules
from ninetynine.game.rulebook.keys import keys_of
from ninetynine.game.rules import MOST_PLAYERS, Rules
from ninetynine.learning.levels import Level
from ninetynine.rooms.creatures import CREATURES
from ninetynine.rooms.pupils import Supports
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.state.lesson import LonePlan
from ninetynine.rooms.ticket_jobs import AT_A_STATION, MOST_AT_A_STATION, Job
from ninetynine.tickets.envelope import SEAL_BYTES, Envelope, UnreadableError, decode
from ninetynine.tickets.steps import StoredRules, TicketStep, run_sheet_of
from ninetynine.tickets.taught import StoredTaught

JOBS: tuple[Job, ...] = get_args(Job)

_Number = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class Issuer(NamedTuple):
    """The installation that makes a ticket, and the lesson or pupil that it is for."""

    secret: str
    subject: int
    """The id of the lesson's room or, for practice, of the pupil."""
    subjects_mark: str
    """A hash that tells the subject from another which had the same id before a restore."""
    peoples_marks: Mapping[int, str] = {}
    """The same for each person in a lesson."""

    def mark_of(self, person: int) -> bytes:
        return bytes.fromhex(self.peoples_marks.get(person, "")[:4])

    @property
    def mark(self) -> bytes:
        return installations_mark(self.secret) + bytes.fromhex(self.subjects_mark[:6])


def installations_mark(secret: str) -> bytes:
    return hmac.digest(secret.encode(), b"tickets", "sha256")[:2]


class TicketPlace(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A child on a ticket, by her number in the host's room."""

    person: _Number
    level: Level | None = None
    table: _Number = 0
    """Her table, on a station's ticket."""
    lone_plan: LonePlan = "down"


class Terms(Struct, frozen=True, array_like=True, omit_defaults=True, dict=True):
    """What a device is to run, and for which of its host's lessons or pupils."""

    mark: bytes
    subject: _Number
    job_number: Annotated[int, Meta(ge=0, lt=len(JOBS))]
    number: Annotated[int, Meta(ge=1, le=2**31 - 1)]
    """The number of the table or the station. For practice, the day of issue, from 1970."""
    places: Annotated[tuple[TicketPlace, ...], Meta(max_length=MOST_AT_A_STATION)]
    minutes: Annotated[int, Meta(ge=1, le=120)]
    stored_rules: StoredRules
    stored_settings: dict[str, Any]
    """The settings that differ from the defaults of `Settings`."""
    exchanges: _Number = 0
    """How many times the host had swapped two names."""
    seating: _Number = 0
    """How many times the host had made groups."""
    newest: bytes = b""
    """The mark of the child who joined the lesson last. A restore may give her seat to another."""
    has_sums: bool = False
    """True if the class has done sums in earlier lessons."""
    trials: tuple[_Number, ...] = ()
    """The places, from 1, of the children who are due a trial of the next level."""
    stored_taught: StoredTaught = ()
    """What the children's own sums are to follow up."""
    stored_newcomers: Annotated[int, Meta(ge=0, lt=2**MOST_PLAYERS)] = 0
    """With `has_sums`, a bit for each place at a table whose child has yet to play on a device."""
    steps: Annotated[tuple[TicketStep, ...], Meta(max_length=50)] = ()
    """A workshop's steps of play and planning."""
    later_rules: Annotated[tuple[StoredRules, ...], Meta(max_length=50)] = ()
    """The rule sets that those steps name, other than `stored_rules`."""

    @property
    def newcomers(self) -> tuple[int, ...]:
        """The places of `stored_newcomers`, from 1."""
        return tuple(at + 1 for at in range(len(self.places)) if self.stored_newcomers >> at & 1)

    @property
    def job(self) -> Job:
        return JOBS[self.job_number]

    @property
    def version(self) -> int:
        """The oldest version of the format that has this job."""
        return 2 if self.job == "workshop" else 1

    @cached_property
    def rules(self) -> Rules:
        return _rules_of(self.stored_rules)

    @cached_property
    def all_rules(self) -> tuple[Rules, ...]:
        return self.rules, *map(_rules_of, self.later_rules)

    @cached_property
    def run_sheet(self) -> RunSheet | None:
        return run_sheet_of(self.steps, self.all_rules) if self.job == "workshop" else None

    @cached_property
    def settings(self) -> Settings:
        return msgspec.convert(self.stored_settings, Settings)


def _rules_of(stored: StoredRules) -> Rules:
    return shipped_rules(stored) if isinstance(stored, str) else make_rules(stored, "house-rules")


def stored_rules(rules: Rules) -> StoredRules:
    return rules.name if is_shipped(rules) else keys_of(rules)


def stored_settings(settings: Settings) -> dict[str, Any]:
    usual = msgspec.structs.asdict(Settings())
    return {name: it for name, it in msgspec.structs.asdict(settings).items() if it != usual[name]}


def read_terms(stored: Raw) -> Terms:
    """Decode a ticket's terms, and check that they can be played. Raises UnreadableError."""
    terms = decode(stored, Terms)
    most = MOST_AT_A_STATION if terms.job in AT_A_STATION else MOST_PLAYERS
    most = 1 if terms.job == "practice" else most
    try:
        if terms.run_sheet is not None:
            is_playable = bool(terms.steps) and not (terms.places or terms.settings.teaching)
        else:
            is_playable = bool(terms.all_rules) and terms.settings.teaching
            is_playable &= 0 < len(terms.places) <= most
    except (RulesError, IndexError, msgspec.ValidationError):
        raise UnreadableError("altered") from None
    if not is_playable or len({it.person for it in terms.places}) < len(terms.places):
        raise UnreadableError("altered")
    return terms


class Child(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What a device knows of a child while her lesson lasts, and never hands back."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]
    creature: str | None = None
    supports: Supports = Supports()


class _Content(Struct, array_like=True):
    terms: Raw
    children: tuple[Child, ...]


def key_for(secret: str, stored_terms: Raw) -> bytes:
    return hmac.digest(secret.encode(), b"ticket " + bytes(stored_terms), "sha256")[:SEAL_BYTES]


class Ticket(NamedTuple):
    terms: Terms
    stored_terms: Raw
    """The very bytes from which the key was made."""
    children: tuple[Child, ...]
    """The child in each of the terms' places."""
    key: bytes

    @classmethod
    def issue(cls, secret: str, terms: Terms, children: tuple[Child, ...]) -> "Ticket":
        stored = Raw(msgspec.msgpack.encode(terms))
        return cls(terms, stored, children, key_for(secret, stored))

    @property
    def language(self) -> str | None:
        """The language of its device's own pages, or None for the browser's."""
        hers = self.children[0].supports.language if self.terms.job == "practice" else None
        return hers or self.terms.settings.chosen_language

    @property
    def reads_aloud(self) -> bool:
        """True if its device's own pages are read aloud."""
        is_hers = self.terms.job == "practice" and self.children[0].supports.spoken
        return is_hers or self.terms.settings.read_aloud

    def as_text(self) -> str:
        content = msgspec.msgpack.encode(_Content(self.stored_terms, self.children))
        return Envelope(self.key, content, self.terms.version).as_text()

    @classmethod
    def from_text(cls, data: str) -> "Ticket":
        """Read the ticket in a link's data. Raises UnreadableError."""
        envelope = Envelope.from_text("ticket", data)
        content = decode(envelope.content, _Content)
        terms = read_terms(content.terms)
        if len(content.children) != len(terms.places):
            raise UnreadableError("altered")
        # A newer version may have more creatures.
        children = tuple(
            it if it.creature in CREATURES else msgspec.structs.replace(it, creature=None)
            for it in content.children
        )
        return cls(terms, content.terms.copy(), children, envelope.seal)
