import pytest
from playwright.sync_api import expect

from ninetynine.words.catalogues import LANGUAGES, translator
from tests.kit.browser import PHONE, accessibility_faults, button, link
from tests.kit.table_page import join


@pytest.mark.parametrize("language", list(LANGUAGES)[1:])
def test_the_host_chooses_the_language_and_a_player_may_choose_another(
    language, server, host, pages, crowd
):
    _, code = translator(language), host.open_room("lesson")
    phone, control = join(pages(PHONE), server.url, code, "Mia").page, host.connect(code, "console")
    projector = pages.as_device(host, f"/r/{code}/projector")
    crowd.playing(server.url, code, ["Bo"])
    control.configure(language=language)
    control.do("seat-players")
    expect(projector.get_by_text(_("The count stays the same"))).to_be_visible()
    phone.get_by_role("group", name=_("Your hand")).get_by_role("button").first.click()
    count, box = (
        phone.locator("#question").bounding_box(),
        phone.locator("#new-count").bounding_box(),
    )
    assert count["x"] < box["x"]
    assert phone.evaluate("getComputedStyle(question).direction") == "ltr"
    assert phone.evaluate("document.dir") == ("rtl" if language == "ar" else "ltr")
    assert phone.evaluate("document.documentElement.scrollHeight") == PHONE[1]
    assert accessibility_faults(phone) == []
    button(phone, _("Options")).click()
    link(phone, "English").click()
    expect(button(phone, "Call")).to_be_visible()
