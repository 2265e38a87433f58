from random import Random

from sqlalchemy import select

from kit.rooms import Hall, dealt
from kit.simulated_class import Lesson, make_class
from ninetynine.game.rulebook import shipped_rules
from ninetynine.game.rules import Rules
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes import classes
from ninetynine.store.classes.results import results_of
from ninetynine.store.classes.seats import seats_of_pupils
from ninetynine.store.database import schema
from ninetynine.store.erasing import erasing
from ninetynine.store.hosts import hosts, keys, saved
from ninetynine.store.rooms import answers, rooms
from ninetynine.store.rooms.log import read_directory

DAY = 86_400_000


def taught(database, when=0):
    klass, pupils = make_class(database, 4, when)
    return klass, pupils, Lesson(pupils, Random(1), when).play(1).store(database)


def test_importing_again_adds_and_renames_without_losing_results(database):
    klass, pupils, _ = taught(database)
    with database.writing() as c:
        before = results_of(c, seats_of_pupils(c, klass.id))
        classes.import_people(
            c, klass.id, [ListedPerson("Ada Lovelace", "7"), ListedPerson("New Child")], 1
        )
        after = classes.pupils_of(c, klass.id)
        assert [it.name for it in after] == ["Ada Lovelace", "Bo", "Chidi", "Dara", "New Child"]
        assert (after[0].id, after[0].code) == (pupils[0].id, pupils[0].code)
        assert results_of(c, seats_of_pupils(c, klass.id)) == before


def test_a_room_saved_as_a_class_brings_its_results(database):
    hall = dealt()
    hall.finish_round()
    room = hall.store(database).id
    with database.writing() as c:
        klass = classes.create_class(c, hosts.OWNER, "2B", 0)
        classes.save_room_as_class(c, room, klass.id, {1: "Mia", 2: "Mia"})
        assert len(results_of(c, seats_of_pupils(c, klass.id))) == 2
        assert [it.id for it in rooms.rooms_of_class(c, klass.id)] == [room]


def test_an_erased_pupil_leaves_an_unnamed_seat_and_an_erased_class_leaves_nothing(database):
    klass, pupils, room = taught(database)
    with database.writing() as c:
        erasing.erase_pupil(c, pupils[0].id)
        assert sorted(it.name for it in read_directory(c, room.id).labels.values())[:2] == [
            "",
            "Bo",
        ]
        erasing.erase_class(c, klass.id)
        while erasing.purge_some(c):
            pass
        left = [
            table.name
            for table in schema.metadata.sorted_tables
            if c.execute(select(table)).first()
        ]
    assert left == ["erasures", "hosts", "installation"]


def test_only_what_has_long_been_unused_expires(database):
    taught(database)
    recent, _, room = taught(database, 100 * DAY)
    with database.writing() as c:
        assert erasing.expire(c, 50 * DAY) == 2
        assert [it.id for it in classes.classes_of(c, hosts.OWNER)] == [recent.id]
        assert [it.id for it in rooms.rooms_of_host(c, hosts.OWNER)] == [room.id]


def test_keys_are_stored_hashed_and_a_replaced_link_signs_its_devices_out(database):
    with database.writing() as c:
        host = hosts.add_host(c, "Ms Ng")
        key = keys.replace_link(c, host.id, 0)
        assert keys.redeem(c, key, "device", 0, day_ends=10**9) == keys.Grant("host", host.id, None)
        assert key not in str(c.execute(select(schema.keys)).all())
        keys.replace_link(c, host.id, 0)
        assert (
            keys.grants_of(c, "device", 0),
            keys.redeem(c, key, "device", 0, day_ends=10**9),
        ) == ([], None)


def test_a_phones_key_works_once_and_not_for_long(database):
    with database.writing() as c:
        fresh, old = (keys.issue_key(c, "phone", hosts.OWNER, 0) for _ in range(2))
        assert keys.redeem(c, fresh, "a", 1, day_ends=10**9)
        assert not keys.redeem(c, fresh, "b", 2, day_ends=10**9)
        assert not keys.redeem(c, old, "c", keys.PHONE_MS + 1, day_ends=10**9)


def test_an_answer_is_stored_once_with_no_author_time_or_order(database):
    room = Hall().store(database).id
    with database.writing() as c:
        for id in "cabc":
            answers.add_answer(c, room, id, 0, f"Answer {id}")
        assert [it.id for it in answers.answers_of(c, room)] == ["a", "b", "c"]
    assert set(schema.answers.c.keys()) == {"room", "id", "question", "text", "shown"}


def test_saved_rules_read_back_for_their_host_only(database):
    with database.writing() as c:
        other = hosts.add_host(c, "Other").id
        saved.save(c, other, "mine", shipped_rules("standard"))
        assert saved.saved(c, other, Rules) == {"mine": shipped_rules("standard")}
        assert saved.saved(c, hosts.OWNER, Rules) == {}
