"""Visits the end of a lesson in which a child played as another, as a part of `kit.tour`."""

from playwright.sync_api import expect

from kit.browser import PHONE
from kit.lesson import Lesson
from ninetynine.rooms.rehearsal import NAMES


def on_her_phone(lesson, pages):
    """The console on a phone to which the teacher has moved the room."""
    phone = lesson.stranger()
    phone.post(lesson.host.link(lesson.code, "phone"))
    return pages.as_device(phone, f"{lesson.room}/console", PHONE)


def who_was_here_screens(server, host, pages, crowd):
    lesson = Lesson(server, host, crowd, NAMES[:8])
    lesson.play(*map(lesson.enter, NAMES[:5]), calls=1)
    phone = on_her_phone(lesson, pages)
    phone.get_by_text("Who is here").click()
    yield "who-is-here", phone
    phone.get_by_role("region", name="Who was here").get_by_role("button").first.click()
    yield "who-did-the-sums", phone
    lesson.console.do("end")
    laptop = pages.as_device(host, f"{lesson.room}/console")
    expect(laptop.get_by_role("region", name="Who was here")).to_be_visible()
    yield "who-was-here", laptop
