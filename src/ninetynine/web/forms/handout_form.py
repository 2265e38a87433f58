"""From the fields of the handout's form to its wording."""

from collections.abc import Mapping

from ninetynine.rooms.run_sheet import Lesson, Wording
from ninetynine.web.forms.run_sheet_form import RunSheetError, text_in

MOST_LESSONS = 8


def fields_of(title: str, wording: Wording) -> dict[str, str]:
    fields = {"title": title, "lead": wording.lead}
    for at, lesson in enumerate(wording.lessons):
        fields |= {f"title-{at}": lesson.title, f"text-{at}": lesson.text}
        fields[f"question-{at}"] = lesson.question
    return fields


def wording_from(fields: Mapping[str, str]) -> Wording:
    """A lesson that is all empty is left out. Raises RunSheetError."""
    lessons = []
    for at in range(MOST_LESSONS):
        place = f"Lesson {at + 1}"
        lesson = Lesson(
            title=text_in(fields, f"title-{at}", 80, f"{place}: the heading"),
            text=text_in(fields, f"text-{at}", 600, f"{place}: the text"),
            question=text_in(fields, f"question-{at}", 200, f"{place}: the question"),
        )
        if lesson.title:
            lessons.append(lesson)
        elif lesson.text or lesson.question:
            raise RunSheetError(f"{place} needs a heading. To drop it, empty all three boxes.")
    return Wording(lead=text_in(fields, "lead", 800, "The opening"), lessons=tuple(lessons))
