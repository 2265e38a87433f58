import json

import pytest
from typer.testing import CliRunner

from ninetynine.cli.app import build

NAMES = [f"{given} {family}" for given in ("Mia", "Bo", "Zoë") for family in "ABCDEFGHI"]


@pytest.fixture
def run(tmp_path):
    def run(command, text, *options):
        file = tmp_path / "class list.csv"
        file.write_text(text, encoding="utf-8")
        return CliRunner().invoke(build(), [command, str(file), *options])

    return run


def test_roster_prints_names_alone_as_json_and_its_notes_apart(run):
    result = run("roster", "Name,ID,Class,Password\nMia Ng,71,2B,x\nBo Li,72,2C,y", "--json")
    assert json.loads(result.stdout) == {"people": [{"name": "Mia Ng"}, {"name": "Bo Li"}]}
    assert "2B, 2C" in result.stderr


def test_an_ambiguous_file_names_the_options_that_settle_it(run):
    refused = run("roster", "Ng,Mia\nLi,Bo")
    assert refused.exit_code == 1
    assert "--column given=1" in refused.stderr
    settled = run("roster", "Ng,Mia\nLi,Bo", "--column", "given=2", "--column", "family=1")
    assert settled.stdout == "1. Mia Ng\n2. Bo Li\n"


def test_a_missing_file_is_one_sentence(tmp_path):
    result = CliRunner().invoke(build(), ["roster", str(tmp_path / "none.csv")])
    assert result.exit_code == 1
    assert "none.csv: No such file" in result.stderr


def test_tables_spreads_the_experienced_and_repeats_with_a_seed(run):
    options = ["--seed", "3", "--json", "--apart", "Bo A,zoe a"]
    options += [word for name in NAMES[:7] for word in ("--experienced", name)]
    printed = run("tables", "\n".join(NAMES), *options).stdout
    assert printed == run("tables", "\n".join(NAMES), *options).stdout
    tables = json.loads(printed)["tables"]
    assert [len(table) for table in tables] == [4] * 6 + [3]
    assert sorted(name for table in tables for name in table) == sorted(NAMES)
    assert all(len(set(table) & set(NAMES[:7])) == 1 for table in tables)
    assert not any({"Bo A", "Zoë A"} <= set(table) for table in tables)


@pytest.mark.parametrize(("name", "cause"), [("Mia", "could be Mia A or"), ("Mya A", "mean Mia A")])
def test_tables_refuses_a_name_that_is_not_one_persons(run, name, cause):
    result = run("tables", "\n".join(NAMES), "--experienced", name)
    assert result.exit_code == 1
    assert cause in result.stderr
