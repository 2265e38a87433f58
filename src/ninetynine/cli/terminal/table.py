"""The card table, the scores and the rules, as `ninety-nine play` draws them in a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from ninetynine.cli.terminal.pictures import big_number, card_face
from ninetynine.cli.terminal.seats import Player
from ninetynine.game.cards import with_suit_sign
from ninetynine.game.match import Match
from ninetynine.game.reminder import numeral, reminder
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules

WIDTH = 78
NARROW = 70
ROOMY_SEATS = 5
MOST_TOKENS_DRAWN = 5


def table_picture(
    round: Round,
    number: int,
    seats: Sequence[tuple[Player, Text]],
    count_known: bool,
    width: int,
) -> RenderableType:
    """The pile, the count and the seats, each with its score. Nobody's cards are shown.

    `number` is the round's number. `count_known` is false while the dealer has yet to call the
    count.
    """
    rules = round.rules
    count = str(round.count) if count_known else "?"
    room = (rules.limit - round.count) / rules.limit if count_known else 1
    colour = "red" if room <= 0.1 else "yellow" if room <= 0.3 else "green"
    middle = Table.grid(padding=(0, 3))
    middle.add_column(no_wrap=True)
    middle.add_column(min_width=14, no_wrap=True)
    pile = card_face(round.discards[-1] if round.discards else None), big_number(count, colour)
    body: RenderableType = middle
    if width < NARROW:
        middle.add_row(*pile)
        body = Group(middle, Text(), _seats(round, seats))
    else:
        middle.add_row(*pile, _seats(round, seats))
    way = "↓ down" if round.direction == 1 else "↑ up"
    return Panel(
        body,
        title=Text.assemble((rules.title, "bold"), f" · Round {number}"),
        title_align="left",
        subtitle=Text(
            f"Count {numeral(round.count) if count_known else '?'} · "
            f"limit {rules.limit} · play goes {way}"
        ),
        subtitle_align="left",
        border_style="green",
        padding=(1 if len(seats) <= ROOMY_SEATS else 0, 2),
        width=min(width, WIDTH),
    )


def _seats(round: Round, seats: Sequence[tuple[Player, Text]]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(width=1)
    grid.add_column(no_wrap=True, max_width=14)
    for _ in range(3):
        grid.add_column(no_wrap=True)
    for seat, (player, score) in enumerate(seats):
        out, on_turn = seat in round.out, seat == round.turn
        grid.add_row(
            "▸" if on_turn else "",
            Text(player.name),
            "out" if out else Text("▮" * len(round.hands[seat]), "blue"),
            Text("dealer" if seat == round.dealer else "bot" if player.is_bot else "", "dim"),
            score,
            style="dim" if out else "bold yellow" if on_turn else "",
        )
    return grid


def score_of(match: Match, player: int, rules: Rules) -> Text:
    """A player's score in whatever these rules count: tokens, wins or losses."""
    if rules.tokens:
        left = match.tokens(player, rules)
        if rules.tokens > MOST_TOKENS_DRAWN:
            return Text(f"● {left}", "yellow")
        return Text("●" * left + "○" * (rules.tokens - left), "yellow")
    if rules.winner == "nobody":
        return Text(f"lost {match.losses[player]}" if match.losses[player] else "", "red")
    return Text(f"won {match.wins[player]}" if match.wins[player] else "", "green")


def scoreboard(players: Sequence[Player], match: Match, rules: Rules) -> Table:
    columns: dict[str, list[object]] = {}
    numbers = range(len(players))
    if rules.winner != "nobody":
        columns["Wins"] = [match.wins[number] for number in numbers]
    if rules.stuck == "loses":
        columns["Losses"] = [match.losses[number] for number in numbers]
    if rules.tokens:
        columns["Tokens"] = [match.tokens(number, rules) for number in numbers]
    columns["Right calls"] = [
        "" if player.is_bot else f"{player.right_calls} of {player.calls}" for player in players
    ]
    table = Table("Player", box=box.ROUNDED, border_style="green")
    for heading in columns:
        table.add_column(heading, justify="right")
    for player, *cells in zip(players, *columns.values(), strict=True):
        table.add_row(Text(player.name), *map(str, cells))
    return table


def rules_picture(rules: Rules, width: int) -> RenderableType:
    card = reminder(rules)
    ranks = Table.grid(padding=(0, 2))
    for line in card.cards:
        ranks.add_row(Text(" ".join(map(with_suit_sign, line.ranks)), "bold cyan"), Text(line.text))
    return Panel(
        Group(ranks, Text(), *map(Text, card.lines)),
        title=Text(card.title, "bold"),
        title_align="left",
        border_style="green",
        padding=(1, 2),
        width=min(width, WIDTH),
    )
