"""Nothing that is typed is lost to a print, a reload or Back, and nothing saved is typed twice."""

from playwright.sync_api import expect

from kit.browser import button, link
from kit.waiting import eventually

DRAFTS = "Object.keys(sessionStorage).filter((it) => it.startsWith('draft '))"


def test_the_typed_number_of_tables_reaches_the_reminders_and_the_deal(pages, host):
    page = pages.as_device(host, f"/r/{host.open_room('workshop')}/console")
    page.get_by_role("button", name="Merger").click()
    page.get_by_label("Playing on").select_option("none")
    page.get_by_label("How many tables?").fill("4")
    link(page, "Print each table’s reminders for real cards").click()
    expect(page.locator(".for-table")).to_have_count(4)
    page.go_back()
    expect(page.get_by_label("How many tables?")).to_have_value("4")

    page.get_by_label("How many tables?").fill("5")
    page.reload()
    expect(page.get_by_label("How many tables?")).to_have_value("5")

    link(page, "Print each table’s reminders for real cards").click()
    page.get_by_label("Tables").fill("3")
    button(page, "Make cards for so many").click()
    expect(page.locator(".for-table")).to_have_count(3)
    link(page, "Back").click()
    button(page, "Seat players and deal").click()
    expect(page.locator(".table-card")).to_have_count(3)


def test_a_form_keeps_its_draft_until_it_is_saved_and_never_hides_a_newer_version(pages, host):
    path = f"/r/{host.open_room('workshop')}/handout/wording"
    page, other = pages.as_device(host, path), pages.as_device(host, path)
    opening = page.get_by_label("The opening")
    opening.fill("Mine,\nin two lines")
    page.reload()
    expect(opening).to_have_value("Mine,\nin two lines")
    expect(page.get_by_text("not saved yet")).to_be_visible()

    other.get_by_label("The opening").fill("Theirs")
    button(other, "Save the wording").click()
    expect(button(other, "Print or save as PDF")).to_be_visible()
    eventually(lambda: other.evaluate(DRAFTS) == [])
    page.reload()
    expect(opening).to_have_value("Theirs")
    button(page, "Put my changes back").click()
    button(page, "Save the wording").click()
    expect(page.locator("main")).to_contain_text("Mine,")
    eventually(lambda: page.evaluate(DRAFTS) == [])


def test_a_run_sheet_with_an_inserted_step_is_put_back_whole_until_it_is_cancelled(pages, host):
    page = pages.as_device(host, f"/r/{host.open_room('workshop')}/run-sheet")
    here, titles = page.url, page.get_by_label("Title", exact=True)
    button(page, "Insert a step after step 3").click()
    expect(titles).to_have_count(6)
    titles.nth(3).fill("Mine")
    page.reload()
    expect(titles.nth(3)).to_have_value("Mine")
    fields = "Object.fromEntries(new FormData(document.querySelector('main form')))"
    typed = page.evaluate(fields)

    page.goto(here)
    expect(page.get_by_text("has changed since")).to_have_count(0)
    button(page, "Put my changes back").click()
    expect(titles).to_have_count(6)
    assert page.evaluate(fields) == typed
    link(page, "Cancel").click()
    expect(button(page, "Seat players and deal")).to_be_visible()
    eventually(lambda: page.evaluate(DRAFTS) == [])


def test_a_form_that_could_not_be_sent_is_kept_and_one_that_was_saved_is_empty(pages, host):
    host.make_class(["Ada", "Ben"], name="Drafts")
    page = pages.as_device(host, "/host/classes")
    link(page, "Drafts").click()
    here, name = page.url, page.get_by_label("A new pupil’s name")
    name.fill("Cleo")
    page.route("**/pupils", lambda route: route.abort())
    button(page, "Add").click()
    page.wait_for_url("chrome-error://**")
    page.unroute("**/pupils")
    page.go_back()
    page.reload()
    expect(name).to_have_value("Cleo")
    button(page, "Add").click()
    expect(page.get_by_text("Cleo").first).to_be_visible()
    page.goto(here)
    expect(name).to_have_value("")


def test_a_pasted_list_and_its_corrections_outlast_a_reload(pages, host):
    page = pages.as_device(host, "/host/classes/new")
    page.get_by_label("The class’s name").fill("3C")
    page.get_by_label("Paste the names").fill("Ada\nBne")
    page.get_by_label("Name 2").fill("Ben")
    page.reload()
    expect(page.get_by_label("The class’s name")).to_have_value("3C")
    expect(page.get_by_label("Name 2")).to_have_value("Ben")
    page.locator("#preview button").click()
    expect(page.get_by_label("A new pupil’s name")).to_be_visible()
    eventually(lambda: page.evaluate(DRAFTS) == [])


def test_names_and_numbers_on_the_console_outlast_a_reload(pages, host):
    page = pages.as_device(host, f"/r/{host.open_room('lesson', class_id='')}/console")
    page.get_by_label("Decks of cards").fill("3")
    page.get_by_role("spinbutton", name="Devices").fill("2")
    page.reload()
    expect(page.get_by_role("spinbutton", name="Devices")).to_have_value("2")
    names = page.get_by_label("Names, one a line")
    names.fill("Ada\nBen")
    page.reload()
    expect(names).to_have_value("Ada\nBen")
    button(page, "Add names").click()
    expect(page.locator(".chips")).to_contain_text("Ben")
    eventually(lambda: page.evaluate(DRAFTS) == [])


def test_the_size_of_a_rehearsal_is_put_back_with_no_talk_of_saving(pages, host):
    page = pages.as_device(host, "/host")
    page.get_by_label("People in the rehearsal").fill("40")
    page.reload()
    expect(page.get_by_label("People in the rehearsal")).to_have_value("40")
    expect(page.get_by_text("not saved yet")).to_have_count(0)


def test_a_name_that_is_being_typed_to_join_outlasts_a_reload(pages, server):
    page = pages(url=server.url)
    page.get_by_label("Your name").fill("Ada")
    page.reload()
    expect(page.get_by_label("Your name")).to_have_value("Ada")
