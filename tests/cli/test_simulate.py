import json

import pytest
from typer.testing import CliRunner

from ninetynine.cli.app import build


def run(*arguments):
    return CliRunner().invoke(build(), list(map(str, arguments)))


def simulate(*options):
    return run("simulate", "--rounds", 40, *options)


def test_the_json_lists_the_bots_in_the_order_given():
    result = json.loads(simulate("--bots", "Random, careful", "--json").stdout)
    assert result["rounds"] == 40
    assert {"mean", "median"} <= set(result["plays_per_round"])
    assert [bot["name"] for bot in result["bots"]] == ["random", "careful"]
    assert sum(bot["win_rate"] for bot in result["bots"]) == pytest.approx(1)


def test_the_seed_that_a_run_reports_repeats_it():
    first = simulate("--json").stdout
    assert simulate("--json", "--seed", json.loads(first)["seed"]).stdout == first


def test_the_report_has_wins_lengths_and_skills():
    report = simulate("--seed", 1).stdout
    for part in "Wins by bot", "Wins by seat", "Plays in a round", "Crossing a ten", "% to ":
        assert part in report


def test_rules_with_no_winner_report_losses_instead():
    report = simulate("--rules", "standard", "--rounds", 1).stdout
    assert "Losses by bot" in report
    assert "Wins" not in report


def test_recorded_house_rules_replay(tmp_path):
    rules, record = tmp_path / "fifty.toml", tmp_path / "rounds.jsonl"
    rules.write_text('extends = "workshop"\nlimit = 50\ntitle = "[red]Fifty"')
    assert "[red]Fifty" in simulate("--rules", rules, "--record", record).stdout
    replayed = run("replay", record, "--json").stdout.splitlines()
    assert [json.loads(line)["over"] for line in replayed] == [True] * 40


def test_a_record_replaces_older_records_but_no_other_file(tmp_path):
    record, notes = tmp_path / "rounds.jsonl", tmp_path / "notes.txt"
    notes.write_text("Keep me")
    assert [simulate("--record", path).exit_code for path in (record, record, notes)] == [0, 0, 1]
    assert len(record.read_text().splitlines()) == 40
    assert notes.read_text() == "Keep me"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rules", "clasroom"], "classroom"),
        (["--bots", "careful,clever"], "no bot 'clever'"),
        (["--bots", ""], "2 to 8 bots"),
        (["--rounds", "0"], "rounds must be 1 or more"),
        (["--record", "no/such/folder.jsonl"], "Cannot write"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    result = simulate(*options)
    assert isinstance(result.exception, SystemExit)
    assert cause in result.stderr
