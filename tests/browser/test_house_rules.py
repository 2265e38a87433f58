import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, button, link, room_code
from kit.rigged import Rigged, choose, rigged_hall
from kit.table_page import OUT_OF_VIEW, SMALLEST, TablePage, join


@pytest.mark.journey
def test_rules_made_in_the_form_are_forecast_exported_imported_and_played(
    own_server, pages, tmp_path
):
    page = pages(url=own_server.host_link)
    link(page, "House rules").click()
    link(page, "Start from Classroom 99").click()
    page.get_by_label("Limit", exact=True).fill("5")
    expect(page.get_by_text("more than the limit of 5")).to_be_visible()
    page.get_by_label("Limit", exact=True).fill("50")
    page.get_by_label("Name").fill("Nan’s <fifty>")
    expect(page.get_by_text("The count may never go past 50.")).to_be_visible()
    expect(page.get_by_text("A round for four is about")).to_be_visible()
    button(page, "Save these rules").click()
    with page.expect_download() as download:
        link(page, "Export Nan’s <fifty>").click()
    download.value.save_as(tmp_path / "nan.toml")
    page.get_by_label("Import a rule file").set_input_files(tmp_path / "nan.toml")
    expect(link(page, "Edit Nan’s <fifty> 2")).to_be_visible()
    (tmp_path / "bad.toml").write_text('extends = "classroom"\nlimmit = 5')
    page.get_by_label("Import a rule file").set_input_files(tmp_path / "bad.toml")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean")

    link(page, "Ninety-Nine").click()
    button(page, "Play now").click()
    expect(page.get_by_role("group", name="Your hand")).to_be_visible()
    button(page, "Rules").click()
    with page.expect_navigation():
        button(page, "Nan’s <fifty> 2", exact=False).click()
    TablePage(page).until_choosing()
    button(page, "Rules").click()
    expect(page.get_by_text("The count may never go past 50.").first).to_be_visible()


def test_a_choice_of_amounts_and_a_count_below_zero_can_be_entered(server, host, pages, crowd):
    toml = """title = "Cold"
        limit = 20
        winner = "first-at-limit"
        floor = "none"
        turn_up = false
        first = "dealer"
        cards = { A = [-5, 20], 2 = [-5, 20], 3 = [-5, 20] }"""
    host.http.post("/host/rules/import?file=cold.toml", content=toml).raise_for_status()
    code = host.open_room()
    table, control = join(pages(PHONE), server.url, code, "Mia"), host.connect(code, "console")
    [other] = crowd.connected(server, code, ["Bo"])
    control.do("choose-rules", name="cold")
    control.do("place", person=1, table=None)
    control.do("seat-players")
    screen = table.until_choosing()
    table.page.get_by_role("button", name=screen["hand"][0]).first.click()
    for key in ("−5", "5", "Minus", "Call"):
        button(table.page, key).click()
    expect(table.page.get_by_role("status", name="Count")).to_have_text("−5")
    assert "wrong" not in str(other.until(lambda view: "task" in view)["table"]["happenings"])


def test_a_king_that_makes_the_limit_follows_it_in_the_form(host, pages):
    page = pages.as_device(host, "/host/rules/edit?name=workshop")
    page.get_by_label("Limit", exact=True).fill("120")
    expect(page.get_by_text("The count becomes 120")).to_be_visible()


def test_the_largest_hand_and_choice_fit_a_phone_and_a_match_win_is_the_headline(
    server, host, pages, crowd
):
    toml = """extends = "standard"
        title = "Crowded"
        limit = 20
        hand_size = 8
        tokens = 1
        first = "dealer"
        ranks = ["A"]
        cards = { A = [11, 12, 13, 20] }"""
    host.http.post("/host/rules/import?file=crowded.toml", content=toml).raise_for_status()
    code = host.open_room()
    table, control = join(pages(PHONE), server.url, code, "Mia"), host.connect(code, "console")
    control.do("choose-rules", name="crowded")
    control.do("place", person=1, table=None)
    control.do("add-bot")
    control.do("seat-players")
    table.page.get_by_role("button", name=table.until_choosing()["hand"][0]).first.click()
    for name in ("+11", "+20", "0"):
        expect(button(table.page, name)).to_be_in_viewport(ratio=1)
    button(table.page, "+20").click()
    table.call(20)
    expect(table.page.get_by_role("heading", name="You win the match!")).to_be_visible()
    expect(table.page.get_by_role("img", name="Wins: 1")).to_be_visible()


def test_a_host_who_has_typed_a_name_is_dealt_in(host, pages):
    page = pages.as_device(host, f"/r/{host.open_room()}/console")
    button(page, "Add a bot").click()
    page.get_by_label("Playing too?").fill("Mum")
    button(page, "Seat players and deal").click()
    expect(page.get_by_role("list", name="Players")).to_contain_text("Mum")


def test_a_host_who_has_given_up_their_seat_stays_on_the_console_after_regrouping(host, pages):
    page = pages.as_device(host, "/host")
    button(page, "Play now").click()
    page.wait_for_url("**/play?*")
    console = page.url.partition("/play")[0] + "/console"
    page.goto(console)
    button(page, "Give up your seat").click()
    expect(button(page, "Go to your seat")).to_be_hidden()
    page.get_by_text("Groups").click()
    page.get_by_label("People at a table").select_option("3")
    button(page, "Regroup and deal").click()
    page.wait_for_timeout(1500)
    assert page.url == console


def test_saving_again_after_back_changes_the_same_rules(host, pages):
    page = pages.as_device(host, "/host/rules/edit?name=workshop")
    page.locator("[name=title]").fill("Back again")
    for limit in ("70", "70", "80"):
        page.get_by_label("Limit", exact=True).fill(limit)
        button(page, "Save these rules").click()
        page.wait_for_url("**/host/rules")
        expect(page.locator(".listing > li", has_text="Back again")).to_have_count(1)
        page.go_back()
    assert "limit = 80" in host.get("/host/rules/export?name=back-again").text


def test_the_form_has_rules_for_single_cards_and_keeps_those_of_taiwan(host, pages):
    page = pages.as_device(host, "/host/rules/edit?name=taiwan", PHONE)
    page.locator("[name=title]").fill("Two black cards")
    expect(page.get_by_label("Five: who plays next")).to_have_value("choose")
    page.get_by_label("Single card 2", exact=True).select_option("KC")
    expect(page.get_by_text("King of clubs: needs a number.")).to_be_visible()
    page.get_by_label("Single card 2: amount").fill("7")
    expect(page.get_by_label("Single card 3", exact=True)).to_have_value("")
    expect(page.locator("#forecast .card-lines > div", has_text="K♣")).to_contain_text("Add 7")
    button(page, "Save these rules").click()
    page.wait_for_url("**/host/rules")
    file = host.get("/host/rules/export?name=two-black-cards").text
    assert {"AS = { set = 0 }", "KC = { add = 7 }", "K = { set = 99 }"} < set(file.splitlines())


def test_a_five_asks_who_goes_next_and_the_ace_of_spades_is_printed_as_itself(server, pages, crowd):
    hall = rigged_hall("taiwan", ["5C AS AH 10D JS", *["2H 3H"] * 7], count=40)
    table = Rigged(server, pages, crowd, hall)
    page = table.page()
    assert TablePage(page).read()["hand"][1:3] == ["Ace of spades, =0", "Ace of hearts, +1"]
    choose(page, "5 of")
    expect(page.locator(".prompt")).to_have_text("Choose who goes next.")
    others = page.get_by_role("group", name="Choose who goes next.").get_by_role("button")
    for width, height in SMALLEST:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")
        assert page.evaluate(OUT_OF_VIEW) == []
    others.last.click()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("40\n")
    expect(page.locator(".highlight")).to_have_text("Over to Cy!")
    table.seats[2].until(lambda view: view.get("task") == "choose")


def test_the_bots_strength_is_chosen_in_the_lobby_or_at_the_table_and_lasts(host, pages):
    page = pages.as_device(host, f"/r/{host.open_room()}/console")
    expect(page.get_by_label("Bots’ strength")).to_have_count(0)
    button(page, "Add a bot").click()
    page.get_by_label("Bots’ strength").select_option("hard")
    host.connect(room_code(page), "console").until(
        lambda view: view["settings"]["bot_strength"] == "hard"
    )
    page.goto(f"{host.url}/host")
    button(page, "Play now").click()
    TablePage(page).until_choosing()
    button(page, "Options").click()
    expect(button(page, "Medium")).to_have_attribute("aria-current", "true")
    with page.expect_navigation():
        button(page, "Easy").click()
    page.goto(host.url + host.post(f"/r/{room_code(page)}/again").headers["location"])
    TablePage(page).until_choosing()
    button(page, "Options").click()
    expect(button(page, "Easy")).to_have_attribute("aria-current", "true")
