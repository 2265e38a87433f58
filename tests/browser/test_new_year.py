"""A new year and leavers, in a browser."""

from playwright.sync_api import expect

from kit.browser import PHONE, button, double_tap, link
from kit.new_year import SchoolClass


def test_a_teacher_carries_part_of_a_class_on_her_phone_and_undoes_it(host, pages):
    old = SchoolClass.of(host, "Ada", "Bo", "Cy", name="Year 4 Larks")
    page = pages.as_device(host, old.here, PHONE)
    button(page, "Start a new year").click()
    expect(page.get_by_label("The new class’s name")).to_have_value("Year 5 Larks")
    page.wait_for_load_state()
    button(page, "Tick none").click()
    button(page, "Start the new year").click()
    expect(page.get_by_role("alert")).to_have_text("Tick the pupils to carry.")
    page.wait_for_load_state()
    for name in ("Ada", "Cy"):
        page.get_by_label(name, exact=True).check()
    double_tap(button(page, "Start the new year"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Year 5 Larks")
    expect(page.locator("#pupils li bdi")).to_have_text(["Ada", "Cy"])

    link(page, "Classes").click()
    page.get_by_text("Put away (").click()
    page.get_by_text("Year 4 Larks").click()
    button(page, "Take the class out again").click()
    expect(button(page, "Start a lesson")).to_be_visible()
    assert list(old.pupils) == ["Ada", "Bo", "Cy"]


def test_one_press_answers_for_all_who_are_on_both_lists_but_not_for_namesakes(host, pages):
    old, new = SchoolClass.of(host, "Ada", "Bo"), SchoolClass.of(host, "Ada", "Bo", "Bo")
    page = pages.as_device(host, f"{old.here}/new-year")
    page.get_by_label("Carry them to").select_option(f"class-{new.id}")
    expect(page.get_by_label("The new class’s name")).to_be_hidden()
    button(page, "Start the new year").click()
    button(page, "They are all the same children").click()
    lists = page.get_by_role("combobox")
    assert [it.input_value() for it in lists.all()] == [str(new.pupils["Ada"]), ""]
    lists.last.select_option(str(new.pupils["Bo 2"]))
    button(page, "Start the new year").click()
    expect(page.get_by_role("heading", name="3 pupils")).to_be_visible()


def test_importing_again_marks_only_the_missing_pupils_who_are_ticked(host, pages):
    klass = SchoolClass.of(host, "Ada", "Bo", "Cy", "Di")
    page = pages.as_device(host, f"{klass.here}/import")
    page.get_by_label("Paste the names").fill("Ada")
    for name in ("Bo", "Cy", "Di"):
        page.get_by_label(f"{name} has left").check()
    page.get_by_label("Cy has left").uncheck()
    button(page, "Update the class").click()
    expect(page.locator("#pupils li bdi")).to_have_text(["Ada", "Cy"])
    page.get_by_text("Left or moved (2)").click()
    button(page, "Bring back Di").click()
    expect(page.locator("#pupils li bdi")).to_have_text(["Ada", "Cy", "Di"])
