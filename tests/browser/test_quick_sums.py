"""Quick sums in real browsers: on a child's own phone, and on a tablet that is passed on."""

from playwright.sync_api import expect

from kit.browser import PHONE, SMALL_TARGETS, TABLET, button, double_tap, tap_again
from kit.clients import Device
from kit.lesson import Lesson, exported
from kit.quick_sums_tour import answer_by_commands, answer_on_page, own_device
from kit.server import Server
from kit.table_page import OwnSumPanel

NAMES = ["Ada", "Bo", "Cy", "Di"]


def test_a_first_lesson_finds_the_levels_and_offers_a_way_for_a_lone_child(
    server, host, pages, crowd
):
    lesson = Lesson(server, host, crowd, NAMES)
    console = pages.as_device(host, f"{lesson.room}/console")
    phone = own_device(lesson, pages, "Ada")
    others = [lesson.enter(name) for name in NAMES[1:]]
    expect(console.get_by_text("find everyone’s level")).to_be_visible()
    double_tap(button(console, "Start quick sums"))
    expect(OwnSumPanel(phone).box).to_be_focused()
    assert phone.evaluate("document.documentElement.scrollHeight") == PHONE[1]
    assert phone.evaluate(SMALL_TARGETS) == []
    answer_on_page(phone, knows=10)
    expect(phone.get_by_role("heading", name="All done, Ada!")).to_be_visible()
    for child in others:
        answer_by_commands(child)

    lone = console.get_by_role("region", name="Alone at a level")
    expect(lone).to_contain_text("Ada is alone at Within 10, so 3 other children")
    button(lone, "Ada plays Within 10 with a bot").click()
    expect(button(lone, "Undo")).to_be_visible()
    button(console, "Seat players and deal").click()
    expect(phone.get_by_role("group", name="Your hand")).to_be_visible()
    tables = lesson.console.until(lambda view: view["tables"])["tables"]
    assert [(len(it["members"]), it["rules"]) for it in tables] == [
        (3, "Within 99, taking away ones"),
        (2, "Within 10"),
    ]


def test_a_later_lesson_only_has_a_button_and_the_teacher_accepts_the_level(
    server, host, pages, crowd
):
    first = Lesson(server, host, crowd, NAMES)
    first.play(first.enter("Ada"), first.enter("Bo"))
    lesson = first.next()
    console = pages.as_device(host, f"{lesson.room}/console")
    expect(button(console, "Start quick sums")).to_be_visible()
    expect(console.get_by_text("find everyone’s level")).to_be_hidden()
    button(console, "Start quick sums").click()
    answer_by_commands(lesson.enter("Ada"), knows=10)
    console.get_by_text("1 not in use").click()
    assert "level" not in lesson.row("Ada")
    button(console, "Use Within 10: Ada").click()
    expect(console.get_by_text("not in use")).to_be_hidden()
    assert lesson.profile()["pupils"]["Ada"]["level"] == "ten"


def test_a_spare_tablet_is_passed_on_through_a_wrong_name_a_deal_and_a_restart(
    tmp_path, pages, crowd
):
    with Server(tmp_path) as server:
        lesson = Lesson(server, Device.of_host(server), crowd, NAMES)
        lesson.console.configure(devices="none")
        lesson.console.do("offer-quick-sums")
        tablet = pages(TABLET, server.url + lesson.invitation)
        button(tablet, "This device is for quick sums").click()
        button(tablet, "Bo").click()
        tap_again(button(tablet, "I am not Bo"))
        double_tap(button(tablet, "Ada"), "touch")
        panel = OwnSumPanel(tablet)
        expect(panel.box).to_have_value("")
        answer_on_page(tablet, answers=3)
        lesson.console.do("seat-players")
        server.restart()
        answer_on_page(tablet, answers=1)
        asked = panel.read()["question"]
        tablet.reload()
        expect(panel.group).to_be_visible()
        assert panel.read()["question"] == asked
        answer_on_page(tablet)
        button(tablet, "Dragon").click()
        expect(button(tablet, "Dragon")).to_be_hidden()
        double_tap(button(tablet, "Pass it on"), "touch")
        expect(button(tablet, "Ada has been")).to_be_disabled()
        button(tablet, "Bo").click()
        answer_on_page(tablet, answers=2)
        timed = [
            it["seconds"] != "" for it in exported(lesson.host, lesson.room) if it["name"] == "Bo"
        ]
        assert timed == [False, True], "Only his first sum ever is guided, and so not timed."
        ada = lesson.profile()["pupils"]["Ada"]
        assert (ada["level"], ada["creature"]) == ("take-away", "dragon")
        lesson.host.close()


def test_a_phone_on_plain_http_warns_of_a_lone_child_and_counts_quick_sums_as_being_here(
    server, host, pages, crowd
):
    lesson = Lesson(server, host, crowd, NAMES)
    lesson.console.do("offer-quick-sums")
    for name, knows in (("Ada", 10), ("Bo", 99)):
        answer_by_commands(lesson.enter(name), knows)
    device = lesson.stranger()
    device.post(host.link(lesson.code, "phone"))
    from_elsewhere = {"x-forwarded-for": "192.0.2.7"}
    path = f"{lesson.room}/console"
    phone = pages.as_device(device, path, PHONE, extra_http_headers=from_elsewhere)
    warning = phone.get_by_role("region", name="Alone at a level")
    expect(warning).to_contain_text("One child alone will bring a table down")
    expect(warning).not_to_contain_text("Ada")

    lesson.console.do("end")
    laptop = pages.as_device(host, f"{lesson.room}/console")
    register = laptop.get_by_role("region", name="Who was here")
    expect(register).to_contain_text("2 children did sums")
    expect(register).to_contain_text("No sums: Cy, Di")
    expect(laptop.get_by_text("Together: 0 right sums in play.")).to_be_visible()
