import json

from typer.testing import CliRunner

from ninetynine import load_rules
from ninetynine.cli.app import build
from ninetynine.game.rulebook import SHIPPED


def run(*arguments):
    return CliRunner().invoke(build(), ["rules", *map(str, arguments)])


def test_the_list_has_every_shipped_set():
    assert [rules["name"] for rules in json.loads(run("--json").stdout)] == list(SHIPPED)
    listed = run().stdout
    assert all(name in listed and load_rules(name).summary in listed for name in SHIPPED)


def test_a_file_is_explained_from_its_data(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text('extends = "workshop"\nlimit = 50\nhand_size = 4', encoding="utf-16")
    assert "The count becomes 50" in run(file).stdout
    assert "dealt 4 cards" in run(file).stdout
    assert json.loads(run(file, "--json").stdout)["cards"]["K"] == {"set": 50}


def test_the_printed_rule_file_gives_the_same_rules(tmp_path):
    (tmp_path / "copy.toml").write_bytes(run("standard", "--toml").stdout_bytes)
    assert load_rules(tmp_path / "copy.toml") == load_rules("standard")


def test_a_mistake_names_the_file_and_the_key(tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "classroom"\nlimt = 50')
    result = run(tmp_path / "ours.toml")
    assert result.exit_code == 1
    assert 'ours.toml: there is no key "limt". Did you mean "limit"?' in result.stderr
