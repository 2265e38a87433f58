"""What the database makes of a clock that jumps. Times are days since 1970."""

import pytest
from sqlalchemy import insert, select

from ninetynine.store.classes.classes import classes_of, create_class
from ninetynine.store.database import clock, schema
from ninetynine.store.erasing import erasing
from ninetynine.store.erasing.overdue import expire_postdated, overdue
from ninetynine.store.hosts import keys
from ninetynine.store.hosts.hosts import OWNER, set_zone
from ninetynine.store.hosts.zones import zone_named
from ninetynine.store.rooms import rooms
from ninetynine.store.rooms.room_dates import date_room

DAY, MINUTE = 86_400_000, 60_000
TODAY = 20_000 * DAY


@pytest.fixture
def c(database):
    with database.writing() as connection:
        yield connection


def look(c, now, expected=None):
    clock.note_time(c, now, trusted_ms=7 * DAY, expected=expected)
    return clock.last_reading(c).believed


def open_room(c, now):
    return rooms.create_room(c, OWNER, "lesson", False, now)


def play(c, room, now):
    date_room(c, room.id, now)
    needed = [it for it in schema.calls.c if not it.nullable and it.server_default is None]
    call = {it.name: it.type.python_type() for it in needed}
    number = len(c.execute(select(schema.calls)).all())
    c.execute(insert(schema.calls).values(call | {"room": room.id, "number": number, "wall": now}))


def dates(c):
    return [it.played for it in rooms.rooms_of_host(c, OWNER)]


def left_after(c, start, days, keep_days=30):
    """How many rooms and classes there are once a server has been started daily."""
    for day in range(days + 1):
        before = look(c, start + day * DAY) - keep_days * DAY
        while expire_postdated(c, clock.last_reading(c), before) or erasing.expire(c, before):
            pass
    return len(dates(c)), len(classes_of(c, OWNER))


def test_a_jump_that_a_server_sees_is_not_time_but_a_sleep_is(c):
    look(c, TODAY)
    assert look(c, TODAY + DAY, expected=TODAY + DAY) == TODAY + DAY
    assert look(c, TODAY + 3 * DAY, expected=TODAY + 2 * DAY) == TODAY + 2 * DAY
    assert look(c, TODAY + 3 * DAY + MINUTE) == TODAY + 2 * DAY + MINUTE
    assert look(c, TODAY + 2 * DAY + MINUTE, expected=TODAY + 3 * DAY) == TODAY + 2 * DAY + MINUTE


@pytest.mark.parametrize("first_seen", [TODAY, TODAY + 730 * DAY])
@pytest.mark.parametrize(("days", "left"), [(30, (1, 1)), (31, (0, 0))])
def test_what_was_made_while_the_clock_was_ahead_expires_on_time(c, first_seen, days, left):
    for now in (first_seen, TODAY + 730 * DAY):
        look(c, now)
    open_room(c, now)
    create_class(c, OWNER, "2B", now)
    assert left_after(c, TODAY, days) == left


def test_each_time_that_the_clock_is_put_back_starts_the_count_again(c):
    for days, ahead in ((0, 730), (29, 31)):
        look(c, TODAY + ahead * DAY)
        open_room(c, TODAY + ahead * DAY)
        left = left_after(c, TODAY + days * DAY, 29 if days == 0 else 3)
    assert left == (2, 0)


def test_the_owners_word_does_not_erase_what_is_dated_ahead(c):
    look(c, TODAY + 730 * DAY)
    open_room(c, TODAY + 730 * DAY)
    for now in (TODAY, TODAY + 60 * DAY):
        look(c, now)
    clock.believe_clock(c, now)
    assert left_after(c, now, 1) == (1, 0)


def test_a_room_played_while_the_clock_was_ahead_takes_the_date_when_it_is_put_right(c):
    for now in (TODAY, TODAY + 730 * DAY):
        look(c, now)
        play(c, open_room(c, now), now)
    look(c, TODAY + DAY)
    assert dates(c) == [TODAY + DAY, TODAY]


@pytest.mark.parametrize("wrong", [TODAY - 3_000 * DAY, TODAY - 20 * DAY])
def test_a_clock_that_falls_behind_costs_no_room_its_date_or_its_time(c, wrong):
    """The second clock falls back to believed time, as if the holiday had been a jump."""
    for now in (TODAY - 20 * DAY, TODAY):
        look(c, now)
    room = open_room(c, TODAY - 2 * DAY)
    create_class(c, OWNER, "2B", TODAY)
    play(c, room, TODAY)
    assert left_after(c, wrong, 2) == (1, 1)
    play(c, room, wrong + 2 * DAY)
    look(c, TODAY + 2 * DAY)
    clock.believe_clock(c, TODAY + 2 * DAY)
    assert dates(c) == [TODAY]
    assert left_after(c, TODAY + 2 * DAY, 25) == (1, 1)


def test_a_lesson_that_is_taken_up_after_a_long_break_keeps_its_date(c):
    room = open_room(c, TODAY)
    for now in (TODAY, TODAY + 35 * DAY):
        look(c, now)
        play(c, room, now)
    assert dates(c) == [TODAY]


def test_what_is_named_as_overdue_is_what_expiry_would_erase(c):
    for name, taught in (("Old", TODAY - DAY), ("Taught", TODAY)):
        rooms.link_class(c, open_room(c, taught).id, create_class(c, OWNER, name, TODAY - DAY).id)
    assert overdue(c, TODAY) == (["Old"], 1, TODAY - DAY, TODAY - DAY)
    assert (erasing.expire(c, TODAY), erasing.expire(c, TODAY)) == (2, 0)


def test_nights_and_weekends_count_as_time_and_a_long_gap_does_not(c):
    believed = [look(c, TODAY + days * DAY) for days in (0, 1, 8, 738, 739, 746)]
    assert believed == [TODAY + days * DAY for days in (0, 1, 8, 8, 9, 16)]


def test_a_clock_that_is_put_right_is_believed_again(c):
    believed = [look(c, TODAY + days * DAY) for days in (0, 730, 2, 730)]
    assert believed == [TODAY + days * DAY for days in (0, 0, 2, 2)]


def test_data_with_no_reading_is_believed_only_up_to_its_last_use(c):
    create_class(c, OWNER, "2B", TODAY - DAY)
    open_room(c, TODAY)
    assert look(c, TODAY + 730 * DAY) == TODAY


def test_the_owner_vouches_only_for_the_time_that_she_was_shown(c):
    for days in (0, 50, 730):
        look(c, TODAY + days * DAY)
    clock.believe_clock(c, TODAY + 50 * DAY)
    assert look(c, TODAY + 730 * DAY) == TODAY + 50 * DAY


def test_what_was_made_while_the_clock_was_behind_is_kept_for_its_full_time(c):
    open_room(c, TODAY - 500 * DAY)
    long_ago = TODAY - 3_000 * DAY
    for now in (TODAY, long_ago):
        look(c, now)
    new = open_room(c, long_ago + MINUTE)
    create_class(c, OWNER, "2B", long_ago + MINUTE)
    look(c, TODAY + DAY)
    assert overdue(c, TODAY - 400 * DAY)[:2] == ([], 1)
    assert erasing.expire(c, TODAY - 400 * DAY) == 1
    assert rooms.rooms_of_host(c, OWNER) == [new._replace(dated=TODAY + DAY)]
    assert overdue(c, TODAY + 2 * DAY)[:2] == (["2B"], 1)


def test_a_link_or_a_phone_that_has_expired_is_never_valid_again(c):
    key = keys.issue_key(c, "start", OWNER, TODAY, lasts_ms=15 * MINUTE)
    lasting = keys.issue_key(c, "personal", OWNER, TODAY)
    keys.give(c, keys.Grant("phone", OWNER, open_room(c, TODAY).id), "a", expires=TODAY + MINUTE)
    look(c, TODAY)
    look(c, TODAY, expected=TODAY + 16 * MINUTE)
    assert (keys.offer_of(c, key, TODAY), keys.grants_of(c, "a", TODAY)) == (None, [])
    assert keys.offer_of(c, lasting, TODAY).grant.permission == "host"


def test_a_link_keeps_only_the_time_that_it_had_left(c):
    ahead = TODAY + 730 * DAY
    look(c, ahead)
    keys.issue_key(c, "phone", OWNER, ahead)
    look(c, TODAY, expected=ahead + 4 * MINUTE)
    assert c.scalar(select(schema.keys.c.expires)) == TODAY + 6 * MINUTE


def test_a_clock_put_back_while_no_server_ran_ends_every_link_that_would_expire(c):
    ahead = TODAY + 730 * DAY
    look(c, ahead)
    phones = keys.issue_key(c, "phone", OWNER, ahead)
    printed = keys.issue_key(c, "start", OWNER, ahead)
    look(c, TODAY)
    keys.retire_start_keys(c, TODAY + DAY)
    assert [keys.offer_of(c, key, TODAY) for key in (phones, printed)] == [None, None]


def test_a_room_prepared_elsewhere_takes_the_date_and_zone_of_its_first_play(c):
    set_zone(c, OWNER, zone_named("Europe/London"))
    prepared, just_opened = open_room(c, TODAY - 3 * DAY), open_room(c, TODAY - 20 * MINUTE)
    set_zone(c, OWNER, zone_named("Asia/Tokyo"))
    assert {it.zone for it in rooms.rooms_of_host(c, OWNER)} == {"Europe/London"}
    for room in (prepared, just_opened):
        date_room(c, room.id, TODAY)
    found = [(it.played, it.zone) for it in rooms.rooms_of_host(c, OWNER)]
    assert found == [(just_opened.created, "Asia/Tokyo"), (TODAY, "Asia/Tokyo")]
