"""The reminder card: a rule set in a few short lines, for players' screens and for printing.

The lines are made from the rules' data, so house rules get a card too. In each function, `_`
translates a phrase, and `together` means that the table cooperates to make the longest round.
"""

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.rules import Effect, Rules
from ninetynine.words.phrases import Translate, english, phrase

_NO_REFEREE = phrase("There is no referee: a call stands unless the table votes it down.")
_PLAIN_TITLE = "Ninety-Nine"
_NO_LOWEST_COUNT = -(10**9)
_PLAIN_EFFECTS = {"A": Effect(add=(1,))} | {str(n): Effect(add=(n,)) for n in range(2, 10)}
"""The effects that need no reminder. A ten always gets one, since it so often takes 10 away."""


class CardLine(Struct, frozen=True):
    """One line of the card: the ranks, or single cards such as `AS`, that share an effect."""

    ranks: list[str]
    text: str


class Strip(Struct, frozen=True):
    """The short form of a reminder card, which fits above the keypad on a phone."""

    cards: list[CardLine]
    """The special cards, which do more than add their number, each with its `label` as its text."""
    text: str
    """What happens at the limit, and how to win."""


class Reminder(Struct, frozen=True):
    """The contents of a reminder card, and the few facts that a page needs to show a sum."""

    title: str
    limit: int
    labels: dict[str, str]
    """The very short effect, such as `+10`, to print on the cards of each rank or single card."""
    cards: list[CardLine]
    lines: list[str]
    strip: Strip
    summary: str = ""
    negative: bool = False
    """True if the count can go below 0, so that a keypad needs a minus key."""
    secret: bool = False
    """True if others at the table may have been taught different rules."""
    amounts: dict[str, tuple[int, ...]] = {}
    """What each rank and single card can add: 0 if it keeps the count, nothing if it sets it."""
    equals_from: int | None = None
    """The lowest count from which a sum is shown with an equals sign: see `equals_from`."""


def reminder(
    rules: Rules, _: Translate = english, *, table_decides: bool = False, together: bool = False
) -> Reminder:
    """The reminder card for these rules. With `table_decides`, it says that there is no referee."""
    written = rules.written_effects
    groups: dict[tuple[str, bool], list[str]] = {}
    for name, effect in written.items():
        groups.setdefault((_card_text(name, effect, _), name in rules.cards), []).append(name)
    cards = [CardLine(ranks, text) for (text, _is_rank), ranks in groups.items()]
    labels = {name: label(effect, _) for name, effect in written.items()}
    ending = _ending_lines_together(rules, _) if together else ending_lines(rules, _)
    referee = [_(_NO_REFEREE)] * table_decides
    return Reminder(
        title=_(rules.title),
        limit=rules.limit,
        labels=labels,
        cards=cards,
        lines=[
            line.format(limit=rules.limit, floor=numeral(rules.floor or 0), tokens=rules.tokens)
            for line in (
                *_turn_lines(rules, _),
                *referee,
                *ending,
                *([] if together else match_lines(rules, _)),
            )
        ],
        strip=Strip(
            cards=_special_cards(cards, labels, written),
            text=f"{limit_line(rules, _)} {ending[-1]}".format(limit=rules.limit),
        ),
        summary="" if together else rules.summary and _(rules.summary),
        negative=rules.floor is None or rules.floor < 0,
        amounts={
            name: (effect.add or (0,)) if effect.set is None else ()
            for name, effect in written.items()
        },
        equals_from=equals_from(rules),
    )


def _special_cards(
    lines: list[CardLine], labels: dict[str, str], effects: dict[str, Effect]
) -> list[CardLine]:
    """The card's lines in short form, without those whose cards all just add their number.

    A line is split where its cards' labels differ, as for a 3 and a 5 that both add and skip.
    """
    by_label: list[CardLine] = []
    for line in lines:
        if all(effects[name] == _PLAIN_EFFECTS.get(name) for name in line.ranks):
            continue
        for text in dict.fromkeys(labels[name] for name in line.ranks):
            by_label.append(CardLine([name for name in line.ranks if labels[name] == text], text))
    return by_label


def equals_from(rules: Rules) -> int | None:
    """The lowest count on which every card's amount makes a true sum, or None if cards bounce.

    Below this count, the floor may cut a subtraction short. The number does not depend on the card,
    so the form of a question tells nothing about the answer.
    """
    if rules.bounce:
        return None
    if rules.floor is None:
        return _NO_LOWEST_COUNT
    return rules.floor - min([0, *rules.cards_adding])


def secret_reminder(rules: Rules, _: Translate = english, *, together: bool = False) -> Reminder:
    """A card with no title or summary, so that only its effects tell it from another table's."""
    card = reminder(rules, _, table_decides=True, together=together)
    return replace(card, title=_PLAIN_TITLE, summary="", secret=True)


def untitled_reminder(rules: Rules, _: Translate = english) -> Reminder:
    """A card without the rules' title, which would tell a child the name of her level."""
    return replace(reminder(rules, _), title=_PLAIN_TITLE, summary="")


def general_reminder(rules: Rules, _: Translate = english) -> Reminder:
    """A card of what holds at every table, for a room whose tables differ in cards and limit."""
    see_your_card = _("Your reminder card says what each card does.")
    lines = [
        _turn_lines(rules, _)[0],
        see_your_card,
        _("The count may never go past your table’s limit."),
        *ending_lines(rules, _),
    ]
    strip = Strip(cards=[], text=see_your_card)
    return Reminder(title=_PLAIN_TITLE, limit=0, labels={}, cards=[], lines=lines, strip=strip)


def sealed_reminder(rules: Rules, _: Translate = english) -> Reminder:
    """A card with no effects on it, for a screen that may not see any table's rules."""
    turn = _turn_lines(rules, _)[0]
    goal = ending_lines(rules, _)[-1].format(limit=rules.limit)
    see_your_card = _("Your reminder card says what each card does.")
    return Reminder(
        title=_PLAIN_TITLE,
        limit=rules.limit,
        labels={},
        cards=[],
        lines=[turn, see_your_card, _(_NO_REFEREE), goal],
        strip=Strip(cards=[], text=f"{see_your_card} {goal}"),
    )


def numeral(number: int) -> str:
    """A number with a true minus sign."""
    return str(number).replace("-", "−")


def signed(amount: int) -> str:
    """An amount with its plus or minus sign."""
    return numeral(amount) if amount < 0 else f"+{amount}"


def label(effect: Effect, _: Translate = english) -> str:
    """An effect in the fewest characters, such as `+10/−10`, `=99` or `skip`."""
    parts = []
    if effect.set is not None:
        parts.append(f"={numeral(effect.set)}")
    elif effect.add:
        parts.append("/".join(map(signed, effect.add)))
    if effect.skip:
        parts.append(_("skip"))
    if effect.reverse:
        parts.append(_("reverse"))
    if effect.choose_next:
        parts.append(_("pick next"))
    return " ".join(parts) or "+0"


def _card_text(rank: str, effect: Effect, _: Translate) -> str:
    text = _count_text(rank, effect, _)
    if effect.skip and effect.reverse:
        return _("{effect}, reverse the direction and skip a player").format(effect=text)
    if effect.skip:
        return _("{effect}, skip the next player").format(effect=text)
    if effect.reverse:
        text = _("{effect}, reverse the direction").format(effect=text)
    if effect.choose_next:
        text = _("{effect}, choose who goes next").format(effect=text)
    return text


def _count_text(rank: str, effect: Effect, _: Translate) -> str:
    if effect.set is not None:
        return _("The count becomes {count}").format(count=numeral(effect.set))
    if not effect.add:
        return _("The count stays the same")
    if len(effect.add) > 1:
        return _("Your choice: {amounts}").format(amounts=" / ".join(map(signed, effect.add)))
    amount = effect.add[0]
    # A ten that adds 10 is easier to remember beside the Jack and Queen.
    if rank == str(amount) and rank != "10":
        return _("Add the number")
    if amount > 0:
        return _("Add {amount}").format(amount=amount)
    return _("Take away {amount}").format(amount=-amount)


def limit_line(rules: Rules, _: Translate) -> str:
    """What happens at the limit, with `{limit}` still to be filled in."""
    if rules.bounce:
        return _("If a card would take the count past {limit}, take it away instead.")
    return _("The count may never go past {limit}.")


def _turn_lines(rules: Rules, _: Translate) -> list[str]:
    lines = [_("Play a card, say the new count, then draw a card."), limit_line(rules, _)]
    if rules.floor is None:
        lines.append(_("The count can go below 0."))
    elif rules.bounce or any(amount < 0 for amount in rules.cards_adding):
        lines.append(_("The count never goes below {floor}."))
    return lines


def ending_lines(rules: Rules, _: Translate) -> list[str]:
    """What happens to a stuck player, and who wins, with `{limit}` still to be filled in."""
    if rules.stuck == "loses":
        stuck = _("If you can't play, you lose and the round ends.")
    elif rules.bounce:
        stuck = _("If you have no cards left, you are out.")
    else:
        stuck = _("If you can't play, you are out.")
    match rules.winner:
        case "last-in":
            return [stuck, _("The last player still in wins.")]
        case "last-at-limit":
            return [stuck, _("The last player to leave the count at {limit} wins.")]
        case "first-at-limit":
            return [stuck, _("The first player to make exactly {limit} wins.")]
        case "nobody":
            return [stuck]


def _ending_lines_together(rules: Rules, _: Translate) -> list[str]:
    ends = rules.stuck == "loses"
    stuck = _("If someone can't play, the round ends.") if ends else ending_lines(rules, _)[0]
    race = [_("Making exactly {limit} ends the round.")] * (rules.winner == "first-at-limit")
    return [stuck, *race, _("One goal for the table: the longest round.")]


def match_lines(rules: Rules, _: Translate) -> list[str]:
    """What happens between rounds, with `{tokens}` still to be filled in."""
    match rules.next_dealer:
        case "left":
            lines = [_("The deal moves to the left.")]
        case "winner":
            lines = [_("The winner deals next.")]
        case "loser" if rules.stuck == "out":
            lines = [_("The first player out deals next.")]
        case "loser":
            lines = [_("The loser deals next.")]
    if rules.tokens:
        lines.append(_("Tokens for each player: {tokens}. The first to be stuck gives one up."))
        lines.append(_("The last player with a token wins the match."))
    return lines
