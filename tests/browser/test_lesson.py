import re

import pytest
from playwright.sync_api import expect

from kit.audit import stored
from kit.browser import PHONE, TABLET, button, link, room_code
from kit.console_tour import say_what_she_has
from kit.table_page import TablePage, join, play_until
from kit.waiting import eventually, step_until
from ninetynine.rooms.rehearsal import NAMES


def tap_name(pages, address, name):
    page = pages(TABLET, address)
    link(page, name).click()
    button(page, "Yes, that’s me").click()
    return TablePage(page)


def test_the_whole_lesson_plan_with_a_class_of_27(server, host, pages, crowd, tmp_path):
    rows = [f"Pupil;{name};2019-01-01;2B" for name in NAMES]
    roster = tmp_path / "school.csv"
    roster.write_text(
        "\n".join(["Nachname;Vorname;Geburtstag;Klasse", *rows, "Other;Child;;3A"]), "cp1252"
    )
    teacher = pages.as_device(host, "/host/classes/new")
    teacher.get_by_label("Or choose a file").set_input_files(roster)
    teacher.get_by_role("radio", name="Western").first.check()
    teacher.get_by_role("combobox", name="Class", exact=True).select_option("2B")
    expect(teacher.get_by_text("27 pupils found")).to_be_visible()
    teacher.get_by_label("The class’s name").fill("Robins")
    button(teacher, "Save the class").click()
    expect(teacher.get_by_role("heading", name="27 pupils", exact=True)).to_be_visible()

    teacher.goto(f"{server.url}/host")
    button(teacher, "Start a lesson").click()
    button(teacher, "Robins").click()
    expect(teacher.get_by_text("27 not here yet")).to_be_visible()
    code = room_code(teacher)
    control, projector = (
        host.connect(code, "console"),
        pages.as_device(host, f"/r/{code}/projector"),
    )
    expect(projector.get_by_role("status", name="Room code")).to_have_text(code)
    invitation = host.invitation(code)
    children = [tap_name(pages, server.url + invitation, name) for name in NAMES[:4]]
    others = crowd.playing(server, code, NAMES[4:], invitation, pause=0.1, deals=False)

    expect(teacher.get_by_role("heading", name="27 players here")).to_be_visible()
    button(teacher, "Play with the whole class").click()
    expect(projector.get_by_role("heading", name="Our turn")).to_be_visible()
    button(teacher, "Finish").click()

    # Tables with no browser would otherwise play round after round, and starve those with one.
    control.configure(deal_after=0)
    button(teacher, "Seat players and deal").click()
    view = control.until(lambda view: len(view["tables"]) == 7)
    assert sorted(len(table["members"]) for table in view["tables"]) == [3, 4, 4, 4, 4, 4, 4]
    expect(projector.locator(".live-table li")).to_have_count(27)
    expect(projector.locator(".card")).to_have_count(0)
    ada = children[0]
    ada.until_choosing()
    # Her steps give way to her next turn, so the table waits until they have been seen.
    for other in others:
        other.resting = True
    ada.step(off_by=-10)
    ada.step(off_by=-10)
    eventually(lambda: ada.step() == "drew")
    expect(ada.page.locator(".number-line")).to_be_visible()
    for other in others:
        other.resting = False
    play_until(children, lambda: all(table["rounds"] for table in control.view["tables"]))
    teacher.get_by_label("Everyone checks").check()
    control.until(lambda view: view["settings"]["everyone_checks"])
    control.do("redeal")
    eventually(lambda: any(child.step() == "answered" for child in children), 60)
    teacher.get_by_label("Everyone checks").uncheck()

    button(teacher, "Pause everyone").click()
    teacher.reload()
    ada.until(lambda screen: "paused" in screen["prompt"] or screen["outcome"])
    button(teacher, "Resume").click()
    button(teacher, "Sit in: table 7").click()
    sitting = TablePage(teacher)
    # The table is dealt again, and a child at it must not tap a card of her old hand.
    for child in children:
        if child.page.get_by_role("banner").get_by_text("Table 7").count():
            expect(child.page.get_by_role("list", name="Players")).to_contain_text("Teacher")
    for other in others:
        other.deals = other.connection.view["table"]["number"] == 7
    play_until(children, lambda: sitting.step() == "played")
    button(teacher, "Leave").click()
    control.do("redeal")
    ada.until_choosing()
    link(teacher, "Play a turn with Ada").click()
    sitting.until_choosing()
    adas_calls = sum(call.person == 1 for call in stored(server.data, code)[1])
    assert sitting.step() in ("played", "stuck")
    link(teacher, "Console").click()

    button(teacher, "End the lesson").click()
    expect(ada.page.get_by_role("heading", name="Thanks for playing")).to_be_visible()
    calls = stored(server.data, code)[1]
    assert {call.person for call in calls} == set(range(1, 28))
    assert sum(call.person == 1 for call in calls) == adas_calls
    link(teacher, "Open the report").click()
    expect(teacher.locator(".skills tbody tr")).to_have_count(27)
    expect(teacher.locator(".wrong-sum")).to_be_hidden()
    teacher.get_by_text("Stray wrong sums").click()
    expect(teacher.locator(".strays li")).to_contain_text("Ada Pupil")
    expect(teacher.locator(".wrong-sum")).to_have_count(1)


@pytest.mark.journey
def test_from_start_a_lesson_to_the_first_deal_is_two_clicks_and_it_saves_as_a_class(
    server, host, pages, crowd
):
    teacher = pages.as_device(host, "/host")
    button(teacher, "Start a lesson").click()
    code = room_code(teacher)
    child = join(pages(PHONE), server.url, code, "Mia")
    crowd.playing(server, code, ["Bo"])
    button(teacher, "Seat players and deal").click()
    child.until_choosing()
    expect(child.page.locator(".hand.pointed")).to_be_visible()
    child.step()
    button(teacher, "End the lesson").click()
    link(teacher, "Save as a class").click()
    teacher.get_by_label("Name of the new class").fill("Wrens")
    button(teacher, "Save as a class").click()
    link(teacher, "Mia").click()
    expect(teacher.get_by_text("1 of 1 sum right")).to_be_visible()


def test_a_child_who_sits_on_a_turn_is_nudged_and_help_is_recorded(server, host, pages, crowd):
    code = host.open_room("lesson")
    child, control = join(pages(PHONE), server.url, code, "Mia"), host.connect(code, "console")
    crowd.playing(server, code, ["Bo"])
    control.configure(nudge_after=2)
    control.do("seat-players")
    child.until(lambda screen: "still your turn" in screen["prompt"])
    button(child.page, "Help me").click()
    expect(child.page.get_by_role("img", name="A hundred chart")).to_be_visible()
    child.step(off_by=1)
    assert [call.helped for call in stored(server.data, code)[1] if call.person == 1] == [True]
    assert "<td>0/1</td>" in host.get(f"/r/{code}/report").text


def test_the_console_marks_a_table_with_no_device_once_and_not_each_child(
    server, host, pages, crowd
):
    code = host.open_room("lesson")
    mia, bo = crowd.connected(server, code, ["Mia", "Bo"])
    control = host.connect(code, "console")
    control.configure(stand_in_after=0)
    control.do("seat-players")
    teacher = pages.as_device(host, f"/r/{code}/console")
    offline = teacher.get_by_text("offline", exact=True)
    cut_off = teacher.get_by_text("No device connected")
    mia.close()
    expect(offline).to_have_count(1)
    expect(cut_off).to_be_hidden()
    bo.close()
    expect(cut_off).to_be_visible()
    expect(offline).to_have_count(0)
    crowd.devices[0].connect(code)
    expect(cut_off).to_be_hidden()
    expect(offline).to_have_count(1)


def test_one_device_is_passed_round_a_table_and_results_go_to_the_right_child(server, host, pages):
    code = host.open_room("lesson", class_id=host.make_class(NAMES[:4]))
    teacher = pages.as_device(host, f"/r/{code}/console")
    say_what_she_has(teacher, decks=0, devices=1)
    button(teacher, "Seat players and deal").click()
    expect(teacher.get_by_role("heading", name="Table 1")).to_be_visible()
    tablet = TablePage(pages(TABLET, server.url + host.invitation(code)))
    button(tablet.page, "This device is for a whole table").click()
    button(tablet.page, "Table 1", exact=False).click()
    for name in (*NAMES[:4], "That is everyone"):
        button(tablet.page, name).click()
    holders = []

    def pass_it_round():
        screen = tablet.read()
        if found := re.search(r"Pass the device to (\w+)", screen["prompt"]):
            assert screen["hand"] == []
            holders.append(found[1])
        step = tablet.step(screen=screen)
        if step == "played":
            played.append(NAMES.index(holders[-1]) + 1)
        return step

    played = []
    step_until(pass_it_round, lambda: tablet.read()["outcome"])
    assert [call.person for call in stored(server.data, code)[1]] == played
    assert set(played) == {1, 2, 3, 4}


@pytest.mark.journey
def test_with_real_cards_the_teacher_taps_tables_and_gets_the_pace(server, host, pages):
    teacher = pages.as_device(host, "/host")
    button(teacher, "Start a lesson").click()
    say_what_she_has(teacher, decks=2, devices=0)
    teacher.get_by_label("Names, one a line").fill("\n".join(NAMES[:8]))
    button(teacher, "Add names").click()
    expect(teacher.get_by_role("heading", name="8 players listed")).to_be_visible()
    button(teacher, "Seat players and deal").click()
    projector = pages.as_device(host, f"/r/{room_code(teacher)}/projector")
    expect(projector.locator(".seating li")).to_have_count(8)
    expect(projector.get_by_role("timer")).to_be_visible()
    expect(projector.get_by_text("The last player still in wins.")).to_be_visible()
    button(teacher, "Round finished: table 2").click()
    expect(teacher.get_by_text("1 round ·")).to_be_visible()
    link(teacher, "Report").click()
    expect(teacher.get_by_role("row", name="real cards")).to_contain_text("On pace (within 3:00)")
