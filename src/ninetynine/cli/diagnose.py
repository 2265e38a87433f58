"""`ninety-nine diagnose`: read a CSV table of children's answers, and say what each one needs.

A need is a kind of mistake, or a kind of sum, that a child's answers clearly show she is weak in.
docs/model.md describes the table and the method.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from ninetynine.cli.failing import fail
from ninetynine.cli.files import encoding_of_names
from ninetynine.game.saved_text import CODE_PAGES, encoding_of, printable, quoted
from ninetynine.insight.lesson.call_table import CallTableError, read_call_table
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.history import Memory, Sitting
from ninetynine.learning.needs import Need
from ninetynine.learning.pace import class_pace, paces_of
from ninetynine.learning.teaching import SKILL_NOTES, need_notes, topic_notes
from ninetynine.learning.verdicts import Verdicts, judge
from ninetynine.rosters.workbooks import is_workbook
from ninetynine.sums.skills import Skill, Within
from ninetynine.sums.slips import Slip
from ninetynine.words.messages import Message

_SUMS_SHOWN = 4


class _NeedInJson(msgspec.Struct):
    skill: Skill
    slip: Slip | None
    within: Within


class _PupilInJson(msgspec.Struct):
    name: str
    needs: list[_NeedInJson]
    counting: bool
    slow: bool
    guessing: bool
    learned: list[_NeedInJson]


def register(app: typer.Typer) -> None:
    app.command()(diagnose)


def diagnose(
    file: Annotated[
        str,
        typer.Argument(
            metavar="CALLS.csv",
            help="An export by call, or a table with the columns name, count, amount, call and "
            "seconds, oldest row first. - is standard input.",
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The file's encoding, such as cp1251.")
    ] = None,
) -> None:
    """Say who needs what, from a table of calls."""
    table = _read(file, encoding)
    pace = class_pace(map(paces_of, table.values()))
    judged = {
        name: judge([Sitting(0, Memory().keep(it))], None, pace) for name, it in table.items()
    }
    if as_json:
        pupils = [_in_json(name, verdicts) for name, verdicts in judged.items()]
        typer.echo(msgspec.json.format(msgspec.json.encode({"pupils": pupils}), indent=0))
        return
    for name, verdicts in judged.items():
        score = Score.of(table[name])
        typer.secho(f"{printable(name)}: {score.right} of {score.total} right", bold=True)
        for line in list(_findings(verdicts)) or ["No need shows."]:
            typer.echo(f"  {line}")
    if not judged:
        typer.echo("The table has no calls.")


def _read(file: str, named: str | None) -> dict[str, list[DoneSum]]:
    """Each child's sums, by name. `named` is the encoding, if given. Exits if the file is bad."""
    shown = "standard input" if file == "-" else printable(file)
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        fail(Message("{file}: cannot be read: {cause}", file=shown, cause=error.strerror or error))
    if is_workbook(data):
        fail(Message("{file}: this is a workbook. Save it, or export it, as CSV.", file=shown))
    encoding = named or encoding_of(data)
    if not named and encoding in CODE_PAGES:
        encoding = encoding_of_names(shown, data)
    try:
        text = data.decode(encoding)
    except LookupError:
        fail(Message("There is no text encoding called {encoding}.", encoding=quoted(encoding)))
    except ValueError:
        fail(
            Message(
                "{file}: this is not {encoding} text. Save it as “CSV UTF-8”.",
                file=shown,
                encoding=printable(encoding),
            )
        )
    try:
        return read_call_table(text)
    except CallTableError as error:
        fail(
            *(
                Message("{file}: {fault}", file=shown, fault=fault)
                for fault in str(error).splitlines()
            )
        )


def _in_json(name: str, verdicts: Verdicts) -> _PupilInJson:
    def listed(needs: Iterable[Need]) -> list[_NeedInJson]:
        return [
            _NeedInJson(skill, need.slip, max(it.within for it in need.wrong if it.skill == skill))
            for need in needs
            for skill in need.skills
        ]

    return _PupilInJson(
        name=name,
        needs=listed(verdicts.needs),
        counting=verdicts.still_counts,
        slow=verdicts.slow is not None,
        guessing=bool(verdicts.guessing),
        learned=listed(it.need for it in verdicts.learned),
    )


def _findings(verdicts: Verdicts) -> Iterator[str]:
    """One line for each thing that the child needs or has learned."""
    if guesses := verdicts.guessing:
        missed = f"missed {Score.of(guesses).wrong} of the last {len(guesses)}"
        yield f"{topic_notes('guessing').title}: {missed}, such as {_some_wrong(guesses)}"
    for need in verdicts.needs:
        yield f"Needs help. {_title(need)}: {_how_often(need)}, such as {_some_wrong(need.wrong)}"
    if counting := verdicts.counting:
        title = topic_notes(counting.topic).title
        yield (
            f"{title}: {counting.small_ms / 1000:.0f} s with 1 to 4, "
            f"and {counting.large_ms / 1000:.0f} s with 5 to 9"
        )
    if fingers := verdicts.on_fingers:
        often = f"in {len(fingers.seen)} of the last {len(fingers.noted)} noted calls"
        yield f"{topic_notes('fingers').title}: {often}"
    if slow := verdicts.slow:
        each = "a sum" if slow.timing == "sum" else "a whole turn"
        others = f", where the class takes {slow.class_ms / 1000:.0f} s" if slow.class_ms else ""
        yield f"{topic_notes(slow.topic).title}: {slow.ms / 1000:.0f} s {each}{others}"
    if latest := verdicts.mistyping:
        mistyped = [done for done in latest if done.is_mistyped]
        missed = f"missed {len(mistyped)} of the last {len(latest)} this way"
        yield f"{topic_notes('mistyped').title}: {missed}, such as {_some_wrong(mistyped)}"
    for need, since in verdicts.learned:
        now = f"then got {Score.of(since).right} of {len(since)} such sums right"
        yield f"Has learned. {_title(need)}: {_how_often(need)}, and {now}"
    if verdicts.stopped_counting:
        yield "Has learned. No longer counts on."


def _title(need: Need) -> str:
    title = need_notes(need).title
    skills = ", ".join(SKILL_NOTES[skill].title.lower() for skill in need.skills)
    return f"{title} ({skills})" if need.slip else title


def _how_often(need: Need) -> str:
    return f"missed {len(need.wrong)} of {len(need.sums)}" + (" this way" if need.slip else "")


def _some_wrong(sums: list[DoneSum]) -> str:
    return ", ".join([_wrong_answer(done) for done in sums if done.slips][-_SUMS_SHOWN:])


def _wrong_answer(done: DoneSum) -> str:
    if done.amount is None:
        return f"{done.call} for {done.result}"
    return f"{done.count} {'-' if done.amount < 0 else '+'} {abs(done.amount)}: said {done.call}"
