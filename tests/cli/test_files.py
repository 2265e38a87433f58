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


@pytest.mark.parametrize("command", ["roster", "tables"])
def test_a_list_that_is_not_unicode_gives_no_names_until_its_encoding_is_named(run, command):
    refused = run(LIST.encode("cp850"), [command, "{}", "--json"])
    assert (refused.exit_code, refused.stdout) == (1, "")
    offered = re.search(r"--encoding (\S+) .*Jürgen Müller", refused.stderr)[1]
    result = run(LIST.encode("cp850"), [command, "{}", "--encoding", offered])
    assert ("Sören Groß" in result.stdout, result.stderr) == (True, "")
