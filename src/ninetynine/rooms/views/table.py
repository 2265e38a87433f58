"""What everyone at a table may see of it. Built from an allow-list; it holds no answers."""

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.round import Round, WonBy, won_by
from ninetynine.game.rules import Rules
from ninetynine.rooms.deciding.dealing import may_deal
from ninetynine.rooms.people.directory import Directory, bot_name
from ninetynine.rooms.room import Room
from ninetynine.rooms.table import Happening, Phase, Table


class CardView(Struct, frozen=True, omit_defaults=True, gc=False):
    card: Card
    amounts: tuple[int, ...] = ()
    """As printed on the card, never as it would bounce. Without printed effects, only a choice."""


class SeatView(Struct, omit_defaults=True, gc=False):
    person: int
    name: str
    """Empty for an erased name."""
    cards: int
    wins: int
    losses: int = 0
    tokens: int | None = None
    out: bool = False
    bot: bool = False
    stand_in: bool = False


class OutcomeView(Struct, gc=False):
    """Seats, not people. The winner can be the loser too."""

    won_by: WonBy | None
    winner: int | None
    loser: int | None
    champion: int | None
    deal_in_ms: int | None


class TableView(Struct, omit_defaults=True, gc=False):
    number: int
    phase: Phase
    round: int
    turn: int
    """Names the turn in commands."""
    seats: list[SeatView]
    """Clockwise. Before a deal, those who sit here."""
    happenings: tuple[Happening, ...]
    direction: int
    """1 is clockwise, -1 the other way."""
    count: int | None
    """None before the deal and until the opening call."""
    top: Card | None
    seat: int | None
    """Whose turn it is."""
    turn_ms: int
    """How long the turn has lasted."""
    pending: CardView | None = None
    """The card whose count is being called: turned up, or played and not yet settled."""
    held: bool = False
    outcome: OutcomeView | None = None


def name_of(room: Room, directory: Directory, person: int) -> str:
    return bot_name(person) if room.people[person].role == "bot" else directory.short_name(person)


def card_views(room: Room, rules: Rules, cards: list[Card]) -> list[CardView]:
    effects, fewest = rules.effects, 0 if room.settings.print_effects else 2
    return [CardView(it, add if len(add := effects[it].add) >= fewest else ()) for it in cards]


def card_view(room: Room, rules: Rules, card: Card, choice: int | None) -> CardView:
    return card_views(room, rules, [card])[0] if choice is None else CardView(card, (choice,))


def table_view(room: Room, directory: Directory, table: Table, now: int) -> TableView:
    round = table.round
    if round is None:
        seats = [
            SeatView(
                member, name_of(room, directory, member), 0, table.match.wins[member],
                bot=room.people[member].role == "bot",
            )
            for member in table.members
        ]  # fmt: skip
        return TableView(table.number, "waiting", 0, 0, seats, (), 1, None, None, None, 0)
    awaited = table.awaited
    view = TableView(
        table.number,
        table.phase,
        table.round_id,
        table.turn,
        _seats(room, directory, table, round),
        tuple(table.happenings),
        round.direction,
        round.count,
        round.discards[-1] if round.discards else None,
        None if awaited is None else table.playing.index(awaited),
        now - table.since,
        held=table.held,
    )
    settling = table.settling
    if table.opening:
        turned_up = round.discards[0]
        offered = round.rules.choices(turned_up)[0]
        view.count, view.pending = None, card_view(room, round.rules, turned_up, offered)
    elif settling is not None:
        view.count, view.top, view.direction = settling.sum.count, settling.top, settling.direction
        view.pending = card_view(room, round.rules, settling.sum.card, settling.sum.choice)
    elif round.outcome is not None:
        view.outcome = _outcome(room, table, round, now)
    return view


def _seats(room: Room, directory: Directory, table: Table, round: Round) -> list[SeatView]:
    match, rules, seats = table.match, round.rules, []
    for seat, number in enumerate(table.playing):
        person = room.people[number]
        bot = person.role == "bot"
        seats.append(
            SeatView(
                number,
                bot_name(number) if bot else directory.short_name(number),
                len(round.hands[seat]),
                match.wins.get(number, 0),
                match.losses.get(number, 0),
                match.tokens(number, rules) if rules.tokens else None,
                seat in round.out,
                bot,
                not bot and (person.away or person.table != table.number),
            )
        )
    return seats


def _outcome(room: Room, table: Table, round: Round, now: int) -> OutcomeView | None:
    outcome, champion = round.outcome, table.match.champion
    if outcome is None:
        return None
    deals_itself = room.settings.deal_after and may_deal(room, table)
    return OutcomeView(
        won_by(round.rules, outcome),
        outcome.winner,
        outcome.loser,
        None if champion is None else table.playing.index(champion),
        max(0, table.since + room.settings.deal_after * 1000 - now) if deals_itself else None,
    )
