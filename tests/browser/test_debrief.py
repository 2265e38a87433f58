"""Guesses, answers, votes, the handout and the run sheet's editor, by what is on the screen."""

import base64
import re
import secrets
from contextlib import closing

import pytest
from playwright.sync_api import expect

from kit.browser import LAPTOP, PHONE, button, link, room_code, tap_again
from kit.rooms import rehearsed
from kit.table_page import join
from ninetynine.store.database.database import open_database

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1"><rect width="4" height="1"/></svg>'


class Debrief:
    def __init__(self, server, host, pages, crowd, rehearsing):
        hall = rehearsed("speaking-up", people=8)
        with closing(open_database(server.data)) as database:
            self.code = hall.store(database, rehearsing=rehearsing).code
        self.console, self.projector = (
            pages.as_device(host, f"/r/{self.code}/{it}", LAPTOP) for it in ("console", "projector")
        )
        self.phone = join(pages(PHONE), server.url, self.code, "Sam").page
        self.other = crowd.device(server).join(self.code, "Kit")
        self.control = host.connect(self.code, "console")

    def send(self, what, **fields):
        return self.other.http.post(f"/r/{self.code}/{what}", json=fields)

    def answer(self, *texts):
        for text in texts:
            self.send("answers", id=secrets.token_hex(8), question=0, text=text).raise_for_status()

    def open_the_first_question(self):
        button(self.console, "Show the first slide").click()
        self.console.get_by_label("Open on phones").check()
        self.control.until(lambda view: view["question"] == 0)


@pytest.fixture
def debrief(server, host, pages, crowd):
    return lambda rehearsing=False: Debrief(server, host, pages, crowd, rehearsing)


@pytest.mark.journey
def test_the_room_guesses_and_then_sees_guess_and_truth_together(debrief):
    room = debrief()
    room.control.do("show", slide="question-1")
    button(room.console, "Let the room guess first").click()
    room.phone.get_by_label("Your guess").fill("10")
    button(room.phone, "Send").click()
    assert room.send("guesses", slide="unchallenged", value=101).status_code == 400
    for value in (99, 30):
        room.send("guesses", slide="unchallenged", value=value).raise_for_status()
    expect(room.projector.get_by_text("Guesses so far: 2")).to_be_visible()
    assert "truth" not in room.other.get(f"/r/{room.code}/phone-slide").text
    expect(room.projector.locator("[data-figure]")).to_have_count(0)
    tap_again(button(room.console, "Show what happened"))
    for page in (room.projector, room.phone):
        expect(page.locator("[data-guess=middle]")).to_have_text("20%")
        made, challenged = (
            int(page.locator(f"[data-figure=wrong-{it}]").inner_text())
            for it in ("made", "challenged")
        )
        truth = round(100 * (made - challenged) / made)
        expect(page.locator("[data-guess=truth]")).to_have_text(f"{truth}%")
    assert room.send("guesses", slide="unchallenged", value=truth).status_code == 409
    expect(button(room.console, "Let the room guess first")).to_have_class(re.compile("primary"))
    room.console.keyboard.press("PageDown")
    room.control.until(lambda view: view["slide"] == "guess:built-on")


def test_answers_arrive_at_the_end_are_gathered_shown_with_one_tap_and_voted_on(debrief):
    room, texts = debrief(), ["Zany", "Calm", "Mad", "Bold", "Tense"]
    room.open_the_first_question()
    for number, text in enumerate(texts, 1):
        room.answer(text)
        expect(room.console.locator("fieldset bdi")).to_have_text(texts[:number])
    room.answer("tense!", "TENSE")
    expect(room.console.get_by_label("Tense ×3")).to_be_visible()
    expect(room.console.locator("fieldset bdi")).to_have_count(5)
    button(room.console, "Show all").click()
    expect(room.projector.locator(".answers li")).to_have_count(5)
    first, last = (
        it.bounding_box()["height"] for it in room.projector.locator(".answers li").all()[::4]
    )
    assert first > 1.3 * last
    room.console.get_by_label("Mad").uncheck()
    room.console.get_by_label("Vote on those shown").check()
    expect(room.phone.locator(".ballot button")).to_have_count(4)
    for text in ("Zany", "Calm"):
        button(room.phone, text).click()
        expect(button(room.phone, text)).to_have_attribute("aria-pressed", "true")
    expect(room.projector.locator(".answers li:has(.votes)")).to_have_text("Calm ▲1")
    room.console.get_by_label("Vote on those shown").uncheck()
    expect(room.projector.locator(".answers li").first).to_have_text("Calm ▲1")


def test_seven_long_answers_are_paged_and_none_runs_off_the_projector(debrief):
    room, seen = debrief(), set()
    room.open_the_first_question()
    room.answer(*(f"{number} " + "We should have asked sooner. " * 9 for number in range(7)))
    expect(room.console.locator("fieldset bdi")).to_have_count(7)
    button(room.console, "Show all").click()
    for page in range(1, 5):
        if page > 1:
            tap_again(button(room.console, "More answers"))
        expect(room.projector.get_by_text(f"{page} / 4")).to_be_visible()
        for answer in room.projector.locator(".answers li").all():
            expect(answer).to_be_in_viewport(ratio=1)
            seen.add(answer.inner_text()[0])
    assert seen == set("0123456")
    expect(button(room.console, "Next slide")).to_be_visible()


def test_rehearsed_players_answer_vote_and_guess(debrief):
    room = debrief(rehearsing=True)
    room.open_the_first_question()
    button(room.console, "Show all").click()
    room.console.get_by_label("Vote on those shown").check()
    expect(room.projector.locator(".answers .votes").first).to_be_visible()
    room.control.do("show", slide="guess:unchallenged")
    expect(room.projector.get_by_text("Guesses so far: 8")).to_be_visible()


def test_the_console_says_why_a_slide_is_left_out(host, pages):
    code = host.open_room("workshop")
    host.connect(code, "console").do("go-to-step", step=4)
    console = pages.as_device(host, f"/r/{code}/console")
    said = "Left out: Forgotten draws. No device recorded any calls."
    expect(console.get_by_text(said)).to_be_visible()


def test_the_handout_keeps_its_title_logo_and_wording_and_so_does_the_next(
    own_server, pages, tmp_path
):
    page = pages(url=own_server.host_link)

    def open_a_handout():
        page.goto(f"{own_server.url}/host")
        button(page, "Start a workshop").click()
        page.goto(f"{own_server.url}/r/{room_code(page)}/handout")

    open_a_handout()
    page.get_by_label("Your title").fill("Acme <away> day")
    button(page, "Use this title").click()
    link(page, "Your logo and wording").click()
    page.wait_for_load_state()
    for name, text, said in (("a.png", "no", "is not a picture"), ("a.svg", SVG, "is on all your")):
        (tmp_path / name).write_text(text)
        page.get_by_label("Your logo").set_input_files(tmp_path / name)
        expect(page.get_by_role("status")).to_contain_text(said)
    page.get_by_label("Heading of lesson 1").fill("<b>Our own</b>")
    page.get_by_label("Heading of lesson 2").fill("")
    button(page, "Save the wording").click()
    expect(page.get_by_role("alert")).to_contain_text("Lesson 2 needs a heading")
    page.get_by_label("Heading of lesson 2").fill("Second")
    button(page, "Save the wording").click()
    expect(page.get_by_role("heading", name="<b>Our own</b>")).to_be_visible()
    open_a_handout()
    for name in ("Acme <away> day", "<b>Our own</b>"):
        expect(page.get_by_role("heading", name=name)).to_be_visible()
    logo = page.get_by_role("img", name="logo")
    assert logo.evaluate("async (it) => (await it.decode(), it.naturalWidth)") == 900
    with page.expect_download() as download:
        button(page, "Download as one file").click()
    assert base64.b64encode(b"\x89PNG\r\n").decode() in download.value.path().read_text("utf-8")


def test_steps_are_inserted_and_moved_and_the_one_in_hand_stays_in_hand(own_server, pages, crowd):
    host = crowd.device(own_server).follow(own_server.host_link)
    code = host.open_room("workshop")
    crowd.connected(own_server, code, ["Ada", "Bo"])
    control = host.connect(code, "console")
    control.do("seat-players")
    control.do("go-to-step", step=2)
    page = pages.as_device(host, f"/r/{code}/run-sheet")
    button(page, "Insert a step after step 4").click()
    step = page.get_by_role("group", name="Step 5")
    step.get_by_label("Title").fill("On trust")
    step.get_by_label("The table decides").check()
    for number in (5, 4):
        button(page, f"Move step {number} up").click()
        moved = page.get_by_role("group", name=f"Step {number - 1}")
        expect(moved.get_by_label("Title")).to_have_value("On trust")
    moved.get_by_label("Title").press("Enter")
    view = control.until(lambda view: len(view["steps"]) == 6)
    assert [(it["title"], it["table_decides"]) for it in view["steps"][2:5]] == [
        ("On trust", True),
        ("Play", False),
        ("New rules", False),
    ]
    assert view["step"] == 3
