"""Choosing and editing the ready run sheets, and what a workshop prints and keeps private."""

import re
from contextlib import closing

import pytest
from msgspec.structs import replace

from kit.editing import save_edit
from kit.rooms import Hall, dealt, rehearsed
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.debrief import debrief
from ninetynine.insight.workshop.own_game import own_games
from ninetynine.insight.workshop.run_sheets import THEMES, merger_rules, ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.store.database.database import open_database
from ninetynine.web.forms.run_sheet_form import RunSheetError, fields_of, run_sheet_of

CHOICES = merger_rules() | {it: shipped_rules(it) for it in ("workshop", "new-99", "classroom")}
MERGER = fields_of(ready_run_sheet("merger"))


@pytest.mark.parametrize("theme", THEMES)
def test_a_ready_sheet_comes_through_its_form_unchanged(theme):
    assert run_sheet_of(fields_of(ready_run_sheet(theme)), CHOICES) == ready_run_sheet(theme)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"other0-1": "classroom"}, "cannot share a table"),
        ({"rules-1": ""}, "choose the first table's"),
        ({"tables-1": "2"}, "leave “For tables”"),
        ({"other0-1": "gone"}, "from the lists"),
    ],
)
def test_secret_rules_that_cannot_work_are_refused_with_the_cause(change, cause):
    with pytest.raises(RunSheetError, match=f"Step 2: .*{cause}"):
        run_sheet_of(MERGER | change, CHOICES)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind-1": ""}, "first step of play, “Play”, to teach"),
        ({"rules-2": "new-99", "silent-2": "yes"}, "cannot change the rules silently"),
    ],
)
def test_an_edit_that_would_lose_the_secret_is_refused(change, cause):
    with pytest.raises(RunSheetError, match=cause):
        run_sheet_of(MERGER | change, CHOICES)


def test_a_shared_device_stays_at_its_table_whoever_moves_on(server, host, crowd):
    code = host.open_room("workshop")
    control = host.connect(code, "console")
    control.do("choose-run-sheet", theme="merger")
    control.configure(devices="table")
    devices = [crowd.device(server) for _ in range(2)]
    for number in range(8):
        devices[number % 2].join(code, f"Guest {number}")
    control.do("seat-players")
    screens = [it.connect(code, wanted=person) for person, it in enumerate(devices * 4, 1)]
    tables = [screen.view["table"]["number"] for screen in screens]
    for step in (3, 4, 5, 6, 5, 6):
        control.do("go-to-step", step=step)
    for screen in screens:
        screen.until(lambda view: view["room"].get("quiet"))
    assert [screen.view["table"]["number"] for screen in screens] == tables


def test_a_handouts_title_is_kept_for_its_own_theme_and_change_stays_the_default(app, crowd):
    host = crowd.device(app).follow(app.host_link)
    for titled in (False, True):
        code = host.open_room("workshop")
        control = host.connect(code, "console")
        assert control.view["theme"] == "change"
        control.do("choose-run-sheet", theme="merger")
        assert ("Acme board" in host.get(f"/r/{code}/handout").text) == titled
        save_edit(host, f"/r/{code}/handout", title="Acme board")


def test_a_sheet_is_chosen_only_before_play_and_its_rules_are_not_taken_for_erased(
    server, host, crowd
):
    code = host.open_room("workshop")
    control = host.connect(code, "console")
    control.do("choose-run-sheet", theme="merger")
    assert host.get(f"/r/{code}/on-offer").json()["erased"] == []
    crowd.connected(server, code, ["Ada", "Bo"])
    control.do("seat-players")
    assert "before play" in control.ask("choose-run-sheet", theme="change")["reason"]
    lesson = host.connect(host.open_room("lesson"), "console")
    assert lesson.ask("choose-run-sheet", theme="merger")["refused"] == "invalid"


def test_printed_reminders_go_by_table_and_no_card_says_whose_it_is(host):
    code = host.open_room("workshop")
    host.connect(code, "console").do("choose-run-sheet", theme="merger")
    host.post(f"/r/{code}/reminders", tables=4)
    sheets = host.get(f"/r/{code}/reminders").text.split('class="for-table">')[1:]
    assert [sheet[:7] for sheet in sheets] == [f"Table {number}" for number in range(1, 5)]
    assert ["Add 20" in sheet for sheet in sheets] == [False, False, True, False]
    assert len({title for it in sheets for title in re.findall("<h2>.*", it)}) == 1
    assert host.post(f"/r/{code}/reminders", tables="many").status_code == 400


def test_with_real_cards_merger_still_ends_in_its_reveal(server, host):
    hall = Hall("workshop", "workshop", 0, ready_run_sheet("merger"), devices="none")
    hall.do(cmd.Seat(tables=2)).do(cmd.GoToStep(7))
    with closing(open_database(server.data)) as database:
        code = hall.store(database).code
    slides = host.get(f"/r/{code}/debrief").json()
    assert [it["title"] for it in slides if it["question"] is None] == [
        "We were taught 2 different sets of rules"
    ]


@pytest.mark.parametrize("devices", ["own", "none"])
def test_the_handout_says_so_when_only_part_of_the_play_was_on_screens(server, host, devices):
    hall = rehearsed("change", people=4).do(cmd.GoToStep(3))
    hall.do(cmd.Configure(replace(hall.room.settings, devices=devices))).wait(5)
    hall.do(cmd.Configure(replace(hall.room.settings, devices="own"))).do(cmd.GoToStep(4))
    with closing(open_database(server.data)) as database:
        code = hall.store(database).code
    text = host.get(f"/r/{code}/handout").text
    assert "These figures are from" in text
    assert ("Only part of the play" in text) == (devices == "none")


def test_your_game_is_given_only_after_play_and_only_to_your_own_device(server, host, crowd):
    code = host.open_room("workshop")
    control = host.connect(code, "console")
    crowd.playing(server, code, ["Ada", "Bo"])
    ada = crowd.devices[-2]
    control.do("seat-players")
    control.do("go-to-step", step=2)
    control.until(lambda view: view["tables"][0]["rounds_in_step"])
    assert ada.get(f"/r/{code}/own-game").text == ""
    control.do("go-to-step", step=4)
    late = crowd.device(server).join(code, "Late")
    assert late.get(f"/r/{code}/own-game?as={ada.person}").text == ""
    assert "Your game" in ada.get(f"/r/{code}/own-game").text
    control.configure(devices="table")
    assert ada.get(f"/r/{code}/own-game").text == ""


def test_your_game_follows_the_hosts_word_on_who_made_the_calls():
    sheet = ready_run_sheet("speaking-up")
    hall = dealt("workshop", sheet=sheet, draws="automatic").do(cmd.GoToStep(2))
    hall.play()
    call = replace(hall.next_call(), call=55)
    hall.do(call)
    hall.do(cmd.Challenge(hall.calls[0].person, call.turn, 12)).do(cmd.End())
    seat = hall.calls[0].person
    credited = [replace(it, person=9) if it.person == seat else it for it in hall.calls]
    games = own_games(credited, hall.rounds)
    assert (games[9].challenges, games[call.person].challenged, seat in games) == (1, 1, False)
    assert debrief(credited, hall.rounds).speaking.wrong == (1, 1, 1)
