"""Stores what participants send in a workshop's debrief: answers, votes on answers, and guesses.

An answer is anonymous: it is stored with no author, no time and no order of arrival.
"""

from collections.abc import Collection

from sqlalchemy import Connection, case, delete, func, insert, select, update

from ninetynine.insight.workshop.answers import Answer, key_of
from ninetynine.store.database import schema

MOST_ANSWERS = 2_000
"""The most answers that one question takes."""

_answers, _votes, _guesses = schema.answers.c, schema.votes.c, schema.guesses.c


def add_answer(
    c: Connection, room: int, id: str, question: int, text: str, shown: bool = False
) -> bool:
    """Store an answer, or return False if the question is full.

    The sender picks `id` at random, so that an answer that is sent twice is stored once.
    """
    if c.scalar(select(_answers.id).where(_answers.room == room, _answers.id == id)):
        return True
    given = select(func.count()).where(_answers.room == room, _answers.question == question)
    if c.execute(given).scalar_one() >= MOST_ANSWERS:
        return False
    values = {"room": room, "id": id, "question": question, "text": text, "shown": shown}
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


def show_gathered(
    c: Connection, room: int, question: int, keys: Collection[str], shown: bool
) -> None:
    """Show or hide on the projector every answer to a question whose text has one of these keys."""
    wanted = set(keys)
    ids = [
        it.id for it in answers_of(c, room) if it.question == question and key_of(it.text) in wanted
    ]
    same = (_answers.room == room, _answers.id.in_(ids))
    c.execute(update(schema.answers).where(*same).values(shown=shown))


def add_vote(c: Connection, room: int, question: int, key: str, voter: str) -> bool:
    """Store a vote in place of the voter's last on that question.

    False if no such answer is shown.
    """
    asked = (_answers.room == room, _answers.question == question)
    shown = c.execute(select(_answers.id, _answers.text).where(*asked, _answers.shown)).all()
    answer = next((id for id, text in shown if key_of(text) == key), None)
    if answer is None:
        return False
    earlier = _votes.answer.in_(select(_answers.id).where(*asked))
    c.execute(delete(schema.votes).where(_votes.room == room, _votes.voter == voter, earlier))
    c.execute(insert(schema.votes).values(room=room, answer=answer, voter=voter))
    return True


def votes_of(c: Connection, room: int) -> dict[str, int]:
    """The number of votes for each answer, by its id."""
    query = select(_votes.answer, func.count()).where(_votes.room == room).group_by(_votes.answer)
    return {row[0]: row[1] for row in c.execute(query)}


def add_guess(c: Connection, room: int, slide: str, guesser: str, value: int) -> None:
    """Store a guess, in place of the guesser's earlier one for that slide."""
    same = (_guesses.room == room, _guesses.slide == slide, _guesses.guesser == guesser)
    c.execute(delete(schema.guesses).where(*same))
    c.execute(insert(schema.guesses).values(room=room, slide=slide, guesser=guesser, value=value))


def guesses_of(c: Connection, room: int) -> dict[str, list[int]]:
    """The guesses for each slide, the lowest first."""
    found: dict[str, list[int]] = {}
    query = select(_guesses.slide, _guesses.value).where(_guesses.room == room)
    for slide, value in c.execute(query.order_by(_guesses.value)):
        found.setdefault(slide, []).append(value)
    return found
