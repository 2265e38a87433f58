"""The site in a browser that has not promised to keep its data."""

import html
import json
import re
import time
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from kit.forms import form_in
from kit.tab import PREFIX, Browser
from ninetynine.live.clock import Clock

QUESTION = "Keep your work safe"


@pytest.fixture
def now():
    """The time on the tab's clock, which stands still until a test moves it."""
    return SimpleNamespace(ms=1_700_000_000_000)


@pytest.fixture
def tab(tmp_path, run, now):
    clock = Clock(lambda: now.ms, time.monotonic, lambda: now.ms)
    with closing(Browser(tmp_path, run, is_persistent=False, clock=clock)) as opened:
        yield opened


def post(tab, path, **fields):
    return tab.ask("POST", path, urlencode(fields).encode())


def class_count(tab):
    return len(re.findall(r'classes/\d+"', tab.text("/host/classes")))


def by_a_list(tab):
    return tab.ask("POST", "/host/classes/new?name=Wrens", b"Bo Li")


def by_practising(tab):
    return post(tab, "/host/practise", name="Mia")


def by_a_lesson(tab):
    room = tab.submit("/host/rooms", preset="lesson").removesuffix("/console")
    return post(tab, f"{room}/save-class", name="Wrens")


def leads_to(answer):
    place = dict(answer.headers).get("location") or json.loads(answer.body)
    return place.removeprefix(PREFIX)


each_way = pytest.mark.parametrize("save", [by_a_list, by_practising, by_a_lesson])


@each_way
def test_no_class_is_saved_until_backups_are_chosen_and_then_the_first_is_made(save, tab):
    assert (save(tab).status, class_count(tab)) == (409, 0)
    post(tab, "/host/keeping", by="backups")
    tab.restart()
    step = leads_to(save(tab))
    assert ("make your first backup" in tab.text(step), class_count(tab)) == (True, 1)
    tab.ask("GET", "/host/backup/new")
    assert re.fullmatch(r"/host/classes/1|/c/[\w-]+\?pupil=1", leads_to(tab.ask("GET", step)))
    post(tab, "/host/keeping", by="backups")
    assert "backup" not in leads_to(save(tab))


@each_way
def test_a_browsers_promise_spares_the_question_for_as_long_as_it_holds(save, tab):
    post(tab, "/host/keeping", by="browser")
    assert ("backup" in leads_to(save(tab)), class_count(tab)) == (False, 1)
    assert "may clear" not in tab.text("/host")
    tab.restart()
    assert (save(tab).status, "may clear" in tab.text("/host")) == (409, True)


def test_no_backup_is_restored_until_the_question_is_settled(tab):
    tab.ask("POST", "/host/backup/piece?number=0", tab.ask("GET", "/host/backup/new").body)
    agreed = form_in(tab.text("/host/backup/check"), f"{PREFIX}/host/backup/restore")
    asked = post(tab, "/host/backup/restore", **agreed).body.decode()
    assert (QUESTION in asked, agreed["seen"] in asked) == (True, True)
    post(tab, "/host/keeping", by="backups")
    assert leads_to(post(tab, "/host/backup/restore", **agreed)) == "/host/backup?restored"


def test_the_question_comes_before_a_list_is_typed_and_keeps_what_a_form_held(tab):
    assert QUESTION in tab.ask("GET", "/host/classes/new").body.decode()
    asked = post(tab, "/host/practise", name='Mia "<b>').body.decode()
    assert html.unescape(re.search(r'name="name" value="(.*?)"', asked)[1]) == 'Mia "<b>'


def test_the_home_page_says_when_the_last_backup_was_and_whether_it_lacks_a_lesson(tab, now):
    def status():
        line = re.search(r'id="keeping-status".*?>(.*?)</p>', tab.text("/host"), re.S)[1]
        return " ".join(re.sub("<.*?>", "", line).split())

    post(tab, "/host/keeping", by="browser")
    post(tab, "/host/zone", zone="Asia/Tokyo")
    assert status() == "No backup yet."
    tab.ask("GET", "/host/backup/new")
    now.ms += 60_000
    tab.submit("/host/play")
    tab.submit("/host/rooms", preset="lesson", rehearse="")
    assert status() == "Last backup: 15 Nov 2023, 07:13."
    tab.submit("/host/rooms", preset="lesson")
    assert status() == "Last backup: 15 Nov 2023, 07:13. It lacks your latest work."
    now.ms += 60_000
    tab.ask("GET", "/host/backup/new")
    assert "lacks" not in status()


def test_the_offer_after_a_lesson_says_whether_the_last_backup_lacks_it(tab, now):
    tab.ask("GET", "/host/backup/new")
    now.ms += 60_000
    code = tab.submit("/host/rooms", preset="lesson").split("/")[-2]
    status = re.sub("<.*?>", "", tab.text(f"/host/keeping?room={code}"))
    assert "It lacks this lesson. This browser may clear" in status
    now.ms += 60_000
    tab.ask("GET", "/host/backup/new")
    assert "lacks" not in tab.text(f"/host/keeping?room={code}")


def test_the_first_backup_leads_nowhere_but_into_the_app(tab):
    assert leads_to(tab.ask("GET", "/host/keeping/first-backup?then=//other.test")) == "/other.test"


def test_the_laptop_program_asks_nothing_of_the_kind(host):
    assert QUESTION not in host.get("/host/classes/new").text
    assert "No backup yet" not in host.get("/host").text
    assert host.http.post("/host/keeping", data={"by": "backups"}).status_code == 404
