import json

import pytest
from typer.testing import CliRunner

from kit.sums import done, guesses, missed_carries, on_her_fingers, right_sums, small_sums
from ninetynine.cli.app import build

HEADER = "name,count,amount,call,seconds"
CHILDREN = {
    "Zoë": right_sums(10) + missed_carries(4),
    "Bo": right_sums(40, seconds=on_her_fingers),
    "Mia": [*right_sums(12), done(47, 8, 3), done(26, 7, -4), done(59, 6, 5), done(64, 8, -2)],
}


def rows_of(children):
    return [
        [name, it.count, it.amount, it.call, "" if it.ms is None else it.ms / 1000]
        for name, sums in children.items()
        for it in sums
    ]


def table_of(rows):
    return "\n".join([HEADER, *(",".join(map(str, row)) for row in rows)]) + "\n"


ROWS = rows_of(CHILDREN)
TABLE = table_of(ROWS)
NOTHING = {"needs": [], "counting": False, "slow": False, "guessing": False, "learned": []}
CARRY = {"skill": "cross-ten", "slip": "missed-carry", "within": 99}
EXPECTED = {
    "pupils": [
        NOTHING | {"name": "Zoë", "needs": [CARRY]},
        NOTHING | {"name": "Bo", "counting": True},
        NOTHING | {"name": "Mia", "needs": [CARRY | {"slip": None}]},
    ]
}


@pytest.fixture
def diagnose(tmp_path):
    def run(content, *options):
        file = tmp_path / "calls.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return CliRunner().invoke(build(), ["diagnose", str(file), *options])

    return run


@pytest.mark.parametrize(
    "saved",
    [
        TABLE,
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + TABLE.replace(",", ";").replace(".", ",")).encode("cp1252"),
        TABLE.replace(HEADER, "Name, Count, Amount, Call, Seconds") + ",,,,\n\n",
        TABLE.replace("-10", "−10"),
        "Class 2B, autumn\n\n" + TABLE + "Total,3276,325,3563,614\n",
        TABLE.replace(",\n", ",NA\n").replace("23.0", "2.30E+01"),
        TABLE.replace("\nZoë", "\nzoë. ").replace("\nzoë. ", "\nZoë", 1),
    ],
    ids=["clean", "Excel", "Unicode text", "German Excel", "typed", "minus", "title", "R", "names"],
)
def test_a_table_gives_the_same_json_however_it_was_saved(diagnose, saved):
    assert json.loads(diagnose(saved, "--json").stdout) == EXPECTED


@pytest.mark.parametrize("pasted", ["\x1b[32mZoë\x1b[0m", "<b>Zo&euml;</b>&nbsp;", "**Zoë**"])
def test_a_name_pasted_with_its_styling_is_the_same_child(diagnose, pasted):
    table = pasted.join(TABLE.rsplit("Zoë", 1))
    assert json.loads(diagnose(table, "--json").stdout) == EXPECTED


def test_a_guessed_encoding_is_named_and_another_can_be_chosen(diagnose):
    table = f"{HEADER}\nIŞIL,47,8,55,3".encode("cp1254")
    assert "name another with --encoding" in diagnose(table).stderr
    chosen = diagnose(table, "--encoding", "cp1254")
    assert (chosen.stdout.split(":")[0], chosen.stderr) == ("IŞIL", "")
    assert "is not utf-8 text" in diagnose(table, "--encoding", "utf-8").stderr
    assert 'no text encoding called "runes"' in diagnose(table, "--encoding", "runes").stderr


def test_columns_may_come_in_any_order_among_others(diagnose):
    lines = [",".join(["x", *reversed(line.split(","))]) for line in TABLE.splitlines()]
    assert json.loads(diagnose("\n".join(lines), "--json").stdout) == EXPECTED


def test_in_words_each_finding_comes_with_the_sums_behind_it(diagnose):
    printed = diagnose(TABLE).stdout
    last = CHILDREN["Zoë"][-1]
    assert "Zoë: 10 of 14 right\n  Needs help. Missing the carry" in printed
    assert f"{last.count} + {last.amount}: said {last.call}\n" in printed
    assert "Bo: 40 of 40 right\n  Right, but still counting" in printed


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bo,47,eight,55,3", 'the amount is "eight", which is not a whole number'),
        ("Bo,47,8,5.5,3", 'the call is "5.5", which is not a whole number'),
        ("Bo,47,,55,3", "the amount is empty. For a card that keeps the count, write 0."),
        ("Bo,47,8", "the call is empty"),
        (",47,8,55,3", "the name is empty"),
        ("Bo,47,8,55,-3", 'the seconds are "-3"'),
        ("Bo,47,8,55,inf", 'the seconds are "inf"'),
        ("Li, Bo,47,8,55,3", "it has 6 cells, and the header has 5"),
        ('"Bo,47,8,55,3', "it cannot be read as CSV"),
    ],
)
def test_a_bad_row_is_named_with_its_cause_and_nothing_is_printed(diagnose, row, cause):
    result = diagnose(f"{HEADER}\nBo,42,5,47,3\n\n{row}\n", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"calls.csv: row 4: {cause}" in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        ("name,count,call\nBo,4,7", "no column called amount, seconds"),
        (f"{HEADER},call\nBo,4,3,7,2,8", "the header has call twice"),
        (b"PK\x03\x04" + bytes(40), "this is a workbook"),
    ],
)
def test_a_file_that_is_no_table_of_calls_is_refused_with_the_cause(diagnose, content, cause):
    result = diagnose(content)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_a_card_that_keeps_the_count_may_have_no_amount_as_in_the_export(diagnose):
    assert diagnose(f"{HEADER}\nBo,47,,47,3\nBo,47,0,47,3").stdout.startswith("Bo: 2 of 2 right")


def test_a_table_with_no_rows_has_no_pupils(diagnose):
    assert json.loads(diagnose(HEADER, "--json").stdout) == {"pupils": []}


def test_it_says_who_is_slow_or_guessing_or_has_learned_and_in_which_range(diagnose):
    children = {
        "Slow": right_sums(30, seconds=lambda amount: 12),
        "Guesses": guesses(30),
        "Learned": missed_carries(6) + right_sums(25, "cross-ten"),
        "Easier": missed_carries(6) + small_sums(500, "cross-ten", 20),
        "Small": small_sums(4, "cross-ten", 20, off_by=-10),
    } | {f"Quick {it}": right_sums(30, seconds=lambda amount: 3) for it in range(4)}
    table = table_of(rows_of(children))
    said = [{"slow": True}, {"guessing": True}, {"learned": [CARRY]}, {"needs": [CARRY]}]
    said += [{"needs": [CARRY | {"within": 20}]}, {}, {}, {}, {}]
    assert json.loads(diagnose(table, "--json").stdout)["pupils"] == [
        NOTHING | {"name": name} | it for name, it in zip(children, said, strict=True)
    ]
    words = diagnose(table).stdout
    assert "Right, but slow: 12 s a sum, where the class takes 3 s" in words
    assert "missed 6 of 6 this way, and then got 25 of 25 such sums right" in words
    assert "Easier: 500 of 506 right" in words
