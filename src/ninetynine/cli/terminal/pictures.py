"""Playing cards and the large count, drawn in characters for `ninety-nine play`."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from ninetynine.game.cards import SUIT_SIGNS, Card, rank_of, with_suit_sign
from ninetynine.game.reminder import label
from ninetynine.game.rules import Rules

CARD_WIDTH = 7
_FIGURES = {
    "0": ("###", "# #", "# #", "# #", "###"),
    "1": (" # ", "## ", " # ", " # ", "###"),
    "2": ("###", "  #", "###", "#  ", "###"),
    "3": ("###", "  #", "###", "  #", "###"),
    "4": ("# #", "# #", "###", "  #", "  #"),
    "5": ("###", "#  ", "###", "  #", "###"),
    "6": ("###", "#  ", "###", "# #", "###"),
    "7": ("###", "  #", "  #", "  #", "  #"),
    "8": ("###", "# #", "###", "# #", "###"),
    "9": ("###", "# #", "###", "  #", "###"),
    "-": ("  ", "  ", "##", "  ", "  "),
    "?": ("###", "  #", " ##", "   ", " # "),
}


def card_name(card: Card) -> Text:
    return Text.assemble((with_suit_sign(card), _ink(card)))


def card_face(card: Card | None) -> Text:
    """A card five lines high, or the empty place where one will lie."""
    inner = CARD_WIDTH - 2
    rank, pip = (rank_of(card), SUIT_SIGNS[card[-1]]) if card else ("", "")
    rows = rank.ljust(inner), pip.center(inner), rank.rjust(inner)
    lines = ["╭" + "─" * inner + "╮", *(f"│{row}│" for row in rows), "╰" + "─" * inner + "╯"]
    return Text.assemble(("\n".join(lines), _ink(card) if card else "dim"))


def big_number(text: str, style: str) -> Text:
    lines = (" ".join(row) for row in zip(*(_FIGURES[char] for char in text), strict=True))
    wide = "\n".join(lines).replace(" ", "  ").replace("#", "██")
    return Text(wide, style, no_wrap=True, overflow="crop")


def hand_picture(rules: Rules, hand: Sequence[Card], width: int) -> RenderableType:
    """The cards side by side, each above its effect, in as many rows as the width needs."""
    across = max(1, width // (CARD_WIDTH + 2))
    grid = Table.grid(padding=(0, 1))
    for _ in hand[:across]:
        grid.add_column(justify="center", width=CARD_WIDTH + 1, overflow="fold")
    for start in range(0, len(hand), across):
        cards = hand[start : start + across]
        grid.add_row(*map(card_face, cards))
        grid.add_row(*(Text(label(rules.effects[card]), "cyan") for card in cards))
    return grid


def _ink(card: Card) -> str:
    # The ground is given too, so that a card looks the same on dark and light terminals.
    return f"bold {'red3' if card[-1] in 'DH' else 'grey0'} on grey100"
