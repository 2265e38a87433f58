from contextlib import closing
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from kit.browser import link
from kit.rooms import dealt
from ninetynine.store.database.database import open_database

MONDAY_MORNING_IN_SYDNEY = datetime(2026, 2, 8, 22, 30, tzinfo=UTC)


@pytest.mark.journey
def test_a_hosts_first_page_puts_itself_right_and_her_workbook_has_her_dates(own_server, pages):
    lesson = dealt("lesson", wall=round(MONDAY_MORNING_IN_SYDNEY.timestamp() * 1000))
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
