from contextlib import closing

import pytest

from kit.browser import pages_of
from kit.clients import Device
from kit.command_line import run
from kit.editing import save_edit
from kit.stored_classes import a_class_in_mid_term, a_class_with_results
from ninetynine.game.rulebook import SHIPPED
from ninetynine.learning.levels import LADDER
from ninetynine.words.catalogues import LANGUAGES

_A4_TEXT_PX = 703
EVERY_SET = [part for name in SHIPPED for part in ("--rules", name)]


@pytest.mark.parametrize(
    ("arguments", "sheets"),
    [
        (["reminders"], 2),
        *((["reminders", *EVERY_SET, "--language", it], len(SHIPPED)) for it in ("en", "de", "ar")),
        (["rules", *EVERY_SET], len(SHIPPED)),
        (["handout"], 2),
    ],
)
def test_print_writes_one_file_with_a_page_for_each_sheet(arguments, sheets, pages, tmp_path):
    assert run("print", *arguments, "-o", tmp_path / "out.html").returncode == 0
    page, requests = pages(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "out.html").as_uri())
    assert len(requests) == 1
    assert pages_of(page) == [sheets, sheets]


def test_print_names_what_is_wrong(tmp_path):
    assert "workshop" in run("print", "rules", "--rules", "workshp", "-o", tmp_path / "x").stderr
    assert "Cannot write" in run("print", "handout", "-o", tmp_path / "no/x.html").stderr


def test_a_report_for_27_is_one_page_and_each_practice_sheet_is_one(server, host, pages):
    klass, _, room = a_class_with_results(server)
    for path in (f"/host/classes/{klass.id}/report", f"/r/{room.code}/report"):
        assert pages_of(pages.as_device(host, path)) == [1, 1]
    practice = pages.as_device(host, f"/r/{room.code}/practice")
    assert all(27 + 1 <= found <= 27 + 3 for found in pages_of(practice))
    practice.locator(".sheet", has_text="Answer key").evaluate("key => key.remove()")
    assert pages_of(practice) == [27, 27]
    practice.emulate_media(media="print")
    practice.set_viewport_size({"width": _A4_TEXT_PX, "height": 1000})
    too_wide = "all => all.filter((it) => it.scrollWidth > it.clientWidth).length"
    assert practice.locator(".fading .with-card").count()
    assert practice.locator(".fading li").evaluate_all(too_wide) == 0


def test_a_page_for_parents_with_a_ticket_is_one_sheet_at_every_level(own_server, pages):
    klass, pupils, _ = a_class_in_mid_term(own_server, lessons=3, size=10)
    with closing(Device.of_host(own_server)) as host:
        host.post("/host/site-address", address="https://school.test/ninety-nine/")
        for level in LADDER:
            for pupil, language in zip(pupils, [*LANGUAGES] * 2, strict=True):
                hers = {"language": language, "level": level, "creature": pupil.creature or ""}
                save_edit(host, f"/host/pupils/{pupil.id}/supports", **hers)
                host.post(
                    f"/host/pupils/{pupil.id}/comment",
                    comment=("Well done. " * 9 + "\n") * 3,
                    had="{}",
                )
            page = pages.as_device(host, f"/host/classes/{klass.id}/parents")
            assert page.locator(".home-ticket .qr").count() == 10
            assert page.locator(".prizes").count() > len(LANGUAGES)
            assert page.locator(".comment:not(.is-empty)").count() == 10
            assert pages_of(page) == [10, 10], level


def test_a_page_for_parents_and_a_certificate_are_one_sheet_a_child(server, host, pages):
    klass, pupils, _ = a_class_in_mid_term(server, lessons=3, size=10)
    here = f"/host/classes/{klass.id}"
    for pupil, language in zip(pupils, [*LANGUAGES] * 2, strict=True):
        save_edit(host, f"/host/pupils/{pupil.id}/supports", language=language, level="take-away")
    assert pages_of(pages.as_device(host, f"{here}/parents")) == [10, 10]
    certificates = pages.as_device(host, f"{here}/certificates?since=2000-01-01")
    assert pages_of(certificates) == [certificates.locator(".certificate").count()] * 2
    assert certificates.locator(".certificate").count() > len(LANGUAGES)
