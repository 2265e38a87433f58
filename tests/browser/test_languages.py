import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, accessibility_faults, button, link
from kit.rigged import Rigged, choose, rigged_hall
from kit.table_page import join
from ninetynine.words.catalogues import LANGUAGES, translator

TRANSLATE_AS_CHROME_DOES = """() => {
    document.documentElement.lang = "pl";
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) found.push(texts.currentNode);
    for (const text of found) {
        if (!text.data.trim() || text.parentElement.closest("[translate=no], svg, font")) continue;
        const font = document.createElement("font");
        font.textContent = `«${text.data}»`;
        text.replaceWith(font);
    }
}"""


@pytest.mark.parametrize("language", list(LANGUAGES)[1:])
def test_the_host_chooses_the_language_and_a_player_may_choose_another(
    language, server, host, pages, crowd
):
    _, code = translator(language), host.open_room("lesson")
    phone, control = join(pages(PHONE), server.url, code, "Mia").page, host.connect(code, "console")
    projector = pages.as_device(host, f"/r/{code}/projector")
    crowd.playing(server, code, ["Bo"])
    control.configure(language=language)
    control.do("seat-players", deal=False)
    expect(projector.get_by_text(_("The count stays the same"))).to_be_visible()
    control.do("seat-players", method="keep")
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


@pytest.mark.journey
def test_a_phone_keeps_its_own_language_until_the_host_chooses_one(server, host, pages):
    _, code = translator("ar"), host.open_room()
    console = pages.as_device(host, f"/r/{code}/console")
    phone = pages(PHONE, f"{server.url}/r/{code}", locale="ar-EG")
    phone.get_by_role("textbox", name=_("Your name")).fill("Mia")
    button(phone, _("Join")).click()
    expect(phone.get_by_text(_("Wait for the host.")).first).to_be_attached()
    console.get_by_text("Settings").click()
    for choice, word in (("English", "Options"), ("Each device’s own", _("Options"))):
        console.get_by_label("Language of players’ screens").select_option(label=choice)
        expect(button(phone, word)).to_be_visible()


def test_choosing_a_language_keeps_what_was_typed(server, pages):
    _, page = translator("es"), pages(PHONE, server.url)
    page.get_by_role("textbox", name="Room code").fill("1234")
    page.get_by_role("textbox", name="Your name").fill("Mia")
    link(page, "Español").click()
    expect(page.get_by_role("textbox", name=_("Room code"))).to_have_value("1234")
    expect(page.get_by_role("textbox", name=_("Your name"))).to_have_value("Mia")
    assert "Mia" not in page.url


def test_a_browsers_translation_stays_and_leaves_names_and_numbers_alone(server, pages, crowd):
    hall = rigged_hall("classroom", ["8C 2H 3H", "7D 2S 3S", "5C 5H 5S"], count=47)
    table = Rigged(server, pages, crowd, hall)
    page = table.page()
    choose(page, "8 of")
    page.evaluate(TRANSLATE_AS_CHROME_DOES)
    page.keyboard.type("5")
    expect(page.locator(".prompt")).to_have_text("«Say the new count aloud, and type it.»")
    expect(page.locator(".send")).to_have_text("«Call»")
    assert "«" not in "".join(page.locator(".question, .key, .count, .seat").all_text_contents())
    page.keyboard.type("5\n")
    expect(page.locator(".prompt")).to_contain_text("It is Bo’s turn.")
    page.evaluate(TRANSLATE_AS_CHROME_DOES)
    table.play(1, "7D")
    expect(page.locator(".count")).to_have_text("62")
    expect(page.locator(".prompt")).to_have_text("«It is »Cy«’s turn.»")
    expect(page.locator(".stuck")).to_have_text("«I can't play»")
