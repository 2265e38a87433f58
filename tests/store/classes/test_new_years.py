"""What a new year and its leavers mean for restores, erasing and expiry, on each database."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from kit.in_process import run_apart
from kit.restoring import restore
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.backups import copying
from ninetynine.store.classes import carrying, class_access, classes, home_class, new_years
from ninetynine.store.database import schema
from ninetynine.store.erasing import erasing
from ninetynine.store.erasing.scrubbing import finish_erasing
from ninetynine.store.hosts.hosts import OWNER

NAMES = ("Bartholomew", "Cressida", "Xanthippe")


@pytest.fixture
def wrens(database):
    with database.writing() as c:
        klass = home_class.create_home_class(c, OWNER, 10)
        classes.import_people(c, klass.id, [ListedPerson(it) for it in NAMES], 10)
        return klass, classes.pupils_of(c, klass.id)


def new_year(database, klass, how_many=3, now=1000):
    with database.writing() as c:
        new = new_years.class_like(c, klass, OWNER, "Robins", now)
        entries = carrying.carry(c, classes.pupils_of(c, klass.id)[:how_many], klass, new, now)
        new_years.pass_link_on(c, klass, new, entries)
        new_years.put_away(c, klass, now, new)
        return classes.class_by_id(c, new.id)


def classes_by_card(database, pupils):
    with database.reading() as c:
        return [(it := classes.pupil_by_code(c, her.code)) and it.class_id for her in pupils]


def erase(database, query, *arguments):
    with database.writing() as c:
        query(c, *arguments)
    run_apart(finish_erasing(database, erasing.OF_A_CLASS))


def test_a_restore_undoes_a_new_year_but_revives_no_leavers_card(database, wrens, tmp_path):
    klass, pupils = wrens
    copying.backup(database, tmp_path / "backup")
    new = new_year(database, klass, how_many=2)
    with database.writing() as c:
        classes.set_left(c, classes.pupils_of(c, new.id)[1].id, 2000)
    assert classes_by_card(database, pupils) == [new.id, None, None]
    restore(database, tmp_path / "backup")
    assert classes_by_card(database, pupils) == [klass.id, None, None]
    with database.reading() as c:
        assert classes.class_by_link(c, klass.link) == klass
        assert [it.name for it in classes.leavers_of(c, klass.id)] == list(NAMES[1:])


def test_a_class_of_leavers_stays_put_away_through_a_restore(database, wrens, tmp_path):
    klass, pupils = wrens
    copying.backup(database, tmp_path / "backup")
    with database.writing() as c:
        new_years.put_away(c, klass, 1000, successor=None)
    restore(database, tmp_path / "backup")
    assert classes_by_card(database, pupils) == [None] * 3
    with database.reading() as c:
        assert (classes.classes_of(c, OWNER), classes.pupils_of(c, klass.id)) == ([], pupils)


def test_a_card_that_is_replaced_next_year_stays_dead_through_a_restore(database, wrens, tmp_path):
    klass, pupils = wrens
    copying.backup(database, tmp_path / "backup")
    new = new_year(database, klass)
    with database.writing() as c:
        class_access.replace_card(c, classes.pupils_of(c, new.id)[0].id)
    restore(database, tmp_path / "backup")
    assert classes_by_card(database, pupils) == [None, klass.id, klass.id]


def test_erasing_a_child_reaches_her_entry_that_only_a_copy_has(database, wrens, tmp_path):
    klass, pupils = wrens
    copying.backup(database, tmp_path / "backup")
    new_year(database, klass)
    kept = restore(database, tmp_path / "backup")
    erase(database, erasing.erase_child, pupils[2].id)
    assert [it.encode() in kept.read_bytes() for it in NAMES] == [True, True, False]
    erase(database, erasing.erase_class, klass.id)
    with copying.opened(kept, "copy") as copy:
        assert sorted(copy.scalars(select(schema.pupils.c.name))) == list(NAMES[:2])


def test_a_child_is_erased_from_every_year_even_with_one_between_gone(database, wrens):
    second = new_year(database, wrens[0])
    new_year(database, second)
    erase(database, erasing.erase_class, second.id)
    erase(database, erasing.erase_child, wrens[1][2].id)
    with database.reading() as c:
        assert sorted(c.scalars(select(schema.pupils.c.name))) == sorted(NAMES[:2] * 2)


def test_last_years_class_expires_and_this_years_goes_on_as_the_home_class(database, wrens):
    klass, pupils = wrens
    new = new_year(database, klass)
    with database.writing() as c:
        assert erasing.expire(c, before=500) == 1
        assert classes.class_by_link(c, klass.link) == home_class.home_class(c, OWNER) == new
    assert classes_by_card(database, pupils) == [new.id] * 3


def test_two_undoings_at_once_leave_the_class_as_it_was(database, wrens):
    klass, pupils = wrens
    new_year(database, klass)

    def take_out(_):
        with database.writing() as c:
            new_years.take_out(c, classes.lock_class(c, klass.id), OWNER, 2000)

    with ThreadPoolExecutor() as threads:
        list(threads.map(take_out, range(2)))
    with database.reading() as c:
        assert classes.classes_of(c, OWNER, with_put_away=True) == [klass._replace(used=2000)]
        assert classes.pupils_of(c, klass.id) == pupils
        assert home_class.home_class(c, OWNER).id == klass.id
