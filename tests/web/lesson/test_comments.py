"""The teacher's comment, and the meaning of a child's level, on a page for parents."""

import json

import pytest

from kit.planted import PlantedClass
from kit.sums import right_sums


@pytest.fixture
def klass(server, host):
    planted = PlantedClass(server, host, size=2)
    planted.lesson(right_sums(9), right_sums(9))
    return planted


def write(klass, comment, had="", place=0):
    address = f"/host/pupils/{klass.pupils[place].id}/comment"
    return klass.host.post(address, comment=comment, had=json.dumps({"comment": had}))


def test_a_comment_is_on_her_page_alone_as_text_and_in_her_export(klass, host):
    for _ in range(2):
        assert write(klass, "Tries <b>hard</b>\n& well").status_code == 204
    page = host.get(f"/host/pupils/{klass.pupils[0].id}/parents").text
    assert '<p dir="auto">Tries &lt;b&gt;hard&lt;/b&gt;\n&amp; well</p>' in page
    assert "Tries" not in klass.page_of(1, "/parents")
    exported = host.get(f"{klass.path}/profile.json").json()["pupils"]
    assert [it["comment"] for it in exported] == ["Tries <b>hard</b>\n& well", ""]


def test_a_comment_that_someone_else_has_changed_or_is_too_long_is_not_saved(klass):
    write(klass, "Mine")
    clash = write(klass, "Yours")
    assert (clash.status_code, clash.text) == (409, "Mine")
    assert "up to 300 characters" in write(klass, "x" * 301, had="Mine").text
    assert "Mine" in klass.page_of(0, "/parents")
    assert write(klass, "", had="Mine").status_code == 204
    assert "Mine" not in klass.page_of(0, "/parents")


def test_a_merged_pupils_comment_goes_to_the_one_who_remains(klass, host):
    write(klass, "Kind to others")
    host.post(f"{klass.path}/merge", pupil=klass.pupils[0].id, remains=klass.pupils[1].id)
    assert "Kind to others" in klass.page_of(1, "/parents")


def test_the_page_says_what_her_level_means(klass):
    klass.move("twenty", 0)
    assert "up to 20, such as 8 + 6" in klass.page_of(0, "/parents")
    assert "two-digit numbers in their head, such as 47 + 8" in klass.page_of(1, "/parents")
