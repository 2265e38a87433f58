import pytest

from kit.rosters import names
from ninetynine.rosters.alphabets import alphabets_of
from ninetynine.rosters.limits import MOST_ROWS, UnclearEncodingError

LISTS = [
    ("cp1252", "Ana Muñoz"),
    ("cp1252", "BM Smith\nZoë Clark"),
    ("cp1252", "Seán Ó Briain\nSiobhán O’Neill"),
    ("cp1250", "Gergő Szűcs\nEnikő Tóth\nÖdön Kovács\nRéka Erdős"),
    ("cp1250", "Łukasz Wróbel\nMałgorzata Dąbrowska\nPaweł Śliwa"),
    ("cp1251", "Иван Петров\nАнна Ким"),
    ("cp1253", "Νίκος Παππάς"),
    ("cp1254", "Yiğit Öztürk\nIşıl Çelik\nEylül Aydın\nİpek Doğan"),
    ("cp1255", "דנה כהן"),
    ("cp1256", "ليلى حسن"),
    ("cp932", "山﨑 葵\n髙木 湊\n德永 さくら\n濵田 太郎"),
    ("gbk", "李明\n王芳"),
    ("cp950", "陳怡君\n林志明\n黃雅婷\n張家豪"),
    ("cp949", "김민준"),
    *(
        (encoding, name)
        for encoding in ("cp1252", "mac_roman", "cp850")
        for name in ("José García", "Zoë Núñez", "Émile Noël", "João Gonçalves")
    ),
]


def likely(data):
    return {it.encoding: it.names for it in alphabets_of(data, None) if it.is_likely}


@pytest.mark.parametrize(("encoding", "text"), LISTS)
def test_a_list_is_not_read_until_its_alphabet_is_picked_from_the_likely_ones(encoding, text):
    data, listed = text.encode(encoding), text.split("\n")
    with pytest.raises(UnclearEncodingError):
        names(data)
    [right] = [it for it, shown in likely(data).items() if set(shown) <= set(listed)]
    assert names(data, encoding=right) == listed


@pytest.mark.parametrize(("_", "text"), LISTS)
def test_a_unicode_list_needs_no_pick(_, text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert names(text.encode(encoding)) == text.split("\n")


def test_only_spellings_that_could_be_names_are_likely_and_each_is_offered_once():
    data = "Name;Town\nBo Li;Köln\nAna Muñoz;Bonn".encode("cp1252")
    assert likely(data) == {"cp1252": ["Ana Muñoz"], "cp1250": ["Ana Muńoz"]}
    assert alphabets_of(data, None)[0].title == "Western or Turkish"


def test_the_one_name_that_tells_two_alphabets_apart_is_shown_wherever_it_stands():
    alike = [f"Ana M{letter}" for letter in "áéíóúäöü"]
    listed = [*alike, *["Bo Li"] * (MOST_ROWS - 10), "Ana Muñoz"]
    shown = likely("\n".join(listed).encode("cp1252"))
    assert ("Ana Muñoz" in shown["cp1252"], "Ana Muńoz" in shown["cp1250"]) == (True, True)


@pytest.mark.parametrize("text", ["Ana,Muñoz\nBo,Li", "Name;Teacher\nBo Li;Muñoz"])
def test_where_no_name_shows_the_alphabet_other_words_do(text):
    assert likely(text.encode("cp1252"))["cp1252"] == ["Muñoz"]
