"""Playing alone: a pupil's practice, and Play now."""

import re
from itertools import compress

import pytest

from kit.clients import Polling
from kit.editing import move_pupils, save_edit
from kit.lesson import code_in, exported, make_calls
from kit.players import right_move, rules_on
from ninetynine.live.practice import MOST_A_DAY

CLASSMATES = ("Bartholomew", "Cressida")


@pytest.fixture
def after_class(lesson):
    ended = lesson("Ada Ng", *CLASSMATES)
    ended.console.do("mark", person=ended.id_of("Ada Ng"), level="twenty")
    ended.tablet = ended.enter("Cressida").device
    ended.console.do("end")
    ended.here = f"/host/classes/{ended.class_id}"
    ended.link = re.search(r'href="[^"]*(/c/[\w-]+)"', ended.host.get(ended.here).text)[1]
    return ended


def allow(klass):
    klass.host.post(f"{klass.here}/alone", allowed="yes")


def test_it_is_off_until_the_teacher_turns_it_on(after_class):
    device = after_class.device()
    for path in (after_class.card("Ada Ng"), after_class.link):
        for page in (device.get(path), device.post(path, practise="", pupil=1)):
            assert "has not started yet" in page.text
            assert "Ada" not in page.text


def test_a_card_opens_rounds_at_her_level_that_count_as_done_alone(after_class):
    allow(after_class)
    host, device, card = after_class.host, after_class.device(), after_class.card("Ada Ng")
    seen = [device.get(card).text]
    code = code_in(device.post(card, practise=""))
    assert code_in(device.post(card, practise="")) == code
    ada = device.connect(code)
    assert (ada.rules["limit"], ada.rules["title"]) == (20, "Ninety-Nine")
    assert sorted(seat.get("bot", False) for seat in ada.view["table"]["seats"]) == [0, 1, 1]
    make_calls(ada, 2)
    paths = ("", "?another", "/play", "/creatures?as=1", "/lesson-on", "/report", "/console")
    seen += [device.get(f"/r/{code}{path}").text for path in paths]
    assert device.post(f"/r/{code}", name="Bartholomew", unlisted="").status_code == 409
    ada.do("finish", person=1)
    account = device.get(f"/r/{code}/own-lesson").text
    assert "<b>2</b> sums done" in account
    assert device.post(f"/r/{code}/again").headers["location"] == card
    everything = " ".join([*seen, account, str(ada.frames)])
    assert [it for it in (*CLASSMATES, after_class.link) if it in everything] == []

    calls = exported(host, after_class.here)
    assert [(it["name"], it["rules"], it["alone"]) for it in calls] == [
        ("Ada Ng", "twenty", "1")
    ] * 2
    row = exported(host, after_class.here, "pupils")[0]
    assert (row["sums"], row["alone sums"], row["level"]) == ("2", "2", "twenty")
    assert "<bdi>Ada Ng</bdi>&nbsp;2." in host.get(after_class.here).text
    assert "Done alone" in host.get(f"{after_class.here}/report").text
    assert [
        path for path in ("/host", "/host/rooms", after_class.here) if code in host.get(path).text
    ] == []


def test_the_class_link_offers_names_and_a_wrong_one_can_be_put_right(after_class):
    allow(after_class)
    host, device = after_class.host, after_class.tablet
    assert "Cressida" in device.get(after_class.link).text
    code = code_in(device.post(after_class.link, practise="", pupil=after_class.pupil("Cressida")))
    make_calls(device.connect(code), 1)
    assert device.post(f"/r/{code}/again").headers["location"].startswith(after_class.link + "?")
    assert code in host.get(f"{after_class.here}/alone").text
    host.post(f"/r/{code}/practised-by", pupil=after_class.pupil("Ada Ng"))
    assert after_class.calls(after_class.here) == {"Ada Ng": 1}
    assert device.post(f"/r/{code}/again").status_code == 403


def test_the_class_link_opens_nothing_for_a_pupil_of_another_class(after_class, lesson):
    allow(after_class)
    stranger = lesson("Di").pupil("Di")
    page = after_class.tablet.post(after_class.link, practise="", pupil=stranger)
    assert (page.status_code, "Tap your name" in page.text) == (200, True)


def test_practice_is_no_lesson_and_a_lesson_that_starts_is_offered(after_class, lesson):
    allow(after_class)
    device, card = after_class.device(), after_class.card("Ada Ng")
    code = code_in(device.post(card, practise=""))
    assert "Tap your name to practise" in after_class.tablet.get(after_class.link).text
    assert device.get(f"/r/{code}/lesson-on").json() is False
    started = lesson(class_id=after_class.class_id)
    assert device.get(f"/r/{code}/lesson-on").json() is True
    assert device.post(card, practise="").headers["location"].startswith(f"{started.room}/play")


def test_a_pupil_can_open_only_so_many_in_a_day(after_class):
    allow(after_class)
    card = after_class.card("Ada Ng")
    opened = [after_class.device().post(card, practise="") for _ in range(MOST_A_DAY + 1)]
    assert [it.status_code for it in opened] == [303] * MOST_A_DAY + [409]


def by_link(klass, name="Ada Ng"):
    return klass.tablet.post(klass.link, practise="", pupil=klass.pupil(name))


def test_someone_elses_turn_offers_the_names_only_to_a_child_who_came_by_them(after_class):
    allow(after_class)
    tablet = after_class.tablet
    opened = by_link(after_class), tablet.post(after_class.card("Cressida"), practise="")
    led_to = [tablet.post(f"/r/{code_in(it)}/again", another="") for it in opened]
    assert [it.headers["location"] for it in led_to] == [after_class.link, "/"]


@pytest.mark.parametrize("whole_class", [False, True])
def test_a_move_during_her_practice_counts_from_the_next_deal(after_class, whole_class):
    allow(after_class)
    screen = after_class.tablet.connect(code_in(by_link(after_class, "Cressida")))
    if whole_class:
        save_edit(after_class.host, f"{after_class.here}/level", level="ten")
    else:
        move_pupils(after_class.host, after_class.class_id, f"{after_class.pupil('Cressida')}:ten")
    assert screen.rules["limit"] == 99
    while (view := screen.until(is_hers_or_dealt_again(screen)))["table"]["round"] == 1:
        screen.ask(**right_move(view, rules_on(screen.rules)))
    assert screen.rules["limit"] == 10


def is_hers_or_dealt_again(screen):
    return lambda view: view["table"]["round"] > 1 or right_move(view, rules_on(screen.rules))


def test_on_a_device_that_has_been_in_no_lesson_the_link_asks_for_her_card(after_class):
    allow(after_class)
    at_home, ada = after_class.stranger(), after_class.pupil("Ada Ng")
    for page in (
        at_home.get(after_class.link),
        at_home.post(after_class.link, practise="", pupil=ada),
    ):
        assert ("use your personal card" in page.text, "Ada" in page.text) == (True, False)
    assert at_home.post(after_class.card("Ada Ng"), practise="").status_code == 303
    assert "Cressida" not in at_home.get(after_class.link).text


@pytest.mark.parametrize(("way", "kept"), [("link", False), ("card", True)])
def test_only_practice_by_her_card_changes_her_language_and_creature(after_class, way, kept):
    allow(after_class)
    device, before = after_class.tablet, after_class.profile()
    card = after_class.card("Ada Ng")
    code = code_in(by_link(after_class) if way == "link" else device.post(card, practise=""))
    assert '<html lang="fr"' in device.get(f"/r/{code}/play?lang=fr", follow_redirects=True).text
    assert device.post(f"/r/{code}/creatures?as=1", creature="owl").status_code == 204
    assert (after_class.profile() != before) == kept


def test_practice_by_the_link_cannot_lock_her_card_out(after_class):
    allow(after_class)
    for _ in range(MOST_A_DAY):
        Polling(after_class.tablet, code_in(by_link(after_class))).do("finish", person=1)
    assert by_link(after_class).status_code == 409
    assert after_class.stranger().post(after_class.card("Ada Ng"), practise="").status_code == 303


@pytest.mark.parametrize(
    ("change", "ends"),
    [("off", [True, True]), ("new link", [True, False]), ("new card", [False, True])],
)
def test_practice_ends_when_the_way_into_it_is_taken_away(after_class, change, ends):
    allow(after_class)
    host, at_home = after_class.host, after_class.stranger()
    screens = [
        after_class.tablet.connect(code_in(by_link(after_class, "Cressida"))),
        at_home.connect(hers := code_in(at_home.post(after_class.card("Ada Ng"), practise=""))),
    ]
    match change:
        case "off":
            host.post(f"{after_class.here}/alone", allowed="no")
        case "new link":
            host.post(f"{after_class.here}/link")
        case "new card":
            host.post(f"/host/pupils/{after_class.pupil('Ada Ng')}/card")
    for screen in compress(screens, ends):
        screen.until(lambda view: view["room"]["stage"] == "ended")
    assert [it.view["room"]["stage"] == "ended" for it in screens] == ends
    led_to = at_home.post(f"/r/{hers}/again").headers.get("location")
    assert (led_to == after_class.card("Ada Ng")) == (change != "new card")


def test_play_now_keeps_the_calls_under_a_name_that_is_remembered(host):
    code = code_in(host.post("/host/play", name="Robin"))
    robin = host.connect(code)
    make_calls(robin, 2)
    assert [it["name"] for it in exported(host, f"/r/{code}")] == ["Robin"] * 2
    assert host.get(f"/r/{code}/own-lesson").text == ""
    robin.do("give-name", name="Robin <b>")
    robin.do("finish", person=robin.view["person"])
    assert "<b>2</b> sums done" in host.get(f"/r/{code}/own-lesson").text
    assert 'value="Robin &lt;b&gt;"' in host.get("/host").text
    assert host.connect(code_in(host.post(f"/r/{code}/again"))).view["name"] == "Robin"
    assert host.post("/host/play", name="x" * 41).status_code == 400


def test_a_teacher_who_sits_in_still_counts_for_nobody(lesson, host):
    now = lesson("Ada")
    ada = now.enter("Ada")
    now.console.do("seat-players")
    now.console.do("take-seat", name="Teacher", table=1)
    teacher = host.connect(now.code)
    for _ in range(4):
        now.console.until(lambda _: "task" in ada.view or "task" in teacher.view)
        awaited = ada if "task" in ada.view else teacher
        awaited.ask(**right_move(awaited.view, rules_on(awaited.rules)))
    assert list(now.calls()) == ["Ada"]
