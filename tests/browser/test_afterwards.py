"""What a workshop leaves behind, on paper, and what phones send over a network that drops."""

import json
import re
import secrets
from contextlib import closing

import pytest
from playwright.sync_api import expect

from kit.browser import LAPTOP, PHONE, button, link, pages_of, tap_again
from kit.rooms import Hall, rehearsed
from kit.table_page import join
from ninetynine.insight.workshop.run_sheets import THEMES, ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.store.database.database import open_database

LOGO = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1"/></svg>'
)


def stored(server, hall, **how):
    with closing(open_database(server.data)) as database:
        return hall.store(database, **how).code


@pytest.mark.parametrize("theme", THEMES)
def test_the_fullest_summary_is_one_page_and_each_slide_has_its_own(
    own_server, crowd, pages, tmp_path, theme
):
    host = crowd.device(own_server).follow(own_server.host_link)
    room = f"/r/{stored(own_server, rehearsed(theme, people=56), rehearsing=True)}"
    for number in range(14):
        text = f"{number} " + "We will ask each other why. " * (number % 7 + 1)
        answer = {"id": secrets.token_hex(8), "question": 5, "text": text}
        host.http.post(f"{room}/answers/typed", json=answer).raise_for_status()
    page = pages.as_device(host, f"{room}/handout/wording")
    (tmp_path / "logo.svg").write_text(LOGO)
    page.get_by_label("Your logo").set_input_files(tmp_path / "logo.svg")
    expect(page.get_by_role("status")).to_contain_text("is on all your")
    page.get_by_label("Your title").fill("Working well together " * 3 + "at Acme")
    button(page, "Save the wording").click()
    page.goto(f"{own_server.url}{room}/console")
    link(page, "Summary for the client").click()
    comment = "\n".join([("A room that was quick to learn. " * 5)[:149]] * 4)
    page.get_by_label("Your comments for the client").fill(comment)
    expect(page.get_by_role("status")).to_have_text("Saved")
    page.reload()
    expect(page.get_by_label("Your comments for the client")).to_have_value(comment)
    expect(page.get_by_role("img", name="logo")).to_be_visible()
    expect(page.locator(".slide:has(svg)")).to_have_count(3)
    assert pages_of(page) == [1, 1]

    page.goto(f"{own_server.url}{room}/handout")
    sizes = "titles => titles.map((it) => getComputedStyle(it).fontSize)"
    assert len(set(page.locator(".slide h2").evaluate_all(sizes))) == 1

    page.goto(f"{own_server.url}{room}/slides")
    slides = page.locator(".slide").count()
    assert slides > len(host.get(f"{room}/debrief").json())
    assert pages_of(page) == [slides, slides]
    width, height = re.search(rb"/MediaBox \[0 0 (\S+) (\S+)\]", page.pdf(format="A4")).groups()
    assert float(width) > float(height)


def test_with_no_phones_she_types_the_rooms_answers_onto_the_slide(server, host, pages):
    hall = Hall("workshop", "workshop", 0, ready_run_sheet("change"), devices="none")
    code = stored(server, hall.do(cmd.Seat(tables=2)).do(cmd.GoToStep(4)))
    console, projector = (
        pages.as_device(host, f"/r/{code}/{it}") for it in ("console", "projector")
    )
    button(console, "Show the first slide").click()
    for text in ("Rushed", "I didn't know", "I didn’t know"):
        console.get_by_label("An answer from the room").fill(text)
        tap_again(button(console, "Add to the slide"))
    expect(projector.locator(".answers li")).to_have_text(["I didn't know ×2", "Rushed"])
    console.get_by_label("Rushed").uncheck()
    expect(projector.locator(".answers li")).to_have_count(1)


def test_an_answer_a_vote_and_a_guess_are_sent_once_the_network_is_back(server, host, pages):
    code = stored(server, rehearsed("speaking-up", people=8))
    control = host.connect(code, "console")
    console = pages.as_device(host, f"/r/{code}/console", LAPTOP)
    phone = join(pages(PHONE), server.url, code, "Sam").page
    sending = re.compile(r"/(answers|votes|guesses)$")

    def through_a_drop(send, meanwhile=lambda: None):
        """The first try arrives, but its reply is lost, and then nothing gets through."""
        tries = []

        def drop(route):
            if not tries:
                route.fetch()
            tries.append(json.loads(route.request.post_data))
            route.abort()

        phone.route(sending, drop)
        send()
        expect(phone.get_by_text("Not sent yet. Trying again…")).to_be_visible()
        meanwhile()
        phone.unroute(sending)
        expect(phone.get_by_text("Sent. Thank you!")).to_be_visible()

    control.do("show", slide="question-0", question=0)
    phone.get_by_role("textbox").fill("Rushed")
    phone.reload()
    expect(phone.get_by_role("textbox")).to_have_value("Rushed")

    def answer_again_and_reload():
        phone.get_by_role("textbox").fill("Calm")
        button(phone, "Send").click()
        phone.reload()

    through_a_drop(button(phone, "Send").click, answer_again_and_reload)
    expect(console.locator("fieldset bdi")).to_have_count(2)
    button(console, "Show all").click()
    console.get_by_label("Vote on those shown").check()
    through_a_drop(button(phone, "Calm").click)
    answers = host.get(f"/r/{code}/sent-in").json()["answers"]
    assert {it["text"]: (it["times"], it["votes"]) for it in answers} == {
        "Rushed": (1, 0),
        "Calm": (1, 1),
    }
    control.do("show", slide="guess:unchallenged")
    phone.get_by_label("Your guess").fill("10")
    through_a_drop(button(phone, "Send").click)
    assert host.get(f"/r/{code}/sent-in").json()["guesses"] == 1
