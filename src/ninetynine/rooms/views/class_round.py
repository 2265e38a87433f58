"""The views of a whole-class round. Neither holds a count before the press that reveals it.

A beat is what is shown between two presses, and a lean is the need whose sums the round favours.
"""

from typing import Literal

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.reminder import equals_from, label
from ninetynine.game.rules import Rules
from ninetynine.learning.teaching import topic_notes
from ninetynine.rooms.class_needs import LeanOnOffer, leans_on_offer
from ninetynine.rooms.deciding.class_deals import usual_play
from ninetynine.rooms.state.class_round import CLASS, BeatName, ClassRound, Opponent
from ninetynine.rooms.state.room import Room
from ninetynine.sums.number_line import explain, number_line
from ninetynine.words.phrases import Translate, english

ClassRoundSide = Literal["class", Opponent]


class OpenCard(Struct):
    """A card that lies face up, with what it does."""

    card: Card
    label: str
    amounts: tuple[int, ...]


class ClassSum(Struct):
    card: OpenCard
    amount: int | None
    """The amount printed on the card or chosen for it, or None if it keeps or sets the count."""
    sign: Literal["=", "→"] | None
    """None if the card might bounce, so that the sum is shown with the card itself."""
    jumps: tuple[int, ...] | None = None
    result: int | None = None
    words: str = ""
    """The sentence that explains the result. A card that does not fit has none."""


class ClassRoundView(Struct):
    shown: int
    beat: BeatName
    may_go_back: bool
    is_for_pupils: bool
    opponent: Opponent
    count: int
    """The count before the card that is being asked about."""
    limit: int
    turn: ClassRoundSide | None
    top: OpenCard | None
    """The last card that was played or turned up."""
    hand: list[OpenCard]
    """The hand to choose from or, once the round is over, the one in which no card fitted."""
    sum: ClassSum | None
    winner: ClassRoundSide | None
    stuck: ClassRoundSide | None


class LeanRow(Struct):
    key: str
    title: str
    children: int


class ClassRoundPanel(Struct):
    """The round on the host's console, with what only she is told."""

    round: ClassRoundView
    usual_card: Card | None
    """The card that the next press plays, while a hand is shown in which one fits."""
    lean: str
    leans: list[LeanRow]
    resumes_play: bool


def open_card(rules: Rules, card: Card, _: Translate) -> OpenCard:
    effect = rules.effects[card]
    return OpenCard(card, label(effect, _), effect.add)


def class_round_view(room: Room, _: Translate) -> ClassRoundView | None:
    current = room.play.class_round
    if current is None:
        return None
    round, beat = current.round, current.beat

    def side(seat: int | None) -> ClassRoundSide | None:
        return None if seat is None else "class" if seat == CLASS else current.opponent

    stuck = next(iter(round.out), None)
    holder = round.turn if beat.name == "choose" else stuck
    hand = [] if holder is None else round.hands[holder]
    # An example begins at a count that the turned-up card did not make.
    has_top = round.discards and (round.moves or current.start == round.start)
    return ClassRoundView(
        shown=current.shown,
        beat=beat.name,
        may_go_back=len(current.beats) > 1,
        is_for_pupils=room.settings.teaching,
        opponent=current.opponent,
        count=round.count,
        limit=round.rules.limit,
        turn=side(round.turn),
        top=open_card(round.rules, round.discards[-1], _) if has_top else None,
        hand=[open_card(round.rules, card, _) for card in hand],
        sum=_sum(current, beat.card, _) if beat.card else None,
        winner=side(round.outcome.winner if round.outcome else None),
        stuck=side(stuck),
    )


def _sum(current: ClassRound, card: Card, _: Translate) -> ClassSum:
    rules, count, beat = current.round.rules, current.round.count, current.beat
    amount = next(iter(rules.effects[card].add), None) if beat.choice is None else beat.choice
    exact_from, line = equals_from(rules), number_line(rules, count, card, beat.choice)
    sum = ClassSum(open_card(rules, card, _), amount, sign=None)
    if amount is not None and exact_from is not None:
        sum.sign = "=" if amount >= 0 or count >= exact_from else "→"
    if beat.name != "ask":
        sum.jumps = line.jumps
    if beat.name == "count":
        sum.result = line.end
        sum.words = explain(rules, count, card, beat.choice, _) if line.end <= rules.limit else ""
    return sum


def class_round_panel(room: Room) -> ClassRoundPanel | None:
    current, view = room.play.class_round, class_round_view(room, english)
    if current is None or view is None:
        return None
    usual = usual_play(current.round, current.lean) if view.beat == "choose" else None
    offers = leans_on_offer(room)
    if current.lean and all(it.lean.key != current.lean.key for it in offers):
        offers.append(LeanOnOffer(current.lean, 0))
    return ClassRoundPanel(
        round=view,
        usual_card=usual.card if usual else None,
        lean=current.lean.key if current.lean else "",
        leans=[
            LeanRow(lean.key, topic_notes(lean.focus.topic, lean.focus.within).title, children)
            for lean, children, _example in offers
        ],
        resumes_play=current.paused_play,
    )
