"""A class's page and **Who practised**, when their lists are long."""

import re

import pytest
from sqlalchemy import insert, select

from kit.editing import save_edit
from kit.new_year import SchoolClass
from kit.planted import PlantedClass
from kit.sums import right_sums
from ninetynine.rooms.creatures import CREATURES
from ninetynine.store.classes import class_settings, classes
from ninetynine.store.database import schema
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.rooms import rooms


def pages_from(host, path):
    """A list's pages, by following the link to the next."""
    pages = [host.get(path).text]
    while following := re.search(r'rel="next" href="([^"#]+)', pages[-1]):
        pages.append(host.get(path + following[1]).text)
    return pages


def test_a_class_of_500_has_small_pages_that_reach_every_pupil(server, host):
    names = [f"Александра-Мария Константинопольская {it:03}" for it in range(500)]
    klass = SchoolClass.of(host, *names)
    with server.services.db.writing() as c:
        pupils = classes.pupils_of(c, klass.id)
        for pupil, creature in zip(pupils, list(CREATURES) * 13, strict=False):
            class_settings.set_creature(c, pupil.id, creature)
    pages = pages_from(host, klass.here)
    assert max(len(it.encode()) for it in pages) < 300_000
    assert re.findall(r'aria-label="Edit ([^"]+)"', "".join(pages)) == names
    assert re.findall(r'aria-label="Edit ([^"]+)"', klass.page("?find=ЬСКАЯ 49")) == names[490:]
    saved = save_edit(host, f"/host/pupils/{pupils[321].id}/supports", spoken="on")
    assert f'id="pupil-{pupils[321].id}"' in host.get(saved.headers["location"]).text
    assert host.post(f"{klass.here}/pupils", name="One more").status_code == 400


@pytest.mark.slow
def test_a_class_of_500_goes_through_a_new_year_into_a_list_of_the_same_children(host):
    names = [f"Pupil {it:03}" for it in range(500)]
    old, new = SchoolClass.of(host, *names), SchoolClass.of(host, *names)
    form = old.new_year_form(to=f"class-{new.id}")
    asked = re.findall(r'"(pupil-\d+)" required>.*?value="(\d+)"', old.send(form).text, re.DOTALL)
    assert "at most 500" in old.send(form | {it: "new" for it, _ in asked}).text
    assert old.send(form | dict(asked)).status_code == 303
    assert ("500 pupils" in new.page(), "500 of its pupils" in old.page()) == (True, True)


def add_practice(c, class_id, seat, call, at):
    room = rooms.create_room(c, OWNER, "practice", False, at)
    rooms.link_class(c, room.id, class_id)
    for table, row in ((schema.people, seat), (schema.calls, call)):
        if row:
            c.execute(insert(table).values({**row, "room": room.id}))
    return room.code


def test_who_practised_lists_every_practice_with_sums_however_many_are_empty(server, host):
    planted = PlantedClass(server, host)
    planted.lesson(right_sums(1))
    with server.services.db.writing() as c:
        [lesson] = rooms.rooms_of_class(c, planted.klass.id)
        call = c.execute(select(schema.calls).filter_by(room=lesson.id)).mappings().one()
        hers = select(schema.people).filter_by(room=lesson.id, person=call["person"])
        seat = c.execute(hers).mappings().one()
        codes = [
            add_practice(c, planted.klass.id, seat, at < 101 and call, lesson.created + at)
            for at in range(410)
        ]
    here = f"{planted.path}/alone"
    pages = pages_from(host, here)
    listed = [re.findall(r"/r/([\w-]+)/report", it) for it in pages]
    assert [code for page in listed for code in page] == codes[100::-1]
    assert [len(it) for it in listed] == [50, 50, 1]
    assert "Nobody has practised" not in "".join(pages)

    own = host.get(re.search(r'href="([^"]+/practised-by[^"]+)"', pages[2])[1]).text
    back = host.post(re.search(r'action="([^"]+/erase[^"]+)"', own)[1]).headers["location"]
    assert back == f"{here}?page=3"
    assert codes[100] in host.get(back).text


def test_the_class_page_has_the_latest_lessons_and_leads_to_them_all(server, host):
    klass = SchoolClass.of(host, "Ada")
    with server.services.db.writing() as c:
        lessons = [rooms.create_room(c, OWNER, "lesson", False, at) for at in range(60)][::-1]
        for lesson in lessons:
            rooms.link_class(c, lesson.id, klass.id)
    codes, pattern = [it.code for it in lessons], r"/r/(\d+)/report"
    assert (re.findall(pattern, klass.page()), "All 60 lessons" in klass.page()) == (
        codes[:8],
        True,
    )
    assert re.findall(pattern, "".join(pages_from(host, f"{klass.here}/lessons"))) == codes


def test_a_hosts_rooms_come_in_pages_with_the_newest_first(app):
    host = app.local_device().follow(app.host_link)
    with app.services.db.writing() as c:
        codes = [rooms.create_room(c, OWNER, "lesson", False, 10**12).code for _ in range(101)]
    pages = pages_from(host, "/host/rooms")
    listed = [list(dict.fromkeys(re.findall(r'href="/r/(\d+)/', it))) for it in pages]
    assert listed == [codes[:50:-1], codes[50:0:-1], codes[:1]]
