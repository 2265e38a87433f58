"""Pupils who share a name are told apart in practice exactly as they are in a lesson."""

import re

import pytest

from kit.lesson import code_in, make_calls

WHOLE = ["Mia Ng", "Mia Ng 2", "Mia Ode"]
SHORT = ["Mia N.", "Mia N. 2", "Mia O."]


@pytest.fixture
def klass(lesson):
    klass = lesson("Mia Ng", "Mia Ng", "Mia Ode")
    assert [it["short"] for it in klass.console.view["people"]] == SHORT
    klass.console.do("end")
    klass.here = f"/host/classes/{klass.class_id}"
    klass.host.post(f"{klass.here}/alone", allowed="yes")
    return klass


def names_in(page):
    return re.findall(r"<bdi[^>]*>(Mia.*?)</bdi>", page.text)


@pytest.mark.parametrize(("whole", "short"), list(zip(WHOLE, SHORT, strict=True)))
def test_a_card_leads_to_her_own_numbered_name_and_no_other(klass, whole, short):
    device, card = klass.stranger(), klass.card(whole)
    assert names_in(device.get(card)) == [short]
    code = code_in(device.post(card, practise=""))
    view = device.connect(code).until(lambda view: "table" in view)
    assert view["name"] == short
    assert [it["name"] for it in view["table"]["seats"] if "Mia" in it["name"]] == [short]


def test_the_class_link_and_the_hosts_own_device_list_them_as_a_lesson_does(klass):
    link = re.search(r'href="[^"]*(/c/[\w-]+)"', klass.host.get(klass.here).text)[1]
    assert names_in(klass.host.get(link)) == names_in(klass.host.get("/host/practise"))[:3] == SHORT
    code = code_in(klass.host.post(link, practise="", pupil=klass.pupil("Mia Ng 2")))
    assert klass.host.connect(code).until(lambda view: "name" in view)["name"] == "Mia N. 2"


def test_the_teacher_sees_which_of_them_practised(klass):
    device = klass.stranger()
    code = code_in(device.post(klass.card("Mia Ng 2"), practise=""))
    make_calls(device.connect(code), 1)
    assert names_in(klass.host.get(f"{klass.here}/alone")) == ["Mia Ng 2"]
    assert klass.calls(f"/r/{code}").keys() == {"Mia Ng 2"}
