"""An open page that loses its right says why."""

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, button, link
from kit.lesson import Lesson


@pytest.mark.parametrize("sits_in", [False, True], ids=["console", "seat"])
def test_a_phone_that_is_signed_out_from_the_laptop_is_told(sits_in, own_server, crowd, pages):
    host = crowd.device(own_server).follow(own_server.host_link)
    now = Lesson(own_server, host, crowd, ["Ada Ng", "Bo Li"])
    now.play(now.enter("Ada Ng"), now.enter("Bo Li"), calls=1)
    device = crowd.device(own_server)
    device.post(host.link(now.code, "phone"))
    phone = pages.as_device(device, f"{now.room}/console", PHONE)
    if sits_in:
        button(phone, "More: table 1").click()
        button(phone, "Sit in", exact=False).click()
        expect(phone.get_by_role("group", name="Your hand")).to_be_visible()
    laptop = pages.as_device(host, "/host")
    link(laptop, "Your devices").click()
    button(laptop, "Sign out: ", exact=False).click()
    expect(phone.get_by_text("This phone no longer runs the room")).to_be_visible()
    expect(phone.get_by_text("Ada")).to_have_count(0)
