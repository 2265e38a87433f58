"""A restore takes the data back in time, but not who may get in."""

from contextlib import closing

import pytest
from sqlalchemy import insert, select, update

from ninetynine.rosters.people import ListedPerson
from ninetynine.store.backups import backup_file, copying
from ninetynine.store.classes import class_access, classes, sharing
from ninetynine.store.database import clock, schema
from ninetynine.store.database.database import open_database
from ninetynine.store.erasing import erasing
from ninetynine.store.hosts import hosts, keys
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.rooms import rooms
from ninetynine.store.rooms.log import assignments_of, read_directory

NOW = 1_000


class School:
    """Ms Ng shares the owner's class, which has a lesson open. All of that is in `backup`."""

    def __init__(self, database, folder):
        self.database, self.folder, self.backup = database, folder, folder / "backup"
        with database.writing() as c:
            self.teacher = hosts.add_host(c, "Ms Ng").id
            self.link = keys.issue_key(c, "personal", self.teacher, 0)
            keys.redeem(c, self.link, "her laptop", 0, day_ends=0)
            self.klass = classes.create_class(c, OWNER, "Wrens", 0)
            self.mia = classes.pupil_by_id(
                c, classes.add_pupil(c, self.klass.id, ListedPerson("Mia"))
            )
            sharing.share(c, self.klass.id, self.teacher)
            class_access.add_known_devices(c, self.klass.id, [("tablet", 0)])
            self.room = rooms.create_room(c, OWNER, "lesson", False, 0).id
            rooms.link_class(c, self.room, self.klass.id)
            self.co_host = keys.issue_key(c, "co-host", OWNER, 0, self.room)
            keys.give(c, keys.Grant("phone", OWNER, self.room), "phone", now=0, expires=2 * NOW)
            c.execute(
                insert(schema.admissions).values(room=self.room, device="guess", state="let-in")
            )
            c.execute(
                insert(schema.assignments).values(room=self.room, device="tablet", held="[{}]")
            )
        copying.backup(database, self.backup)

    def do(self, query, *arguments):
        with self.database.writing() as c:
            return query(c, *arguments)

    def restore(self, file=None):
        """Returns the copy that was put aside."""
        kept = backup_file.name_for_replaced(self.database.folder or self.folder)
        copying.restore(self.database, file or self.backup, replace=True, keep_as=kept)
        self.do(copying.register_replaced, kept)
        return kept

    def ways_in(self, database=None):
        with (database or self.database).reading() as c:
            found = {
                "her link": keys.offer_of(c, self.link, NOW),
                "her laptop": keys.grants_of(c, "her laptop", NOW),
                "her share": self.teacher in sharing.hosts_of_class(c, self.klass.id),
                "co-host": keys.offer_of(c, self.co_host, NOW),
                "phone": keys.grants_of(c, "phone", NOW),
                "class link": classes.class_by_link(c, self.klass.link),
                "card": classes.pupil_by_code(c, self.mia.code),
                "known tablet": class_access.is_known_device(c, self.klass.id, "tablet"),
                "seat": bool(assignments_of(c, self.room, "tablet")),
                "door": read_directory(c, self.room).admissions.get("guess") == "let-in",
            }
        return {way for way, works in found.items() if works}


@pytest.fixture
def school(database, tmp_path):
    return School(database, tmp_path)


WITHDRAWALS = {
    "nothing": (lambda c, it: None, set()),
    "removed": (
        lambda c, it: hosts.remove_host(c, it.teacher),
        {"her link", "her laptop", "her share", "co-host"},
    ),
    "new host link": (
        lambda c, it: keys.replace_link(c, it.teacher, 1),
        {"her link", "her laptop"},
    ),
    "signed out": (lambda c, it: keys.sign_out(c, "her laptop"), {"her laptop"}),
    "unshared": (
        lambda c, it: sharing.stop_sharing(c, it.klass.id, it.teacher),
        {"her share", "co-host"},
    ),
    "co-host": (lambda c, it: keys.withdraw(c, it.room, "co-host"), {"co-host"}),
    "ended": (lambda c, it: c.execute(update(schema.rooms).values(ended=True)), {"phone"}),
    "new class link": (
        lambda c, it: class_access.replace_class_link(c, it.klass.id),
        {"class link", "known tablet"},
    ),
    "new card": (lambda c, it: class_access.replace_card(c, it.mia.id), {"card"}),
    "unseated": (lambda c, it: c.execute(schema.assignments.delete()), {"seat"}),
    "turned away": (
        lambda c, it: c.execute(update(schema.admissions).values(state="turned-away")),
        {"door"},
    ),
}


@pytest.mark.parametrize(("withdraw", "gone"), WITHDRAWALS.values(), ids=WITHDRAWALS)
def test_a_restore_revives_nothing_withdrawn_and_withdraws_nothing_else(school, withdraw, gone):
    before = school.ways_in()
    assert len(before) == 10
    school.do(withdraw, school)
    for _ in range(2):
        school.restore()
        assert before - school.ways_in() == gone


def test_links_and_cards_given_out_since_the_backup_go_on_working(school):
    link = school.do(keys.replace_link, school.teacher, 1)
    school.do(class_access.replace_class_link, school.klass.id)
    school.do(class_access.replace_card, school.mia.id)
    klass = school.do(classes.class_by_id, school.klass.id)
    mia = school.do(classes.pupil_by_id, school.mia.id)
    school.restore()
    assert school.do(keys.offer_of, link, NOW).grant.host == school.teacher
    assert school.do(classes.class_by_link, klass.link) == klass
    assert school.do(classes.pupil_by_code, mia.code) == mia


def test_a_class_that_was_handed_over_stays_with_its_new_host(school):
    school.do(sharing.hand_over, school.klass.id, school.teacher)
    school.restore()
    assert school.do(sharing.hosts_of_class, school.klass.id) == [school.teacher]


def test_an_erased_class_comes_back_without_its_replaced_link_its_shares_or_its_devices(school):
    school.do(class_access.replace_class_link, school.klass.id)
    school.do(erasing.erase_class, school.klass.id)
    school.restore()
    assert school.do(classes.class_by_id, school.klass.id).name == "Wrens"
    assert school.ways_in() == {"her link", "her laptop", "card"}


def test_a_fresh_installation_keeps_the_backups_links_and_cards(school, tmp_path):
    with closing(open_database(tmp_path / "fresh")) as fresh:
        copying.restore(fresh, school.backup, replace=False, keep_as=tmp_path / "kept")
        assert school.ways_in(fresh) == school.ways_in()


def test_undoing_a_restore_brings_back_a_teacher_whom_it_took_away_with_her_link(school):
    newcomer = school.do(hosts.add_host, "Mr Li").id
    link = school.do(keys.issue_key, "personal", newcomer, 1)
    kept = school.restore()
    assert school.do(keys.offer_of, link, NOW) is None
    school.do(keys.replace_link, school.teacher, 2)
    school.restore(kept)
    assert school.do(keys.offer_of, link, NOW).grant.host == newcomer
    assert "her link" not in school.ways_in()


def test_restoring_another_installations_backup_in_between_revives_nothing(school, tmp_path):
    with closing(open_database(tmp_path / "other")) as other:
        with other.writing() as c:
            hosts.add_host(c, "Mr Li")
        copying.backup(other, tmp_path / "theirs")
    before = school.ways_in()
    school.do(keys.replace_link, school.teacher, 1)
    school.do(class_access.replace_card, school.mia.id)
    school.restore(tmp_path / "theirs")
    school.restore()
    assert before - school.ways_in() == {"her link", "her laptop", "card"}


def test_a_link_withdrawn_on_the_machine_that_made_the_backup_stays_withdrawn(school, tmp_path):
    with closing(open_database(tmp_path / "laptop")) as laptop:
        copying.restore(laptop, school.backup, replace=False, keep_as=tmp_path / "kept")
        with laptop.writing() as c:
            keys.replace_link(c, school.teacher, 5)
            class_access.replace_class_link(c, school.klass.id)
            link = c.scalar(select(schema.classes.c.link))
        copying.backup(laptop, tmp_path / "back")
    before = school.ways_in()
    school.restore(tmp_path / "back")
    assert before - school.ways_in() == {"her link", "her laptop", "class link", "known tablet"}
    assert school.do(classes.class_by_link, link).name == "Wrens"


@pytest.mark.parametrize(("seen", "now"), [(50, 10 * NOW), (NOW, 200)], ids=["put right", "ahead"])
def test_a_date_from_a_clock_that_was_ahead_signs_nobody_out(school, seen, now):
    with school.database.writing() as c:
        classes.create_class(c, OWNER, "Robins", NOW)
        clock.note_time(c, seen, trusted_ms=NOW)
        c.execute(update(schema.clock).values(seen=seen))
    copying.backup(school.database, school.backup)
    school.do(lambda c: keys.redeem(c, school.link, "her tablet", 100, day_ends=0))
    kept = school.folder / "kept"
    copying.restore(school.database, school.backup, replace=True, keep_as=kept, now=now)
    assert school.do(keys.grants_of, "her tablet", now)


def test_a_restore_keeps_what_the_installation_has_seen_of_the_clock(school):
    school.do(lambda c: clock.note_time(c, 1, trusted_ms=NOW))
    copying.backup(school.database, school.backup)
    school.do(lambda c: clock.note_time(c, NOW, trusted_ms=NOW))
    reading = school.do(clock.last_reading)
    school.restore()
    assert school.do(clock.last_reading) == reading
