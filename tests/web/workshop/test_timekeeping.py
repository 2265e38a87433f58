"""A workshop's minutes: fitting, editing, running behind, and turning the slides."""

import html

import pytest

from kit.forms import form_in


class Facilitator:
    def __init__(self, app, crowd, host=None, **opening):
        self.app, self.crowd = app, crowd
        self.device = host or crowd.device(app).follow(app.host_link)
        self.code = self.device.open_room("workshop", **opening)
        self.console = self.device.connect(self.code, "console")

    def get(self, page, device=None):
        return (device or self.device).get(f"/r/{self.code}/{page}")

    def post(self, page, body, device=None):
        return (device or self.device).http.post(f"/r/{self.code}/{page}", json=body)

    def linked(self, kind):
        return self.crowd.device(self.app).follow(self.post("links", {"kind": kind}).json()["url"])

    def form(self, device=None):
        return form_in(self.get("run-sheet", device).text, f"/r/{self.code}/run-sheet")

    def edit(self, device=None, **changes):
        fields = self.form(device) | {k.replace("_", "-"): it for k, it in changes.items()}
        saved = (device or self.device).post(f"/r/{self.code}/run-sheet", **fields)
        assert saved.status_code == 303

    @property
    def view(self):
        self.console.do("lock", locked=False)
        return self.console.view

    @property
    def minutes(self):
        return [it["minutes"] for it in self.view["steps"]]

    def fit(self, minutes):
        self.console.do("fit-run-sheet", minutes=minutes)

    def deal(self):
        self.player = self.crowd.device(self.app).join(self.code, "Mia")
        self.console.do("seat-players")

    def turn(self, device=None, **how):
        view = self.view
        self.post("turn-slide", {"slide": view["slide"], "page": view["page"], **how}, device)
        return self.view["slide"]


@pytest.fixture
def her(app, crowd):
    return Facilitator(app, crowd)


def test_a_workshop_opens_fitted_to_an_hour_and_takes_only_20_to_120_minutes_before_play(her):
    assert (her.view["timing"]["minutes"], her.view["planned_minutes"]) == (60, 60)
    for minutes in (19, 121):
        assert her.console.ask("fit-run-sheet", minutes=minutes)["refused"] == "invalid"
    her.deal()
    assert "before play" in her.console.ask("fit-run-sheet", minutes=30)["reason"]


def test_the_form_shows_the_fitted_minutes_and_keeps_only_those_that_she_types(her, app, crowd):
    hour = her.minutes
    her.fit(30)
    assert [float(her.form()[f"minutes-{at}"]) for at in range(5)] == her.minutes
    her.edit(question_1="Who set the pace?")
    assert Facilitator(app, crowd, her.device).minutes[:2] == hour[:2]
    her.edit(minutes_2="7")
    for minutes in (30, 90):
        her.fit(minutes)
        assert (her.minutes[2], sum(her.minutes)) == (7, minutes)
    following = Facilitator(app, crowd, her.device)
    assert (following.minutes[2], sum(following.minutes)) == (7, 60)
    her.edit(fixed_2="")
    assert her.minutes[2] > 7


def test_picking_another_sheet_keeps_the_title_the_minutes_and_even_a_co_hosts_edits(her):
    her.edit(her.linked("co-host"), title="Acme", title_2="First go")
    her.fit(45)
    for theme, step in (("merger", "Play"), ("change", "First go")):
        her.console.do("choose-run-sheet", theme=theme)
        view = her.view
        assert (view["title"], view["planned_minutes"], view["steps"][2]["title"]) == (
            "Acme",
            45,
            step,
        )


@pytest.mark.parametrize("page", ["run-sheet", "handout/wording"])
def test_only_the_rooms_own_host_is_told_that_her_edits_are_kept(her, page):
    hers, a_co_hosts = (
        html.unescape(her.get(page, it).text) for it in (None, her.linked("co-host"))
    )
    assert ("next workshop" in hers, "next workshop" in a_co_hosts) == (True, False)
    assert "this workshop only" in a_co_hosts


def test_an_edit_during_play_changes_no_other_minutes(her):
    her.fit(30)
    her.deal()
    before = her.minutes
    her.edit(minutes_3="12", question_6="And now?")
    assert her.minutes == [*before[:3], 12, before[4] + 4]


@pytest.mark.parametrize("voting", [False, True])
def test_a_slide_stays_up_with_its_answers_when_questions_are_edited_or_inserted(her, voting):
    her.deal()
    her.console.do("go-to-step", step=4)
    her.console.do("show", slide="question-1", question=1)
    her.post("answers", {"id": "a" * 12, "question": 1, "text": "Habits"}, her.player)
    if voting:
        her.console.do("show", slide="question-1", voting=True)
    texts = [her.form()[f"question-{at}"] for at in range(6)]
    inserted = {f"question_{at}": it for at, it in enumerate(["New", *texts])}
    for change, place in (
        ({"question_4": "Later"}, 1),
        (inserted, 2),
        ({"question_2": "Well?"}, 2),
    ):
        her.edit(**change)
        view = her.view
        assert (view["slide"], view["voting"]) == (f"question-{place}", voting)
        assert view["question"] == (None if voting else place)
        assert [it["text"] for it in her.get("sent-in").json()["answers"]] == ["Habits"]


def test_a_slide_whose_question_is_dropped_closes(her):
    her.console.do("show", slide="question-1", question=1)
    her.edit(question_1="")
    assert (her.view["slide"], her.view["question"]) == (None, None)


def test_turning_follows_the_plan_counts_two_presses_as_one_and_is_not_for_a_projectors_link(her):
    her.fit(20)
    assert her.turn() is None
    her.console.do("go-to-step", step=4)
    assert [her.turn(her.linked("projector")), her.turn(her.linked("co-host"))] == [
        None,
        "question-0",
    ]
    for _ in range(2):
        her.post("turn-slide", {"slide": "question-0", "page": 0})
    assert her.view["slide"] == "question-3"
    for how, slide in (({"back": True}, "question-3"), ({}, "question-5")):
        her.console.do("show", slide="question-1")
        assert "What happened" in her.get("slide").text
        assert her.turn(**how) == slide
    assert [her.turn(back=True), her.turn(), her.turn()] == ["question-3", "question-5", None]


def test_the_hour_runs_on_through_a_pause_and_one_press_catches_up(her, app):
    assert her.get("timekeeping").json() is None
    her.deal()
    her.console.do("go-to-step", step=2)
    on_time, co_host = her.get("timekeeping").json()["behind"], her.linked("co-host")
    her.console.do("pause")
    app.clock.skip(12 * 60)
    standing = her.get("timekeeping").json()
    assert standing["behind"] == on_time + 12
    app.restart()
    her.console = her.device.connect(her.code, "console")
    assert her.get("timekeeping", co_host).json()["offer"] == standing["offer"]
    under_way = her.minutes[:3]
    for _ in range(2):
        her.post("catch-up", standing["offer"]["wanted"]).raise_for_status()
    assert her.view["planned_minutes"] == 60 - standing["offer"]["minutes"]
    assert (her.get("timekeeping").json()["behind"] in (-1, 0), her.minutes[:3]) == (
        True,
        under_way,
    )


def test_a_long_slide_puts_her_behind_and_only_slides_to_come_are_dropped(her, app):
    her.console.do("go-to-step", step=4)
    slides = her.get("debrief").json()
    her.turn()
    her.turn()
    assert her.get("timekeeping").json()["behind"] == -slides[0]["minutes"]
    app.clock.skip((slides[0]["minutes"] + slides[1]["minutes"] + 8) * 60)
    standing = her.get("timekeeping").json()
    assert (standing["behind"], bool(standing["offer"]["left_out"])) == (8, True)
    her.post("catch-up", standing["offer"]["wanted"]).raise_for_status()
    left = her.get("debrief").json()
    assert (left[:2], left[-1]["id"], her.view["slide"]) == (slides[:2], "question-5", "question-1")
    assert her.get("timekeeping").json()["behind"] in (-1, 0)


@pytest.mark.parametrize(("waited", "behind"), [(15, 10), (24 * 60, 0)])
def test_a_briefing_is_timed_if_she_starts_the_clock_unless_that_was_long_ago(
    her, app, waited, behind
):
    her.edit(minutes_0="5")
    her.console.do("go-to-step", step=0)
    app.clock.skip(waited * 60)
    her.get("console")
    her.deal()
    assert her.get("timekeeping").json()["behind"] == behind


@pytest.mark.parametrize("people", ["7", "501", "", "9.5"])
def test_a_rehearsal_refuses_too_few_or_too_many_people(her, people):
    refused = her.device.post("/host/rooms", preset="workshop", rehearse="", people=people)
    assert (refused.status_code, "from 8 to 500" in refused.text) == (400, True)


def test_a_rehearsal_of_forty_jumps_to_a_debrief_that_is_on_time(app, crowd):
    her = Facilitator(app, crowd, rehearse="", people="40")
    her.fit(20)
    her.post("jump-to-debrief", {}).raise_for_status()
    assert len({it["name"] for it in her.view["people"]}) == 40
    assert "old-rules" in [it["id"] for it in her.get("debrief").json()]
    assert her.get("timekeeping").json()["behind"] == 0
