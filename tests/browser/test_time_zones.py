from contextlib import closing

from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from ninetynine.store.database.database import open_database
from tests.kit.browser import link
from tests.kit.rooms import dealt
from tests.web.test_time_zones import wall


def test_a_hosts_first_page_puts_itself_right_and_her_workbook_has_her_dates(own_server, pages):
    lesson = dealt("lesson", wall=wall())
    lesson.play()
    with closing(open_database(own_server.data)) as database:
        lesson.store(database)
    page = pages(url=own_server.host_link, timezone_id="Australia/Sydney")
    expect(page.get_by_text("9 Feb 2026, 09:30")).to_be_visible()
    link(page, "Keep or erase").click()
    with page.expect_download() as download:
        link(page, "By call, Excel").click()
    with download.value.path().open("rb") as file:
        rows = CalamineWorkbook.from_filelike(file).get_sheet_by_index(0).to_python()
    assert [row[1] for row in rows] == ["date", "2026-02-09"]
