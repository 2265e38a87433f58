"""What the owner is told before a restore, and what erasing does to the copies afterwards."""

import html
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import select

from kit.clients import Polling
from kit.editing import save_edit
from kit.forms import form_in
from kit.in_process import path_of
from kit.new_year import SchoolClass
from ninetynine.store.backups import backup_file
from ninetynine.store.database import schema
from ninetynine.store.database.database import FILE_NAME

RESTORE = "/host/backup/restore"


@pytest.fixture
def owner(app):
    return app.local_device().follow(app.owners_link())


def add_host(app, owner, name):
    """Her device, and her link."""
    page = owner.post("/host/hosts", name=name).text
    link = path_of(re.search(r"http[^\"<\s]+/link/[\w-]+", page)[0])
    return app.local_device().follow(link), link


def check(owner, content):
    owner.http.post("/host/backup/piece?number=0", content=content).raise_for_status()
    return owner.get("/host/backup/check?name=Monday.backup")


def agree(owner, checked):
    return owner.post(RESTORE, **form_in(checked.text, RESTORE))


def lists_in(page):
    """By heading, without the rooms' dates."""
    text = re.sub(r", \d+ \w+ \d{4}, \d\d:\d\d", "", html.unescape(page.text))
    found = re.findall(r"<h3>(.*?)</h3>\s*<ul>(.*?)</ul>", text, re.S)
    return {heading: re.findall(r"<li>(.*?)</li>", items) for heading, items in found}


def stored(app, column):
    with app.services.db.reading() as c:
        return sorted(c.scalars(select(column)))


def on_disk(app):
    return b"".join(it.read_bytes() for it in app.services.db.folder.iterdir())


def test_the_check_says_what_stops_is_lost_and_comes_back_and_changes_nothing(app, owner):
    wrens = owner.make_class(["Al", "Bo"], "Wrens")
    add_host(app, owner, "Ms Ng")
    Polling(owner, owner.open_room("lesson", class_id=wrens), "console").do("end")
    console = Polling(owner, owner.open_room("lesson", class_id=wrens), "console")
    backup = owner.get("/host/backup/new").content
    console.do("add-names", names=["Cy"])
    owner.post("/host/pupils/1/erase")
    owner.post("/host/hosts/2/remove")
    other, _ = add_host(app, owner, "Mr Li")
    other.open_room("lesson", class_id=other.make_class(["Di"], "<Robins>"))

    checked = check(owner, backup)
    assert lists_in(checked) == {
        "Going on now": [
            "The lesson of <Robins> (Mr Li) stops.",
            "The lesson of Wrens (owner) goes back to where it was in the file.",
        ],
        "Will be lost": [
            "The host Mr Li",
            "The class <Robins> (Mr Li), with 1 pupil",
            "The lesson of <Robins> (Mr Li)",
            "The later part of the lesson of Wrens (owner)",
        ],
        "Will come back": ["The host Ms Ng", "In Wrens (owner): Al"],
        "Will need a new host link": ["Ms Ng"],
    }
    assert "<Robins>" not in checked.text
    owner.post("/host/backup/cancel")
    assert stored(app, schema.pupils.c.name) == ["Bo", "Di"]
    assert list(app.services.db.folder.glob("*backup*")) == []


def test_a_removed_teacher_stays_out_and_the_others_stay_signed_in(app, owner):
    removed, link = add_host(app, owner, "Ms Ng")
    stays, _ = add_host(app, owner, "Mr Li")
    klass = removed.make_class(["Al"], "Wrens")
    backup = owner.get("/host/backup/new").content
    owner.post("/host/hosts/2/remove")
    assert agree(owner, check(owner, backup)).status_code == 303
    assert stored(app, schema.classes.c.name) == ["Wrens"]
    removed.get(link)
    assert removed.get(f"/host/classes/{klass}").status_code == 403
    assert [it.get("/host/classes").status_code for it in (owner, stays)] == [200, 200]


def test_a_lesson_that_starts_while_the_owner_reads_is_announced_first(app, owner):
    other, _ = add_host(app, owner, "Mr Li")
    checked = check(owner, owner.get("/host/backup/new").content)
    other.open_room("lesson")
    again = agree(owner, checked)
    assert (again.status_code, len(stored(app, schema.rooms.c.id))) == (409, 1)
    assert lists_in(again)["Going on now"] == ["The lesson (Mr Li) stops."]
    assert (agree(owner, again).status_code, stored(app, schema.rooms.c.id)) == (303, [])


def test_a_double_tap_restores_once_and_the_same_file_can_be_restored_again(app, owner):
    owner.make_class(["Al"], "Wrens")
    backup = owner.get("/host/backup/new").content
    for times in (1, 2):
        checked = check(owner, backup)
        with ThreadPoolExecutor() as taps:
            answers = list(taps.map(agree, [owner] * 2, [checked] * 2))
        assert [it.headers["location"] for it in answers] == ["/host/backup?restored"] * 2
        assert len(list(app.services.db.folder.glob("replaced-*"))) == times


def test_a_bad_file_is_refused_by_the_check_and_deleted(app, owner):
    refused = check(owner, b"Name\nAl\n")
    assert (refused.status_code, "Monday.backup is not a" in refused.text) == (409, True)
    assert list(app.services.db.folder.glob("*backup*")) == []


def test_a_copy_without_its_log_is_dated_and_restored_only_when_agreed_to(
    app, owner, tmp_path_factory
):
    owner.make_class(["Al"], "Wrens")
    copy = tmp_path_factory.mktemp("copies") / "copy"
    with closing(sqlite3.connect(app.services.db.folder / FILE_NAME)) as live:
        while live.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            pass
        shutil.copy(app.services.db.folder / FILE_NAME, copy)
    app.clock.sleep(3 * 86_400)
    owner.make_class(["Bo"], "Robins")
    checked = check(owner, copy.read_bytes())
    assert (", 3 days ago." in checked.text, "without its -wal" in checked.text) == (True, True)
    assert owner.post(RESTORE).status_code == 409
    assert stored(app, schema.classes.c.name) == ["Robins", "Wrens"]
    assert agree(owner, checked).status_code == 303
    assert stored(app, schema.classes.c.name) == ["Wrens"]


@pytest.mark.parametrize("has_ended", [False, True])
def test_erasing_a_pupil_reaches_logs_copies_and_uploads_and_says_so(has_ended, app, owner):
    wrens = owner.make_class(["Xanthippe", "Bartholomew"], "Wrens")
    console = Polling(owner, owner.open_room("lesson", class_id=wrens), "console")
    for person in console.view["people"]:
        console.do("mark", person=person["id"], language="ar" if "X" in person["name"] else "fr")
    if has_ended:
        console.do("end")
    backup = owner.get("/host/backup/new").content
    agree(owner, check(owner, backup))
    checked = check(owner, backup)
    marks = (b"Xanthippe", b'"language":"ar"', b"Bartholomew", b'"language":"fr"')
    assert [it in on_disk(app) for it in marks] == [True] * 4

    page = owner.get(SchoolClass(owner, wrens).path_of("Xanthippe") + "/edit").text
    erase, asks = re.search(r'action="([^"]+)" data-confirm="(Erase Xanthippe[^"]+)', page).groups()
    assert "also reaches the copies" in asks
    assert owner.post(erase).status_code == 303
    assert [it in on_disk(app) for it in marks] == [False, False, True, True]
    assert len(list(app.services.db.folder.glob("replaced-*"))) == 1
    assert "choose it once more" in agree(owner, checked).text


def test_erasing_one_person_from_a_room_reaches_the_log_and_the_copies(app, owner):
    code = owner.open_room("lesson")
    console = Polling(owner, code, "console")
    console.do("add-names", names=["Xanthippe"])
    [person] = [it["id"] for it in console.view["people"] if it["name"] == "Xanthippe"]
    console.do("mark", person=person, language="ar")
    agree(owner, check(owner, owner.get("/host/backup/new").content))
    assert owner.post(f"/r/{code}/erase-person", person=person).status_code == 303
    assert (b"Xanthippe" in on_disk(app), b'"language":"ar"' in on_disk(app)) == (False, False)


def back_up(owner):
    return owner.get("/host/backup/new").content


def restore(owner, backup):
    assert agree(owner, check(owner, backup)).status_code == 303


def copies(app):
    return backup_file.newest_first(backup_file.replaced_in(app.services.db.folder))


def names_put_aside(app):
    with closing(sqlite3.connect(copies(app)[0])) as copy:
        return {name for (name,) in copy.execute("SELECT name FROM people WHERE NOT host")}


def seat_of(console, name):
    return next(it["id"] for it in console.view["people"] if it["name"] == name)


def test_a_guest_who_was_saved_as_a_pupil_is_erased_from_the_copy_too(app, owner):
    code = owner.open_room("lesson")
    Polling(owner, code, "console").do("add-names", names=["Zelda", "Bo"])
    restore(owner, back_up(owner))
    owner.post(f"/r/{code}/save-class", name="Wrens")
    owner.post("/host/pupils/1/erase")
    assert (names_put_aside(app), b"Zelda" in on_disk(app)) == ({"", "Bo"}, False)


@pytest.mark.parametrize("latecomer", ["Rude", "Cyrus"])
def test_erasing_a_latecomer_spares_the_child_who_has_her_seat_in_the_copy(latecomer, app, owner):
    code = owner.open_room("lesson")
    console, backup = Polling(owner, code, "console"), back_up(owner)
    console.do("add-names", names=["Cyrus"])
    restore(owner, backup)
    app.clock.sleep(1)
    console = Polling(owner, code, "console")
    console.do("add-names", names=[latecomer])
    owner.post(f"/r/{code}/erase-person", person=seat_of(console, latecomer))
    assert names_put_aside(app) == {"Cyrus"}


def test_a_person_is_found_in_the_copy_after_a_change_of_name_and_seat(app, owner):
    code = owner.open_room("lesson")
    Polling(owner, code, "console").do("add-names", names=["Al", "Bo"])
    restore(owner, back_up(owner))
    console = Polling(owner, code, "console")
    al, bo = seat_of(console, "Al"), seat_of(console, "Bo")
    console.do("swap-names", pair=[al, bo])
    console.do("rename", person=bo, name="Alan")
    owner.post(f"/r/{code}/erase-person", person=bo)
    assert (stored(app, schema.people.c.name)[:2], names_put_aside(app)) == (["", "Bo"], {"", "Bo"})


def test_a_restore_reopens_no_lesson_and_no_practice(app, owner):
    wrens = owner.make_class(["Zelda", "Bo"], "Wrens")
    code = owner.open_room("lesson", class_id=wrens)
    owner.post(f"/host/classes/{wrens}/alone", allowed="yes")
    invitation, backup = owner.invitation(code), back_up(owner)
    owner.post(f"/host/classes/{wrens}/alone", allowed="no")
    Polling(owner, code, "console").do("end")
    restore(owner, backup)
    assert "Zelda" not in app.device().get(invitation, follow_redirects=True).text
    assert Polling(owner, code, "console").view["room"]["stage"] == "ended"
    assert stored(app, schema.rooms.c.ended) == [True]
    assert stored(app, schema.classes.c.may_practise) == [False]


def test_the_check_lists_the_classes_and_pupils_that_will_be_changed(app, owner):
    wrens = owner.make_class(["Al", "Bo", "Cy"], "Wrens")
    backup = back_up(owner)
    save_edit(owner, "/host/pupils/1", name="Alan", school_id="77")
    save_edit(owner, "/host/pupils/2/supports", level="ten", spoken="on")
    owner.post(f"/host/classes/{wrens}/alone", allowed="yes")
    assert lists_in(check(owner, backup)) == {
        "Will be changed": [
            "The class Wrens (owner): practice on or off",
            "In Wrens (owner): Alan (renamed Al, school id), Bo (level, supports)",
        ]
    }


def test_a_teacher_whose_lesson_a_restore_stopped_is_told_why(app, owner):
    backup = back_up(owner)
    other, _ = add_host(app, owner, "Mr Li")
    code = other.open_room("lesson")
    restore(owner, backup)
    assert "a backup was restored" in other.get(f"/r/{code}/console").text


def test_the_backup_page_marks_each_copy_that_may_hold_erased_names(app, owner):
    owner.make_class(["Al"], "Wrens")
    backup = back_up(owner)
    for _ in range(4):
        restore(owner, backup)
    _, damaged, stuck, older = copies(app)
    damaged.write_bytes(damaged.read_bytes().replace(b"Wrens", b"Wrong"))
    stuck.with_name(stuck.name + backup_file.UNFINISHED).mkdir()
    older.rename(older.with_name("replaced-2026-01-01-1.backup"))
    owner.post("/host/pupils/1/erase")
    items = re.findall(r"<li><span>replaced-.*?</li>", owner.get("/host/backup").text, re.S)
    marks = [re.findall("is damaged|cannot be changed|before you upgraded", it) for it in items]
    assert marks == [[], ["is damaged"], ["cannot be changed"], ["before you upgraded"]]
