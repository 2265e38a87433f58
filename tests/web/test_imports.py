import re

from tests.kit.server import run

TURKISH = "Ayşe Yıldırak\nÇağan Doğrusöz\nİpek Şahinli\nBarış Kılıçer"


def preview(host, data, **choices):
    page = host.http.post("/host/classes/new/preview", params=choices, content=data).text
    return page, re.findall(r"<li><bdi>(.*?)</bdi>", page)


def test_a_guessed_alphabet_is_shown_and_another_can_be_chosen(host):
    page, names = preview(host, TURKISH.encode("cp1254"))
    assert (names, "Turkish (a guess)" in page) == (TURKISH.split("\n"), True)
    page, names = preview(host, TURKISH.encode("cp1254"), encoding="cp1252")
    assert (names[0], '"cp1252" selected' in page) == ("Ayþe Yýldýrak", True)


def test_the_alphabet_can_be_chosen_for_any_text_even_if_nothing_was_read(host):
    for data in (TURKISH.encode(), TURKISH.encode("utf-16"), b"Name,Class", bytes(range(256))):
        assert preview(host, data)[0].count('<select name="encoding">') == 1


def test_the_preview_and_the_command_read_the_same_people(host, tmp_path):
    file = tmp_path / "school.csv"
    file.write_text("Last,First,Class\nNg,Mia,2B\nRay,Al,2A\nLi,Bo,2B")
    assert run("roster", file, "--class", "2B").stdout == "1. Mia Ng\n2. Bo Li\n"
    assert preview(host, file.read_bytes(), **{"class": "2B"})[1] == ["Mia Ng", "Bo Li"]


def test_columns_chosen_in_the_preview_replace_every_guess(host):
    uses = {"use-0": "", "use-1": "name", "use-2": "", "class": "gone"}
    assert preview(host, b"Last,First,Class\nNg,Mia,2B\nRay,Al,2A", **uses)[1] == ["Mia", "Al"]


def test_a_guessed_alphabet_comes_with_the_names_to_check(host):
    listed = "Bo Li\nJürgen Müller\nSøren Berg\nZoë Clark\x1a".encode("cp1252")
    page, _ = preview(host, listed)
    notice = re.search(r"The alphabet is a guess.*", page)[0]
    assert re.findall(r"<b>(.*?)</b>", notice) == ["Jürgen Müller", "Søren Berg", "Zoë Clark"]


def test_a_rule_file_that_is_not_unicode_is_imported_with_a_word_on_the_guess(host):
    def page_after(encoding):
        file = 'title = "Règles"\nextends = "classroom"\n\x1a'.encode(encoding)
        return host.get(host.http.post("/host/rules/import?file=r", content=file).json()).text

    assert "read as cp1252" in (page := page_after("cp1252"))
    assert "Règles" in page
    assert "read as" not in page_after("utf-8")
