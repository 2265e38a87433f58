"""Visits a workshop that is fitted to half an hour and runs behind, as a part of `kit.tour`."""

from playwright.sync_api import expect

from kit.browser import PHONE, button, room_code


def planned_time(console):
    return console.get_by_role("status", name="Planned time")


def fit(console, minutes):
    console.get_by_role("spinbutton", name="Minutes").fill(str(minutes))
    expect(planned_time(console)).to_have_text(str(minutes))


def timing_screens(server, host, pages, crowd):
    phone = pages.as_device(host, "/host", PHONE)
    phone.get_by_label("People in the rehearsal").fill("40")
    yield "rehearsal-size", phone
    button(phone, "Rehearse a workshop").click()
    code = room_code(phone)
    button(phone, "Merger", exact=False).click()
    fit(phone, 30)
    expect(phone.get_by_text("Last tables (step 7)")).to_be_visible()
    yield "fitted-lobby", phone
    yield "fitted-lobby-laptop", pages.as_device(host, f"/r/{code}/console")
    button(phone, "Seat players and deal").click()
    control = host.connect(code, "console")
    control.until(lambda view: view["started"])
    control.do("go-to-step", step=2)
    expect(phone.get_by_text("min ahead")).to_be_visible()
    yield "ahead", phone
    control.do("add-time", seconds=7 * 60)
    expect(button(phone, "to save", exact=False)).to_be_visible()
    yield "behind", phone
    button(phone, "Jump to the debrief").click()
    button(phone, "Show the first slide").click()
    phone.get_by_text("Go to a slide").click()
    expect(phone.get_by_text("Left out for time")).to_be_visible()
    yield "slide-list", phone
