import html
import json
import re

import pytest

from kit.command_line import run

SPANISH = "Bo Li\nAna Muñoz"


def preview(host, data, **choices):
    page = host.http.post("/host/classes/new/preview", params=choices, content=data).text
    return page, re.findall(r"<li><bdi>(.*?)</bdi>", page)


def test_a_list_that_is_not_unicode_is_shown_in_each_likely_alphabet_with_none_picked(host):
    page, names = preview(host, SPANISH.encode("cp1252"))
    likely = re.findall(r'value="(\w+)"><span><b dir="auto">(.*?)<', page.split("<details")[0])
    assert likely == [("cp1252", "Ana Muñoz"), ("cp1250", "Ana Muńoz")]
    assert (names, "checked" in page, "<button" in page) == ([], False, False)
    page, names = preview(host, SPANISH.encode("cp1252"), encoding="cp1252")
    assert (names, '"cp1252" checked' in page) == (["Bo Li", "Ana Muñoz"], True)


def test_nothing_is_saved_from_a_list_that_is_not_unicode_until_its_alphabet_is_picked(host):
    def save(path, **choices):
        return host.http.post(path, params=choices, content=SPANISH.encode("cp1252"))

    here = f"/host/classes/{host.make_class(['Al Ray'])}"
    for refused in (save("/host/classes/new", name="Unpicked"), save(f"{here}/import")):
        assert (refused.status_code, "alphabet" in refused.text) == (400, True)
    assert "Unpicked" not in host.get("/host/classes").text
    assert "Bo Li" not in host.get(here).text
    _, shown = shown_in(save(f"{here}/import/preview", encoding="cp1252").text)
    save(f"{here}/import", encoding="cp1252", shown=shown).raise_for_status()
    assert "Ana Muñoz" in host.get(here).text


def test_no_alphabet_is_offered_for_unicode_or_for_what_is_not_text(host):
    for data in (SPANISH.encode(), SPANISH.encode("utf-16"), b"Name,Class", bytes(range(256))):
        assert 'name="encoding"' not in preview(host, data)[0]


def test_the_preview_and_the_command_read_the_same_people(host, tmp_path):
    file = tmp_path / "school.csv"
    file.write_text("Last,First,Class\nNg,Mia,2B\nRay,Al,2A\nLi,Bo,2B")
    assert run("roster", file, "--class", "2B").stdout == "1. Mia Ng\n2. Bo Li\n"
    assert preview(host, file.read_bytes(), **{"class": "2B"})[1] == ["Mia Ng", "Bo Li"]


def test_columns_chosen_in_the_preview_replace_every_guess(host):
    uses = {"use-0": "", "use-1": "name", "use-2": "", "class": "gone"}
    assert preview(host, b"Last,First,Class\nNg,Mia,2B\nRay,Al,2A", **uses)[1] == ["Mia", "Al"]


def test_a_rule_file_that_is_not_unicode_is_imported_with_a_word_on_the_guess(host):
    def page_after(encoding):
        file = 'title = "Règles"\nextends = "classroom"\n\x1a'.encode(encoding)
        return host.get(host.http.post("/host/rules/import?file=r", content=file).json()).text

    assert "read as cp1252" in (page := page_after("cp1252"))
    assert "Règles" in page
    assert "read as" not in page_after("utf-8")


def send(host, path, listed, edits, **choices):
    head = json.dumps(edits).encode()
    choices["edits"] = len(head)
    return host.http.post(f"/host/classes/{path}", params=choices, content=head + listed.encode())


def shown_in(page):
    """The ticked names, and the fingerprint that the page sends back."""
    names = re.findall(r'checked></label>\s*<input name="name-[^>]*value="(.*?)"', page)
    return list(map(html.unescape, names)), re.search(r'name="shown" value="(\w+)"', page)[1]


def saved_as_shown(host, path, listed, edits, **choices):
    names, shown = shown_in(send(host, f"{path}/preview", listed, edits, **choices).text)
    saved = send(host, path, listed, edits, shown=shown, name="2B", **choices)
    return names, html.unescape(host.get(saved.raise_for_status().json()).text)


def mend(place, read, name):
    return {"mended": {place: {"read": read, "name": name}}}


def test_rows_are_unticked_mended_and_turned_round(host):
    edits = {"unticked": ["1.1"], "turned": True} | mend("3.1", "Li Bo", '<b>"Bo"</b>')
    names, page = saved_as_shown(host, "new", "Robins\nvan der Berg Anne Marie\nLi Bo", edits)
    assert names == ["Anne Marie van der Berg", '<b>"Bo"</b>']
    assert all(name in page for name in [*names, "2 pupils"])


def test_edits_stay_with_their_row_in_another_class_but_not_with_another_column(host):
    listed = "Name,Class,Parent\nAl Ray,2A,Jo Ray\nMia Ng,2B,Su Ng\nBo Li,2B,Yi Li"
    edits = {"unticked": ["4.1"]} | mend("3.1", "Mia Ng", "Mimi Ng")
    assert saved_as_shown(host, "new", listed, edits, **{"class": "2B"})[0] == ["Mimi Ng"]
    assert saved_as_shown(host, "new", listed, edits, **{"use-2": "name"})[0] == ["Jo Ray", "Su Ng"]


def test_a_full_class_can_have_every_name_mended(host):
    read = [f"Pupil {number}" for number in range(501)]
    mended = {f"{at}.1": {"read": it, "name": f"{'髙' * 30} {at}"} for at, it in enumerate(read, 1)}
    assert "at most 500" in send(host, "new", "\n".join(read), {}, name="2B").text
    edits = {"mended": mended, "unticked": ["1.1"]}
    names, page = saved_as_shown(host, "new", "\n".join(read), edits)
    assert len(names) == 500
    assert all(name in page for name in names)


def test_importing_again_matches_by_the_mended_name(host):
    path = f"{host.make_class(['Poppy Ashdown', 'Maria Lopez'])}/import"
    edits = {"mended": {"1.1": {"read": "Penny Birtle", "name": "Poppy Ashdown"}}}
    first = send(host, f"{path}/preview", "Penny Birtle\nMario Lopez", edits).text
    [maria] = re.findall(r'name="rename-(\d+)"', first)
    edits["mended"]["2.1"] = {"read": "Mario Lopez", "name": "Maria Lopez"}
    _, page = saved_as_shown(
        host, path, "Penny Birtle\nMario Lopez", edits, **{"not-renamed": maria}
    )
    assert ("2 pupils" in page, "Penny" in page, "Mario" in page) == (True, False, False)


def test_nothing_is_saved_if_the_class_has_changed_since_the_preview(host):
    path = f"{host.make_class(['Bo Li'])}/import"
    _, shown = shown_in(send(host, f"{path}/preview", "Mia Ng", {}).text)
    saved_as_shown(host, path, "Mia", {})
    refused = send(host, path, "Mia Ng", {}, shown=shown)
    assert (refused.status_code, "has changed" in refused.text) == (409, True)
    assert send(host, path, "Mia Ng", {}).status_code == 409


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({"unticked": ["1.1"]}, "Nobody is ticked"),
        (mend("1.1", "Bo Li", " \u200b"), "“Bo Li” needs a name of 1 to 40"),
        (mend("1.1", "Bo Li", "x" * 41), "“Bo Li” needs a name of 1 to 40"),
        ({"turned": "yes"}, "not in the form"),
    ],
)
def test_edits_that_cannot_be_kept_are_refused_with_the_cause(host, edits, cause):
    refused = send(host, "new", "Bo Li", edits, name="2B")
    assert (refused.status_code, cause in refused.text) == (400, True)


def test_a_column_of_names_far_to_the_right_can_be_changed(host):
    page, names = preview(host, "x," * 70 + "Name\n" + "7," * 70 + "Bo Li")
    assert (names, 'name="use-70"' in page) == (["Bo Li"], True)


def test_big5_is_offered_and_read(host):
    page, names = preview(host, "陳怡君".encode("big5"), encoding="big5hkscs")
    assert (names, "(Big5)" in page) == (["陳怡君"], True)
