import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ninetynine.cli.app import build

FILES = Path(__file__).parents[1] / "game" / "files"


def rounds(name):
    records = map(json.loads, (FILES / name).read_text(encoding="utf-8").splitlines())
    return [pytest.param(record, id=record["name"]) for record in records]


def run(*arguments, input=None):
    return CliRunner().invoke(build(), ["replay", *map(str, arguments)], input=input)


@pytest.mark.parametrize("record", rounds("legal.jsonl"))
def test_a_worked_round_gives_its_stated_result(record):
    result = run("-", "--json", input=json.dumps(record))
    found, expected = json.loads(result.stdout), record["expected"]
    assert result.exit_code == 0
    for outcome in found, expected:
        outcome["hands"] = [sorted(hand) for hand in outcome["hands"]]
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize("record", rounds("illegal.jsonl"))
def test_an_illegal_move_is_named_on_standard_error(record):
    result = run("-", "--json", input=json.dumps(record))
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"line 1: move {record['refused_move']}: " in result.stderr


def test_each_call_has_its_skill_and_slips():
    third = run(FILES / "legal.jsonl", "--json").stdout.splitlines()[2]
    assert json.loads(third)["calls"] == [
        {"move": 1, "skill": "cross-ten", "slips": ["off-by-one"]},
        {"move": 3, "skill": "make-ten", "slips": []},
    ]


def test_the_narration_tells_sums_slips_forfeits_and_the_result():
    told = run(FILES / "legal.jsonl").stdout
    for line in [
        "1. Seat 0 plays 8H: 7 + 8 = 15. Called 14: wrong (off-by-one).",
        "4 - 10 stops at 0.",
        "Seat 0 did not draw, and is a card short.",
        "Seat 2 is skipped.",
        "shuffles the discards and draws 2C.",
        "Seat 1 wins as the last to make 99. Seat 1 loses. Seat 1 deals next.",
    ]:
        assert line in told


def test_a_fault_names_its_file_and_line_and_the_other_rounds_still_replay(tmp_path):
    result = run(tmp_path / "gone.json", FILES / "illegal.jsonl", FILES / "legal.jsonl", "--json")
    assert result.exit_code == 1
    assert "gone.json: cannot be read" in result.stderr
    assert "illegal.jsonl, line 3: move 3: 2C on 99 would pass 99" in result.stderr
    assert len(result.stdout.splitlines()) == len(rounds("legal.jsonl"))
