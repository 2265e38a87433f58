"""The site in Chromium, from a plain file server under a sub-path: what people do with it."""

import csv
import io
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import xlsxwriter
from playwright.sync_api import expect

from kit.browser import PHONE, accessibility_faults, button, link
from kit.command_line import run
from kit.console_tour import note, say_what_she_has, start_listening
from kit.server import Server
from kit.site import (
    FileServer,
    Inside,
    chromium,
    downloaded,
    opened,
    paste_class,
    pythons_worker,
    visit,
)
from kit.table_page import OwnSumPanel, play_until
from kit.term import finish
from kit.waiting import eventually
from ninetynine.words.catalogues import LANGUAGES, translator

TESTS = Path(__file__).parents[1]
NAMES = ["Zoë Clark", "Jürgen Müller", "ليلى حسن", "Bo Li"]
OF_JOINING = re.compile(r"\b\d{6}\b|[Rr]oom code|[Ss]can|phone|Test a device|Personal cards")


def workbook(file):
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet().write_column(0, 0, ["Name", *NAMES])
    return file


def choose_list(tab, pages, file):
    visit(tab, "/host/classes/new")
    pages.locator("input[type=file]").set_input_files(file)


def heading(pages, name):
    return pages.get_by_role("heading", name=name, exact=True)


def says_nothing_of_joining(page):
    return not OF_JOINING.search(page.inner_text("body")) and not page.locator(".qr").count()


def on_the_table(table):
    screen = table.until_choosing()
    return screen["count"], screen["hand"], screen["top"]


def test_a_round_a_class_and_a_report_outlast_the_browser_and_the_server(
    playwright, site, tmp_path
):
    with FileServer(site) as files, chromium(playwright, tmp_path / "profile") as context:
        tab, pages = opened(context, files.url)
        button(tab, "Play now").click()
        table = pages.table()
        assert says_nothing_of_joining(pages)
        play_until([table], lambda: table.read()["outcome"])
        code = re.search(r"#/r/(\d+)/play", tab.url)[1]
        seat = tab.url.partition("#")[2]

        choose_list(tab, pages, workbook(tmp_path / "wrens.xlsx"))
        pages.get_by_label("The class’s name").fill("Wrens")
        button(pages, "Save the class").click()
        expect(heading(pages, "4 pupils")).to_be_visible()
        assert says_nothing_of_joining(pages)

        visit(tab, f"/r/{code}/report")
        pages.evaluate("addEventListener('beforeprint', () => document.title = 'Printed')")
        button(pages, "Print or save as PDF").click()
        eventually(lambda: pages.title() == "Printed")
        assert tab.pdf().startswith(b"%PDF")
        pages.get_by_text("xport").first.click()
        export = downloaded(tab, link(pages, "By call, CSV"))
        assert export.suggested_filename.endswith(".csv")
        calls = list(csv.DictReader(io.StringIO(Path(export.path()).read_text("utf-8-sig"))))
        assert len(calls) > 1
        assert {call["name"] for call in calls} == {"Player"}

        visit(tab, seat)
        before = on_the_table(pages.table())
    assert {(method, status) for method, _, status in files.asked} <= {("GET", 200), ("GET", 304)}
    assert [path for _, path, _ in files.asked if "/app/" in path] == []

    with chromium(playwright, tmp_path / "profile") as context:
        tab, pages = opened(context, files.url)
        link(tab, "Go on where you were").click()
        table = pages.table()
        assert on_the_table(table) == before
        assert table.step() == "played"
        visit(tab, "/host/classes")
        link(pages, "Wrens").click()
        for name in NAMES:
            expect(link(pages, name)).to_be_visible()


def test_a_child_practises_alone_and_her_progress_is_kept(files, context):
    tab, pages = opened(context, files.url)
    tab.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
    assert accessibility_faults(tab) == []
    link(tab, "Practise, and keep your progress").click()
    pages.get_by_role("textbox", name="Your name").fill("Mia")
    assert accessibility_faults(pages) == []
    button(pages, "Join").click()
    button(pages, "Practise for ten minutes").click()
    table, own = pages.table(), OwnSumPanel(pages)
    play_until([table], own.read)

    tab.goto(files.url)
    link(tab, "Go on where you were").click()
    expect(pages.get_by_text("This is Mia’s practice.")).to_be_visible()
    assert "Mia" not in tab.evaluate("JSON.stringify(localStorage)")
    assert accessibility_faults(pages) == []
    button(pages, "Yes, that’s me").click()
    finish(pages)
    button(pages, "Someone else's turn").click()
    expect(link(pages, "Mia")).to_be_visible()
    link(pages, "Progress and levels: At home").click()
    expect(pages.get_by_text(re.compile(r"last seven days: Mia\s[3-9]"))).to_be_visible()
    button(pages, "Turn practice off").click()
    link(pages, "Practise").click()
    expect(heading(pages, "Practice is turned off")).to_be_visible()
    assert accessibility_faults(pages) == []


def test_one_device_is_passed_round_a_table(files, context):
    tab, pages = opened(context, files.url)
    link(tab, "Friends, lessons and workshops").click()
    expect(pages.get_by_text("you need the laptop program")).to_be_visible()
    button(pages, "Play with friends").click()
    pages.get_by_label("Names, one a line").fill("Ana\nBen")
    assert says_nothing_of_joining(pages)
    assert accessibility_faults(pages) == []
    button(pages, "Seat players and deal").click()
    table, holders = pages.table(), []
    for _ in range(2):
        holders.append(button(pages, "I am", exact=False).inner_text())
        assert table.step() == "uncovered"
        table.until_choosing()
        assert table.step() == "played"
    assert sorted(holders) == ["I am Ana", "I am Ben"]
    link(pages, "Console").click()
    expect(heading(pages, "Table 1")).to_be_visible()
    expect(pages.locator(".badge.warn")).to_have_count(0)
    button(pages, "Play on this device: table 1").click()
    expect(button(pages, holders[0])).to_be_visible()


def test_a_lesson_with_real_cards_is_run_from_the_projector_in_a_second_window(files, context):
    tab, pages = opened(context, files.url)
    paste_class(tab, "Wrens", NAMES)
    button(pages, "Start a lesson").click()
    expect(pages.get_by_role("status", name="Plan")).to_contain_text("1 table plays with real")
    with context.expect_page() as second:
        link(pages, "Projector").click()
    projector = second.value
    button(pages, "Seat players and deal").click()
    expect(projector.get_by_text("Zoë")).to_be_visible()
    assert says_nothing_of_joining(projector)
    assert says_nothing_of_joining(pages)

    tab.reload()
    button(pages, "Round finished: table 1").click()
    expect(pages.get_by_text("1 round")).to_be_visible()
    button(pages, "Pause everyone").click()
    expect(projector.get_by_text("The game is paused.")).to_be_visible()

    tab.close()
    button(projector, "Go on in this one").click()
    pages = Inside(projector)
    expect(pages.get_by_text("The game is paused.")).to_be_visible()
    link(pages, "Console").click()
    with context.expect_page() as third:
        link(pages, "Projector").click()
    expect(third.value.get_by_text("The game is paused.")).to_be_visible()


def test_the_teacher_listens_in_and_then_lends_her_one_device(files, context):
    tab, pages = opened(context, files.url)
    paste_class(tab, "Wrens", [*NAMES, "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"])
    button(pages, "Start a lesson").click()
    say_what_she_has(pages, decks=3, devices=1)
    expect(pages.get_by_role("status", name="Plan")).to_contain_text("1 device is a station")
    button(pages, "Seat players and deal").click()
    first, *_ = start_listening(pages, table=2, count=47)
    note(pages, "7", 44)
    expect(pages.get_by_role("status", name="Last note")).to_contain_text(f"{first}: 47 + 7")
    button(pages, "Done").click()
    button(pages, "Use this device for quick sums").click()
    expect(button(pages, "Ivy", exact=False).first).to_be_visible()

    link(pages, "Console").click()
    pages.get_by_text("Settings", exact=True).click()
    button(pages, "Change the plan").click()
    button(pages, "device in the middle", exact=False).click()
    button(pages, "Put this device on table 1").click()
    link(pages, "Console").click()
    expect(button(pages, "Play on this device: table 1")).to_be_visible()
    expect(button(pages, "Listen in", exact=False)).to_have_count(2)


def test_on_a_tablet_a_workshop_is_led_from_the_projectors_page(playwright, files, tmp_path):
    with chromium(playwright, tmp_path, has_touch=True, is_mobile=True) as context:
        tab, pages = opened(context, files.url)
        visit(tab, "/host")
        button(pages, "Start a workshop").click()
        button(pages, "Seat players and deal").click()
        steps = pages.locator(".steps button")
        expect(steps.nth(1)).to_have_attribute("aria-current", "step")
        link(pages, "Projector").click()
        expect(tab).to_have_url(re.compile("/projector$"))
        with tab.expect_response(lambda it: "go-to-step" in (it.request.post_data or "")):
            button(pages, "Next step").click()
        assert says_nothing_of_joining(pages)
        link(pages, "Console").click()
        expect(steps.nth(2)).to_have_attribute("aria-current", "step")
        steps.last.click()
        expect(button(pages, "Show the first slide")).to_be_visible()
        link(pages, "Projector").click()

        titles = pages.locator("#slide h2")
        button(pages, "Next").click()
        first = titles.first.inner_text()
        tab.keyboard.press("PageDown")
        expect(titles.first).not_to_have_text(first)
        button(pages, "Back").click()
        expect(titles.first).to_have_text(first)


def test_a_whole_class_round_needs_only_the_one_window(files, context):
    tab, pages = opened(context, files.url)
    visit(tab, "/host")
    windows = list(context.pages)
    for start in ("Start a lesson", "Seat players and deal"):
        button(pages, "Play with the whole class").click()
        for beat in ("choose", "ask", "jumps", "count"):
            expect(pages.locator(f"[data-beat={beat}]")).to_be_visible()
            tab.wait_for_timeout(550)
            tab.keyboard.press("PageDown")
        expect(pages.get_by_role("heading", name="The robot’s turn")).to_be_visible()
        button(pages, "Finish").click()
        expect(button(pages, start)).to_be_visible()
        if start == "Start a lesson":
            button(pages, start).click()
            expect(button(pages, "Seat players and deal")).to_be_visible()
    assert context.pages == windows


def sheets_of(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


def test_the_browsers_own_menu_prints_the_same_sheets_as_the_pages_button(files, context):
    tab, pages = opened(context, files.url)
    restore(tab, pages, TESTS / "store/files/format-1.sqlite")
    visit(tab, "/host/classes/1/practice")
    unframed = context.new_page()
    unframed.goto(pages.url)
    assert sheets_of(unframed) == pages.locator(".sheet").count() > 2
    eventually(lambda: sheets_of(tab) == sheets_of(unframed))
    expect(tab.locator("body")).to_have_count(1)
    expect(button(pages, "Print or save as PDF")).to_be_visible()


@pytest.mark.parametrize("kind", ["lesson", "workshop"])
def test_a_rehearsal_plays_by_itself(kind, files, context):
    tab, pages = opened(context, files.url)
    visit(tab, "/host")
    button(pages, f"Rehearse a {kind}").click()
    button(pages, "Seat players and deal").click()
    expect(pages.get_by_text("s a turn").first).to_be_visible(timeout=120_000)
    button(pages, f"End the {kind}").click()
    link(pages, "Open the report" if kind == "lesson" else "Open the handout").click()
    expect(button(pages, "Print or save as PDF")).to_be_visible()
    if kind == "workshop":
        handout = downloaded(tab, button(pages, "Download as one file"))
        assert "<style>" in Path(handout.path()).read_text("utf-8")


def restore(tab, pages, file):
    visit(tab, "/host/backup")
    pages.get_by_label("The backup").set_input_files(file)
    button(pages, "Check the backup").click()
    button(pages, "Restore").click()
    link(pages, "See your classes").click()
    expect(tab).to_have_url(re.compile("#/host/classes$"))


def test_a_backup_moves_the_data_to_the_laptop_program_and_back(files, context, tmp_path, crowd):
    tab, pages = opened(context, files.url)
    paste_class(tab, "Wrens", NAMES)
    visit(tab, "/host/backup")
    downloaded(tab, link(pages, "Download a backup")).save_as(tmp_path / "out")
    laptop = Server(tmp_path / "laptop")
    assert run("restore", tmp_path / "out", "--data", laptop.data).returncode == 0
    with laptop:
        host = crowd.device(laptop.url).follow(laptop.host_link)
        assert "Zoë Clark" in host.get("/host/classes/1").text
        host.make_class(["Al Ray"], "Robins")
        assert run("backup", tmp_path / "back", "--data", laptop.data).returncode == 0

    restore(tab, pages, tmp_path / "back")
    tab.reload()
    expect(pages.locator(".listing b")).to_have_text(["Robins", "Wrens"])
    visit(tab, "/host/backup")
    kept = downloaded(tab, pages.get_by_role("link", name="Download replaced-"))
    with closing(sqlite3.connect(kept.path())) as c:
        assert c.execute("SELECT name FROM classes").fetchall() == [("Wrens",)]


def test_a_class_of_the_first_release_goes_through_a_new_year(files, context):
    tab, pages = opened(context, files.url)
    restore(tab, pages, TESTS / "store/files/format-1.sqlite")
    expect(pages.locator(".listing b")).to_have_count(1)
    visit(tab, "/host/classes/1")
    link(pages, "Edit Bo Li").click()
    button(pages, "Mark as left").click()
    expect(button(pages, "Bring back Bo Li")).to_be_visible()
    button(pages, "Start a new year").click()
    button(pages, "Start the new year").click()
    expect(pages.get_by_role("heading", level=1)).to_have_text("3B")
    expect(pages.locator("#pupils li bdi")).to_have_text(["Mia Ng", "Zoë Müller"])


def test_what_the_first_start_does_not_need_is_there_all_the_same(files, context, tmp_path):
    """Migrations, each language's words and dates, code pages, xls, and rule files."""
    tab, pages = opened(context, files.url)
    restore(tab, pages, TESTS / "store/files/format-1.sqlite")
    expect(pages.locator(".listing b")).to_have_count(1)
    visit(tab, "/host/classes/1/report")
    pages.get_by_text("xport").first.click()
    assert Path(downloaded(tab, link(pages, "By call, Excel")).path()).read_bytes()[:2] == b"PK"

    for language in LANGUAGES:
        visit(tab, f"/host/practise?lang={language}")
        expect(button(pages, translator(language)("Join"))).to_be_visible()
        words = pages.evaluate(f"import(`../static/0/words/{language}.js`).then(() => 1, () => 0)")
        assert words == (language != "en")
        form = f"language={language}&had={{}}"
        pages.evaluate("(body) => fetch('pupils/1/supports', { method: 'POST', body })", form)
        visit(tab, "/host/classes/1/certificates")
        expect(button(pages, "Print or save as PDF")).to_be_visible()

    (tmp_path / "list.csv").write_bytes("Name\nJürgen Müller\nRenée Böhm\n".encode("cp1252"))
    choose_list(tab, pages, tmp_path / "list.csv")
    pages.get_by_role("radio", name="Jürgen Müller").first.check()
    expect(pages.get_by_role("textbox", name="Name 1", exact=True)).to_have_value("Jürgen Müller")
    visit(tab, "/host/rules")
    choose_list(tab, pages, TESTS / "rosters/files/old-excel.xls")
    expect(button(pages, "Save the class")).to_be_visible()
    visit(tab, "/host/print/rules?rules=taiwan")
    expect(button(pages, "Print or save as PDF")).to_be_visible()


def test_a_spreadsheet_too_large_for_the_devices_memory_loses_nothing(files, context):
    tab, pages = opened(context, files.url)
    paste_class(tab, "Wrens", NAMES)
    pythons_worker(tab).evaluate("""() => {
        const { grow } = WebAssembly.Memory.prototype;
        WebAssembly.Memory.prototype.grow = function (pages) {
            return grow.call(this, pages > 2000 ? 65536 : pages);
        };
    }""")
    choose_list(tab, pages, TESTS / "rosters/files/sparse.xls")
    expect(tab.get_by_role("alert")).to_contain_text("spreadsheet, it is too large")
    button(tab, "Try again").click()
    link(pages, "Classes").click()
    expect(link(pages, "Wrens")).to_be_visible()


def test_the_advice_on_spreadsheets_is_given_whichever_error_is_heard_first(files, context):
    """Once Python has run out of memory, whatever else was waiting to run fails in its own way."""
    tab, _ = opened(context, files.url)
    pythons_worker(tab).evaluate(
        "() => setTimeout(() => Promise.reject(new WebAssembly.RuntimeError('unreachable')), 100)"
    )
    expect(tab.get_by_role("alert")).to_contain_text("spreadsheet, it is too large")
    expect(tab.get_by_role("alert")).to_contain_text("(RuntimeError)")
