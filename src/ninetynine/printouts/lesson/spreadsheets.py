"""The columns and rows of the exports by pupil, call and round, and a writer of them as CSV.

Text is escaped, so that a spreadsheet never takes a child's name for a formula.
"""

import codecs
import csv
import io
from collections.abc import Generator, Iterable, Sequence
from datetime import date
from functools import cache

from ninetynine.insight.lesson.call_table import WHOLE_TURN_COLUMN
from ninetynine.insight.lesson.learners import Learner
from ninetynine.learning.done import Score
from ninetynine.rooms.report_rows import CallRow, RoundRow
from ninetynine.rosters.formulas import escape_formulas
from ninetynine.store.rooms.rooms import RoomRecord
from ninetynine.sums.skills import SKILLS

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

PUPIL_COLUMNS = (
    "name", "right", "sums", "mean seconds",
    *(f"{skill} {part}" for skill in SKILLS for part in ("right", "sums")),
    "helped right", "helped sums", "second tries right", "second tries",
    "played a card that did not fit", "said I can't play when a card fitted", "needs help with",
    "slips", "still counting", "level", "alone right", "alone sums", "slow", "guessing",
)  # fmt: skip


def of_pupil(learner: Learner, level: str | None) -> list[Cell]:
    results, verdicts = learner.results, learner.verdicts
    return [
        learner.name, *learner.score, _seconds(learner.mean_ms),
        *(part for skill in SKILLS for part in results.scores.get(skill, Score())),
        *results.helped, *results.second_tries, results.misfits, results.not_stuck,
        " ".join(dict.fromkeys(skill for need in verdicts.needs for skill in need.skills)),
        " ".join(dict.fromkeys(need.slip for need in verdicts.needs if need.slip)),
        int(verdicts.still_counts),
        level, *results.alone, int(verdicts.slow is not None), int(bool(verdicts.guessing)),
    ]  # fmt: skip


CALL_COLUMNS = (
    "name", "date", "lesson", "table", "round", "kind", "count", "card", "amount", "answer",
    "call", "right", "skill", "slips", "helped", "seconds", "rules", "alone", "source", "fingers",
    WHOLE_TURN_COLUMN,
)  # fmt: skip


def of_call(name: str, day: date, room: RoomRecord, call: CallRow) -> list[Cell]:
    done = call.as_done()
    return [
        name, day.isoformat(), room.id, call.table or None, call.round or None, call.kind,
        call.count, call.card, call.amount, call.result, call.call,
        None if call.call is None else int(call.call == call.result),
        call.skill, " ".join(call.slips), int(call.helped), _seconds(call.ms),
        call.rules, int(room.is_practice), call.source,
        None if done.fingers is None else int(done.fingers), _seconds(done.whole_turn_ms),
    ]  # fmt: skip


ROUND_COLUMNS = (
    "date", "lesson", "table", "round", "players", "cards", "finished", "began at second",
    "seconds", "turns timed", "seconds a turn on screens", "seconds a turn with real cards",
    "alone",
)  # fmt: skip


def of_round(players: Iterable[str], day: date, room: RoomRecord, round: RoundRow) -> list[Cell]:
    turn = _seconds(round.turn_ms // round.turns) if round.turns else None
    return [
        day.isoformat(), room.id, round.table, round.round, "; ".join(players),
        "real" if round.real_cards else "screen", int(round.finished), _seconds(round.started_at),
        _seconds(round.play_ms), round.turns, *((None, turn) if round.real_cards else (turn, None)),
        int(room.is_practice),
    ]  # fmt: skip


def _seconds(ms: int | None) -> float | None:
    return None if ms is None else round(ms / 1000, 1)


def to_csv(header: Sequence[str], slices: Iterable[Rows]) -> Generator[bytes]:
    """Yield a CSV file in pieces.

    It begins with a byte order mark, which Excel needs for accents.
    """
    yield codecs.BOM_UTF8 + _lines([header])
    yield from map(_lines, slices)


def _lines(rows: Rows) -> bytes:
    # Most texts, such as a name or a skill, come again and again.
    text, escaped = io.StringIO(), cache(escape_formulas)
    csv.writer(text).writerows(
        [escaped(it) if isinstance(it, str) else it for it in row] for row in rows
    )
    return text.getvalue().encode()
