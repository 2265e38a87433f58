import pytest

from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.web.forms.run_sheet_form import fields_of

FIELDS = fields_of(usual_run_sheet())


@pytest.fixture
def workshop(own_server, crowd):
    host = crowd.device(own_server.url).follow(own_server.host_link)
    code = host.open_room("workshop")
    player = crowd.device(own_server.url)
    player.post("/", code=code, name="Mia")
    console = host.connect(code, "console")
    console.do("seat-players")
    return host, code, console, player


def test_dropping_an_earlier_step_keeps_the_step_in_hand(workshop):
    host, code, console, _ = workshop
    console.do("go-to-step", step=3)
    assert "under way" in host.post(f"/r/{code}/run-sheet", **FIELDS | {"kind-3": ""}).text
    host.post(f"/r/{code}/run-sheet", **FIELDS | {"kind-1": ""})
    view = console.until(lambda view: len(view["steps"]) == 4)
    assert view["steps"][view["step"]]["title"] == "New rules"


def test_answers_stay_with_their_question_when_the_questions_are_edited(workshop):
    host, code, console, player = workshop
    console.do("show", slide="question-3", question=3)
    answer = {"id": "a" * 12, "question": 3, "text": "Habits"}
    player.http.post(f"/r/{code}/answers", json=answer).raise_for_status()
    refused = host.post(f"/r/{code}/run-sheet", **FIELDS | {"question-3": ""})
    assert "cannot be dropped" in refused.text
    host.post(f"/r/{code}/run-sheet", **FIELDS | {"question-0": "", "question-3": "And at work?"})
    [kept] = host.get(f"/r/{code}/answers").json()
    slides = host.get(f"/r/{code}/debrief").json()
    assert [it["title"] for it in slides if it["question"] == kept["question"]] == ["And at work?"]
