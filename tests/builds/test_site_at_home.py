"""Practice at home in Chromium: from the page for parents, to a phone, and back to the teacher."""

from playwright.sync_api import expect

from kit.browser import PHONE, accessibility_faults, button, link
from kit.site import Inside, chromium, downloaded, pythons_worker
from kit.table_page import play_until

HURRY = """(times) => {
    for (const clock of [Date, performance]) {
        const [now, from] = [clock.now.bind(clock), clock.now()];
        clock.now = () => from + (now() - from) * times;
    }
    const wait = setTimeout;
    self.setTimeout = (then, ms = 0, ...rest) => wait(then, ms / times, ...rest);
}"""
"""Makes a worker's time pass so many times as fast."""


def opened_by(context, ticket):
    tab = context.new_page()
    tab.goto(ticket)
    expect(tab.locator("body.is-ready")).to_be_attached(timeout=120_000)
    return tab, Inside(tab)


def test_a_parent_opens_the_ticket_and_sends_the_results_to_a_server(
    playwright, files, own_server, pages, tmp_path
):
    teacher = pages()
    teacher.goto(own_server.host_link)
    teacher.goto(f"{own_server.url}/host/classes/new")
    teacher.get_by_label("The class’s name").fill("Wrens")
    teacher.get_by_label("Paste the names").fill("Zoë Clark")
    button(teacher, "Save the class").click()
    expect(teacher.get_by_role("heading", name="Wrens", exact=True)).to_be_visible()
    klass = teacher.url
    teacher.goto(f"{klass}/parents")
    teacher.get_by_label("Address of the site").fill(f"{files.url}#/host")
    button(teacher, "Save").click()
    ticket = link(teacher, "Practise on a phone or tablet").get_attribute("href")
    assert accessibility_faults(teacher) == []
    assert ticket.encode() in teacher.pdf()

    with chromium(playwright, tmp_path / "phone", PHONE) as phone:
        phone.grant_permissions(["clipboard-read", "clipboard-write"])
        tab, inside = opened_by(phone, ticket)
        table = inside.table()
        assert "Clark" not in inside.inner_text("body")
        table.until_choosing()
        table.step()
        pythons_worker(tab).evaluate(HURRY, 20)
        ending = inside.get_by_text("Thanks for playing!")
        play_until([table], ending.count)
        expect(inside.get_by_text("sums done").or_(inside.get_by_text("sum done"))).to_be_visible()
        button(inside.get_by_role("main"), "Hand in").click()
        button(inside, "Send as a link").click()
        expect(inside.get_by_text("Copied.")).to_be_visible()
        message = tab.evaluate("navigator.clipboard.readText()")
        assert accessibility_faults(inside) == []
        file, all_file = tmp_path / "results.txt", tmp_path / "all.txt"
        downloaded(tab, link(inside, "Save as a file")).save_as(file)

        pythons_worker(tab).evaluate(HURRY, 1 / 20)
        button(inside, "Play on").click()
        inside.table().until_choosing()
        table.step()
        link(inside, "Hand in").click()
        downloaded(tab, link(inside, "Save them all as a file")).save_as(all_file)

    teacher.goto(klass)
    link(teacher, "Take in results").click()
    teacher.get_by_label("Paste a link or a message").fill(f"Here is Zoë’s!\n{message}\nThanks")
    button(teacher, "Read it").click()
    expect(teacher.get_by_role("log")).to_contain_text("Zoë Clark’s practice")
    teacher.get_by_label("Choose files").set_input_files(file)
    expect(teacher.get_by_role("log")).to_contain_text("already taken in")
    teacher.get_by_label("Choose files").set_input_files(all_file)
    expect(teacher.get_by_role("log").get_by_role("listitem")).to_have_count(4)
    teacher.goto(f"{klass}/alone")
    expect(teacher.get_by_role("listitem").filter(has_text="at home")).to_have_count(2)
