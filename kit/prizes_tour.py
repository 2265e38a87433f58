"""Visits a creature with its prizes and a half-full goal in a browser, as a part of `kit.tour`."""

from playwright.sync_api import expect

from kit.browser import PHONE
from kit.lesson import Lesson
from kit.planted import PlantedClass
from kit.sums import done, right_sums


def prize_screens(server, host, pages, crowd):
    planted = PlantedClass(server, host, size=2)
    earned = ("make-ten", "cross-ten", "add-ten", "subtract-ten")
    hers = [it for skill in earned for it in right_sums(12, skill)]
    hers += [done(count, -3) for count in range(40, 60)]
    planted.lesson(hers + right_sums(11, "add-within-ten"))
    now = Lesson(server, host, crowd, class_id=planted.klass.id)
    now.console.configure(own_sums=False, goal=20)
    child, other = map(now.enter, planted.names)
    now.pick(child, "fox")
    now.play(child, other, calls=4)
    phone = pages.as_device(child.device, f"{now.room}/play", PHONE)
    expect(phone.locator("#whereabouts [src*=own-creature]")).to_be_visible()
    yield "prizes-and-goal", phone
    yield "projector-goal", pages.as_device(host, f"{now.room}/projector")
    now.play_until_she_meets("add-within-ten", child, other)
    now.console.do("end")
    expect(phone.get_by_text("Your creature has a prize for:")).to_be_visible()
    yield "new-prize", phone
    yield "parents-prizes", pages.as_device(host, f"/host/pupils/{planted.pupils[0].id}/parents")
