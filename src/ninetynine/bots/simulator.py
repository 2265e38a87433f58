"""The simulator: many rounds between bots, on one core or several, to see what rules are like.

`ninety-nine simulate` and the library's `simulate` both run it.
"""

import os
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import IO

from ninetynine.bots.strategies import BOTS, Bot, name_of
from ninetynine.bots.tally import Simulation, Tally
from ninetynine.bots.trial import SimulationError, play_round
from ninetynine.game.record import to_record
from ninetynine.game.rulebook import load_rules
from ninetynine.game.rulebook.trials import MOST_PLAYS
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from ninetynine.words.messages import Message

ROUNDS_IN_A_BATCH = 250
MOST_UNFINISHED_IN_A_BATCH = 25

BatchResult = tuple[Tally, list[bytes]]
"""The totals of a batch of rounds, and their records as lines of JSON if they were asked for."""


def simulate(
    rules: Rules | str,
    bots: Sequence[str | Bot] = ("careful", "random", "random", "random"),
    *,
    rounds: int = 1000,
    seed: int = 0,
    jobs: int | None = 1,
    record: IO[bytes] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play rounds between bots, each given by name or as a function, with the deal moving round.

    A bot is asked for a move on its turn, and its draws are made for it. `jobs` is the number of
    processes, None for one a core, and does not change the result. `record` gets each round as a
    line of JSON, and `progress` is told now and then how many rounds are done.

    Raises SimulationError for bad options, a bot that fails or breaks the rules, and rounds that
    keep failing to end.
    """
    if not isinstance(rules, Rules):
        rules = load_rules(rules)
    players = seat_bots(bots)
    check_numbers(rounds, jobs)
    jobs = _cores() if jobs is None else jobs
    starts = range(0, rounds, ROUNDS_IN_A_BATCH)
    numbers = (range(start, min(start + ROUNDS_IN_A_BATCH, rounds)) for start in starts)
    play = partial(_play_batch, rules, players, seed, record is not None)
    tally = Tally()
    with closing(_batches(play, numbers, min(jobs, -(-rounds // ROUNDS_IN_A_BATCH)))) as batches:
        for batch, lines in batches:
            tally.merge(batch)
            if record is not None:
                record.writelines(lines)
            if progress is not None:
                progress(tally.rounds)
    seats = ["dealer", *(f"dealer + {seat}" for seat in range(1, len(players)))]
    return Simulation(
        rules=rules.name,
        seed=seed,
        rounds=rounds,
        unfinished=tally.unfinished,
        bots=tally.by_bot.standings([name_of(bot) for bot in players], rounds),
        seats=tally.by_seat.standings(seats, rounds),
        plays_per_round=tally.lengths(),
        sums_per_player=tally.sums_per_player(len(players)),
    )


def check_numbers(rounds: int, jobs: int | None) -> None:
    """Raise SimulationError unless the numbers of rounds and of processes are 1 or more."""
    if not isinstance(rounds, int) or rounds < 1:
        raise SimulationError(
            Message("The number of rounds must be 1 or more, not {rounds}.", rounds=repr(rounds))
        )
    if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
        raise SimulationError(
            Message("The number of jobs must be 1 or more, not {jobs}.", jobs=repr(jobs))
        )


def seat_bots(bots: Sequence[str | Bot]) -> list[Bot]:
    """The bot for each seat. Raises SimulationError unless they make a table."""
    if isinstance(bots, str) or callable(bots):
        raise SimulationError("Give the bots as a list, one for each seat.")
    players = [BOTS.get(bot, bot) if isinstance(bot, str) else bot for bot in bots]
    for bot in players:
        if not callable(bot):
            raise SimulationError(
                Message(
                    "There is no bot {bot}. The bots are {bots}.",
                    bot=repr(bot),
                    bots=", ".join(BOTS),
                )
            )
    if not FEWEST_PLAYERS <= len(players) <= MOST_PLAYERS:
        raise SimulationError(
            Message(
                "A table needs {fewest} to {most} bots, one for each seat, not {number}.",
                fewest=FEWEST_PLAYERS,
                most=MOST_PLAYERS,
                number=len(players),
            )
        )
    return [bot for bot in players if callable(bot)]


def _play_batch(
    rules: Rules, bots: list[Bot], seed: int, recorded: bool, numbers: range
) -> BatchResult:
    tally, lines = Tally(), []
    for number in numbers:
        round = play_round(rules, bots, seed, number)
        tally.add(round)
        if tally.unfinished > MOST_UNFINISHED_IN_A_BATCH:
            raise SimulationError(
                Message(
                    "With these rules and bots, {unfinished} of {rounds} rounds did not end within "
                    "{most:,} plays.",
                    unfinished=tally.unfinished,
                    rounds=tally.rounds,
                    most=MOST_PLAYS,
                )
            )
        if recorded:
            lines.append(f"{to_record(round).to_json()}\n".encode())
    return tally, lines


def _batches(
    play: Callable[[range], BatchResult], numbers: Iterable[range], jobs: int
) -> Generator[BatchResult, None, None]:
    if jobs == 1:
        yield from map(play, numbers)
    else:
        # Importing multiprocessing here keeps it out of `import ninetynine`.
        from ninetynine.bots.workers import map_in_processes

        yield from map_in_processes(play, numbers, jobs)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
