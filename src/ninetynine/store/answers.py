"""Answers to the debrief's questions. None has an author, a time or a place in an order."""

from sqlalchemy import Connection, case, delete, func, insert, select, update

from ninetynine.insight.workshop.debrief import Answer
from ninetynine.store import schema

MOST_ANSWERS = 2_000
"""To one question."""

_answers = schema.answers.c


def add_answer(c: Connection, room: int, id: str, question: int, text: str) -> bool:
    """`id` is random, and makes a repeat take effect once. False if the question is full."""
    c.execute(delete(schema.answers).where(_answers.room == room, _answers.id == id))
    given = select(func.count()).where(_answers.room == room, _answers.question == question)
    if c.execute(given).scalar_one() >= MOST_ANSWERS:
        return False
    values = {"room": room, "id": id, "question": question, "text": text, "shown": False}
    c.execute(insert(schema.answers).values(values))
    return True


def answers_of(c: Connection, room: int) -> list[Answer]:
    query = select(_answers.id, _answers.question, _answers.text, _answers.shown)
    rows = c.execute(query.where(_answers.room == room).order_by(_answers.id))
    return [Answer(*row) for row in rows]


def move_answers(c: Connection, room: int, places: dict[int, int]) -> None:
    """Keep answers with their questions when those change places."""
    if places:
        place = case(places, value=_answers.question, else_=_answers.question)
        c.execute(update(schema.answers).where(_answers.room == room).values(question=place))


def show_answer(c: Connection, room: int, id: str, shown: bool) -> None:
    same = (_answers.room == room, _answers.id == id)
    c.execute(update(schema.answers).where(*same).values(shown=shown))
