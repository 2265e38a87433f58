import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, accessibility_faults, button, double_tap


def name_box(page, number):
    return page.get_by_role("textbox", name=f"Name {number}", exact=True)


@pytest.mark.journey
def test_on_a_phone_a_list_is_put_right_and_saved_once(host, pages):
    page = pages.as_device(host, "/host/classes/new", PHONE, has_touch=True)
    page.get_by_label("The class’s name").fill("Edited wrens")
    page.get_by_label("Paste the names").fill(
        "Name,Class\nRay Al,2A\nNg Mia,2B\nLi Bo,2B\nMs Oak,2B"
    )
    page.get_by_label("Include Ms Oak").uncheck()
    expect(page.get_by_text("4 pupils found, 3 ticked")).to_be_visible()
    name_box(page, 3).fill("Bobo <Li>")
    name_box(page, 3).press("Enter")
    page.get_by_label("Turn all names round").check()
    expect(name_box(page, 1)).to_have_value("Al Ray")
    page.get_by_role("combobox", name="Class", exact=True).select_option("2B")
    expect(page.get_by_text("3 pupils found, 2 ticked")).to_be_visible()
    assert accessibility_faults(page) == []
    name_box(page, 1).fill("Mimi Ng")
    double_tap(button(page, "Save the class"), "pen")
    expect(page.get_by_role("heading", name="2 pupils", exact=True)).to_be_visible()
    for name in ("Mimi Ng", "Bobo <Li>"):
        expect(page.get_by_text(name).first).to_be_visible()
    assert host.get("/host/classes").text.count("Report for Edited wrens") == 1


def test_a_rename_that_the_last_edit_brings_is_shown_before_it_is_saved(lesson, pages):
    lesson = lesson("Maria Lopez", "Bo Li")
    page = pages.as_device(lesson.host, f"/host/classes/{lesson.class_id}/import")
    page.get_by_label("Paste the names").fill("Zed\nBo Li")
    name_box(page, 1).evaluate("""(box) => {
        box.value = "Mario Lopez";
        box.dispatchEvent(new Event("input", { bubbles: true }));
        box.form.requestSubmit();
    }""")
    expect(page.get_by_label("Rename Maria Lopez to Mario Lopez")).to_be_checked()
    assert lesson.class_list() == ["Bo Li", "Maria Lopez"]
    button(page, "Update the class").click()
    expect(page.get_by_role("heading", name="2 pupils", exact=True)).to_be_visible()
    assert lesson.class_list() == ["Bo Li", "Mario Lopez"]


def test_a_name_that_came_from_one_class_of_the_list_goes_when_all_are_chosen(host, pages):
    page = pages.as_device(host, "/host/classes/new")
    page.get_by_label("Paste the names").fill("Name,Class\nMia Ng,2A\nBo Li,2B")
    for chosen in ("2A", ""):
        page.locator("select[name=class]").select_option(chosen)
        expect(page.get_by_label("The class’s name")).to_have_value(chosen)


def test_a_file_that_is_not_unicode_can_be_saved_once_its_spelling_is_picked(host, pages):
    page = pages.as_device(host, "/host/classes/new", PHONE)
    file = {"name": "Finches.csv", "mimeType": "text/csv", "buffer": "Ana Muñoz".encode("cp1252")}
    page.get_by_label("Or choose a file").set_input_files(file)
    expect(page.get_by_role("radio")).to_have_count(2)
    expect(button(page, "Save the class")).to_have_count(0)
    for spelling in ("Ana Muńoz", "Ana Muñoz"):
        page.get_by_role("radio", name=spelling).check()
        expect(name_box(page, 1)).to_have_value(spelling)
        expect(page.get_by_role("radio", name=spelling)).to_be_focused()
    page.get_by_label("Or choose a file").set_input_files(file | {"name": "Another.csv"})
    expect(button(page, "Save the class")).to_have_count(0)
    page.get_by_role("radio", name="Ana Muñoz").check()
    button(page, "Save the class").click()
    expect(page.get_by_role("link", name="Ana Muñoz", exact=True)).to_be_visible()
