"""Together's scoreboard, which is also what its slide shows."""

import json

import pytest
from msgspec.structs import replace

from kit.rooms import Hall, refusal
from kit.table_phones import TablePhones
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.screens import Screen

SHEET, TOGETHER = ready_run_sheet("together"), 4


def scoreboard(hall):
    shown = json.loads(hall.sent_to(Screen("projector", "laptop"))[0])["longest"]
    return [(it["table"], it["plays"]) for it in shown]


def played(*plays):
    hall = TablePhones("together", [4 if it else 0 for it in plays], TOGETHER)
    for at, many in enumerate(plays, 1):
        for card in range(many):
            (hall if card else hall.turn_up(at=at)).put_down("A", at=at)
    return hall


def restart(hall):
    hall.room = load(hall.entries)


@pytest.mark.parametrize(
    "upset",
    [
        lambda hall: hall.do(cmd.GoToStep(TOGETHER - 1)).do(cmd.GoToStep(TOGETHER)),
        lambda hall: hall.do(cmd.Seat(method="random")),
        lambda hall: hall.do(cmd.SetRunSheet(replace(SHEET, steps=SHEET.steps[1:]), TOGETHER - 1)),
        lambda hall: hall.put_down("A").undo(),
        lambda hall: hall.go_out().undo().put_down("A").undo(),
        lambda hall: hall.do(cmd.SetTableDevices(())),
        lambda hall: hall.do(cmd.Seat(tables=1)),
        restart,
    ],
)
def test_the_scoreboard_keeps_what_was_played_and_agrees_with_the_stored_rounds(upset):
    hall = played(3, 5)
    upset(hall)
    assert scoreboard(hall) == [(2, 5), (1, 3)]
    assert hall.do(cmd.End()).found().together.longest == [(2, 5), (1, 3)]
    stored = [(it.table, it.teamwork.plays) for it in hall.rounds if it.teamwork]
    assert sorted(stored) == [(1, 3), (2, 5)]


def test_on_screens_too_a_step_back_and_a_regrouping_keep_the_scoreboard():
    hall = Hall("workshop", "workshop", 4, SHEET, draws="automatic").do(cmd.Seat())
    hall.do(cmd.GoToStep(TOGETHER))
    for _ in range(4):
        hall.play()
    hall.do(cmd.GoToStep(2)).do(cmd.GoToStep(TOGETHER)).do(cmd.Seat(method="random"))
    assert scoreboard(hall) == [(1, 3)]


def test_a_typed_round_can_be_corrected_and_cleared_even_after_the_end():
    hall = played(3, 0).do(cmd.TypeLongest(2, 210)).do(cmd.TypeLongest(2, 21, was=210))
    assert scoreboard(hall) == [(2, 21), (1, 3)]
    hall.do(cmd.End()).do(cmd.TypeLongest(2, 0, was=21))
    assert hall.found().together.longest == [(1, 3)]


def test_a_host_is_told_if_another_has_typed_a_different_number():
    hall = played(0, 0).do(cmd.TypeLongest(2, 21)).do(cmd.TypeLongest(2, 21))
    with pytest.raises(RefusalError, match="changed table 2 to 21"):
        hall.do(cmd.TypeLongest(2, 12))
    assert refusal(hall, cmd.TypeLongest(1, 1000)) == "invalid"
    assert refusal(hall, cmd.TypeLongest(3, 10)) in ("invalid", "stale")
    assert scoreboard(hall) == [(2, 21)]
