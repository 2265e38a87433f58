"""Digests only save time: with them or without, every page says the same of a child."""

from contextlib import closing
from datetime import date
from random import Random

import pytest
from msgspec.structs import replace
from sqlalchemy import delete, func, select, update

from kit.in_process import App, run_apart
from kit.simulated_class import Lesson, make_class
from kit.simulated_pupils import mixed_pupils
from ninetynine.learning import history, verdicts
from ninetynine.live.digesting import QUIET_SECONDS
from ninetynine.printouts.dates import day_played
from ninetynine.printouts.lesson import reporting, take_home
from ninetynine.printouts.lesson.subject import learners_of, of_class
from ninetynine.rooms.creatures import CREATURES
from ninetynine.rooms.people.append import Append
from ninetynine.rooms.state.identity import MovedCalls
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.backups import copying
from ninetynine.store.classes import classes, digests, histories, merges
from ninetynine.store.classes.carried import inherit
from ninetynine.store.classes.class_settings import set_creature
from ninetynine.store.classes.digesting import entries_by_class
from ninetynine.store.classes.earned import earned_in
from ninetynine.store.classes.recent import forget_recent
from ninetynine.store.classes.seats import seats_of_pupils
from ninetynine.store.database import schema
from ninetynine.store.database.database import open_database
from ninetynine.store.erasing import erasing
from ninetynine.store.rooms.log import append, read_directory, read_log
from ninetynine.store.rooms.report_rows import calls_of

DAY_MS, START = 24 * 3_600_000, 18 * 10**11
OF_PUPILS = schema.digests.c.pupil.is_not(None)


class Year:
    """A simulated class of four, of whom the first forgets to carry."""

    def __init__(self, database):
        self.database, self.rooms, self._rng = database, [], Random(2)
        self.klass, self.pupils = make_class(database, 4, START)
        self._simulated = mixed_pupils(4, self._rng, weak=0, counting=0)
        self._simulated[0].habit, self._simulated[0].habit_rate = "forgets the carry", 0.7
        with database.writing() as c:
            for pupil, creature in zip(self.pupils, CREATURES, strict=False):
                set_creature(c, pupil.id, creature)

    def play(self, lessons):
        for _ in range(lessons):
            wall = START + len(self.rooms) * DAY_MS
            lesson = Lesson(self.pupils, self._rng, wall, self._simulated).play(minutes=12)
            self.rooms.append(lesson.store(self.database))
        return self

    def read(self, query, *args):
        """Returns once any digests have been written."""

        async def read_and_wait():
            found = await self.database.report(query, *args)
            await self.database.write(lambda c: None)
            return found

        return run_apart(read_and_wait())

    def _pages(self, c):
        subject = of_class(c, self.klass, date.min, date.max)
        found = learners_of(c, subject)
        return (
            reporting.report(c, subject, found, str, None).body,
            take_home.parents_pages(c, self.klass, subject).body,
            [(it.results, it.verdicts.sittings) for it in found],
            histories.before_room(c, self.klass.id, 2**30),
        )

    def pages(self):
        return self.read(self._pages)

    def pages_from_scratch(self, monkeypatch):
        with monkeypatch.context() as patch, self.database.writing() as c:
            patch.setattr(digests, "UNSETTLED", 10**6)
            forget_recent(c)
            found = self._pages(c)
            forget_recent(c)
        return found

    def digests(self, *where):
        count = select(func.count()).select_from(schema.digests).where(*where)
        return self.read(lambda c: c.scalar(count))


@pytest.fixture
def year(database, monkeypatch):
    """Memories are short here, so that a few lessons fill them."""
    for module in (history, verdicts):
        monkeypatch.setattr(module, "REMEMBERED", 110)
    return Year(database).play(5)


def give_calls_to_another(year, c):
    room = year.rooms[0].id
    one, other = list(read_directory(c, room).seats_of_pupils.values())[:2]
    moved = MovedCalls(tuple(it.number for it in calls_of(c, room, people=[one])), other)
    last = read_log(c, room)[-1]
    append(c, [Append(room, [replace(last, seq=last.seq + 1, events="[]")], moved=[moved])])


def give_a_seat_to_another(year, c):
    seat = schema.people.c.room == year.rooms[1].id, schema.people.c.pupil == year.pupils[0].id
    c.execute(update(schema.people).where(*seat).values(pupil=year.pupils[1].id))


def merge_two(year, c):
    merges.merge_pupils(c, year.pupils[0].id, remains=year.pupils[1].id)


def erase_a_lesson(year, c):
    erasing.erase_room(c, year.rooms[1].id)


def test_pages_follow_each_new_lesson_and_each_change_to_an_old_one(year, monkeypatch):
    shown = year.pages()
    assert year.digests(OF_PUPILS) == 4 * 4
    assert shown == year.pages_from_scratch(monkeypatch)
    assert max(len(history.sums_of(hers)) for hers in shown[3].sums.values()) < max(
        it.timed for it, _ in shown[2]
    )
    assert "Prizes won" in shown[1] and "this way" in shown[0]
    for change in (
        None,
        None,
        give_calls_to_another,
        give_a_seat_to_another,
        merge_two,
        erase_a_lesson,
    ):
        if change is None:
            year.play(1)
        else:
            with year.database.writing() as c:
                change(year, c)
        before, shown = shown, year.pages()
        assert shown == year.pages_from_scratch(monkeypatch) == year.pages() != before, change


def test_once_a_class_has_digests_its_pages_read_no_calls_of_its_earlier_lessons(year):
    shown = year.pages()
    with year.database.writing() as c:
        forget_recent(c)
        earlier = [it.id for it in year.rooms[1:-3]]
        c.execute(delete(schema.calls).where(schema.calls.c.room.in_(earlier)))
    assert year.pages() == shown


def test_a_digest_that_cannot_be_read_is_made_again(year):
    shown = year.pages()
    with year.database.writing() as c:
        forget_recent(c)
        c.execute(update(schema.digests).values(body='{"from": "another version'))
    assert year.pages() == shown
    assert year.digests(schema.digests.c.body.contains("another version")) == 0


def carry_the_first(year):
    with year.database.writing() as c:
        later = classes.create_class(c, year.klass.host, "3B", START)
        entry = classes.add_pupil(c, later.id, ListedPerson("Ada"))
        inherit(c, entry, year.pupils[0].id)
    return later, entry


def test_a_pupil_who_is_carried_keeps_her_needs_and_prizes_but_not_her_totals(year):
    later, entry = carry_the_first(year)
    her = year.pupils[0].id

    def of(c, klass, pupil):
        [learner] = learners_of(c, of_class(c, klass, date.min, date.max, pupil))
        prizes = earned_in(c, seats_of_pupils(c, klass.id, pupil))[pupil]
        return learner.verdicts.needs, prizes, learner.score.total

    needs, prizes, total = year.read(of, year.klass, her)
    assert [it.slip for it in needs] == ["missed-carry"] and prizes and total
    year.play(1)
    assert year.read(of, later, entry) == (needs, prizes, 0)


@pytest.mark.parametrize("erased", ["room", "person", "class"])
def test_erasing_leaves_no_digest_of_the_sums_in_any_class(year, erased):
    later, _ = carry_the_first(year)
    year.pages()
    year.read(histories.pupils_verdicts, later.id)
    assert year.digests(schema.digests.c.class_id == later.id, OF_PUPILS) == 1
    room = year.rooms[0].id
    with year.database.writing() as c:
        match erased:
            case "room":
                erasing.erase_room(c, room)
            case "person":
                erasing.erase_person(c, room, 1)
            case "class":
                erasing.erase_class(c, year.klass.id)
    assert year.digests() == 0


def test_no_digest_is_stored_of_a_lesson_that_was_erased_while_the_page_was_made(year):
    with year.database.reading() as c:
        histories.pupils_verdicts(c, year.klass.id)
        with year.database.writing() as erasure:
            erasing.erase_room(erasure, year.rooms[0].id)
    year.read(lambda c: None)
    assert year.digests(OF_PUPILS) == 0


def test_a_server_makes_the_digests_once_nobody_has_played_for_a_while(tmp_path):
    with closing(open_database(tmp_path / "data")) as database:
        year = Year(database).play(3)
    with App(tmp_path / "data") as app:
        year.database = app.services.db
        app.wait(QUIET_SECONDS - 5)
        assert year.digests(OF_PUPILS) == 0
        app.wait(10)
        year.read(lambda c: None)
        assert year.digests(OF_PUPILS) == 4 * 4


def test_a_restore_counts_no_digest_as_a_change_and_uses_no_later_one(year, tmp_path):
    database, file = year.database, tmp_path / "earlier.backup"
    copying.backup(database, file)
    preview = copying.preview_restore(database, file, START)
    shown = year.pages()
    assert year.digests() > 0
    assert copying.preview_restore(database, file, START) == preview

    with database.writing() as c:
        give_calls_to_another(year, c)
    assert year.pages() != shown
    later = year.read(lambda c: list(map(dict, c.execute(select(schema.digests)).mappings())))
    copying.restore(database, file, replace=True, keep_as=tmp_path / "later.backup")
    assert year.digests() == 0
    # A page that was reading as the restore began writes its digests afterwards.
    with database.writing() as c:
        c.execute(schema.digests.insert(), later)
        forget_recent(c)
    assert year.pages() == shown


def test_a_correction_to_an_old_lesson_shows_that_a_classs_digests_are_due(year):
    before = year.read(entries_by_class)
    with year.database.writing() as c:
        give_calls_to_another(year, c)
    assert year.read(entries_by_class) == {year.klass.id: before[year.klass.id] + 1}


def test_a_pupils_page_charts_only_her_latest_lessons_and_says_so(year, monkeypatch):
    def page(c):
        subject = of_class(c, year.klass, date.min, date.max, year.pupils[0].id)
        return reporting.pupil_page(c, subject, "/r/").body

    whole = year.read(page)
    monkeypatch.setattr(reporting, "_ROOMS_OF_A_PUPIL", 3)
    latest = year.read(page)
    assert [it.code in latest for it in year.rooms] == [False, False, True, True, True]
    assert f"The charts begin on {day_played(year.rooms[2])}." in latest
    assert all(it.code in whole for it in year.rooms) and "The charts begin" not in whole
