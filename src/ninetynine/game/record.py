"""The record of a round: its deal and moves as JSON. This module makes and replays records.

docs/records.md describes the format. Users keep records, so every old one must still replay.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.cards import RANKS, Card, deck_of
from ninetynine.game.moves import Draw, IllegalMoveError, MalformedMoveError, Move, Play, Stuck
from ninetynine.game.round import CountSet, Referee, Round
from ninetynine.game.rulebook import RulesError, is_shipped, make_rules, shipped_rules
from ninetynine.game.rulebook.keys import keys_of
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from ninetynine.game.saved_text import printable, quoted
from ninetynine.words.messages import Message, MessageError

NEWEST_FORMAT = 3
"""A record has the lowest format that holds it: 2 for a round with no referee, and 3 for one with
real cards. An older reader then refuses only what it would get wrong.
"""
_OF_REAL_CARDS = ("cards", "players", "turned_up", "set")
_UNKNOWN_KEYS = {
    1: ("referee", "accepted", *_OF_REAL_CARDS),
    2: _OF_REAL_CARDS,
    3: ("hands", "draw_pile", "reshuffles"),
}
"""The keys of other formats, which each format ignores like any other unknown keys."""

_CARDS = frozenset(deck_of(RANKS))


class RecordError(MessageError, ValueError):
    """A record is malformed, or one of its moves is against the rules."""


class RecordedCount(Struct, frozen=True, gc=False):
    """The count and the direction that a table with real cards set, just before a move."""

    count: int
    direction: int = 1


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
    set: RecordedCount | None = None


class Record(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A deal and its moves. A record holds the order of the cards, and never a random seed."""

    format: int
    referee: Referee = "software"
    cards: Literal["real"] | None = None
    rules: str | dict[str, Any]
    """The name of a shipped rule set, or else the keys of a rule file."""
    players: int | None = None
    """With real cards, this and `turned_up` take the place of the hands and the piles."""
    dealer: int
    turned_up: Card | None = None
    hands: tuple[tuple[Card, ...], ...] = ()
    draw_pile: tuple[Card, ...] = ()
    reshuffles: tuple[tuple[Card, ...], ...] = ()
    opening_call: int | None = None
    moves: tuple[RecordedMove, ...]

    def to_json(self) -> str:
        """The record as one line of JSON."""
        return msgspec.json.encode(self).decode()


def to_record(round: Round, opening_call: int | None = None) -> Record:
    """The record of a round so far."""
    record = Record(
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
    return _with_real_cards(record, round) if round.real_cards else record


def _with_real_cards(record: Record, round: Round) -> Record:
    moves = list(record.moves)
    for at, it in round.counts_set.items():
        if at < len(moves):
            moves[at] = replace(moves[at], set=RecordedCount(it.count, it.direction))
    return replace(
        record,
        format=3,
        cards="real",
        players=len(round.hands),
        turned_up=next(iter(round.dealt_pile), None),
        hands=(),
        draw_pile=(),
        moves=tuple(moves),
    )


def record_from(value: object) -> Record:
    """The record in a parsed JSON value. Raises RecordError."""
    if not isinstance(value, Mapping):
        raise RecordError("a record must be a JSON object, with one object a line for several")
    # A newer format may have any shape, so its number is the cause to name.
    version = value.get("format")
    if type(version) is int:
        _check_format(version)
        value = _without(_UNKNOWN_KEYS[version], value)
    try:
        record = msgspec.convert(value, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(_wrong_shape(printable(str(error)[:200]))) from None
    for key in ("cards", "players") if version == 3 else ("hands", "draw_pile"):
        if key not in value:
            raise RecordError(Message("not a record: it has no `{key}`", key=key))
    return record


def _wrong_shape(cause: str) -> Message:
    """The message for msgspec's complaint about a record, with any move numbered from 1."""
    in_move = re.fullmatch(r"(.*) - at `\$\.moves\[(\d+)\]\.?(\w*)`", cause)
    if in_move is None:
        return Message("not a record: {cause}", cause=cause)
    cause, number, key = in_move[1], int(in_move[2]) + 1, in_move[3]
    if key:
        return Message("move {number}: {cause} for `{key}`", number=number, cause=cause, key=key)
    return Message("move {number}: {cause}", number=number, cause=cause)


def _without(unknown: tuple[str, ...], value: Mapping[str, object]) -> Mapping[str, object]:
    """The record without these keys, at its top level or in its moves."""

    def known(keys: Mapping[str, object]) -> dict[str, object]:
        return {name: part for name, part in keys.items() if name not in unknown}

    record = known(value)
    if isinstance(moves := record.get("moves"), list):
        record["moves"] = [known(move) if isinstance(move, dict) else move for move in moves]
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
    if (record.format == 3) != (record.cards == "real"):
        raise RecordError('format 3 goes with "cards": "real", and with nothing else')
    if record.cards == "real":
        return _deal_of_real_cards(record, _rules_of(record))
    if (record.format == 2) != (record.referee == "table"):
        raise RecordError('format 2 goes with "referee": "table", and with nothing else')
    rules = _rules_of(record)
    _check_deal(record, rules)
    round = Round(rules, record.dealer, record.hands, record.draw_pile, referee=record.referee)
    round.plan_reshuffles(record.reshuffles)
    return round


def _deal_of_real_cards(record: Record, rules: Rules) -> Round:
    players, card = record.players or 0, record.turned_up
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise RecordError(
            Message("a round needs 2 to 8 players, not {players}", players=quoted(players))
        )
    _check_dealer(record, players)
    if card is None and rules.turn_up:
        raise RecordError("these rules turn a card up, so the record needs `turned_up`")
    if card is not None and not rules.turn_up:
        raise RecordError("these rules turn no card up, so the record cannot have `turned_up`")
    if card is not None:
        _check_card(card, rules, real_cards=True)
    return Round.with_real_cards(rules, players, card, record.dealer, record.referee)


def replay_moves(record: Record, round: Round) -> Iterator[Move]:
    """Make the record's moves on `round`, which must come from `deal_of(record)`.

    Each move is yielded once it is made. Raises RecordError at the first move that is malformed or
    against the rules.
    """
    for number, recorded in enumerate(record.moves, 1):
        try:
            move = _from_recorded_move(recorded, round)
            if recorded.set is not None:
                round.set_count(CountSet(recorded.set.count, move.seat, recorded.set.direction))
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


def _from_recorded_move(recorded: RecordedMove, round: Round) -> Move:
    if (recorded.play is not None) + recorded.draw + recorded.stuck != 1:
        raise MalformedMoveError("a move must be exactly one of play, draw and stuck")
    if recorded.play is None:
        return Draw(recorded.seat) if recorded.draw else Stuck(recorded.seat)
    if not _is_a_card(recorded.play, real_cards=round.real_cards):
        raise MalformedMoveError(_not_a_card(recorded.play, real_cards=round.real_cards))
    return Play(
        seat=recorded.seat,
        card=recorded.play,
        choice=recorded.choice,
        call=recorded.call,
        accepted=recorded.accepted,
        next=recorded.next if round.rules.lets_players_choose_next else None,
    )


def _is_a_card(text: str, *, real_cards: bool) -> bool:
    return text in _CARDS or (real_cards and text in RANKS)


def _check_card(card: str, rules: Rules, *, real_cards: bool) -> None:
    if not _is_a_card(card, real_cards=real_cards):
        raise RecordError(_not_a_card(card, real_cards=real_cards))
    if not rules.has_card(card):
        raise RecordError(Message("{card} is not in the deck of these rules", card=card))


def _not_a_card(text: str, *, real_cards: bool) -> Message:
    if real_cards:
        return Message(
            '{text} is not a card: write its rank in capitals, as in "10" or "Q"', text=quoted(text)
        )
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


def _check_dealer(record: Record, players: int) -> None:
    if not 0 <= record.dealer < players:
        raise RecordError(
            Message(
                "the dealer must be a seat from 0 to {last}, not {dealer}",
                last=players - 1,
                dealer=quoted(record.dealer),
            )
        )


def _check_deal(record: Record, rules: Rules) -> None:
    players = len(record.hands)
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise RecordError(Message("a round needs 2 to 8 hands, not {players}", players=players))
    _check_dealer(record, players)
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
        _check_card(card, rules, real_cards=False)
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
