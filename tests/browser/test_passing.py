"""A device that is passed round a table shows a hand only after its owner has tapped."""

import pytest
from playwright.sync_api import expect

from kit.browser import TABLET, button
from kit.table_page import TablePage, play_until


@pytest.fixture
def shared(server, host, pages):
    """The console and the device of a table of one child and a bot, so it is always hers."""
    code = host.open_room()
    control = host.connect(code, "console")
    control.configure(devices="table", deal_after=0)
    control.do("add-names", names=["Ana"])
    control.do("add-bot")
    control.do("seat-players")
    page = pages(TABLET, f"{server.url}/r/{code}")
    button(page, "This device is for a whole table").click()
    button(page, "Table 1", exact=False).click()
    button(page, "I am Ana").click()
    table = TablePage(page)
    table.until(lambda screen: screen["hand"])
    return control, table


def is_covered(table):
    expect(button(table.page, "I am Ana")).to_be_visible()
    return table.read()["hand"] == []


@pytest.mark.journey
def test_a_hand_is_covered_by_a_new_deal_a_regrouping_a_pause_and_a_reload(shared):
    control, table = shared

    def pause_and_go_on():
        control.do("pause")
        table.until(lambda screen: not screen["hand"])
        control.do("pause", paused=False)

    for happen in (
        lambda: control.do("redeal"),
        lambda: control.do("seat-players", method="random"),
        pause_and_go_on,
        table.page.reload,
    ):
        happen()
        assert is_covered(table)
        button(table.page, "I am Ana").click()
        table.until(lambda screen: screen["hand"])


def test_the_hand_of_whoever_ended_the_round_is_covered_when_she_deals_the_next(shared):
    control, table = shared
    play_until([table], lambda: table.read()["outcome"])
    control.do("redeal")
    assert is_covered(table)
