"""A ticket or results are cut into pieces that a camera reads easily."""

import re

import pytest

from kit.code_pages import some_data
from ninetynine.printouts.qr import MOST_DATA, pieces, qr_codes

SITE = "https://school.example/maths/"
LENGTHS = [*range(1, 1500, 7), 13_000, 13_100, MOST_DATA]


def chunks_of(texts):
    return [re.split(r"[.=]", it)[-1] for it in texts]


def test_the_stored_format_stays_as_it_is():
    assert pieces("results", "abc") == ["results=abc"]
    assert pieces("ticket", "abc", SITE) == [f"{SITE}#ticket=abc"]
    assert pieces("results", "a" * 100 + "b" * 100) == [
        "results=Xo_O.1.2." + "a" * 100,
        "results=Xo_O.2.2." + "b" * 100,
    ]


@pytest.mark.parametrize("site", ["", SITE])
def test_pieces_are_even_and_at_most_150_bytes_unless_a_link_stays_whole(site):
    for data in map(some_data, LENGTHS):
        texts = pieces("results", data, site)
        sizes = [len(it) for it in chunks_of(texts)]
        assert "".join(chunks_of(texts)) == data
        assert max(sizes) - min(sizes) <= 1
        assert max(map(len, texts)) <= (200 if site and len(texts) == 1 else 150)
        assert len(texts) == 1 or not site or len(f"{site}#results={data}") > 200


def test_a_long_address_leaves_each_link_60_characters_of_data():
    site = SITE + "x" * 200
    for data in map(some_data, LENGTHS):
        texts = pieces("ticket", data, site)
        assert all(it.startswith(f"{site}#ticket=") for it in texts)
        assert min(map(len, chunks_of(texts))) >= min(60, len(data))


@pytest.mark.parametrize("length", [0, MOST_DATA + 1])
def test_data_past_the_limits_is_refused(length):
    with pytest.raises(ValueError, match="Codes hold"):
        pieces("results", "a" * length)


def test_the_codes_of_one_whole_are_all_one_size():
    for length in (211, 245, 1200):
        sizes = re.findall(r'viewBox="[^"]+"', qr_codes("results", some_data(length)))
        assert (len(sizes), len(set(sizes))) == (len(pieces("results", some_data(length))), 1)
