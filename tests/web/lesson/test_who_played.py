"""The mix-ups of an ordinary lesson, and what the teacher's export then says."""

import re

import pytest

from kit.clock import HOUR
from kit.lesson import Lesson
from kit.players import right_move, rules_on
from kit.waiting import eventually


def test_a_card_that_takes_a_name_in_use_asks_who_played_and_one_tap_moves_the_calls(lesson):
    lesson = lesson("Ada", "Bo", "Cy")
    lesson.play(lesson.enter("Bo"), lesson.enter("Cy"))
    lesson.device().follow(lesson.card("Bo"))
    question = lesson.asked("disputed-calls")
    assert (question["calls"], question["likely"]) == (2, [lesson.id_of("Ada")])
    assert (
        "question about who played is still open" in lesson.host.get(f"{lesson.room}/report").text
    )
    assert "still open" in lesson.host.get(f"/host/classes/{lesson.class_id}/report").text
    lesson.console.do("settle-dispute", dispute=question["dispute"], person=lesson.id_of("Ada"))
    assert lesson.calls_everywhere() == {"Ada": 2, "Cy": 2}
    assert lesson.console.view["asked"] == []


def test_a_child_who_takes_her_card_to_another_tablet_raises_no_question(lesson):
    lesson = lesson("Ada", "Bo")
    lesson.play(lesson.device().follow(lesson.card("Ada")).connect(lesson.code), lesson.enter("Bo"))
    lesson.device().follow(lesson.card("Ada"))
    lesson.console.do("lock")
    assert lesson.console.view["asked"] == []


def test_a_wrong_name_put_right_on_the_device_keeps_the_seat_and_frees_the_name(lesson):
    lesson = lesson("Ada", "Bo", "Cy")
    ada = lesson.enter("Bo")
    lesson.play(ada, lesson.enter("Cy"))
    seat, hand = ada.view["person"], ada.view["hand"]
    asking = ada.device.get(f"{lesson.room}?person={lesson.id_of('Ada')}").text
    assert ("Bo</bdi> was the wrong name" in asking, "another player on this device" in asking) == (
        True,
        True,
    )
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w*)"', asking))
    for _ in range(2):
        assert (
            ada.device.post(lesson.room, **form, wrong=seat)
            .headers["location"]
            .endswith(f"={seat}")
        )
    assert ada.until(lambda view: view["name"] == "Ada")["hand"] == hand
    assert lesson.calls_everywhere() == {"Ada": 2, "Cy": 2}
    assert len(lesson.console.view["tables"][0]["members"]) == 2
    assert lesson.enter("Bo").view["status"] == "here"


def test_another_child_on_the_same_device_gets_a_seat_of_her_own(lesson):
    lesson = lesson("Ada", "Bo", "Cy")
    bo = lesson.enter("Bo")
    lesson.play(bo, lesson.enter("Cy"))
    assert "was the wrong name" in bo.device.post("/", code=lesson.code, name="Ada").text
    bo.device.post(lesson.room, person=lesson.id_of("Ada"), wrong="")
    assert bo.device.connect(lesson.code).view["name"] == "Ada"
    assert lesson.calls_everywhere() == {"Bo": 2, "Cy": 2}


def test_her_own_card_on_a_device_with_a_wrong_name_asks_too(lesson):
    lesson = lesson("Ada", "Bo", "Cy")
    ada = lesson.enter("Bo")
    lesson.play(ada, lesson.enter("Cy"))
    assert "Bo</bdi> was the wrong name" in ada.device.get(lesson.card("Ada")).text
    ada.device.post(lesson.card("Ada"), wrong=ada.view["person"])
    assert lesson.calls_everywhere() == {"Ada": 2, "Cy": 2}


def test_with_no_class_a_wrong_name_is_a_rename(lesson):
    lesson = lesson()
    ann = lesson.enter("Anm")
    lesson.play(ann, lesson.enter("Cy"))
    assert "Anm</bdi> was the wrong name" in ann.device.post(lesson.room, name="Ann").text
    ann.device.post(lesson.room, name="Ann", wrong=ann.view["person"])
    lesson.id_of("Ann")
    assert (lesson.calls(), len(lesson.console.view["people"])) == ({"Ann": 2, "Cy": 2}, 2)


def test_renaming_to_another_pupils_name_offers_the_swap(lesson):
    lesson = lesson("Ada Ng", "Bo Li", "Cy")
    lesson.play(lesson.enter("Bo"), lesson.enter("Cy"))
    bo, ada = lesson.id_of("Bo Li"), lesson.id_of("Ada Ng")
    for name in ("ada", "Ada Ng"):
        reply = lesson.console.ask("rename", person=bo, name=name, same_child=True)
        assert (reply["refused"], reply["value"]) == ("confirm", ada)
    lesson.console.do("really-is", person=bo, other=ada)
    assert lesson.calls_everywhere() == {"Ada Ng": 2, "Cy": 2}


def test_renaming_a_pupil_asks_whether_it_is_a_different_child(lesson):
    lesson = lesson("Ben Carter", "Cy")
    lesson.play(lesson.enter("Ben"), lesson.enter("Cy"))
    ben = lesson.id_of("Ben Carter")
    assert "same child" in lesson.console.ask("rename", person=ben, name="Ben Okri")["reason"]
    lesson.console.do("really-is", person=ben, name="Ben Okri")
    assert lesson.calls() == {"Ben Okri": 2, "Cy": 2}
    assert lesson.calls(f"/host/classes/{lesson.class_id}") == {"Cy": 2}


@pytest.mark.parametrize("tom_is_here", [True, False])
def test_a_newcomer_is_never_merged_unasked_with_a_pupil_of_the_same_lesson(lesson, tom_is_here):
    lesson = lesson("Tom", "Cy")
    other = "Tom" if tom_is_here else "Cy"
    lesson.play(lesson.enter(other), lesson.unlisted("Tom Baker"))
    assert " selected" not in lesson.host.get(f"{lesson.room}/data").text
    lesson.host.post(f"{lesson.room}/save-class")
    assert lesson.class_list() == ["Cy", "Tom", "Tom Baker"]
    assert lesson.calls_everywhere() == {other: 2, "Tom Baker": 2}


def test_adding_a_lesson_to_a_class_suggests_pupils_and_takes_the_teachers_word(lesson, host):
    lesson = lesson()
    lesson.play(*map(lesson.enter, ("Mia", "Tom Baker", "Timmy", "Visitor")), calls=1)
    lesson.class_id = host.make_class(["Mia Ng", "Tom", "Tim"])
    page = host.get(f"{lesson.room}/data?class_id={lesson.class_id}").text
    assert re.findall(r" selected>(.*?)<", page) == ["Mia Ng", "Tom"]
    who = {
        "who-1": lesson.pupil("Mia Ng"),
        "who-2": "new",
        "who-3": lesson.pupil("Tim"),
        "who-4": "out",
    }
    host.post(f"{lesson.room}/save-class", class_id=lesson.class_id, **who)
    assert lesson.calls(f"/host/classes/{lesson.class_id}") == {
        "Mia Ng": 1,
        "Tom Baker": 1,
        "Tim": 1,
    }


def test_a_listed_name_typed_as_not_on_the_list_is_asked_about(lesson):
    lesson = lesson("Ben Carter", "Cy")
    asking = lesson.device().post(lesson.room, name="Ben", unlisted="").text
    assert ("Are you <bdi>Ben C.<" in asking, "a different <bdi>Ben<" in asking) == (True, True)
    ben = lesson.enter("Ben", unlisted="", different="")
    question = lesson.asked("unlisted")
    assert question["likely"] == [lesson.id_of("Ben Carter")]
    lesson.console.do("accept-names", people=[question["person"]])
    lesson.play(ben, lesson.enter("Cy"))
    assert lesson.calls() == {"Ben": 2, "Cy": 2}


def test_the_console_can_say_that_a_second_claimant_is_a_different_child(lesson):
    lesson = lesson("Ben Carter")
    first, second = lesson.enter("Ben"), lesson.enter("Ben")
    lesson.console.do("resolve-claim", person=first.view["person"], how="namesake", name="Ben O")
    assert second.until(lambda view: view["status"] == "here")["name"] == "Ben O"
    assert first.view["status"] == "here"


@pytest.mark.parametrize(("refused", "calls"), [(True, "Maria Lopez"), (False, "Mario Lopez")])
def test_a_rename_that_an_import_proposes_can_be_refused(lesson, refused, calls):
    lesson = lesson("Maria Lopez", "Cy")
    lesson.play(lesson.enter("Maria"), lesson.enter("Cy"))
    path, card = f"/host/classes/{lesson.class_id}/import", lesson.card("Maria Lopez")
    preview = lesson.host.http.post(f"{path}/preview", content="Mario Lopez\nCy").text
    [maria] = re.findall(r'name="rename-(\d+)"', preview)
    choice = {"not-renamed": maria if refused else ""}
    preview = lesson.host.http.post(f"{path}/preview", params=choice, content="Mario Lopez\nCy")
    choice["shown"] = re.search(r'name="shown" value="(\w+)"', preview.text)[1]
    lesson.host.http.post(path, params=choice, content="Mario Lopez\nCy").raise_for_status()
    assert lesson.class_list() == sorted({"Cy", "Mario Lopez", calls})
    assert (lesson.calls_everywhere(), lesson.card(calls)) == ({calls: 2, "Cy": 2}, card)


@pytest.mark.parametrize("ended", [False, True])
def test_the_offer_to_give_a_seat_back_lasts_while_the_child_plays_on(lesson, ended):
    lesson = lesson()
    ann, cy = lesson.enter("Ann"), lesson.enter("Cy")
    lesson.play(ann, cy)
    ann.close()
    lesson.console.do("remove", person=1, absent=True)
    lesson.play(lesson.enter("Ann"), cy)
    if ended:
        lesson.console.do("end")
    question = lesson.asked("namesakes")
    lesson.console.do("same-person", newcomer=question["newcomer"], earlier=question["earlier"])
    saved = lesson.host.post(f"{lesson.room}/save-class", name="2B").headers["location"]
    assert lesson.calls() == lesson.calls(saved) == {"Ann": 4, "Cy": 4}


def test_two_people_of_one_name_are_asked_about_once(lesson):
    lesson = lesson()
    lesson.enter("Ann").close()
    lesson.enter("Ann")
    lesson.asked("namesakes")
    lesson.console.do("tell-apart", pair=[2, 1])
    asked = lesson.host.connect(lesson.code, "console").view["asked"]
    assert {it["about"] for it in asked} == {"unlisted"}


def test_a_class_that_has_a_lesson_running_is_offered_that_one_first(lesson, host):
    running = lesson("Ada")
    offer = host.post("/host/rooms", preset="lesson", class_id=running.class_id)
    for page in (offer.text, host.get("/host").text.partition("Play now")[0]):
        assert f'{running.room}/console">Go back to it' in page
    reply = lesson().console.ask("choose-class", class_id=running.class_id)
    assert (reply["refused"], reply["value"]) == ("confirm", int(running.code))
    card = running.card("Ada")
    assert running.device().get(card).headers["location"].startswith(running.room)
    code = host.open_room("lesson", class_id=running.class_id, **{"end-running": ""})
    assert running.console.until(lambda view: view["room"]["stage"] == "ended")
    assert running.device().get(card).headers["location"].startswith(f"/r/{code}")


def test_once_an_empty_second_lesson_is_ended_the_cards_lead_to_the_first(app, crowd):
    """A class has two lessons when its host comes back to one that had fallen asleep."""
    host = crowd.device(app).follow(app.host_link)
    running = Lesson(app, host, crowd, ["Ada"])
    app.clock.sleep(4 * HOUR)
    second = Lesson(app, host, crowd, class_id=running.class_id)
    host.get(f"{running.room}/console")
    second.console.do("end")
    assert running.device().get(running.card("Ada")).headers["location"].startswith(running.room)


def test_a_lobbys_class_can_be_changed_until_the_class_has_played(lesson, host):
    lesson = lesson("Ada", "Bo")
    ada, card = lesson.enter("Ada"), lesson.card("Ada")
    other = host.make_class(["Xi", "Yu"])
    lesson.console.do("choose-class", class_id=other)
    assert re.findall("<bdi>(.*?)</bdi>", lesson.device().get(lesson.room).text) == ["Xi", "Yu"]
    assert ada.until(lambda view: view["status"] == "gone")
    assert "not started yet" in lesson.device().get(card).text
    lesson.console.configure(draws="automatic")
    lesson.play(lesson.enter("Xi"), lesson.enter("Yu"))
    assert "has played" in lesson.console.ask("choose-class", class_id=None)["reason"]
    assert lesson.calls(f"/host/classes/{lesson.class_id}") == {}


def test_with_cookies_blocked_there_is_an_explanation_and_nobody_joins(lesson):
    lesson = lesson("Ada")
    device = lesson.device()
    for path, fields in (
        ("/", {"code": lesson.code, "name": "Ada"}),
        (lesson.room, {"name": "Zed", "unlisted": ""}),
        (lesson.card("Ada"), {}),
    ):
        device.http.cookies.clear()
        assert "blocking cookies" in device.post(path, **fields).text
    lesson.console.do("lock")
    assert [it["status"] for it in lesson.console.view["people"]] == ["expected"]


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_preview_of_a_card_changes_nothing_and_a_child_gets_in_with_one_tap(lesson, method):
    lesson = lesson("Ada")
    ada, card = lesson.enter("Ada"), lesson.card("Ada")
    before, stranger = ada.number, lesson.crowd.device(lesson.server)
    preview = stranger.http.request(method, card, follow_redirects=True)
    assert (preview.status_code, "Ada" in preview.text) == (200, False)
    lesson.console.do("lock")
    assert (lesson.console.number, ada.view["status"]) == (before + 1, "here")
    assert stranger.post(card).status_code == 303
    assert stranger.connect(lesson.code).view["name"] == "Ada"


def test_namesakes_each_keep_their_spelling(lesson):
    lesson = lesson()
    first, second = lesson.enter("Sam"), lesson.enter("sAM")
    lesson.console.do("seat-players")
    assert [it.until(lambda view: "table" in view)["name"] for it in (first, second)] == [
        "Sam",
        "sAM 2",
    ]


def test_an_unlisted_name_reaches_the_projector_only_once_it_is_accepted(lesson, host):
    lesson = lesson()
    early = lesson.enter("Poo")
    lesson.console.do("choose-class", class_id=host.make_class(["Ada"]))
    projector = host.connect(lesson.code, "projector")
    lesson.unlisted("Bum")
    lesson.console.do("seat-players")
    assert projector.until(lambda view: view["tables"])["tables"][0]["names"].count("Guest") == 1
    lesson.console.do("accept-names", people=[lesson.id_of("Bum")])
    lesson.console.do("accept-names", people=[1])
    early.device.post(lesson.room, name="Wee", unlisted="", wrong=1)
    lesson.id_of("Wee")
    projector.until(lambda view: sorted(view["tables"][0]["names"]) == ["Bum", "Guest"])
    accepted = next(at for at, frame in enumerate(projector.frames) if "Bum" in str(frame))
    assert not re.search("Poo|Bum", str(projector.frames[:accepted]))
    assert "Wee" not in str(projector.frames)


@pytest.mark.parametrize("dealt_since", [True, False])
def test_a_latecomer_is_parted_from_the_other_of_the_classs_pair(lesson, dealt_since):
    names = ("Ada", "Bo", "Cy", "Di", "Ed", "Fay")
    lesson = lesson(*names)
    lesson.console.configure(table_size=3)
    apart = f"/host/classes/{lesson.class_id}/apart"
    for name in names[:5]:
        lesson.enter(name)
    lesson.console.do("seat-players", deal=False)
    [smaller] = [it["members"] for it in lesson.console.view["tables"] if len(it["members"]) == 2]
    pair = {"one": lesson.pupil(names[smaller[0] - 1]), "other": lesson.pupil("Fay")}
    lesson.host.post(apart, **pair)
    if dealt_since:
        lesson.console.do("seat-players")
    assert smaller[0] not in [it["person"] for it in lesson.enter("Fay").view["table"]["seats"]]


def test_a_pupil_erased_in_mid_lesson_leaves_the_table(lesson):
    lesson = lesson("Ada", "Bo", "Cy")
    ada = lesson.enter("Ada")
    lesson.play(ada, lesson.enter("Bo"), lesson.enter("Cy"), calls=1)
    lesson.host.post(f"/host/pupils/{lesson.pupil('Ada')}/erase")
    view = lesson.console.until(lambda view: len(view["tables"][0]["members"]) == 2)
    assert sorted(view["tables"][0]["members"]) == [2, 3]
    assert "hand" not in ada.until(lambda view: view["status"] == "gone")


def test_a_teacher_who_sits_in_is_not_listed_as_a_player_or_a_newcomer(lesson):
    lesson = lesson("Ada", "Bo")
    lesson.play(lesson.enter("Ada"), lesson.enter("Bo"))
    lesson.console.do("take-seat", name="Teacher", table=1)
    teacher = lesson.host.connect(lesson.code)
    lesson.console.do("place", person=teacher.view["person"], table=1)
    players = [it.connections[0] for it in lesson.crowd.devices]
    for _ in range(3):
        awaited = eventually(
            lambda: next((it for it in (teacher, *players) if "task" in it.view), None)
        )
        awaited.ask(**right_move(awaited.view, rules_on(awaited.rules)))
    lesson.console.do("end")
    assert [it["name"] for it in lesson.console.view["people"] if "unlisted" in it] == []
    for page in ("report", "who"):
        assert "Teacher" not in lesson.host.get(f"{lesson.room}/{page}").text
    assert "Add them to the class" not in lesson.host.get(f"{lesson.room}/data").text
    assert f"room {lesson.code} · 2 people" in lesson.host.get("/host").text


def test_a_list_that_was_open_while_names_were_swapped_still_leads_to_the_name_tapped(lesson):
    lesson = lesson("Ada", "Bo")
    ada, bo = lesson.enter("Bo"), lesson.device()
    link = re.search(r'href="([^"]+)"><svg[^>]*><use[^>]*></svg><bdi>Bo', bo.get(lesson.room).text)[
        1
    ]
    ada.device.post(lesson.room, person=1, wrong=2)
    assert "Are you <bdi>Bo<" in bo.get(link.replace("&amp;", "&")).text


def test_a_wrong_name_takes_along_the_calls_from_the_same_childs_earlier_tablet(lesson):
    lesson = lesson()
    first, cy = lesson.enter("Anm"), lesson.enter("Cy")
    lesson.play(first, cy)
    second = lesson.enter("Anm")
    lesson.console.do("same-person", newcomer=3, earlier=1)
    second.device.post(lesson.room, name="Ann", wrong=1)
    assert lesson.calls() == {"Ann": 2, "Cy": 2}


def test_a_removal_goes_with_the_calls_to_the_child_who_was_meant(lesson):
    lesson = lesson("Ada", "Bo", "Cy")
    lesson.play(lesson.enter("Bo"), lesson.enter("Cy"))
    lesson.console.do("remove", person=2)
    lesson.device().follow(lesson.card("Bo"))
    lesson.console.do("settle-dispute", dispute=lesson.asked("disputed-calls")["dispute"], person=1)
    assert [it["status"] for it in lesson.console.view["people"]] == ["removed", "here", "here"]


def test_erasing_a_pupil_does_not_lose_the_question_of_who_played_as_them(lesson):
    lesson = lesson("Ada", "Bo", "Cy")
    lesson.play(lesson.enter("Bo"), lesson.enter("Cy"))
    lesson.device().follow(lesson.card("Bo"))
    lesson.host.post(f"/host/pupils/{lesson.pupil('Bo')}/erase")
    lesson.console.do("lock")
    lesson.console.do("settle-dispute", dispute=lesson.asked("disputed-calls")["dispute"], person=1)
    assert lesson.calls_everywhere() == {"Ada": 2, "Cy": 2}
