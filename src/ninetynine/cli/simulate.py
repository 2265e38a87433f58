"""`ninety-nine simulate`: play many rounds between bots, to show what a rule set is like."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import msgspec
import typer

from ninetynine.bots import simulator
from ninetynine.bots.trial import SimulationError
from ninetynine.cli.failing import fail
from ninetynine.cli.files import rules_named
from ninetynine.game.rulebook import RulesError
from ninetynine.words.messages import Message

INTERRUPTED = 130
"""The exit status that shells use for Ctrl-C."""


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    rules: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="A rule set, or a file of house rules.")
    ] = "classroom",
    bots: Annotated[
        str, typer.Option(metavar="BOT,...", help="careful, hasty or random, for 2 to 8 seats.")
    ] = "careful,random,random,random",
    rounds: Annotated[int, typer.Option(metavar="N", help="How many to play.")] = 10_000,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="The same seed gives the same result.", show_default="new"),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many processes.", show_default="one a core"),
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every round here, for replay.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play many rounds between bots: who wins, how long a round is, what it practises."""
    from ninetynine.cli.terminal.console import open_console
    from ninetynine.cli.terminal.simulation import progress_bar, report

    seed = random.randrange(1_000_000) if seed is None else seed
    try:
        simulator.check_numbers(rounds, jobs)
        rule_set = rules_named(rules)
        players = simulator.seat_bots(bots.lower().replace(",", " ").split())
        with _recording(record) as file, progress_bar(open_console(stderr=True), rounds) as done:
            result = simulator.simulate(
                rule_set, players, rounds=rounds, seed=seed, jobs=jobs, record=file, progress=done
            )
    except (RulesError, SimulationError) as error:
        fail(error)
    except OSError as error:
        cause = error.strerror or error
        if record:
            fail(Message("Cannot write {file}: {cause}.", file=record, cause=cause))
        fail(Message("Cannot simulate: {cause}.", cause=cause))
    except KeyboardInterrupt:
        typer.echo("Stopped.", err=True)
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        typer.echo(msgspec.json.encode(result))
    else:
        console = open_console()
        console.print(report(rule_set, result, console.width))


@contextmanager
def _recording(path: Path | None) -> Iterator[IO[bytes] | None]:
    """Open the file for --record, if there is one.

    Only an earlier file of records is overwritten.
    """
    if path is None:
        yield None
        return
    if path.is_file():
        with path.open("rb") as old:
            if not b'{"format":'.startswith(old.read(10)):
                fail(
                    Message(
                        "{path} exists and holds something other than records. "
                        "Choose another name.",
                        path=path,
                    )
                )
    with path.open("wb") as file:
        yield file
