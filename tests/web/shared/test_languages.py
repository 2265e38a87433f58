"""Whose choice of language a page follows."""

import re

import pytest


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page.text)[1]


@pytest.mark.parametrize(
    ("asked", "language"),
    [("ar-EG,ar;q=0.9", "ar"), ("pt-BR, es;q=0.8, en;q=0.5", "es"), ("arn,fry", "en"), ("", "en")],
)
def test_every_page_on_the_way_in_is_in_the_first_of_the_devices_languages_that_we_have(
    asked, language, lesson, crowd
):
    now = lesson("Ada", "Bo")
    phone = crowd.device(now.server)
    phone.http.headers.update({"accept-language": asked, "accept": "text/html"})
    paths = ("/", now.room, f"{now.room}?person={now.id_of('Ada')}", f"{now.room}/own-game", "/r/1")
    pages = [phone.get(path) for path in paths]
    pages.append(phone.get(now.card("Ada"), follow_redirects=True))
    assert pages[-1].url.path.endswith("/play")
    assert {language_of(page) for page in pages} == {language}


def test_the_players_choice_outranks_the_hosts_which_outranks_the_devices(server, host, crowd):
    code = host.open_room()
    control, phone = host.connect(code, "console"), crowd.device(server).join(code, "Mia")
    phone.http.headers["accept-language"] = "es"
    seen = []
    for choice in ({}, {"language": "de"}, {"language": "en", "english_chosen": True}):
        control.configure(**choice)
        seen.append(language_of(phone.get(f"/r/{code}/play")))
    phone.get("/?lang=fr")
    assert [*seen, language_of(phone.get(f"/r/{code}/play"))] == ["es", "de", "en", "fr"]
