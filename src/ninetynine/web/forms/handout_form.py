"""The form in which a facilitator words a workshop's handout: its title, opening and lessons.

A lesson here is a point to take away, and not a school lesson. The field `lead` is the opening
paragraph. The wording is kept in the run sheet, which is the workshop's plan, and `edits.py`
explains how two people's edits are merged.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ninetynine.insight.workshop.handout_wording import ready_wordings, wording_of
from ninetynine.rooms.run_sheet import Lesson, RunSheet, Wording
from ninetynine.web.forms.edits import FieldGroup, Fields, field, have_moved, merge, shown_in
from ninetynine.web.forms.run_sheet_form import RunSheetError, text_in
from ninetynine.words.messages import Message

MOST_LESSONS = 8
_OF_A_LESSON = {"title": "heading", "text": "text", "question": "question"}


def fields_of(title: str, wording: Wording) -> dict[str, str]:
    fields = {"title": title, "lead": wording.lead}
    for at, lesson in enumerate(wording.lessons):
        fields |= {f"title-{at}": lesson.title, f"text-{at}": lesson.text}
        fields[f"question-{at}"] = lesson.question
    return fields


def stored_fields(sheet: RunSheet) -> dict[str, str]:
    return fields_of(sheet.handout_title or sheet.title, wording_of(sheet))


def with_handout(sheet: RunSheet, fields: Fields) -> RunSheet:
    """The run sheet with the form's handout. Raises RunSheetError.

    A form with no `lead` sets only the title. A value that equals the default is not stored.
    """
    title = text_in(fields, "title", 80, Message("The title"))
    wording = wording_from(fields) if "lead" in fields else sheet.wording
    return replace(
        sheet,
        handout_title="" if title == sheet.title else title,
        wording=None if wording == ready_wordings()[sheet.theme] else wording,
    )


def merged(sent: Fields, stored: Fields) -> dict[str, str]:
    """Merge the form with what is stored now. Raises ChangedMeanwhileError."""
    title = field("title", "The title")
    if "lead" not in sent:
        return merge(sent, stored, [title])
    lessons = [
        field(f"{name}-{at}", f"Lesson {at + 1}: {label}")
        for at in range(MOST_LESSONS)
        for name, label in _OF_A_LESSON.items()
    ]
    shown = _rows(shown_in(sent))
    # Lessons that have changed places cannot be matched row by row, so they merge as one part.
    if have_moved(shown, _rows(stored)) or have_moved(shown, _rows(sent)):
        names = [name for part in lessons for name in part.names]
        lessons = [FieldGroup("The lessons", names, _lessons_in_words)]
    return merge(sent, stored, [title, field("lead", "The opening"), *lessons])


def _rows(fields: Fields) -> list[Sequence[str]]:
    rows = ([fields.get(f"{it}-{at}", "") for it in _OF_A_LESSON] for at in range(MOST_LESSONS))
    return [row for row in rows if any(row)]


def _lessons_in_words(fields: Fields) -> str:
    return "\n".join(" · ".join(filter(None, row)) for row in _rows(fields))


def wording_from(fields: Mapping[str, str]) -> Wording:
    """Read the opening and the lessons, leaving out any that is empty. Raises RunSheetError."""
    lessons = []
    for at in range(MOST_LESSONS):
        number = at + 1
        lesson = Lesson(
            title=text_in(
                fields, f"title-{at}", 80, Message("Lesson {number}: the heading", number=number)
            ),
            text=text_in(
                fields,
                f"text-{at}",
                600,
                Message("Lesson {number}: the text", number=number),
                paragraphs=True,
            ),
            question=text_in(
                fields,
                f"question-{at}",
                200,
                Message("Lesson {number}: the question", number=number),
            ),
        )
        if lesson.title:
            lessons.append(lesson)
        elif lesson.text or lesson.question:
            raise RunSheetError(
                Message(
                    "Lesson {number} needs a heading. To drop it, empty all three boxes.",
                    number=number,
                )
            )
    return Wording(
        lead=text_in(fields, "lead", 800, Message("The opening"), paragraphs=True),
        lessons=tuple(lessons),
    )
