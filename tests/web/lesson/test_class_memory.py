"""What a class keeps from one lesson to the next."""

import re

from kit.editing import save_edit
from kit.forms import form_in
from kit.lesson import Lesson
from ninetynine.printouts.lesson.creatures import creature_svg
from ninetynine.rooms.creatures import CREATURES, free_creatures
from ninetynine.rooms.settings import LESSON_PRESETS

SUPPORTS = {"automatic_draws": True, "language": "ar", "spoken": True, "untimed": True}


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page.text)[1]


def test_the_next_lesson_starts_as_the_last_one_did_also_after_a_restart(app, crowd):
    host = crowd.device(app).follow(app.host_link)
    first = Lesson(app, host, crowd, ["Ada", "Bo"])
    first.console.configure(devices="table", grouping="mixed", **LESSON_PRESETS["Challenge"])
    first.console.do("choose-rules", name="twenty")
    first.console.do("mark", person=first.id_of("Ada"), level="ten", own_sums=False, **SUPPORTS)
    settings = first.console.until(lambda view: view["rules"] == "twenty")["settings"]
    app.restart()
    second = first.next()
    assert (second.console.view["settings"], second.console.view["rules"]) == (settings, "twenty")
    assert second.row("Ada").items() >= (SUPPORTS | {"level": "ten", "no_own_sums": True}).items()
    assert second.row("Bo").keys().isdisjoint([*SUPPORTS, "level"])
    levels = {name: it["level"] for name, it in second.profile()["pupils"].items()}
    assert levels == {"Ada": "ten", "Bo": "twenty"}


def test_rules_that_are_no_level_are_remembered_and_leave_the_classs_level_alone(lesson):
    first = lesson("Ada")
    for name in ("twenty", "standard"):
        first.console.do("choose-rules", name=name)
    second = first.next()
    assert (second.console.view["rules"], second.profile()["level"]) == ("standard", "twenty")
    save_edit(second.host, f"/host/classes/{second.class_id}/level", level="ten")
    second.console.until(lambda view: view["rules"] == "ten")
    assert second.next().console.view["rules"] == "ten"


def test_a_class_chosen_in_the_lobby_brings_its_ways_and_takes_them_away_again(lesson, host):
    first = lesson("Ada")
    first.console.configure(language="de", second_try=False)
    first.console.do("choose-rules", name="ten")
    first.console.do("end")
    other_class, room = host.make_class(["Cy"]), lesson(as_it_starts=True)
    room.console.configure(language="fr")

    def after_choosing(class_id):
        room.console.do("choose-class", class_id=class_id)
        view = room.console.until(lambda view: view["class_id"] == class_id)
        return view["rules"], view["settings"]["second_try"], view["settings"]["language"]

    assert after_choosing(first.class_id) == ("ten", False, "fr")
    assert after_choosing(other_class) == ("classroom", True, "fr")
    assert first.profile()["settings"]["language"] == "de"


def test_rules_chosen_before_the_class_become_its_own_only_when_it_plays(lesson, host):
    wrong, right, now = host.make_class(["Cy"]), host.make_class(["Ada"]), lesson()
    now.console.do("choose-rules", name="ten")
    for class_id in (wrong, right):
        now.console.do("choose-class", class_id=class_id)
    now.enter("Ada")
    now.console.do("seat-players")
    kept = [host.get(f"/host/classes/{it}/profile.json").json()["level"] for it in (wrong, right)]
    assert kept == ["classroom", "ten"]


def test_a_lesson_that_forgot_its_class_changes_nothing_that_nobody_chose(lesson, host):
    class_id, now = host.make_class(["Ada", "Bo"]), lesson()
    save_edit(host, f"/host/classes/{class_id}/level", level="ten")
    now.play(now.enter("Ada"), now.enter("Bo"))
    host.post(f"{now.room}/save-class", class_id=class_id)
    now.console.configure(sound=True)
    now.class_id = class_id
    assert (now.profile()["level"], now.next().console.view["rules"]) == ("ten", "ten")


def test_a_child_who_joins_before_the_class_is_chosen_keeps_what_it_lacks(lesson, host):
    first = lesson("Ada", "Bo", "Cy")
    first.pick(first.enter("Cy"), "fox")
    first.console.do("end")
    now = lesson()
    ada, bo = now.enter("Ada"), now.enter("Bo")
    now.pick(ada, "owl")
    now.pick(bo, "fox")
    now.console.do("mark", person=ada.view["person"], level="ten", untimed=True)
    now.console.do("choose-class", class_id=first.class_id)
    pupils = first.profile()["pupils"]
    assert [it["creature"] for it in pupils.values()] == ["owl", None, "fox"]
    assert (pupils["Ada"]["level"], pupils["Ada"]["supports"]["untimed"]) == ("ten", True)
    assert (now.row("Ada")["level"], now.row("Ada")["untimed"]) == ("ten", True)


def test_two_pupils_who_are_merged_keep_what_either_had(lesson, host):
    now = lesson("Ann", "Annie")
    annie = now.enter("Annie")
    now.pick(annie, "fox")
    now.console.do("mark", person=annie.view["person"], level="ten", language="ar")
    now.console.do("mark", person=now.id_of("Ann"), spoken=True)
    now.console.do("end")
    pair = {"pupil": now.pupil("Annie"), "remains": now.pupil("Ann")}
    host.post(f"/host/classes/{now.class_id}/merge", **pair)
    [ann] = now.profile()["pupils"].values()
    assert (ann["creature"], ann["level"]) == ("fox", "ten")
    assert (ann["supports"]["language"], ann["supports"]["spoken"]) == ("ar", True)


def test_a_lesson_that_is_saved_as_a_class_hands_on_all_that_it_had(lesson, host):
    first = lesson()
    ada, bo = first.enter("Ada"), first.enter("Bo")
    first.pick(ada, "owl")
    first.console.configure(goal=2, language="es")
    first.console.do("mark", person=ada.view["person"], level="twenty", spoken=True)
    first.play(ada, bo)
    saved = host.post(f"{first.room}/save-class", name="2C")
    first.class_id = int(saved.headers["location"].rsplit("/", 1)[1])
    host.post(f"{first.room}/save-class")
    kept = first.next().profile()
    assert (kept["goals_reached"], kept["settings"]["language"]) == (1, "es")
    ada = kept["pupils"]["Ada"]
    assert (ada["creature"], ada["level"], ada["supports"]["spoken"]) == ("owl", "twenty", True)


def test_each_lesson_that_reaches_its_goal_adds_one_piece_to_the_picture(lesson, host):
    now, pieces = lesson("Ada", "Bo"), []
    for goal in (2, 500, 2):
        now.console.configure(goal=goal)
        now.play(now.enter("Ada"), now.enter("Bo"))
        pieces.append(host.connect(now.code, "projector").view["pieces"])
        now = now.next()
    assert pieces == [1, 1, 2]
    host.post(f"/host/classes/{now.class_id}/picture")
    assert host.connect(now.next().code, "projector").view["pieces"] == 0


def test_a_language_that_she_picks_is_hers_and_not_the_devices(lesson):
    first = lesson("Ada", "Bo")
    tablet = first.enter("Ada").device
    assert language_of(tablet.get(f"{first.room}/play?lang=ar", follow_redirects=True)) == "ar"
    second = first.next()
    tablet.post(second.room, name="Bo")
    assert language_of(tablet.get(f"{second.room}/play")) == "en"
    ada = second.enter("Ada")
    assert language_of(ada.device.get(f"{second.room}/play")) == "ar"
    assert ada.view["options"]["language"] == "ar"


def test_there_are_forty_pictures_and_none_repeats_until_all_are_taken():
    assert len({creature_svg(name) for name in CREATURES} - {""}) == 40
    assert free_creatures(list(CREATURES)[1:]) == ["fox"]
    assert free_creatures([*CREATURES, "fox"]) == list(CREATURES)[1:]


def test_a_creature_is_one_childs_on_the_list_and_at_the_table_in_every_lesson(lesson):
    first = lesson("Ada", "Bo")
    ada, bo = first.enter("Ada"), first.enter("Bo")
    assert [first.pick(ada, "owl").status_code for _ in range(2)] == [204, 204]
    assert [first.pick(bo, it).status_code for it in ("owl", "../fox", "fox")] == [409, 409, 204]
    for_ada = f"{first.room}/creatures?as={ada.view['person']}"
    assert bo.device.post(for_ada, creature="cat").status_code == 409
    assert 'value="fox"' not in ada.device.get(for_ada).text
    second = first.next()
    assert f"{creature_svg('owl')}<bdi>Ada<" in second.device().get(second.room).text
    ada, bo = second.enter("Ada"), second.enter("Bo")
    second.play(ada, bo, calls=1)
    seats = {it["name"]: it["creature"] for it in bo.view["table"]["seats"]}
    assert seats == {"Ada": "owl", "Bo": "fox"}
    second.console.do("swap-names", pair=[ada.view["person"], bo.view["person"]])
    assert ada.until(lambda view: view["name"] == "Bo")["creature"] == "fox"


def test_the_classs_page_changes_a_child_in_mid_lesson_and_keeps_what_she_has_just_picked(lesson):
    now = lesson("Ada")
    ada, path = now.enter("Ada"), f"/host/pupils/{now.pupil('Ada')}/supports"
    form = form_in(now.host.get(path.replace("supports", "edit")).text, path)
    now.pick(ada, "owl")
    now.console.do("mark", person=ada.view["person"], untimed=True)
    assert now.host.post(path, **form | {"level": "ten", "spoken": "on"}).status_code == 303
    assert ada.until(lambda view: view["options"]["spoken"])["creature"] == "owl"
    assert (ada.rules["limit"], ada.view["options"]["nudge_after"]) == (10, 0)
    form = form_in(now.host.get(path.replace("supports", "edit")).text, path)
    for bad in ({"level": "eleven"}, {"language": "xx"}, {"creature": "yeti"}):
        assert now.host.post(path, **form | bad).status_code == 400


def test_a_class_remembers_its_decks_its_devices_and_its_plan(lesson):
    first = lesson(*"ABCDEFGH")
    first.console.configure(decks=2, device_count=2, plan="stations")
    view = first.next().console.view
    assert (view["settings"]["decks"], view["settings"]["device_count"]) == (2, 2)
    assert (view["plan"]["cards_only"], view["plan"]["stations"]) == (2, 2)
