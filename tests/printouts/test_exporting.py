"""Exports in slices, on each kind of database."""

import csv
import io
from dataclasses import replace
from datetime import date
from itertools import islice
from random import Random

import pytest
from sqlalchemy import select

from kit.simulated_class import Lesson, make_class
from ninetynine.printouts.lesson import exporting, spreadsheets
from ninetynine.printouts.lesson import subject as subjects
from ninetynine.printouts.lesson.exporting import ErasedMeanwhileError, Export
from ninetynine.store.classes import merges
from ninetynine.store.database import schema
from ninetynine.store.erasing import erasing
from ninetynine.store.rooms.report_rows import calls_of


@pytest.fixture
def taught(database, monkeypatch):
    """Ten lessons of a class in which two pupils are one child, and tiny slices."""
    for name, most in (("CALLS", 40), ("RECORDS", 1)):
        monkeypatch.setattr(exporting, f"{name}_A_SLICE", most)
    klass, pupils = make_class(database, 6, 10**12)
    lesson = Lesson(pupils, Random(1), 10**12).play(minutes=6)
    rooms = [lesson.store(database) for _ in range(10)]
    with database.writing() as c:
        merges.merge_pupils(c, pupils[0].id, remains=pupils[1].id)
        return database, subjects.of_class(c, klass, date.min, date.max), rooms


def pieces(stored, export):
    while True:
        with stored.reading() as c:
            piece = export.next_piece(c)
        if piece is None:
            return
        yield piece


def rows(some):
    return list(csv.reader(io.StringIO(b"".join(some).decode("utf-8-sig"))))


def test_slices_add_up_to_the_whole(taught):
    stored, subject, rooms = taught
    with stored.reading() as c:
        calls = [(room.id, it.count, it.card) for room in rooms for it in calls_of(c, room.id)]
        rounds = select(schema.rounds.c.record).order_by(*schema.rounds.primary_key)
        records = list(filter(None, c.scalars(rounds)))
        whole = subjects.learners_of(c, subject)
    sent = list(pieces(stored, Export(subject, "calls", "csv")))
    assert [(int(it[2]), int(it[6]), it[7]) for it in rows(sent)[1:]] == calls
    assert max(piece.count(b"\n") for piece in sent) < 80 < len(calls) / len(rooms)
    sent = list(pieces(stored, Export(subject, "records", "jsonl")))
    assert b"".join(sent).decode().splitlines() == records != []
    expected = [spreadsheets.of_pupil(it, "classroom") for it in whole]
    assert len(expected) == 5
    assert rows(pieces(stored, Export(subject, "pupils", "csv"))) == rows(
        spreadsheets.to_csv(spreadsheets.PUPIL_COLUMNS, [expected])
    )


def begun(stored, *subjects):
    """Each kind of export of each subject, begun. The pupils' rows all come in the second piece."""
    sendings = []
    for subject in subjects:
        for *kind, sent in (("calls", "csv", 2), ("calls", "xlsx", 2), ("pupils", "csv", 1)):
            sendings.append(pieces(stored, Export(subject, *kind)))
            assert len(list(islice(sendings[-1], sent))) == sent
    return sendings


def all_fail(sendings):
    for sending in sendings:
        with pytest.raises(ErasedMeanwhileError):
            list(sending)


@pytest.mark.parametrize("lesson", [0, 5, 9])
def test_a_classs_export_fails_if_one_of_its_lessons_is_erased_meanwhile(taught, lesson):
    stored, of_class, rooms = taught
    of_pupil = replace(of_class, only=max(of_class.names))
    records = pieces(stored, Export(of_class, "records", "jsonl"))
    next(records)
    sendings = [*begun(stored, of_class, of_pupil), records]
    with stored.writing() as c:
        erasing.erase_room(c, rooms[lesson].id)
    all_fail(sendings)


@pytest.mark.parametrize("erased", ["pupil", "class"])
def test_an_export_fails_if_a_pupil_in_it_or_its_class_is_erased_meanwhile(taught, erased):
    stored, of_class, rooms = taught
    with stored.reading() as c:
        of_room = subjects.of_room(c, rooms[0])
    sendings = begun(stored, of_class, of_room)
    with stored.writing() as c:
        if erased == "pupil":
            erasing.erase_pupil(c, max(of_class.names))
        else:
            erasing.erase_class(c, of_class.rooms[0].class_id)
    all_fail(sendings)


def test_an_export_is_whole_if_what_is_erased_is_not_in_it(taught):
    stored, of_class, _ = taught
    *_, other, pupil = of_class.names
    subject = replace(of_class, only=pupil, rooms=of_class.rooms[:-1])
    whole = rows(pieces(stored, Export(subject, "calls", "csv")))
    sending = pieces(stored, Export(subject, "calls", "csv"))
    start = [next(sending), next(sending)]
    with stored.writing() as c:
        erasing.erase_pupil(c, other)
        erasing.erase_room(c, of_class.rooms[-1].id)
    assert rows([*start, *sending]) == whole
