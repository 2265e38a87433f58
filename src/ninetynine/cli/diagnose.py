"""`ninety-nine diagnose`: read a CSV table of children's answers, and say what each one needs.

A need is a kind of mistake, or a kind of sum, that a child's answers clearly show she is weak in.
docs/model.md describes the table and the method.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from ninetynine.cli.failing import fail
from ninetynine.cli.files import encoding_of_names
from ninetynine.game.saved_text import CODE_PAGES, encoding_of, printable, quoted
from ninetynine.insight.lesson.call_table import CallTableError, read_call_table
from ninetynine.learning.child import ChildModel
from ninetynine.learning.diagnosis import Diagnosis
from ninetynine.learning.diagnosis import diagnose as diagnose_child
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.groups import topic_of
from ninetynine.learning.needs import Need
from ninetynine.learning.teaching import SKILL_NOTES, TOPIC_NOTES
from ninetynine.rosters.workbooks import is_workbook
from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip
from ninetynine.words.messages import Message

_SUMS_SHOWN = 4


class _NeedInJson(msgspec.Struct):
    skill: Skill
    slip: Slip | None


class _PupilInJson(msgspec.Struct):
    name: str
    needs: list[_NeedInJson]
    counting: bool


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
    diagnoses = {name: diagnose_child(ChildModel(sums)) for name, sums in table.items()}
    if as_json:
        pupils = [_in_json(name, diagnosis) for name, diagnosis in diagnoses.items()]
        typer.echo(msgspec.json.format(msgspec.json.encode({"pupils": pupils}), indent=0))
        return
    for name, diagnosis in diagnoses.items():
        score = Score.of(diagnosis.sums)
        typer.secho(f"{printable(name)}: {score.right} of {score.total} right", bold=True)
        for line in list(_findings(diagnosis)) or ["No need shows."]:
            typer.echo(f"  {line}")
    if not diagnoses:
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


def _in_json(name: str, diagnosis: Diagnosis) -> _PupilInJson:
    needs = [_NeedInJson(skill, slip) for skill, slip in diagnosis.skill_needs]
    return _PupilInJson(name=name, needs=needs, counting=diagnosis.counting is not None)


def _findings(diagnosis: Diagnosis) -> Iterator[str]:
    """One line for each thing that the child needs or has learned."""
    for need in diagnosis.needs:
        sums = ", ".join(map(_wrong_answer, need.wrong[-_SUMS_SHOWN:]))
        how_often = f"{len(need.wrong)} times in {need.chances} sums"
        yield f"Needs help. {_title(need)}: {how_often}, such as {sums}"
    if counting := diagnosis.counting:
        yield (
            f"{TOPIC_NOTES['counting'].title}: {counting.small_ms / 1000:.0f} s with 1 to 4, "
            f"and {counting.large_ms / 1000:.0f} s with 5 to 9"
        )
    for need in diagnosis.learned:
        yield f"Has learned. {_title(need)}: not once in the last {need.since}"
    if diagnosis.stopped_counting:
        yield "Has learned. No longer counts on."


def _title(need: Need) -> str:
    title = TOPIC_NOTES[topic_of(need)].title
    skills = ", ".join(SKILL_NOTES[skill].title.lower() for skill in need.skills)
    return f"{title} ({skills})" if need.slip else title


def _wrong_answer(done: DoneSum) -> str:
    if done.amount is None:
        return f"{done.call} for {done.result}"
    return f"{done.count} {'-' if done.amount < 0 else '+'} {abs(done.amount)}: said {done.call}"
