import pytest
from msgspec.structs import replace

from kit.editing import save_edit
from kit.waiting import eventually
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.web.forms import rules_form
from ninetynine.web.forms.run_sheet_form import fields_of

FIELDS = fields_of(usual_run_sheet())


@pytest.fixture
def workshop(app, crowd):
    host = crowd.device(app).follow(app.host_link)
    code = host.open_room("workshop")
    player = crowd.device(app)
    player.post("/", code=code, name="Mia")
    console = host.connect(code, "console")
    console.do("seat-players")
    return host, code, console, player


def test_dropping_an_earlier_step_keeps_the_step_in_hand(workshop):
    host, code, console, _ = workshop
    console.do("go-to-step", step=3)
    assert "under way" in save_edit(host, f"/r/{code}/run-sheet", **FIELDS | {"kind-3": ""}).text
    save_edit(host, f"/r/{code}/run-sheet", **FIELDS | {"kind-1": ""})
    view = console.until(lambda view: len(view["steps"]) == 4)
    assert view["steps"][view["step"]]["title"] == "New rules"


def test_answers_stay_with_their_question_when_the_questions_are_edited(workshop):
    host, code, console, player = workshop
    console.do("show", slide="question-3", question=3)
    answer = {"id": "a" * 12, "question": 3, "text": "Habits"}
    player.http.post(f"/r/{code}/answers", json=answer).raise_for_status()
    refused = save_edit(host, f"/r/{code}/run-sheet", **FIELDS | {"question-3": ""})
    assert "cannot be dropped" in refused.text
    save_edit(
        host, f"/r/{code}/run-sheet", **FIELDS | {"question-0": "", "question-3": "And at work?"}
    )
    answered = {}
    for slide in host.get(f"/r/{code}/debrief").json():
        console.do("show", slide=slide["id"])
        if answers := host.get(f"/r/{code}/sent-in").json()["answers"]:
            answered[slide["title"]] = [it["text"] for it in answers]
    assert answered == {"And at work?": ["Habits"]}


def save_house_rules(host, limit, replaces=""):
    fields = rules_form.fields_of(replace(shipped_rules("classroom"), limit=limit))
    saved = save_edit(host, "/host/rules/edit", **fields | {"title": "Mine", "replaces": replaces})
    assert saved.status_code == 303


@pytest.mark.parametrize("preset", ["workshop", "casual"])
def test_the_host_is_told_of_house_rules_edited_or_erased_since_and_offered_the_update(
    app, crowd, preset
):
    host = crowd.device(app).follow(app.host_link)
    save_house_rules(host, 120)
    code, sheet = host.open_room(preset), FIELDS | {"rules-1": "mine"}
    console = host.connect(code, "console")
    [player] = crowd.connected(app, code, ["Mia"])
    if preset == "workshop":
        save_edit(host, f"/r/{code}/run-sheet", **sheet)
    else:
        console.do("choose-rules", name="mine")
    console.do("seat-players")

    def told():
        if preset == "workshop":
            assert save_edit(host, f"/r/{code}/run-sheet", **sheet).status_code == 303
        offer = host.get(f"/r/{code}/on-offer").json()
        return offer["edited"], offer["erased"]

    save_house_rules(host, 150, replaces="mine")
    assert (told(), "120" in str(player.rules)) == ((["Mine"], []), True)
    console.do("update-rules")
    eventually(lambda: "150" in str(player.rules))
    assert told() == ([], [])
    host.post("/host/rules/erase", name="mine")
    assert (told(), "150" in str(player.rules)) == (([], ["Mine"]), True)


def test_the_next_workshop_starts_with_house_rules_as_they_are_now(workshop):
    host, code, _, _ = workshop
    save_house_rules(host, 120)
    save_edit(host, f"/r/{code}/run-sheet", **FIELDS | {"rules-1": "mine"})
    save_house_rules(host, 150, replaces="mine")
    assert "150" in str(host.connect(host.open_room("workshop"), "projector").rules)
