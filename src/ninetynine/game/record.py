"""The record of a round: its deal and moves as JSON. This module makes and replays records.

docs/records.md describes the format. Users keep records, so every old one must still replay.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from ninetynine.game.cards import RANKS, Card, deck_of
from ninetynine.game.moves import Draw, IllegalMoveError, MalformedMoveError, Move, Play, Stuck
from ninetynine.game.round import Referee, Round
from ninetynine.game.rulebook import RulesError, is_shipped, make_rules, shipped_rules
from ninetynine.game.rulebook.keys import keys_of
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from ninetynine.game.saved_text import printable, quoted
from ninetynine.words.messages import Message, MessageError

NEWEST_FORMAT = 2
"""Format 2 is written only for a round with no referee, so that an older reader refuses it."""

_CARDS = frozenset(deck_of(RANKS))


class RecordError(MessageError, ValueError):
    """A record is malformed, or one of its moves is against the rules."""


class RecordedMove(Struct, frozen=True, omit_defaults=True, gc=False):
    """A move as a record writes it. Exactly one of `play`, `draw` and `stuck` is set."""

    seat: int
    play: Card | None = None
    choice: int | None = None
    call: int | None = None
    draw: bool = False
    stuck: bool = False
    accepted: int | None = None
    next: Any = None
    """The seat chosen to go next. Rules with no such choice ignore it, whatever its type."""


class Record(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A deal and its moves. A record holds the order of the cards, and never a random seed."""

    format: int
    referee: Referee = "software"
    rules: str | dict[str, Any]
    """The name of a shipped rule set, or else the keys of a rule file."""
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]
    reshuffles: tuple[tuple[Card, ...], ...] = ()
    opening_call: int | None = None
    moves: tuple[RecordedMove, ...]

    def to_json(self) -> str:
        """The record as one line of JSON."""
        return msgspec.json.encode(self).decode()


def to_record(round: Round, opening_call: int | None = None) -> Record:
    """The record of a round so far."""
    return Record(
        format=2 if round.table_decides else 1,
        referee=round.referee,
        rules=round.rules.name if is_shipped(round.rules) else keys_of(round.rules),
        dealer=round.dealer,
        hands=round.dealt_hands,
        draw_pile=round.dealt_pile,
        reshuffles=tuple(round.reshuffles),
        opening_call=opening_call,
        moves=tuple(map(_to_recorded_move, round.moves)),
    )


def record_from(value: object) -> Record:
    """The record in a parsed JSON value. Raises RecordError."""
    if not isinstance(value, Mapping):
        raise RecordError("a record must be a JSON object, with one object a line for several")
    # A newer format may have any shape, so its number is the cause to name.
    version = value.get("format")
    if type(version) is int:
        _check_format(version)
    try:
        return msgspec.convert(_as_format_1(value) if version == 1 else value, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(_wrong_shape(printable(str(error)[:200]))) from None


def _wrong_shape(cause: str) -> Message:
    """The message for msgspec's complaint about a record, with any move numbered from 1."""
    in_move = re.fullmatch(r"(.*) - at `\$\.moves\[(\d+)\]\.?(\w*)`", cause)
    if in_move is None:
        return Message("not a record: {cause}", cause=cause)
    cause, number, key = in_move[1], int(in_move[2]) + 1, in_move[3]
    if key:
        return Message("move {number}: {cause} for `{key}`", number=number, cause=cause, key=key)
    return Message("move {number}: {cause}", number=number, cause=cause)


def _as_format_1(value: Mapping[str, object]) -> Mapping[str, object]:
    """The record without format 2's keys, which format 1 ignores like any other unknown keys."""

    def without(key: str, keys: Mapping[str, object]) -> dict[str, object]:
        return {name: part for name, part in keys.items() if name != key}

    record = without("referee", value)
    if isinstance(moves := record.get("moves"), list):
        record["moves"] = [
            without("accepted", move) if isinstance(move, dict) else move for move in moves
        ]
    return record


def replay(record: Record) -> Round:
    """The round as it stands after the record's last move. Raises RecordError."""
    round = deal_of(record)
    for _ in replay_moves(record, round):
        pass
    return round


def deal_of(record: Record) -> Round:
    """The round before its first move. Raises RecordError."""
    _check_format(record.format)
    if (record.format == 2) != (record.referee == "table"):
        raise RecordError('format 2 goes with "referee": "table", and with nothing else')
    rules = _rules_of(record)
    _check_deal(record, rules)
    round = Round(rules, record.dealer, record.hands, record.draw_pile, referee=record.referee)
    round.plan_reshuffles(record.reshuffles)
    return round


def replay_moves(record: Record, round: Round) -> Iterator[Move]:
    """Make the record's moves on `round`, which must come from `deal_of(record)`.

    Each move is yielded once it is made. Raises RecordError at the first move that is malformed or
    against the rules.
    """
    for number, recorded in enumerate(record.moves, 1):
        try:
            move = _from_recorded_move(recorded, round.rules)
            round.make(move)
        except (IllegalMoveError, MalformedMoveError) as error:
            raise RecordError(
                Message("move {number}: {cause}", number=number, cause=error.message)
            ) from error
        yield move


def _to_recorded_move(move: Move) -> RecordedMove:
    match move:
        case Play():
            return RecordedMove(
                move.seat, move.card, move.choice, move.call, accepted=move.accepted, next=move.next
            )
        case Draw():
            return RecordedMove(move.seat, draw=True)
        case Stuck():
            return RecordedMove(move.seat, stuck=True)


def _from_recorded_move(recorded: RecordedMove, rules: Rules) -> Move:
    if (recorded.play is not None) + recorded.draw + recorded.stuck != 1:
        raise MalformedMoveError("a move must be exactly one of play, draw and stuck")
    if recorded.play is None:
        return Draw(recorded.seat) if recorded.draw else Stuck(recorded.seat)
    if recorded.play not in _CARDS:
        raise MalformedMoveError(_not_a_card(recorded.play))
    return Play(
        seat=recorded.seat,
        card=recorded.play,
        choice=recorded.choice,
        call=recorded.call,
        accepted=recorded.accepted,
        next=recorded.next if rules.lets_players_choose_next else None,
    )


def _not_a_card(text: str) -> Message:
    return Message(
        '{text} is not a card: write a rank and a suit in capitals, as in "10H" or "QS"',
        text=quoted(text),
    )


def _check_format(version: int) -> None:
    if version < 1:
        raise RecordError(Message("format {version} is unknown", version=quoted(version)))
    if version > NEWEST_FORMAT:
        raise RecordError(
            Message(
                "format {version} is newer than this version reads: upgrade",
                version=quoted(version),
            )
        )


def _rules_of(record: Record) -> Rules:
    try:
        if isinstance(record.rules, str):
            return shipped_rules(record.rules)
        return make_rules(record.rules, "house-rules")
    except RulesError as error:
        if isinstance(record.rules, str):
            raise RecordError(Message("unknown rules: {cause}", cause=error.message)) from None
        raise RecordError(Message("rules: {cause}", cause=error.message)) from None


def _check_deal(record: Record, rules: Rules) -> None:
    players = len(record.hands)
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise RecordError(Message("a round needs 2 to 8 hands, not {players}", players=players))
    if not 0 <= record.dealer < players:
        raise RecordError(
            Message(
                "the dealer must be a seat from 0 to {last}, not {dealer}",
                last=players - 1,
                dealer=quoted(record.dealer),
            )
        )
    for seat, hand in enumerate(record.hands):
        if len(hand) != rules.hand_size:
            raise RecordError(
                Message(
                    "the hand of seat {seat} must hold {hand_size} cards, not {held}",
                    seat=seat,
                    hand_size=rules.hand_size,
                    held=len(hand),
                )
            )
    if len(record.draw_pile) <= rules.turn_up:
        raise RecordError("the draw pile must leave a card to draw after any turn-up")
    dealt = Counter(card for cards in (*record.hands, record.draw_pile) for card in cards)
    for card in (*dealt, *(card for pile in record.reshuffles for card in pile)):
        if card not in _CARDS:
            raise RecordError(_not_a_card(card))
        if card not in rules.effects:
            raise RecordError(Message("{card} is not in the deck of these rules", card=card))
    decks = rules.decks(players)
    for card, times in dealt.items():
        if times > decks:
            raise RecordError(
                Message(
                    "{card} is doubled: it occurs {times} times, and {decks} is allowed",
                    card=card,
                    times=times,
                    decks=decks,
                )
            )
