import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit.games import careless_play, damaged, house, json_values, seeded, state_of
from ninetynine import RecordError, load_rules, read_record, replay, to_record
from ninetynine.game.record_files import records_in
from ninetynine.sums.review import review
from ninetynine.sums.transcript import transcript

RECORD = {
    "format": 1,
    "rules": "workshop",
    "dealer": 0,
    "hands": [["2C", "JD", "8S"], ["KS", "4H", "7H"]],
    "draw_pile": ["5D", "10C", "3S"],
    "opening_call": 5,
    "moves": [
        {"seat": 1, "play": "KS", "call": 99},
        {"seat": 1, "draw": True},
        {"seat": 0, "stuck": True},
    ],
}
LINE = json.dumps(RECORD)


def test_a_replayed_record_is_written_as_it_was_read():
    assert json.loads(to_record(replay(read_record(LINE)), opening_call=5).to_json()) == RECORD


def test_house_rules_are_written_whole_even_under_a_shipped_name():
    rules = house(name="classroom", limit=40, floor="none", cards={"A": [1, -11]})
    *_, round = careless_play(rules, 3, seed=1)
    text = to_record(round).to_json()
    assert json.loads(text)["rules"]["limit"] == 40
    assert state_of(replay(read_record(text))) == state_of(round)


def test_rules_in_a_record_may_extend_a_shipped_set():
    record = read_record(json.dumps(RECORD | {"rules": {"extends": "workshop", "tokens": 2}}))
    assert replay(record).rules.cards == load_rules("workshop").cards


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"format": 4, "hands": "another shape"}, "format 4 is newer"),
        ({"rules": "workshp"}, 'unknown rules.*Did you mean "workshop"'),
        ({"rules": "workshop.toml"}, "unknown rules"),
        ({"rules": {"extends": "classroom", "bounce": True}}, "did not end"),
        ({"rules": {"extends": "workshop", "ranks": ["2", "8"]}}, "JD is not in the deck"),
        ({"dealer": 2}, "dealer must be a seat from 0 to 1"),
        ({"dealer": True}, "dealer"),
        ({"hands": RECORD["hands"][:1]}, "2 to 8 hands"),
        ({"hands": [["2C"], ["3C"]]}, "seat 0 must hold 3 cards"),
        ({"draw_pile": ["5D"]}, "leave a card to draw"),
        ({"draw_pile": ["5D", "2C"]}, "2C is doubled"),
        ({"draw_pile": ["5D", "1X"]}, '"1X" is not a card'),
        ({"moves": [{"seat": 1}]}, "move 1: .*exactly one"),
        ({"moves": [{"seat": 1, "play": "KS", "draw": True}]}, "move 1: .*exactly one"),
        ({"moves": [{"seat": 5, "draw": True}]}, "move 1: .*no seat 5"),
        ({"moves": [{"seat": 1, "draw": True}, {"seat": "1"}]}, "move 2: .*seat"),
        ({"moves": [{"seat": 1, "play": "KS", "choice": 5}]}, "move 1: KS offers no choice"),
    ],
)
def test_a_malformed_record_is_refused_with_the_cause(change, told):
    with pytest.raises(RecordError, match=told):
        replay(read_record(json.dumps(RECORD | change)))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "no record"),
        (LINE[:-9], "not valid JSON"),
        (f"[{LINE}]", "must be a JSON object"),
        (f"{LINE}\n{LINE}", "2 records"),
        ('{"dealer": 0, "dealer": 1}', "given twice"),
        ("[" * 100_000, "nested"),
        ('{"a":' * 20 + "1" + "}" * 20, "nested"),
        ('{"dealer": ' + "9" * 5000 + "}", "too many digits"),
        (" " * 2**21, "at most 1 MiB"),
        ("{\n" * 2**20, "at most 1 MiB"),
    ],
    ids=range(10),
)
def test_text_that_is_not_one_record_is_refused_with_the_cause(text, told):
    with pytest.raises(RecordError, match=told):
        read_record(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_record_reads_the_same_however_it_was_saved(encoding, indent):
    text = json.dumps(RECORD | {"dealer": 0.0, "note": "é"}, indent=indent, ensure_ascii=False)
    assert read_record(text.replace("\n", "\r\n").encode(encoding)) == read_record(LINE)


def test_a_broken_line_does_not_hide_the_records_after_it():
    found = records_in(io.BytesIO(f"{LINE}\n\n{LINE[:50]}\n{LINE}\n".encode()))
    faults = [(line, isinstance(record, RecordError)) for line, record in found]
    assert faults == [(1, False), (3, True), (4, False)]


def with_a_key_changed(key, value):
    in_move = {"moves": [RECORD["moves"][0] | {key: value}]}
    return json.dumps(RECORD | ({key: value} if key in RECORD else in_move)).encode()


KEYS = [*RECORD, "seat", "play", "call", "choice", "draw"]


@seeded(500)
@given(damaged(LINE.encode()) | st.builds(with_a_key_changed, st.sampled_from(KEYS), json_values))
def test_a_damaged_record_replays_or_gives_a_printable_reason(data):
    try:
        record = read_record(data)
        told = [*transcript(record), str(review(record))]
    except RecordError as error:
        told = [str(error)]
    assert all(line.isprintable() for line in told)


@pytest.mark.parametrize("padding", range(3))
def test_utf_8_is_known_though_the_sample_ends_inside_a_letter(padding):
    text = json.dumps({"name": " " * padding + "語" * 40_000} | RECORD, ensure_ascii=False)
    told = []
    [(_, record)] = records_in(io.BytesIO(text.encode()), on_encoding=told.append)
    assert (told, record) == (["utf-8"], read_record(LINE))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_long_record_needs_no_byte_order_mark(encoding):
    text = json.dumps(RECORD | {"note": list(range(2000))}, separators=(",", ":"))
    assert read_record(text.encode(encoding)) == read_record(LINE)
