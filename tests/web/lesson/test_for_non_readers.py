"""Children who cannot read: the class is read to, and they are told of their teacher."""

import pytest

from kit.lesson import code_in


def is_read_to(connection):
    return connection.view["options"]["spoken"]


def test_reading_aloud_lasts_with_the_class_into_its_next_lesson_and_practice(lesson):
    first = lesson("Ada", "Bo")
    ada = first.enter("Ada")
    assert not is_read_to(ada)
    first.console.configure(read_aloud=True)
    ada.until(lambda view: view["options"]["spoken"])
    second = first.next()
    assert is_read_to(second.enter("Bo"))
    second.console.do("end")
    second.host.post(f"/host/classes/{second.class_id}/alone", allowed="yes")
    device = second.stranger()
    assert "data-at-once" in device.get(second.card("Ada")).text
    assert is_read_to(device.connect(code_in(device.post(second.card("Ada"), practise=""))))


def test_a_childs_own_support_outlasts_the_classs_switch(lesson):
    now = lesson("Ada", "Bo")
    now.console.do("mark", person=now.id_of("Ada"), spoken=True)
    now.console.configure(read_aloud=True)
    now.console.configure(read_aloud=False)
    assert [is_read_to(now.enter(it)) for it in ("Ada", "Bo")] == [True, False]


@pytest.mark.parametrize(("preset", "who"), [("lesson", "your teacher"), ("casual", "the host")])
def test_a_locked_room_names_whoever_runs_it(preset, who, server, host, crowd):
    code = host.open_room(preset)
    device = crowd.device(server).join(code, "Ada", host.invitation(code))
    assert device.connect(code).view["room"].get("has_teacher", False) == (preset == "lesson")
    host.connect(code, "console").do("lock")
    for page in (device.get(f"/r/{code}?another"), device.post(f"/r/{code}", name="Bo")):
        assert f"Ask {who} to let you in." in page.text
