"""The view of a table that everyone at it shares. It holds no hands and no answers.

A call is the running count as a player announces it. A `seat` is an index among the round's
players, and a `person` is an id in the room. Happenings are the table's latest events, for the page
to show. A stand-in is a bot that plays for someone who is away.
"""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.cards import Card
from ninetynine.game.match import Match
from ninetynine.game.round import Round, WonBy, won_by
from ninetynine.game.rules import Effects, Rules
from ninetynine.rooms.deciding.challenges import closes_at, limit_of
from ninetynine.rooms.deciding.dealing import may_deal
from ninetynine.rooms.longest_rounds import longest_rounds
from ninetynine.rooms.people.directory import NO_FACE, Directory, bot_name
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Happening, OpenCall, Phase, Table


class CardView(Struct, frozen=True, omit_defaults=True, gc=False):
    card: Card
    amounts: tuple[int, ...] = ()
    """What the card adds, before any bounce. If effects are not printed, only a card with a choice
    has them.
    """
    choose_next: bool = False


class Face(Struct, omit_defaults=True, gc=False):
    """A person as the other players know her."""

    person: int
    name: str
    creature: str | None = None


class SeatView(Struct, omit_defaults=True, gc=False):
    person: int
    name: str
    """The name is empty if the person has been erased."""
    cards: int
    wins: int
    losses: int = 0
    tokens: int | None = None
    out: bool = False
    bot: bool = False
    stand_in: bool = False
    creature: str | None = None


class LastPlay(Struct, gc=False):
    seat: int | None
    card: Card | None
    count: int | None
    choice: int | None
    next: int | None


class OutcomeView(Struct, gc=False):
    """How a round ended. Its numbers are seats, and the winner can be the loser too."""

    won_by: WonBy | None
    winner: int | None
    loser: int | None
    champion: int | None
    lost_token: int | None
    last_plays: list[LastPlay]
    deal_in_ms: int | None


class CallView(Struct, omit_defaults=True, gc=False):
    """The last call, while it can be challenged, and the challenge if there is one."""

    turn: int
    seat: int
    before: int
    card: Card
    call: int
    choice: int | None = None
    challenger: int | None = None
    count: int | None = None
    """The challenger's count, once she has given it."""
    was_tied: bool = False
    """True in the second vote that follows a tie."""
    left_ms: int | None = None
    """The time left to give the count, to vote, or to challenge a call that would end the round."""


class TogetherView(Struct, gc=False):
    """The numbers of plays, for a table that tries as a team for a long round."""

    plays: int
    longest: int
    best: int
    """The longest round at any table."""


class TableView(Struct, omit_defaults=True, gc=False):
    number: int
    phase: Phase
    round: int
    turn: int
    """The number by which commands name the current turn."""
    seats: list[SeatView]
    """The players, clockwise. Before a deal, these are the people who sit here."""
    happenings: tuple[Happening, ...]
    direction: int
    """The direction of play: 1 is clockwise, and -1 is the other way."""
    count: int | None
    """None before the deal and until the opening call."""
    top: Card | None
    seat: int | None
    """The seat whose turn it is."""
    turn_ms: int
    """How long the turn has lasted."""
    top_choice: int | None = None
    """The amount chosen for the `pending` card, or else the top one, if it offers several."""
    pending: CardView | None = None
    """The card whose count is being called: turned up, or played and not yet settled."""
    outcome: OutcomeView | None = None
    decides: bool = False
    """True if there is no referee, so that the players judge the calls."""
    call: CallView | None = None
    together: TogetherView | None = None


class TableChoice(Struct):
    """A table that a shared device can be put at."""

    number: int
    names: list[str]
    creatures: list[str | None]
    """The creature that goes with each name."""
    has_a_device: bool


def face_of(directory: Directory, person: int) -> Face:
    return Face(person, *directory.faces.get(person, NO_FACE))


def name_of(room: Room, directory: Directory, person: int) -> str:
    return bot_name(person) if room.people[person].role == "bot" else directory.short_name(person)


def table_choices(room: Room, directory: Directory) -> list[TableChoice]:
    taken = {it.table for assignments in directory.assignments.values() for it in assignments}
    return [
        TableChoice(
            number=number,
            names=[name_of(room, directory, it) for it in table.members],
            creatures=[directory.creature_of(it) for it in table.members],
            has_a_device=number in taken,
        )
        for number, table in sorted(room.tables.items())
    ]


def card_views(room: Room, rules: Rules, cards: list[Card]) -> list[CardView]:
    return list(map(_views_of(rules.effects, room.settings.print_effects).__getitem__, cards))


@lru_cache(maxsize=256)
def _views_of(effects: Effects, is_printed: bool) -> dict[Card, CardView]:
    """The view of each card of a deck, and of each rank."""
    return {
        card: CardView(card, it.add if is_printed or len(it.add) > 1 else (), it.choose_next)
        for card, it in (effects.of_ranks | effects).items()
    }


def card_view(room: Room, rules: Rules, card: Card, choice: int | None) -> CardView:
    return (
        card_views(room, rules, [card])[0]
        if choice is None
        else CardView(card=card, amounts=(choice,))
    )


def table_view(room: Room, directory: Directory, table: Table, now: int) -> TableView:
    round = table.round
    if round is None:
        seats = [
            SeatView(
                person=member,
                name=name_of(room, directory, member),
                cards=0,
                wins=table.match.wins[member],
                bot=room.people[member].role == "bot",
                creature=directory.creature_of(member),
            )
            for member in table.members
        ]
        return TableView(
            number=table.number,
            phase="waiting",
            round=0,
            turn=0,
            seats=seats,
            happenings=(),
            direction=1,
            count=None,
            top=None,
            seat=None,
            turn_ms=0,
        )
    awaited = table.awaited
    view = TableView(
        number=table.number,
        phase=table.phase,
        round=table.round_id,
        turn=table.turn,
        seats=_seats(room, directory, table, round),
        happenings=tuple(table.happenings),
        direction=round.direction,
        count=round.count,
        top=round.discards[-1] if round.discards else None,
        seat=None if awaited is None else table.playing.index(awaited),
        turn_ms=now - table.since,
        decides=round.table_decides,
    )
    if table.together:
        longest = longest_rounds(room)
        view.together = TogetherView(
            plays=table.tally.plays,
            longest=longest.get(table.number, 0),
            best=max(longest.values(), default=0),
        )
    settling = table.settling
    if last := settling.sum if settling else table.last_sum:
        view.top_choice = last.choice
    if table.opening:
        turned_up = round.discards[0]
        offered = round.rules.choices(turned_up)[0]
        view.count, view.pending = None, card_view(room, round.rules, turned_up, offered)
    elif settling is not None:
        # The call awaits a second try or checks, so the table is shown as it was before the card.
        view.count, view.top, view.direction = settling.sum.count, settling.top, settling.direction
        view.pending = card_view(room, round.rules, settling.sum.card, settling.sum.choice)
    elif table.open_call is not None:
        view.call = _call_view(room, table, table.open_call, now)
    elif round.outcome is not None:
        view.outcome = _outcome(room, table, round, now)
    return view


def _call_view(room: Room, table: Table, call: OpenCall, now: int) -> CallView:
    view = CallView(
        turn=call.turn,
        seat=table.playing.index(call.person),
        before=call.sum.count,
        card=call.sum.card,
        call=call.call,
        choice=call.sum.choice,
    )
    if table.challenge is not None:
        view.challenger = table.playing.index(table.challenge.person)
        view.count, view.was_tied = table.challenge.count, table.challenge.tied is not None
        limit = limit_of(room, table, table.challenge)
        view.left_ms = None if limit is None else max(0, limit - now)
    elif table.phase == "closing":
        view.left_ms = max(0, closes_at(room, table, call) - now)
    return view


def _seats(room: Room, directory: Directory, table: Table, round: Round) -> list[SeatView]:
    # A table that plays as a team shows no wins or losses.
    match, rules, seats = Match() if table.together else table.match, round.rules, []
    faces, hands, wins, losses = directory.faces, round.hands, match.wins, match.losses
    for seat, number in enumerate(table.playing):
        name, creature = faces.get(number, NO_FACE)
        view = SeatView(number, name, len(hands[seat]), wins.get(number, 0), losses.get(number, 0))
        view.creature, person = creature, room.people[number]
        if person.role == "bot":
            view.name, view.bot = bot_name(number), True
        elif person.away or person.table != table.number:
            view.stand_in = True
        seats.append(view)
    for seat in round.out:
        seats[seat].out = True
    if rules.tokens and not table.together:
        for view in seats:
            view.tokens = match.tokens(view.person, rules)
    return seats


def _outcome(room: Room, table: Table, round: Round, now: int) -> OutcomeView | None:
    outcome, champion = round.outcome, table.match.champion
    if outcome is None:
        return None
    if table.together:
        outcome, champion = replace(outcome, winner=None, loser=None), None
    deals_itself = room.settings.deal_after and may_deal(room, table)
    costs_a_token = round.rules.tokens and round.out and not table.together
    return OutcomeView(
        won_by=won_by(round.rules, outcome),
        winner=outcome.winner,
        loser=outcome.loser,
        champion=None if champion is None else table.playing.index(champion),
        lost_token=round.out[0] if costs_a_token else None,
        last_plays=[
            LastPlay(it.seat, it.card, it.count, it.choice, it.next) for it in table.last_plays
        ],
        deal_in_ms=max(0, table.since + room.settings.deal_after * 1000 - now)
        if deals_itself
        else None,
    )
