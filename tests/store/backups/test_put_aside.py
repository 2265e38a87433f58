"""Erasing reaches the copies that restores put aside."""

import os
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import insert, select

from kit.in_process import App, run_apart
from kit.restoring import restore
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.backups import backup_file, copying
from ninetynine.store.classes import class_access, classes, merges, sharing
from ninetynine.store.database import schema
from ninetynine.store.database.database import open_database
from ninetynine.store.erasing import erasing
from ninetynine.store.erasing.erasures import note_person
from ninetynine.store.erasing.scrubbing import finish_erasing
from ninetynine.store.hosts import hosts
from ninetynine.store.rooms import rooms

NAMES = {"Xanthippe", "Bartholomew", "Visitor", "Wrens", "Ms Ng"}


def fill(c):
    """Host 2 has class 1, with pupils 1 and 2. Both played in room 1, and so did a visitor."""
    host = hosts.add_host(c, "Ms Ng").id
    class_id = classes.create_class(c, host, "Wrens", 0).id
    room = rooms.create_room(c, host, "lesson", False, 0).id
    rooms.link_class(c, room, class_id)
    for person, name in enumerate(("Xanthippe", "Bartholomew", "Visitor"), 1):
        pupil = classes.add_pupil(c, class_id, ListedPerson(name)) if person < 3 else None
        c.execute(insert(schema.people).values(room=room, person=person, name=name, pupil=pupil))


@pytest.fixture
def kept(database, tmp_path):
    """A copy that was put aside, and is all that is left of the class Robins."""
    with database.writing() as c:
        fill(c)
    copying.backup(database, tmp_path / "backup")
    with database.writing() as c:
        robins = classes.create_class(c, hosts.OWNER, "Robins", 100).id
        classes.add_pupil(c, robins, ListedPerson("Only Here"))
    return restore(database, tmp_path / "backup")


def erase(database, query, *arguments):
    with database.writing() as c:
        query(c, *arguments)
    return run_apart(finish_erasing(database, erasing.OF_A_HOST))


def names_in(file):
    return {name for name in NAMES if name.encode() in file.read_bytes()}


@pytest.mark.parametrize(
    ("query", "arguments", "gone"),
    [
        (erasing.erase_pupil, [1], {"Xanthippe"}),
        (note_person, [1, 3], {"Visitor"}),
        (erasing.erase_room, [1], {"Visitor"}),
        (erasing.erase_class, [1], NAMES - {"Ms Ng"}),
        (erasing.expire, [50], NAMES - {"Ms Ng"}),
        (hosts.remove_host, [2], NAMES),
    ],
)
def test_an_erasure_is_repeated_in_a_copy_and_the_rest_can_still_be_restored(
    query, arguments, gone, database, kept
):
    assert erase(database, query, *arguments)
    assert names_in(kept) == NAMES - gone
    restore(database, kept)
    with database.reading() as c:
        assert "Only Here" in c.scalars(select(schema.pupils.c.name)).all()
        assert c.execute(select(schema.erasures)).all() == []


@pytest.mark.parametrize("what", ["pupil", "class"])
def test_erasing_a_namesake_takes_nobody_from_a_copy(what, database, kept):
    before = kept.read_bytes()
    with database.writing() as c:
        robins = classes.create_class(c, hosts.OWNER, "Robins", 100).id
        namesake = classes.add_pupil(c, robins, ListedPerson("Only Here"))
    erasure = (erasing.erase_pupil, namesake) if what == "pupil" else (erasing.erase_class, robins)
    assert erase(database, *erasure)
    assert kept.read_bytes() == before


def test_a_pupil_with_a_new_card_and_a_class_with_a_new_link_are_still_found(database, kept):
    with database.writing() as c:
        class_access.replace_card(c, 1)
        class_access.replace_class_link(c, 1)
    assert erase(database, erasing.erase_pupil, 1)
    assert names_in(kept) == NAMES - {"Xanthippe"}
    assert erase(database, erasing.erase_class, 1)
    assert names_in(kept) == {"Ms Ng"}


@pytest.mark.parametrize(
    "erasure", [(erasing.erase_pupil, 1), (erasing.erase_class, 1), (hosts.remove_host, 2)]
)
def test_a_new_link_or_card_or_a_hosts_name_makes_nothing_the_same_as_another_installations(
    erasure, database, kept, tmp_path
):
    with closing(open_database(tmp_path / "other")) as other:
        with other.writing() as c:
            fill(c)
        copying.backup(other, tmp_path / "theirs")
    with database.writing() as c:
        class_access.replace_card(c, 1)
        class_access.replace_class_link(c, 1)
    lost = copying.preview_restore(database, tmp_path / "theirs", 0).lost
    assert ([it.name for it, _ in lost.classes], lost.pupils) == (["Wrens"], [])
    later = restore(database, tmp_path / "theirs")
    assert erase(database, *erasure)
    assert names_in(kept) == names_in(later) == NAMES


def test_a_pupil_who_is_merged_only_in_a_copy_does_not_go_with_the_other(database, kept, tmp_path):
    with database.writing() as c:
        merges.merge_pupils(c, 2, remains=1)
    merged = restore(database, tmp_path / "backup")
    assert erase(database, erasing.erase_pupil, 1)
    assert names_in(merged) == NAMES - {"Xanthippe"}


def test_a_class_that_was_handed_over_does_not_go_from_a_copy_with_its_former_host(database, kept):
    with database.writing() as c:
        sharing.hand_over(c, 1, hosts.OWNER)
    assert erase(database, hosts.remove_host, 2)
    assert names_in(kept) == NAMES - {"Ms Ng"}


def test_another_installations_pupil_with_the_same_id_and_name_is_not_erased(database, tmp_path):
    with closing(open_database(tmp_path / "other")) as other:
        with other.writing() as c:
            larks = classes.create_class(c, hosts.OWNER, "Larks", 0).id
            classes.add_pupil(c, larks, ListedPerson("Xanthippe"))
        copying.backup(other, tmp_path / "theirs")
    with database.writing() as c:
        fill(c)
    kept = restore(database, tmp_path / "theirs")
    assert erase(database, erasing.erase_class, larks)
    assert names_in(kept) == NAMES


def test_a_copy_that_cannot_be_written_is_reached_at_the_next_try(database, kept):
    in_the_way = kept.with_name(kept.name + backup_file.UNFINISHED)
    in_the_way.mkdir()
    assert not erase(database, erasing.erase_pupil, 1)
    assert names_in(kept) == NAMES
    in_the_way.rmdir()
    assert run_apart(finish_erasing(database, ()))
    assert names_in(kept) == NAMES - {"Xanthippe"}


def test_an_erasure_that_waits_for_one_copy_spares_a_later_one(database, kept, tmp_path):
    kept.with_name(kept.name + backup_file.UNFINISHED).mkdir()
    erase(database, erasing.erase_class, 1)
    restore(database, tmp_path / "backup")
    later = restore(database, tmp_path / "backup")
    run_apart(finish_erasing(database, ()))
    assert names_in(later) == NAMES


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_trying_a_copy_again_deletes_no_later_upload(database, kept):
    kept.with_name(kept.name + backup_file.UNFINISHED).mkdir()
    upload = backup_file.transfer_path(database.folder, "in")
    upload.touch()
    erase(database, erasing.erase_pupil, 1)
    assert not upload.exists()
    upload.touch()
    assert not run_apart(finish_erasing(database, ()))
    assert upload.exists()


def test_a_damaged_copy_is_kept_and_holds_up_no_erasure(database, kept):
    kept.write_bytes(damaged := kept.read_bytes().replace(b"Robins", b"Robbin"))
    assert not erase(database, erasing.erase_pupil, 1)
    assert kept.read_bytes() == damaged
    assert run_apart(finish_erasing(database, ()))


def test_the_last_copy_is_the_newest_whatever_was_deleted_and_whatever_the_dates(tmp_path):
    others = [tmp_path / f"replaced-{it}.backup" for it in ("2-on-2999-01-01", "2999-01-01-7")]
    for file in others:
        file.touch()
    (last := backup_file.name_for_replaced(tmp_path)).touch()
    assert backup_file.newest_first(backup_file.replaced_in(tmp_path)) == [last, *others]


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_a_start_finishes_an_erasure_that_a_killed_server_began(database, kept):
    with database.writing() as c:
        erasing.erase_pupil(c, 1)
    with App(database.folder), closing(sqlite3.connect(kept)) as copy:
        assert copy.execute("SELECT name FROM people").fetchall() == [
            ("",),
            ("Bartholomew",),
            ("Visitor",),
        ]


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_expiry_deletes_an_abandoned_upload_but_not_one_that_is_being_checked(database):
    upload = backup_file.transfer_path(database.folder, "in")
    upload.write_text("Xanthippe")
    erase(database, erasing.expire, 0)
    assert upload.exists()
    os.utime(upload, (0, 0))
    erase(database, erasing.expire, 0)
    assert not upload.exists()
