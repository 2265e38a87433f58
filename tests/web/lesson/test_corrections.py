"""Mix-ups put right from the report: calls moved, seats and pupils merged, and each undone."""

import re


def test_after_the_end_a_stretch_of_calls_is_given_to_another_and_taken_back(lesson):
    lesson = lesson("Ada", "Bo", "Cy")
    lesson.play(lesson.enter("Bo"), lesson.enter("Cy"), calls=3)
    lesson.console.do("end")
    lesson.host.post(f"/host/classes/{lesson.class_id}/pupils", name="Di")
    bo = lesson.id_of("Bo")
    page = lesson.host.get(f"{lesson.room}/who?person={bo}").text
    first, second, third = re.findall(r'value="(\d+)"[^>]*>Round', page)[:3]
    for _ in range(2):
        lesson.correct(person=bo, first=second, last=third, to=lesson.id_of("Ada"))
    assert lesson.calls_everywhere() == {"Ada": 2, "Bo": 1, "Cy": 3}
    lesson.correct(person=bo, first=first, last=first, to=f"pupil-{lesson.pupil('Di')}")
    assert lesson.calls_everywhere() == {"Ada": 2, "Di": 1, "Cy": 3}
    pace = re.search(r"Verdict.*?</table>", lesson.host.get(f"{lesson.room}/report").text, re.S)[0]
    assert sorted(re.findall("<bdi>(.*?)</bdi>", pace)) == ["Ada", "Cy", "Di"]
    for change in (0, 0, 1):
        lesson.correct(undo=change)
    assert lesson.calls_everywhere() == {"Bo": 3, "Cy": 3}


def test_two_seats_are_merged_and_parted_and_erasing_the_pupil_erases_both_names(lesson):
    lesson = lesson("Ada", "Bo")
    lesson.play(lesson.enter("Ada"), lesson.unlisted("Addy"))
    lesson.console.do("end")
    merge = {"person": lesson.id_of("Addy"), "to": lesson.id_of("Ada")}
    lesson.correct(**merge)
    lesson.correct(**merge)
    assert lesson.calls_everywhere() == {"Ada": 4}
    lesson.correct(undo=0)
    assert lesson.calls() == {"Ada": 2, "Addy": 2}
    lesson.correct(**merge)
    lesson.host.post(f"/host/pupils/{lesson.pupil('Ada')}/erase")
    assert "Ad" not in re.sub("<.*?>", "", lesson.host.get(f"{lesson.room}/who").text)


def test_two_pupils_are_merged_in_every_report_keep_both_cards_and_can_be_parted(lesson):
    first = lesson("Tom", "Tom Baker", "Cy")
    first.play(first.enter("Tom"), first.enter("Tom Baker"))
    first.console.do("end")
    page, card = f"/host/classes/{first.class_id}/merge", first.card("Tom")
    tom = first.pupil("Tom")
    for _ in range(2):
        assert first.host.post(page, pupil=tom, remains=first.pupil("Tom Baker")).status_code == 303
    assert (first.calls_everywhere(), first.class_list()) == ({"Tom Baker": 4}, ["Cy", "Tom Baker"])
    second = lesson(class_id=first.class_id)
    seat = second.device().follow(card).connect(second.code).view["person"]
    assert seat == second.id_of("Tom Baker")
    first.host.post(page, undo=tom)
    assert first.calls_everywhere() == {"Tom": 2, "Tom Baker": 2}


def test_what_an_undone_correction_had_settled_is_open_again(lesson):
    lesson = lesson("Ada", "Bo", "Cy", "Di")
    lesson.play(lesson.enter("Bo"), lesson.enter("Cy"))
    ada, bo, di = map(lesson.id_of, ("Ada", "Bo", "Di"))
    lesson.correct(person=bo, first=0, last=9999, to=di)
    lesson.correct(undo=0)
    lesson.device().follow(lesson.card("Bo"))
    lesson.console.do(
        "settle-dispute", dispute=lesson.asked("disputed-calls")["dispute"], person=di
    )
    lesson.correct(undo=1)
    lesson.console.do(
        "settle-dispute", dispute=lesson.asked("disputed-calls")["dispute"], person=ada
    )
    assert lesson.calls_everywhere() == {"Ada": 2, "Cy": 2}


def test_a_mistaken_merge_leaves_no_child_playing_as_another(lesson):
    lesson = lesson("Ada", "Bo", "Cy")
    ada, cy = lesson.enter("Ada"), lesson.enter("Cy")
    lesson.play(ada, cy)
    lesson.console.until(lambda view: not any("offline" in it for it in view["people"]))
    assert "Both are playing" in lesson.host.post(f"{lesson.room}/who", person=1, to=3).text
    lesson.correct(person=1, to=2)
    ada.until(lambda view: view.get("name") == "Bo")
    lesson.play(ada, cy, calls=1)
    lesson.correct(undo=0)
    ada.until(lambda view: view["status"] == "gone")
    lesson.console.do("settle-dispute", dispute=lesson.asked("disputed-calls")["dispute"], person=1)
    assert lesson.calls_everywhere() == {"Ada": 3, "Cy": 3}


def test_pupils_are_merged_once_their_lesson_has_ended_and_their_calls_can_still_be_moved(lesson):
    lesson = lesson("Cy", "Tom", "Tom Baker")
    lesson.play(lesson.enter("Tom"), lesson.enter("Cy"))
    page = f"/host/classes/{lesson.class_id}/merge"
    merge = {"pupil": lesson.pupil("Tom"), "remains": lesson.pupil("Tom Baker")}
    assert "End it first" in lesson.host.post(page, **merge).text
    lesson.console.do("end")
    lesson.host.post(page, **merge)
    assert lesson.host.get(f"{lesson.room}/who?person=3").text.count(">Round 1, call") == 4
    lesson.correct(person=3, first=0, last=9999, to=1)
    assert lesson.calls_everywhere() == {"Cy": 4}


def test_a_correction_that_is_refused_says_why_and_changes_nothing(lesson):
    lesson = lesson("Ada", "Bo")
    lesson.play(lesson.enter("Bo"), lesson.unlisted("Addy"))
    lesson.console.do("end")
    lesson.correct(person=3, first=0, last=9999, to=2)
    lesson.correct(person=3, to=1)
    for fields, why in (
        ({"undo": 0}, "Addy has been merged since"),
        ({"person": 99, "to": "new", "name": "Ghost"}, "not in this room"),
        ({"person": 2, "first": 0, "last": 9999, "to": "new", "name": "ada"}, "is on the list"),
    ):
        page = lesson.host.post(f"{lesson.room}/who", **fields).text
        assert (why in page, "Ghost" in page) == (True, False)
    assert lesson.calls_everywhere() == {"Bo": 4}


def test_the_console_gives_all_of_an_absent_childs_calls_to_another_once(lesson):
    lesson = lesson("Ada", "Bo", "Cy", "Di")
    lesson.play(lesson.enter("Bo"), lesson.enter("Cy"))
    lesson.console.do("end")
    ada, bo, di = map(lesson.id_of, ("Ada", "Bo", "Di"))
    lesson.console.do("give-calls", person=bo, to=ada)
    assert "moved already" in lesson.console.ask("give-calls", person=bo, to=di)["reason"]
    assert lesson.calls_everywhere() == {"Ada": 2, "Cy": 2}
    lesson.correct(undo=0)
    assert lesson.calls_everywhere() == {"Bo": 2, "Cy": 2}
