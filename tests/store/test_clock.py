"""What the database makes of a clock that jumps. Times are days since 1970."""

import pytest
from sqlalchemy import select

from ninetynine.store import clock, erasing, keys, rooms, schema
from ninetynine.store.classes import create_class
from ninetynine.store.dating import date_room
from ninetynine.store.hosts import OWNER, set_zone, zone_named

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
    assert erasing.count_expiring(c, TODAY - 400 * DAY) == (1, 0)
    assert erasing.expire(c, TODAY - 400 * DAY) == 1
    assert rooms.rooms_of_host(c, OWNER) == [new]
    assert erasing.count_expiring(c, TODAY + 2 * DAY) == (1, 1)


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
