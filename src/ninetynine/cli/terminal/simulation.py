"""What `ninety-nine simulate` draws in a terminal: a progress bar, and a report with bar charts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console, Group, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from ninetynine.bots.forecast import ADULT_SECONDS, ASSUMPTION, CHILD_SECONDS, minutes
from ninetynine.bots.tally import Simulation, Standing
from ninetynine.game.rulebook.trials import MOST_PLAYS
from ninetynine.game.rules import Rules
from ninetynine.learning.teaching import SKILL_NOTES
from ninetynine.words.phrases import english_plural

MOST_BARS = 12
BAR_STEPS = (1, 2, 5, 10, 20, 50, 100, 200)


@contextmanager
def progress_bar(console: Console, rounds: int) -> Iterator[Callable[[int], None]]:
    """Show a progress bar, and yield a function to call with the number of rounds done."""
    columns = "Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=rounds)
        yield lambda done: bar.update(task, completed=done)


def report(rules: Rules, result: Simulation, width: int) -> RenderableType:
    bar = max(4, min(24, width - 54))
    lengths = result.plays_per_round
    rounds = english_plural("{:,} round", "{:,} rounds", result.rounds).format(result.rounds)
    parts: list[RenderableType] = [
        Text.assemble(
            (rules.title, "bold"), f" · {rounds} · {len(result.bots)} players · seed {result.seed}"
        )
    ]
    if result.unfinished:
        stopped = f"Rounds stopped at {MOST_PLAYS:,} plays, with no winner: {result.unfinished:,}."
        parts.append(Text(stopped, "yellow"))
    bots = [f"{seat} {bot.name}" for seat, bot in enumerate(result.bots, 1)]
    seats = [seat.name for seat in result.seats]
    if rules.winner != "nobody":
        parts += _rates("Wins by bot", bots, _wins(result.bots), bar, "green")
        parts += _rates("Wins by seat", seats, _wins(result.seats), bar, "green")
        if unwon := result.rounds - sum(bot.wins for bot in result.bots):
            parts.append(Text(f"  Rounds that nobody won: {unwon:,}", "dim"))
    if rules.stuck == "loses":
        parts += _rates("Losses by bot", bots, _losses(result.bots), bar, "red")
        parts += _rates("Losses by seat", seats, _losses(result.seats), bar, "red")
    shares = [(span, n / result.rounds) for span, n in _spans(lengths.histogram)]
    parts += _chart(
        "Plays in a round",
        f"median {lengths.median:g}, mean {lengths.mean:.1f}",
        [(span, share, f"{share:.1%}", "") for span, share in shares],
        bar,
        "cyan",
    )
    parts += _chart(
        "Sums that a player meets in a round",
        f"{sum(result.sums_per_player.values()):.1f} in all",
        [
            (SKILL_NOTES[skill].title, sums, f"{sums:.2f}", "")
            for skill, sums in result.sums_per_player.items()
        ],
        bar,
        "magenta",
    )
    children, adults = (minutes(lengths.median, pace) for pace in (CHILD_SECONDS, ADULT_SECONDS))
    took = f"A round takes children about {children} min and adults about {adults} min,"
    return Group(*parts, Text(), Text(f"{took}\n{ASSUMPTION}."))


Rate = tuple[float, tuple[float, float]]
"""A share of the rounds, and its 95% interval."""


def _wins(standings: Sequence[Standing]) -> list[Rate]:
    return [(standing.win_rate, standing.win_interval) for standing in standings]


def _losses(standings: Sequence[Standing]) -> list[Rate]:
    return [(standing.loss_rate, standing.loss_interval) for standing in standings]


def _rates(
    title: str, names: list[str], rates: list[Rate], bar: int, colour: str
) -> list[RenderableType]:
    rows = [
        (name, rate, f"{rate:.1%}", f"{low:.1%} to {high:.1%}")
        for name, (rate, (low, high)) in zip(names, rates, strict=True)
    ]
    return _chart(title, "with 95% intervals", rows, bar, colour)


def _chart(
    title: str, note: str, rows: list[tuple[str, float, str, str]], bar: int, colour: str
) -> list[RenderableType]:
    """A bar chart, at most `bar` cells wide. Each row is a name, a size, a figure and a remark."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(width=21, no_wrap=True)
    grid.add_column(width=6, justify="right")
    grid.add_column(width=bar, style=colour, no_wrap=True)
    grid.add_column(style="dim")
    largest = max((size for _, size, _, _ in rows), default=0) or 1
    for name, size, figure, remark in rows:
        whole, half = divmod(round(2 * bar * size / largest), 2)
        grid.add_row(f"  {name}", figure, "█" * whole + "▌" * half, remark)
    return [Text(), Text.assemble((title, "bold"), (f"  {note}", "dim")), grid]


def _spans(histogram: dict[int, int]) -> list[tuple[str, int]]:
    """The histogram in a few equal spans, with the longest hundredth of rounds in the last."""
    shortest, tail = min(histogram), sum(histogram.values()) // 100
    for usual in reversed(histogram):
        tail -= histogram[usual]
        if tail < 0:
            break
    step = next(step for step in BAR_STEPS if usual // step - shortest // step < MOST_BARS)
    rounds: Counter[int] = Counter()
    for plays, number in histogram.items():
        rounds[min(plays, usual) // step * step] += number
    spans = []
    for low in range(min(rounds), max(rounds) + 1, step):
        high = max(low + step - 1, max(histogram)) if low == max(rounds) else low + step - 1
        spans.append((f"{low} to {high}" if high > low else str(low), rounds[low]))
    return spans
