"""A tablet holds a ticket, keeps its results, and forgets its names."""

import asyncio
import errno
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from kit.tab import ORIGIN, PREFIX
from kit.ticket_lesson import links_in, ticket_in
from ninetynine.rooms import commands as cmd
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes.classes import update_pupil

MINUTE, DAY = 60_000, 86_400_000


@pytest.fixture
def links(teacher):
    for pupil, letter in enumerate("abcdefgh", 1):
        teacher.write(update_pupil, pupil, ListedPerson(f"Zebedee{letter}"))
    return teacher.start().links()


def knows_names(tablet, links):
    stored = tablet.stored_bytes()
    return b"Zebedee" in stored or any(it.partition("=")[2].encode() in stored for it in links)


def kept_links(tablet):
    answer = tablet.ask("GET", "/tickets/results/file")
    return answer.body.decode().split() if answer.status == 200 else []


def test_a_tablet_plays_its_ticket_and_its_link_brings_the_calls(teacher, tablet, links):
    tablet.scan(links[1])
    names = [it["name"] for it in tablet.view["seating"]["here"]]
    assert names == [it.name for it in ticket_in(links[1]).children]
    _, link = tablet.deal().add_twos(5).hand_in()
    assert teacher.take(link) == ["Table 2: 5 new sums."]


def test_play_outlasts_a_flat_battery_and_the_same_ticket_again(teacher, tablet, links):
    tablet.scan(links[0]).deal().add_twos(2)
    tablet.clock.now += 20 * MINUTE
    tablet.restart()
    tablet.tidy()
    assert tablet.scan(links[0]).add_twos(1).view["table"]["count"] == 11
    assert teacher.take(tablet.hand_in()[1]) == ["Table 1: 3 new sums."]


def test_the_clocks_stand_still_while_results_are_shown_and_play_goes_on(teacher, tablet, links):
    page, first = tablet.scan(links[0]).deal().add_twos(2).hand_in()
    assert tablet.view["room"]["paused"]
    assert tablet.submit(f"{page}/play-on") == f"{tablet.room}/play"
    again, second = tablet.add_twos(3).hand_in()
    assert again == page
    assert teacher.take(first, second) == ["Table 1: 2 new sums.", "Table 1: 3 new sums."]


def test_the_next_ticket_keeps_the_results_and_forgets_the_names(teacher, tablet, links):
    tablet.scan(links[0]).deal().add_twos(2).scan(links[1])
    stored = tablet.stored_bytes()
    first, second = ([it.name.encode() in stored for it in ticket_in(it).children] for it in links)
    assert (first, second) == ([False] * 4, [True] * 4)
    assert teacher.take(*kept_links(tablet)) == ["Table 1: 2 new sums.", "Table 2: no new sums."]


def test_finishing_forgets_the_names_and_the_results_can_be_shown_again(tablet, links):
    page, link = tablet.scan(links[0]).deal().add_twos(2).hand_in()
    assert knows_names(tablet, links)
    for _ in range(2):
        assert tablet.submit(f"{page}/finish") == "/tickets"
    assert not knows_names(tablet, links)
    tablet.restart()
    assert page in tablet.text("/tickets")
    assert links_in(tablet.text(page), "results") == [link]
    assert tablet.leads_to(f"{tablet.room}/play") == "/tickets"
    assert tablet.ask("POST", f"{tablet.room}/poll?screen=player").status == 404


def test_a_ticket_left_for_an_hour_is_over_and_its_results_last_thirty_days(tablet, links):
    tablet.scan(links[0]).deal().add_twos(2)
    played = tablet.clock.now
    for since, has_names, has_results in (
        (59 * MINUTE, True, True),
        (61 * MINUTE, False, True),
        (30 * DAY, False, True),
        (30 * DAY + MINUTE, False, False),
    ):
        tablet.clock.now = played + since
        tablet.tidy()
        assert (knows_names(tablet, links), bool(kept_links(tablet))) == (has_names, has_results)


def test_scanning_a_ticket_again_gives_it_another_hour(tablet, links):
    tablet.scan(links[0])
    for minutes, has_names in ((59, True), (2, False)):
        tablet.clock.now += minutes * MINUTE
        tablet.tidy()
        assert knows_names(tablet, links) == has_names
    tablet.scan(links[0]).clock.now += 59 * MINUTE
    tablet.scan(links[0]).clock.now += 2 * MINUTE
    tablet.tidy()
    assert knows_names(tablet, links)


def cut_at(text):
    return lambda stored: stored[: stored.rindex(text) + 20]


@pytest.mark.parametrize(
    ("file", "damage", "sums"),
    [
        ("tickets.json", cut_at(b'{"run"'), [3, 4]),
        ("tickets.json", cut_at(b'{"ticket"'), []),
        ("tickets.json", lambda it: it.replace(b'"code"', b"\xff\0"), [2, 3]),
        ("tickets.json", lambda it: it.replace(b'"ticket":"A', b'"ticket":"B'), [2, 3]),
        ("tickets.json", None, []),
        ("ticket.sqlite", lambda it: b"x" * 100 + it[100:], [2, 3]),
        ("ticket.sqlite", lambda it: it[: len(it) // 2], [2, 3]),
        ("ticket.sqlite", None, [2, 3]),
    ],
)
def test_damage_loses_only_what_it_hits_and_leaves_no_names(
    file, damage, sums, teacher, tablet, links
):
    for link, times in zip((*links, links[0]), (2, 3, 4), strict=True):
        tablet.scan(link).deal().add_twos(times)
    tablet.close()
    path = tablet.folder / file
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    tablet.open()
    tablet.tidy()
    assert knows_names(tablet, links) == (4 in sums)
    assert "Scan a ticket" in tablet.text("/tickets")
    _, link = tablet.scan(links[1]).deal().add_twos(5).hand_in()
    assert [int(it.split()[2]) for it in teacher.take(link)] == [*sums, 5]


def test_a_ticket_that_an_older_site_began_is_played_on(teacher, tablet, links):
    tablet.scan(links[0]).deal().add_twos(2).close()
    with closing(sqlite3.connect(tablet.folder / "ticket.sqlite")) as database, database:
        database.execute("ALTER TABLE calls DROP COLUMN source")
        database.execute("ALTER TABLE calls DROP COLUMN fingers")
        database.execute("ALTER TABLE rooms DROP COLUMN came")
        database.execute("ALTER TABLE pupils DROP COLUMN comment")
        database.execute("ALTER TABLE rooms DROP COLUMN only_projected")
        database.execute("DROP TABLE teachings")
        for later in ("summaries", "carried", "accounts", "applicants", "digests"):
            database.execute(f"DROP TABLE {later}")
        database.execute("ALTER TABLE classes DROP COLUMN put_away")
        database.execute('ALTER TABLE pupils DROP COLUMN "left"')
        database.execute("UPDATE alembic_version SET version_num = '7'")
    tablet.open()
    tablet.tidy()
    assert teacher.take(tablet.add_twos(1).hand_in()[1]) == ["Table 1: 3 new sums."]


def test_a_full_disk_loses_no_results_and_does_not_stop_the_site(teacher, tablet, links):
    def write_half(path, data):
        path.write_text(data[: len(data) // 2].decode())
        raise OSError(errno.ENOSPC, "No space left on device")

    page, link = (
        tablet.scan(links[0]).deal().add_twos(2).scan(links[1]).deal().add_twos(3).hand_in()
    )
    with patch.object(Path, "write_bytes", write_half):
        assert tablet.ask("POST", f"{page}/finish").status >= 500
        tablet.clock.now += 61 * MINUTE
        tablet.tidy()
        assert tablet.hand_in()[1] == link
    tablet.restart()
    tablet.tidy()
    assert not knows_names(tablet, links)
    assert teacher.take(*kept_links(tablet)) == ["Table 1: 2 new sums.", "Table 2: 3 new sums."]


def test_results_outlast_a_clock_that_a_flat_battery_reset(tablet, links):
    today, tablet.clock.now = tablet.clock.now, 5 * MINUTE
    tablet.scan(links[0]).deal().add_twos(2)
    tablet.clock.now = today
    tablet.tidy()
    assert len(kept_links(tablet)) == 1


def test_a_ticket_on_which_nobody_played_leaves_no_results(tablet, links):
    tablet.scan(links[0]).scan(links[1])
    assert kept_links(tablet) == []


def test_a_ticket_and_the_owners_classes_never_mix(tablet, links):
    tablet.submit("/host/practise", name="Zebedeea")
    owners = tablet.text("/host/classes/1/report"), tablet.text("/host/rooms")
    page, link = tablet.scan(links[0]).deal().add_twos(4).hand_in()
    assert (tablet.text("/host/classes/1/report"), tablet.text("/host/rooms")) == owners
    assert b"Zebedeeb" not in (tablet.folder / "ninety-nine.sqlite").read_bytes()
    assert b"another teacher" in tablet.ask("POST", "/host/results", link.encode()).body
    for path in ("/tickets", page, f"{tablet.room}/play"):
        assert "/host" not in tablet.text(path)


@pytest.mark.parametrize("rest", ["report", "console", "projector", "people/1", "who", "", "data"])
def test_whoever_holds_it_sees_no_report(rest, tablet, links):
    tablet.scan(links[0]).deal().add_twos(4)
    assert tablet.leads_to(f"{tablet.room}/{rest}") == "/tickets"
    assert tablet.leads_to("/tickets/run/host") == "/tickets"
    assert tablet.ask("POST", f"{tablet.room}/poll?screen=console").status == 403


def test_a_double_scan_begins_one_run(teacher, tablet, links, run):
    async def scan_twice():
        request = ("POST", f"{ORIGIN}{PREFIX}/tickets", {"origin": ORIGIN}, links[0].encode())
        return await asyncio.gather(*(tablet._tab.answer(*request) for _ in range(2)))

    one, other = run(scan_twice)
    assert (one.status, one.body) == (200, other.body)


def test_a_bad_ticket_is_refused_with_the_cause_and_play_goes_on(tablet, links):
    tablet.scan(links[0]).deal()
    flipped = links[1][:-9] + ("A" if links[1][-9] != "A" else "B") + links[1][-8:]
    for text, cause in (
        ("https://example.test", "That is not a ticket."),
        (links[1][:-9], "Part of this ticket is missing."),
        (flipped, "This ticket is damaged."),
        ("x" * 70_000, "That is too large"),
    ):
        assert tablet.ask("POST", "/tickets", text.encode()).body.decode().startswith(cause)
    assert tablet.add_twos(1).view["table"]["count"] == 7


def test_the_teachers_own_device_can_run_a_ticket_and_take_it_in(teacher, links):
    answer = teacher.ask("POST", "/tickets", links[0].encode())
    room = answer.body.decode().removeprefix(PREFIX).removesuffix("/play")
    teacher.poll(room, "player", cmd.SitInOrder(1, (1, 2)))
    assert "Guest" not in teacher.text(f"{teacher.room}/report")
    assert [it["status"] for it in teacher.console["people"]] == ["expected"] * 8
    page = dict(teacher.ask("GET", "/tickets/hand-in").headers)["location"].removeprefix(PREFIX)
    assert teacher.take(*links_in(teacher.text(page), "results")) == ["Table 1: no new sums."]
