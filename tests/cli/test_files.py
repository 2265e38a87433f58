"""No command reads a file in a guessed encoding without saying so."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ninetynine.cli.app import build

ROUNDS = Path(__file__).parents[1] / "game" / "files" / "legal.jsonl"
RECORD = json.loads(ROUNDS.read_text("utf-8").splitlines()[0]) | {"name": "Müller für Jürgen"}
LIST = "Jürgen Müller\nKäthe Schäfer\nSören Groß\n"
RULES = 'extends = "classroom"\ntitle = "Für Müllers"\n'
USES = [
    (LIST, ["roster", "{}"]),
    (LIST, ["tables", "{}", "--seed", "1"]),
    (RULES, ["rules", "{}"]),
    (RULES, ["simulate", "--rules", "{}", "--rounds", "2", "--seed", "1", "--json"]),
    (RULES, ["print", "reminders", "--rules", "{}", "-o", "{}.html"]),
    (RULES, ["play", "--rules", "{}", "--seed", "1", "--pause", "0"]),
    (json.dumps(RECORD, ensure_ascii=False), ["replay", "{}"]),
]


@pytest.fixture
def run(tmp_path):
    def run(data, arguments):
        file = tmp_path / "brought"
        file.write_bytes(data)
        return CliRunner().invoke(build(), [it.format(file) for it in arguments], input="q\n")

    return run


@pytest.mark.parametrize(("text", "arguments"), USES, ids=[it[1][0] for it in USES])
def test_a_guess_is_named_on_standard_error_and_unicode_is_not(run, text, arguments):
    guessed, clean = run(text.encode("cp1252"), arguments), run(text.encode("utf-16"), arguments)
    assert (guessed.exit_code, guessed.stdout) == (0, clean.stdout)
    named = re.search(r"read as (\S+) \(", guessed.stderr)[1]
    assert text.encode("cp1252").decode(named) == text
    assert "read as" not in clean.stderr + run(text.encode(), arguments).stderr


@pytest.mark.parametrize("command", ["roster", "tables", "diagnose"])
@pytest.mark.parametrize(
    ("name", "encoding"), [("Ana Muñoz", "cp1252"), ("Ana Núñez", "cp1252"), ("李明", "gbk")]
)
def test_a_name_that_a_guess_often_gets_wrong_comes_out_right_or_is_asked_about(
    run, command, name, encoding
):
    calls = f"name,count,amount,call,seconds\n{name},47,8,55,3\n"
    data = (calls if command == "diagnose" else f"{name}\nBo Li\n").encode(encoding)
    result = run(data, [command, "{}"])
    if result.exit_code:
        assert result.stdout == ""
        offered = re.search(rf"--encoding (\S+) .*{name}", result.stderr)[1]
        result = run(data, [command, "{}", "--encoding", offered])
        assert result.stderr == ""
    assert name in result.stdout
