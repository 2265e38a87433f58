"""A creature's prizes are true, and only its own child sees them."""

import re
from xml.etree import ElementTree

import pytest

from kit.lesson import Lesson, code_in, make_calls
from kit.planted import PlantedClass
from kit.sums import missed_carries, right_sums


@pytest.fixture
def planted(server, host):
    """The first pupil has earned two skills, and the second none."""
    planted = PlantedClass(server, host, size=3)
    hers = right_sums(14, "cross-ten") + right_sums(14, "add-ten")
    planted.earlier = planted.lesson(hers, missed_carries(9))
    return planted


def lesson_of(planted, crowd):
    """A lesson in which the first two pupils have picked creatures, with their connections."""
    now = Lesson(planted.server, planted.host, crowd, class_id=planted.klass.id)
    children = [now.enter(name) for name in planted.names[:2]]
    for child, creature in zip(children, ("fox", "owl"), strict=True):
        assert now.pick(child, creature).status_code == 204
    return now, *children


def prizes(device, room, person):
    picture = device.get(f"{room}/own-creature?as={person}")
    assert ElementTree.fromstring(picture.text).tag == "{http://www.w3.org/2000/svg}svg"
    return set(re.findall('data-skill="(.*?)"', picture.text))


def worn(now, child):
    return prizes(child.device, now.room, child.view["person"])


def test_a_tapped_name_shows_her_prizes_only_once_the_device_has_played_as_her(planted, crowd):
    now, first, second = lesson_of(planted, crowd)
    assert (worn(now, first), first.view.get("has_prizes")) == (set(), None)
    now.play(first, second, calls=1)
    assert first.until(lambda view: view.get("has_prizes"))
    assert (worn(now, first), worn(now, second)) == ({"cross-ten", "add-ten"}, set())
    hers = f"{now.room}/own-creature?as={first.view['person']}"
    assert second.device.get(hers).text == "That is not yours to do."


def test_a_device_that_a_table_shares_shows_nobodys_prizes(planted, crowd):
    now, first, second = lesson_of(planted, crowd)
    now.play(first, second, calls=1)
    now.console.configure(devices="table")
    assert "has_prizes" not in first.until(lambda view: view.get("shared"))
    assert worn(now, first) == set()


def test_prizes_outlast_a_bad_lesson_and_go_with_the_lesson_that_earned_them(planted, crowd):
    planted.lesson(missed_carries(15))
    now, first, second = lesson_of(planted, crowd)
    now.play(first, second, calls=1)
    assert worn(now, first) == {"cross-ten", "add-ten"}
    assert planted.host.post(f"{planted.earlier}/erase").status_code == 303
    assert worn(now, first) == set()


def test_practice_shows_all_her_prizes_by_her_card_but_not_by_her_tapped_name(planted, crowd):
    now, first, _ = lesson_of(planted, crowd)
    card, her = now.card(planted.names[0]), planted.pupils[0]
    now.console.do("end")
    planted.host.post(f"{planted.path}/alone", allowed="yes")
    at_home = now.stranger()
    by_card = code_in(at_home.post(card, practise=""))
    assert prizes(at_home, f"/r/{by_card}", 1) == {"cross-ten", "add-ten"}
    tapped = code_in(first.device.post(f"/c/{planted.klass.link}", practise="", pupil=her.id))
    make_calls(first.device.connect(tapped), 2)
    assert prizes(first.device, f"/r/{tapped}", 1) == set()


def test_a_new_prize_comes_when_play_is_over_and_follows_a_correction(planted, crowd):
    planted.lesson([], right_sums(11, "add-within-ten"))
    now, first, second = lesson_of(planted, crowd)
    now.console.configure(own_sums=False)
    now.play_until_she_meets("add-within-ten", second, first)
    assert worn(now, second) == set()
    now.console.do("end")
    assert worn(now, second) == {"add-within-ten"}
    told = second.device.get(f"{now.room}/own-lesson").text
    assert "Your creature has a prize for: <b>Adding a small number" in told
    assert "prize" not in first.device.get(f"{now.room}/own-lesson").text
    now.correct(person=second.view["person"], to=now.id_of(planted.names[2]))
    assert "prize" not in second.device.get(f"{now.room}/own-lesson").text
