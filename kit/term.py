"""Visits the screens of a class in mid-term in a browser, as a part of `kit.tour`."""

from playwright.sync_api import expect

from kit.browser import PHONE, button, link, room_code
from kit.prizes_tour import prize_screens
from kit.stored_classes import a_class_in_mid_term
from kit.table_page import TablePage
from kit.waiting import eventually


def play_a_few_turns(page, rules="classroom", turns=2):
    table = TablePage(page, rules)
    for _ in range(turns):
        eventually(lambda: table.step() == "played", 90)
    return table


def finish(page):
    button(page, "Options").click()
    button(page.locator("#options"), "Finish").click()
    expect(page.locator(".own-lesson")).to_be_visible()


def term_screens(server, host, pages, crowd):
    klass, pupils, room = a_class_in_mid_term(server)
    here = f"/host/classes/{klass.id}"
    host.post("/host/hosts", name=f"Colleague {klass.id}")
    page = pages.as_device(host, f"/r/{room.code}/report")
    page.get_by_text("Who should change level").click()
    page.get_by_role("button", name="Move up").first.click()
    expect(page.get_by_text("Moved up")).to_be_visible()
    yield "proposals", page
    link(page, "Certificates").click()
    yield "certificates", page
    page.goto(f"{server.url}/host/pupils/{pupils[3].id}/parents")
    yield "parents-arabic", page
    page.goto(f"{server.url}/host/pupils/{pupils[2].id}/parents")
    yield "parents", page
    page.goto(server.url + here)
    button(page, "Turn practice on").click()

    phone = pages(PHONE, f"{server.url}/c/{klass.link}")
    yield "card-needed", phone
    earlier = host.open_room("lesson", class_id=klass.id)
    known = crowd.device(server).join(earlier, pupils[2].name, host.invitation(earlier))
    host.post(f"/r/{earlier}/end")
    phone = pages.as_device(known, f"/c/{klass.link}", PHONE)
    yield "practice-names", phone
    link(phone, pupils[2].name).click()
    yield "practice-confirm", phone
    button(phone, "Practise for ten minutes").click()
    play_a_few_turns(phone, pupils[2].level or "classroom")
    yield "practice-table", phone
    finish(phone)
    yield "practice-ended", phone
    page.goto(f"{server.url}{here}/alone")
    yield "who-practised", page
    page.get_by_text("Put right").click()
    expect(page.get_by_label("Who did it?")).to_be_visible()
    yield "practised-by", page
    page.goto(server.url + here)
    page.get_by_label(f"Edit {pupils[3].name}").click()
    expect(button(page, "Mark as left")).to_be_visible()
    yield "edit-a-pupil", page
    page.goto(server.url + here)
    page.get_by_text("Share or hand over").click()
    yield "class-in-mid-term", page

    button(page, "Start a lesson").click()
    code = room_code(page)
    phone = pages(PHONE, server.url + host.invitation(code))
    yield "names-with-creatures", phone
    link(phone, pupils[0].name).click()
    button(phone, "Yes", exact=False).click()
    expect(button(phone, "Dragon")).to_be_visible()
    yield "pick-a-creature", phone
    button(phone, "Dragon").click()
    expect(button(phone, "Dragon")).to_be_hidden()
    yield "waiting-with-a-creature", phone
    crowd.connected(server, code, [it.name for it in pupils[1:]], host.invitation(code))
    projector = pages.as_device(host, f"/r/{code}/projector")
    yield "projector-gathering", projector
    for fold in ("People (", "Settings"):
        page.locator("summary", has_text=fold).click()
    page.locator(".people summary").first.click()
    yield "presets-and-supports", page
    button(page, "Seat players and deal").click()
    expect(projector.get_by_role("heading", name="Table 1")).to_be_visible()
    yield "projector-by-level", projector
    button(phone, "Options").click()
    phone.get_by_text("My creature").click()
    yield "another-creature", phone
    button(page, "End the lesson").click()
    expect(projector.get_by_text("Thanks for playing")).to_be_visible()
    yield "projector-picture", projector
    yield from new_year_screens(server, host, page, klass, pupils)
    yield from prize_screens(server, host, pages, crowd)


def new_year_screens(server, host, page, klass, pupils):
    host.make_class([pupils[1].name, pupils[2].name, "Zed"], f"Next to {klass.id}")
    page.goto(f"{server.url}/host/pupils/{pupils[4].id}/edit")
    button(page, "Mark as left").click()
    expect(button(page, f"Bring back {pupils[4].name}")).to_be_visible()
    yield "leavers", page
    button(page, "Start a new year").click()
    expect(page.get_by_label("Carry them to")).to_be_visible()
    yield "new-year", page
    page.get_by_label("Carry them to").select_option(label=f"Next to {klass.id}")
    button(page, "Start the new year").click()
    button(page, "They are all the same children").click()
    yield "new-year-questions", page
    button(page, "Start the new year").click()
    expect(page.get_by_role("heading", name=f"Next to {klass.id}", exact=True)).to_be_visible()
    page.goto(f"{server.url}/host/classes/{klass.id}")
    yield "put-away", page
