"""Visits the screens of quick sums in a browser, as a part of `kit.tour`, and does them there."""

from playwright.sync_api import expect

from kit.browser import PHONE, TABLET, button, link
from kit.lesson import Lesson
from kit.table_page import OwnSumPanel
from ninetynine.rooms.rehearsal import NAMES


def answer_on_page(page, knows=99, answers=100):
    """Answer rightly the sums that stay within `knows`, and the others wrongly."""
    panel = OwnSumPanel(page)
    expect(panel.group).to_be_visible()
    while answers and (shown := panel.read()):
        result = panel.right_answer()
        panel.answer(result + (max(result, int(shown["question"].split()[0])) > knows))
        answers -= 1


def answer_by_commands(connection, knows=99):
    """The same for a child with no browser, until she has finished."""
    connection.until(lambda view: "own_sum" in view)
    while asked := connection.view.get("own_sum"):
        result = asked["count"] + asked["card"]["amounts"][0]
        call = result + (max(result, asked["count"]) > knows)
        person = connection.view["person"]
        connection.do("answer-own-sum", person=person, number=asked["number"], call=call, ms=9000)


def own_device(lesson, pages, name, size=PHONE):
    page = pages(size, lesson.server.url + lesson.invitation)
    link(page, name).click()
    button(page, "Yes", exact=False).click()
    expect(page.get_by_role("heading", name=f"You are in, {name}!")).to_be_visible()
    return page


def quick_sums_screens(server, host, pages, crowd):
    lesson = Lesson(server, host, crowd, NAMES)
    console = pages.as_device(host, f"{lesson.room}/console")
    phone = own_device(lesson, pages, "Ada")
    button(phone, "Dragon").click()
    others = [lesson.enter(name) for name in NAMES[2:8]]
    for child, creature in zip(others, ("fox", "owl", "cat"), strict=False):
        lesson.pick(child, creature)
    yield "quick-sums-offered", console
    button(console, "Start quick sums").click()
    answer_on_page(phone, answers=8)
    yield "quick-sum", phone
    answer_on_page(phone, knows=0, answers=1)
    yield "quick-sum-second-try", phone
    answer_on_page(phone)
    yield "quick-sums-done", phone
    for child, knows in zip(others, (10, 99, 99, 99, 99), strict=False):
        answer_by_commands(child, knows)

    tablet = pages(TABLET, server.url + lesson.invitation)
    yield "joining-for-quick-sums", tablet
    button(tablet, "This device is for quick sums").click()
    expect(button(tablet, "Ada has been")).to_be_visible()
    yield "station-names", tablet
    button(tablet, "Bo").click()
    answer_on_page(tablet, answers=4)
    yield "station-sum", tablet
    button(tablet, "Help me").click()
    expect(tablet.locator(".number-line")).to_be_visible()
    yield "station-steps", tablet
    answer_on_page(tablet)
    expect(button(tablet, "Rabbit")).to_be_visible()
    yield "station-pass-it-on", tablet

    expect(console.get_by_text("7 of 8 have been")).to_be_visible()
    yield "alone-at-a-level", console
    console.get_by_text("Levels found").click()
    yield "levels-found", console
