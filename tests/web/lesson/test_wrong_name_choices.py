"""A creature or language chosen under a wrong name follows the child when it is put right."""

import re

import pytest

from kit.lesson import code_in

NOTHING = (None, None)
CHOSEN = ("owl", "fr")


def choose(lesson, child, creature="owl", language="fr"):
    assert lesson.pick(child, creature).status_code == 204
    child.device.get(f"{lesson.room}/play?lang={language}", follow_redirects=True)


def kept(lesson):
    """Each pupil's creature and language in the saved class."""
    pupils = lesson.profile()["pupils"].items()
    return {name: (it["creature"], it["supports"].get("language")) for name, it in pupils}


def seen_as(child, name):
    view = child.until(lambda view: view.get("name") == name)
    return view.get("creature"), view["options"].get("language")


def says_she_is(lesson, child, name):
    answer = {"person": lesson.id_of(name), "pupil": lesson.pupil(name)}
    assert child.device.post(lesson.room, wrong=child.view["person"], **answer).status_code == 303


@pytest.fixture
def mixed_up(lesson):
    """Ada has joined as Bo, who had the fox and German, and has chosen the owl and French."""
    first = lesson("Ada", "Bo", "Cy")
    choose(first, first.enter("Bo"), "fox", "de")
    now = first.next()
    now.console.configure(draws="automatic", stand_in_after=0)
    now.ada = now.enter("Bo")
    choose(now, now.ada)
    assert kept(now) == WRONG
    return now


WRONG = {"Ada": NOTHING, "Bo": CHOSEN, "Cy": NOTHING}
RIGHT = {"Ada": CHOSEN, "Bo": ("fox", "de"), "Cy": NOTHING}


def test_they_follow_when_she_chooses_her_own_name(mixed_up):
    says_she_is(mixed_up, mixed_up.ada, "Ada")
    assert (seen_as(mixed_up.ada, "Ada"), kept(mixed_up)) == (CHOSEN, RIGHT)
    assert seen_as(mixed_up.enter("Bo"), "Bo") == RIGHT["Bo"]


def test_they_follow_when_the_real_child_comes_and_the_teacher_says_who_it_was(mixed_up):
    bo = mixed_up.enter("Bo")
    claim = {"person": mixed_up.asked("two-devices")["person"], "how": "someone-else"}
    mixed_up.console.do("resolve-claim", other=mixed_up.id_of("Ada"), **claim)
    assert (seen_as(mixed_up.ada, "Ada"), kept(mixed_up)) == (CHOSEN, RIGHT)
    assert seen_as(bo, "Bo") == RIGHT["Bo"]


def test_they_follow_her_device_when_a_card_takes_the_name_before_any_call(mixed_up):
    mixed_up.device().follow(mixed_up.card("Bo"))
    mixed_up.ada.device.post(mixed_up.room, name="Ada")
    assert kept(mixed_up) == RIGHT


def test_they_follow_disputed_calls_and_not_the_real_childs_later_choice(mixed_up):
    mixed_up.play(mixed_up.ada, mixed_up.enter("Cy"))
    device = mixed_up.device().follow(mixed_up.card("Bo"))
    device.post(f"{mixed_up.room}/creatures?as={mixed_up.id_of('Bo')}", creature="cat")
    dispute = mixed_up.asked("disputed-calls")["dispute"]
    mixed_up.console.do("settle-dispute", dispute=dispute, person=mixed_up.id_of("Ada"))
    assert kept(mixed_up) == RIGHT | {"Bo": ("cat", "de")}


def test_two_who_swap_names_each_keep_their_own_choices(mixed_up):
    bo = mixed_up.enter("Ada")
    assert mixed_up.pick(bo, "cat").status_code == 204
    pair = [mixed_up.ada.view["person"], bo.view["person"]]
    mixed_up.console.do("swap-names", pair=pair)
    assert (seen_as(mixed_up.ada, "Ada"), seen_as(bo, "Bo")) == (CHOSEN, ("fox", "de"))
    assert kept(mixed_up) == RIGHT
    mixed_up.console.do("swap-names", pair=pair)
    assert kept(mixed_up) == WRONG | {"Ada": ("cat", None)}


def test_they_wait_for_her_while_another_device_has_her_name(mixed_up):
    mixed_up.enter("Ada")
    says_she_is(mixed_up, mixed_up.ada, "Ada")
    assert kept(mixed_up) == RIGHT | {"Ada": NOTHING}
    claim = {"person": mixed_up.asked("two-devices")["person"], "how": "someone-else"}
    mixed_up.console.do("resolve-claim", other=mixed_up.id_of("Cy"), **claim)
    assert kept(mixed_up) == RIGHT


@pytest.mark.parametrize("calls", [{"first": 0, "last": 9999}, {}], ids=["moved", "merged"])
def test_after_the_lesson_they_follow_her_calls_and_an_undo_takes_them_back(mixed_up, calls):
    mixed_up.play(mixed_up.ada, mixed_up.enter("Cy"))
    mixed_up.console.do("end")
    for _ in range(2):
        mixed_up.correct(person=mixed_up.id_of("Bo"), to=mixed_up.id_of("Ada"), **calls)
        assert kept(mixed_up) == RIGHT
    mixed_up.correct(undo=0)
    assert kept(mixed_up) == WRONG


def test_they_stay_when_only_later_calls_were_anothers(mixed_up):
    mixed_up.play(mixed_up.ada, mixed_up.enter("Cy"))
    bo = mixed_up.id_of("Bo")
    page = mixed_up.host.get(f"{mixed_up.room}/who?person={bo}").text
    last = re.findall(r'value="(\d+)"[^>]*>Round', page)[-1]
    mixed_up.correct(person=bo, first=last, last=last, to=mixed_up.id_of("Ada"))
    assert kept(mixed_up) == WRONG


def test_what_the_teacher_chose_for_a_name_stays_with_it_through_an_undo(mixed_up):
    mixed_up.play(mixed_up.ada, mixed_up.enter("Cy"))
    mixed_up.console.do("mark", person=mixed_up.id_of("Bo"), language="ar")
    mixed_up.correct(person=mixed_up.id_of("Bo"), to=mixed_up.id_of("Ada"), first=0, last=9999)
    assert kept(mixed_up) == RIGHT | {"Bo": ("fox", "ar")}
    mixed_up.correct(undo=0)
    assert kept(mixed_up) == WRONG | {"Bo": ("owl", "ar")}


def test_a_late_correction_keeps_a_choice_made_since_and_reaches_todays_lesson(mixed_up):
    mixed_up.play(mixed_up.ada, mixed_up.enter("Cy"))
    today = mixed_up.next()
    choose(today, today.enter("Bo"), "cat", "es")
    ada = today.enter("Ada")
    mixed_up.correct(person=mixed_up.id_of("Bo"), to=mixed_up.id_of("Ada"), first=0, last=9999)
    assert kept(today) == RIGHT | {"Bo": ("cat", "es")}
    assert ada.until(lambda view: view["options"].get("language") == "fr")["creature"] == "owl"


def test_a_creature_picked_only_because_the_name_had_none_does_not_replace_her_own(mixed_up):
    today = mixed_up.next()
    bo = today.enter("Cy")
    assert today.pick(bo, "cat").status_code == 204
    says_she_is(today, bo, "Bo")
    assert kept(today) == WRONG


def test_parting_two_merged_pupils_gives_each_back_what_she_had(mixed_up):
    mixed_up.console.do("end")
    page, bo = f"/host/classes/{mixed_up.class_id}/merge", mixed_up.pupil("Bo")
    mixed_up.host.post(page, pupil=bo, remains=mixed_up.pupil("Ada"))
    assert kept(mixed_up) == {"Ada": CHOSEN, "Cy": NOTHING}
    mixed_up.host.post(page, undo=bo)
    assert kept(mixed_up) == WRONG


def test_they_follow_a_practice_to_the_child_who_did_it_and_back(mixed_up):
    mixed_up.console.do("end")
    host, device = mixed_up.host, mixed_up.device()
    host.post(f"/host/classes/{mixed_up.class_id}/alone", allowed="yes")
    room = "/r/" + code_in(device.post(mixed_up.card("Bo"), practise=""))
    device.post(f"{room}/creatures?as=1", creature="cat")
    device.get(f"{room}/play?lang=es")
    for _ in range(2):
        host.post(f"{room}/practised-by", pupil=mixed_up.pupil("Cy"))
        assert kept(mixed_up) == WRONG | {"Cy": ("cat", "es")}
    host.post(f"{room}/practised-by", pupil=mixed_up.pupil("Bo"))
    assert kept(mixed_up) == WRONG | {"Bo": ("cat", "es")}
