"""A new year, one pupil's move and leavers, as teachers and children meet them."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from kit.clients import Device
from kit.editing import save_edit
from kit.forms import form_in
from kit.in_process import App, path_of
from kit.lesson import code_in, exported, make_calls
from kit.new_year import SchoolClass
from kit.planted import PlantedClass
from kit.quick_sums_tour import answer_by_commands
from kit.sums import missed_carries, right_sums
from kit.ticket_lesson import links_in, ticket_in
from kit.tickets import Tablet
from kit.tomorrow import read_tomorrow

SITE = "https://school.test/"


@pytest.fixture
def wrens(host):
    return SchoolClass.of(host, "Ada Ng", "Bo Li", "Cy Roe")


@pytest.fixture
def colleague(server, host, crowd):
    """Another host's device. Its `to` is her place in the list of where pupils can go."""
    name = f"Teacher {len(host.get('/host/hosts').text)}"
    page = host.post("/host/hosts", name=name).text
    link = path_of(re.search(r"http[^\"<\s]+/link/[\w-]+", page)[0])
    device = crowd.device(server).follow(link)
    device.id = re.search(rf"{name}</b>.*?/hosts/(\d+)/link", page, re.DOTALL)[1]
    device.to = f"host-{device.id}"
    return device


@pytest.fixture
def works(server, crowd):
    """Whether a card or a link leads anywhere, for a device that has never come before."""
    return lambda path: crowd.device(server).get(path).status_code != 404


def set_supports(klass, name, **fields):
    action = f"{klass.path_of(name)}/supports"
    form = form_in(klass.host.get(f"{klass.path_of(name)}/edit").text, action)
    assert klass.host.post(action, **form | fields).status_code == 303


def keep_apart(klass, one, other):
    klass.host.post(f"{klass.here}/apart", one=klass.pupils[one], other=klass.pupils[other])


def pairs_in(klass):
    return re.findall(r"<bdi>([^<]+)</bdi> and <bdi>([^<]+)</bdi>", klass.page())


def test_chosen_pupils_are_carried_with_all_that_was_set_for_them(host, wrens):
    save_edit(host, f"{wrens.here}/level", level="twenty")
    save_edit(host, wrens.path_of("Ada Ng"), name="Ada Ng", school_id="0012")
    set_supports(wrens, "Ada Ng", level="ten", language="ar", creature="owl", spoken="on")
    keep_apart(wrens, "Ada Ng", "Bo Li")
    keep_apart(wrens, "Ada Ng", "Cy Roe")
    host.post(f"{wrens.here}/alone", allowed="yes")
    before = wrens.profile

    new = wrens.new_year(without=["Cy Roe"])
    stayed = before["pupils"].pop("Cy Roe")
    assert new.profile == before | {"name": "3B"}
    assert pairs_in(new) == [("Ada Ng", "Bo Li")]
    assert wrens.profile["pupils"] == before["pupils"] | {"Cy Roe": stayed}
    save_edit(host, f"{new.here}/level", level="classroom")
    assert [it["level"] for it in new.profile["pupils"].values()] == ["ten", "classroom"]


def test_needs_and_teachings_go_on_and_last_years_pages_stay_as_they_were(server, host):
    planted = PlantedClass(server, host)
    room = planted.lesson(missed_carries(14), missed_carries(14), right_sums(30))
    old = SchoolClass(host, planted.klass.id)
    [group] = read_tomorrow(old.page("/tomorrow")).groups
    host.post(f"{old.here}/tomorrow", do="script", **group.fields)
    calls, hers = exported(host, old.here), planted.page_of(0)

    new = old.new_year(name="Year 3")
    [carried] = read_tomorrow(new.page("/tomorrow")).groups
    assert (carried.title, carried.names) == (group.title, planted.names[:2])
    assert "The next lesson checks this" in carried.text
    assert "Needs help: missing the carry" in planted.read(new.path_of(planted.names[0]))
    report = planted.read(f"{new.here}/report")
    assert "3 pupils are judged only on sums from an earlier class" in report
    assert f"{planted.names[0]} missed 14 of 14" in report
    assert (exported(host, old.here), planted.page_of(0)) == (calls, hers)
    assert planted.names[0] in planted.read(f"{room}/report")
    assert exported(host, new.here) == []


def test_a_change_of_class_is_no_move_of_level(server, host):
    planted = PlantedClass(server, host)
    planted.lesson(right_sums(66, seconds=lambda _: 3))
    planted.move("twenty", 1)
    lower = SchoolClass.of(host, "Di")
    save_edit(host, f"{lower.here}/level", level="ten")
    old = SchoolClass(host, planted.klass.id)
    assert "Level changes" in old.page("/report")
    old.new_year(to=f"class-{lower.id}")
    levels = {name: it["level"] for name, it in lower.profile["pupils"].items()}
    assert [levels[it] for it in ("Di", *planted.names[:2])] == ["ten", "classroom", "twenty"]
    assert "Nobody has moved up" in lower.page("/certificates")
    assert "Level changes" not in old.page("/report")


def test_a_move_of_last_year_is_not_offered_for_undoing_in_the_new_one(server, host):
    planted = PlantedClass(server, host)
    planted.lesson(right_sums(10))
    planted.move("twenty", 0)
    old = SchoolClass(host, planted.klass.id)
    assert "Undo all" in old.page("/tomorrow")
    assert "Undo all" not in old.new_year(name="Year 3").page("/tomorrow")


def test_quick_sums_place_a_newcomer_but_not_a_child_who_was_carried(lesson, host):
    first = lesson("Ada", "Bo")
    first.play(first.enter("Ada"), first.enter("Bo"))
    first.console.do("end")
    new = SchoolClass.of(host, "Cy")
    SchoolClass(host, first.class_id).new_year(to=f"class-{new.id}")
    second = lesson(class_id=new.id)
    children = [second.enter(it) for it in ("Ada", "Cy")]
    second.console.do("offer-quick-sums")
    for child in children:
        answer_by_commands(child, knows=10)
    second.console.do("seat-players")
    assert [it["level"] for it in new.profile["pupils"].values()] == ["classroom"] * 2 + ["ten"]


def test_cards_and_the_link_lead_to_the_new_class_and_no_other_card_works(
    lesson, host, wrens, works
):
    first = lesson(class_id=wrens.id)
    tablets = {name: first.enter(name).device for name in ("Ada Ng", "Cy Roe")}
    cards, link = wrens.cards, wrens.link
    host.post(f"{wrens.here}/alone", allowed="yes")
    new = wrens.new_year(without=["Cy Roe"])
    assert first.console.until(lambda view: view["room"]["stage"] == "ended")
    assert not works(cards.pop("Cy Roe"))
    assert (new.cards, new.link) == (cards, link)
    assert ["<bdi>Bo</bdi>" in it.get(link).text for it in tablets.values()] == [True, False]

    second = lesson(class_id=new.id)
    device = second.stranger()
    assert code_in(device.post(cards["Bo Li"])) == second.code
    assert device.connect(second.code).view["name"] == "Bo"
    new.press("Ada Ng", "card")
    assert (works(cards["Ada Ng"]), works(new.cards["Ada Ng"])) == (False, True)


def test_the_link_can_stay_behind_and_then_leads_nowhere(wrens, works):
    form, link = wrens.new_year_form(), wrens.link
    del form["with-link"]
    wrens.send(form)
    assert not works(link)


def test_a_ticket_for_home_follows_the_child_and_a_leavers_is_refused(server, host, wrens):
    host.post("/host/site-address", address=SITE)
    tickets = [ticket_in(it) for it in links_in(wrens.page("/parents"), "ticket")]
    new = wrens.new_year(without=["Cy Roe"])

    def hand_in(ticket):
        results = Tablet(ticket, server.clock.wall_ms(), 1).play(1).results
        [line] = host.http.post("/host/results", content=f"{SITE}#results={results}").json()[
            "lines"
        ]
        return line["text"]

    assert hand_in(tickets[0]).startswith("Ada Ng’s practice")
    assert "who has left" in hand_in(tickets[2])
    assert {it["name"] for it in exported(host, new.here)} == {"Ada Ng"}
    assert exported(host, wrens.here) == []


def test_a_class_that_is_put_away_starts_nothing_and_is_out_of_the_way(host, lesson):
    klass = SchoolClass.of(host, "Ada", "Bo", name="Leaving")
    assert klass.send({"only-put-away": ""}).status_code == 303
    in_use, put_away = host.get("/host/classes").text.split("Put away (")
    assert ("Leaving" in in_use, "Leaving" in put_away) == (False, True)
    refused = [
        host.post("/host/rooms", preset="lesson", class_id=klass.id),
        host.post(f"{klass.here}/pupils", name="Cy"),
        host.http.post(f"{klass.here}/import", content="Cy"),
        host.get(f"{klass.here}/cards"),
        klass.press("Ada", "card"),
    ]
    assert [(it.status_code, "is put away" in it.text) for it in refused] == [(409, True)] * 5
    other = lesson()
    assert "Leaving" not in host.get(f"{other.room}/console").text
    assert "refused" in other.console.ask("choose-class", class_id=klass.id)
    assert "Start a lesson" not in klass.page()
    host.post(f"{klass.here}/take-out")
    assert list(klass.cards) == ["Ada", "Bo"]


def test_a_lesson_that_begins_meanwhile_is_not_ended_unasked(lesson, wrens):
    form = wrens.new_year_form()
    running = lesson(class_id=wrens.id)
    asked = wrens.send(form)
    assert (asked.status_code, "still running" in asked.text) == (409, True)
    assert running.console.view["room"]["stage"] != "ended"
    assert wrens.send(form_in(asked.text, f"{wrens.here}/new-year")).status_code == 303


def test_forms_sent_at_once_make_one_class_and_only_a_different_one_is_refused(location):
    with App(location) as app, ThreadPoolExecutor() as threads:
        host = Device.of_host(app)
        wrens = SchoolClass.of(host, "Ada", "Bo")
        forms = [wrens.new_year_form(name=name) for name in ("3A", "3B") * 2]
        answers = [
            (it.status_code, it.headers.get("location")) for it in threads.map(wrens.send, forms)
        ]
        assert sorted(answers) == [(303, "/host/classes/2")] * 2 + [(409, None)] * 2
        assert host.get("/host/classes").text.count("<b>3") == 1


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"name": " "}, "needs a name"),
        ({"to": "class-999999"}, "Choose where"),
        ({"to": "host-x"}, "Choose where"),
        ({"pupil-999999": "on"}, "just been moved"),
    ],
)
def test_a_bad_form_changes_nothing_and_keeps_the_ticks(wrens, fields, says):
    answer = wrens.send(wrens.new_year_form(["Bo Li"], **fields))
    assert says in answer.text
    assert f"pupil-{wrens.pupils['Bo Li']}" not in form_in(answer.text, f"{wrens.here}/new-year")
    assert len(wrens.cards) == 3


def test_a_class_is_split_in_two_goes_and_a_pair_that_meets_again_stays_apart(wrens):
    keep_apart(wrens, "Ada Ng", "Cy Roe")
    one, other = wrens.new_year(["Bo Li", "Cy Roe"]), wrens.new_year(["Cy Roe"], name="3C")
    wrens.new_year(to=f"class-{one.id}")
    assert (list(one.pupils), list(other.pupils)) == (["Ada Ng", "Cy Roe"], ["Bo Li"])
    assert pairs_in(one) == [("Ada Ng", "Cy Roe")]
    assert "Start a new year" not in wrens.page()


def test_the_teacher_says_who_is_on_the_other_list_already(host, wrens, works):
    set_supports(wrens, "Ada Ng", creature="owl", spoken="on")
    set_supports(wrens, "Cy Roe", creature="fox")
    target = SchoolClass.of(host, "Ada Ng", "Bo Li", "Di")
    set_supports(target, "Ada Ng", language="es")
    set_supports(target, "Di", creature="fox")
    ada, bo = (f"pupil-{wrens.pupils[it]}" for it in ("Ada Ng", "Bo Li"))
    cards = wrens.cards["Ada Ng"], target.cards["Ada Ng"]

    asked = wrens.send(wrens.new_year_form(to=f"class-{target.id}"))
    form = form_in(asked.text, f"{wrens.here}/new-year")
    assert (form[ada], form[bo], len(target.pupils)) == ("", "", 3)
    assert "same creature as <bdi>Cy Roe</bdi>." in asked.text
    assert wrens.send(form).status_code == 200
    assert wrens.send(form | {ada: target.pupils["Ada Ng"], bo: "new"}).status_code == 303
    assert list(target.pupils) == ["Ada Ng", "Bo Li", "Bo Li 2", "Cy Roe", "Di"]
    kept = target.profile["pupils"]
    assert [kept[it]["creature"] for it in ("Ada Ng", "Cy Roe", "Di")] == ["owl", None, "fox"]
    assert [kept["Ada Ng"]["supports"][it] for it in ("language", "spoken")] == ["es", True]
    assert all(map(works, cards))


def test_a_merged_pupil_is_carried_once_and_undoing_the_merge_parts_the_two(host, wrens, works):
    cards, pupils = wrens.cards, wrens.pupils
    host.post(f"{wrens.here}/merge", pupil=pupils["Bo Li"], remains=pupils["Ada Ng"])
    new = wrens.new_year()
    assert (list(new.pupils), works(cards["Bo Li"])) == (["Ada Ng", "Cy Roe"], True)
    host.post(f"{wrens.here}/merge", undo=pupils["Bo Li"])
    assert not works(cards["Bo Li"])
    wrens.press("Bo Li", "erase")
    assert list(new.pupils) == ["Ada Ng", "Cy Roe"]


def test_another_teacher_gets_a_class_of_her_own_and_neither_sees_the_others(
    server, host, colleague
):
    planted = PlantedClass(server, host)
    room, old = planted.lesson(missed_carries(14)), SchoolClass(host, planted.klass.id)
    hers = SchoolClass.of(colleague, "Di", name="Hers")
    assert old.send(old.new_year_form(to=f"class-{hers.id}")).status_code == 400
    known = old.link
    assert old.new_year(to=colleague.to, name="Sent").id == old.id
    sent = SchoolClass.named(colleague, "Sent")
    assert sent.link != known
    page = colleague.get(sent.path_of(planted.names[0])).text
    assert ("missing the carry" in page, room in page) == (True, False)
    assert [colleague.get(it).status_code for it in (old.here, f"{room}/report")] == [403] * 2
    assert (host.get(sent.here).status_code, "Sent" in old.page()) == (403, False)
    assert old.press(planted.names[0], "erase").status_code == 409
    assert sent.press(planted.names[0], "erase").status_code == 303
    assert list(old.pupils) == list(sent.pupils) == sorted(planted.names[1:])


def test_a_colleague_who_shares_a_class_can_mark_a_leaver_but_carry_nobody(host, wrens, colleague):
    host.post(f"{wrens.here}/share", host=colleague.id)
    shared = SchoolClass(colleague, wrens.id)
    assert "Start a new year" not in shared.page()
    assert shared.send(wrens.new_year_form()).status_code == 403
    assert shared.press("Ada Ng", "move").status_code == 403
    assert shared.press("Ada Ng", "left").status_code == 303


def test_taking_the_class_out_again_undoes_a_new_year_that_nobody_has_used(host, wrens, colleague):
    set_supports(wrens, "Ada Ng", level="ten", creature="owl")
    before = wrens.profile, wrens.cards, wrens.link
    for to in ("new", colleague.to):
        wrens.new_year(["Cy Roe"], to=to, name="Mistake")
        assert [host.post(f"{wrens.here}/take-out").status_code for _ in "12"] == [303] * 2
        assert (wrens.profile, wrens.cards, wrens.link) == before
    assert ["Mistake" in it.get("/host/classes").text for it in (host, colleague)] == [False] * 2


def test_a_child_who_has_played_in_her_new_class_stays_there(lesson, host, wrens):
    new = wrens.new_year()
    first = lesson(class_id=new.id)
    first.play(first.enter("Ada Ng"), first.enter("Bo Li"))
    host.post(f"{wrens.here}/take-out")
    assert (list(wrens.pupils), list(new.pupils)) == (["Cy Roe"], ["Ada Ng", "Bo Li"])
    new.press("Ada Ng", "left")
    assert wrens.press("Ada Ng", "back").status_code == 409


def test_nobody_is_taken_back_from_a_class_that_another_teacher_has_begun(wrens, colleague):
    wrens.move("Ada Ng", to=colleague.to)
    sent = SchoolClass.named(colleague, "From 2B")
    colleague.open_room("lesson", class_id=sent.id)
    assert (wrens.press("Ada Ng", "back").status_code, list(sent.pupils)) == (409, ["Ada Ng"])
    hers = SchoolClass.of(colleague, "Di")
    sent.move("Ada Ng", to=f"class-{hers.id}")
    assert list(hers.pupils) == ["Ada Ng", "Di"]


def test_a_pupil_moves_in_mid_year_and_back_with_one_entry_and_one_card(host, wrens, lesson):
    other, card = SchoolClass.of(host, "Di"), wrens.cards["Ada Ng"]
    entry = wrens.pupils["Ada Ng"]
    lobbies = [lesson(class_id=it.id) for it in (wrens, other)]
    for _ in range(2):
        assert wrens.move("Ada Ng", to=f"class-{other.id}").status_code == 303
        assert (list(wrens.cards), other.cards["Ada Ng"]) == (["Bo Li", "Cy Roe"], card)
        assert ["Ada" in it.device().get(it.room).text for it in lobbies] == [False, True]
        set_supports(other, "Ada Ng", untimed="on")
        assert wrens.press("Ada Ng", "back").status_code == 303
        assert (wrens.pupils["Ada Ng"], wrens.cards["Ada Ng"]) == (entry, card)
        assert (list(other.pupils), list(other.leavers)) == (["Di"], ["Ada Ng"])
    assert wrens.profile["pupils"]["Ada Ng"]["supports"]["untimed"]
    wrens.press("Ada Ng", "left")
    assert other.press("Ada Ng", "back").status_code == 409
    assert wrens.press("Ada Ng", "back").status_code == 303


def test_a_leaver_comes_off_cards_sheets_and_lists_and_keeps_her_results(server, host, works):
    planted = PlantedClass(server, host)
    room = planted.lesson(missed_carries(14), missed_carries(14))
    klass, (name, other, *_) = SchoolClass(host, planted.klass.id), planted.names
    keep_apart(klass, name, other)
    card, calls = klass.cards[name], exported(host, klass.here)
    pages = ("/cards", "/practice", "/parents", "/tomorrow")
    assert [klass.press(name, "left").status_code for _ in "12"] == [303] * 2
    assert [it for it in pages if name in klass.page(it) or other not in klass.page(it)] == []
    assert (list(klass.leavers), pairs_in(klass), works(card)) == ([name], [], False)
    lesson = host.open_room("lesson", class_id=klass.id)
    assert name not in [it["name"] for it in host.connect(lesson, "console").view["people"]]
    assert exported(host, klass.here) == calls
    assert all(name in planted.read(f"{it}/report") for it in (room, klass.here))
    assert "missing the carry" in planted.page_of(0)
    assert [it for it, hers in klass.profile["pupils"].items() if "left" in hers] == [name]
    klass.press(name, "back")
    assert (klass.cards[name], len(pairs_in(klass))) == (card, 1)


def test_a_leaver_finishes_the_lesson_that_she_is_in_but_not_her_practice(lesson, host, wrens):
    host.post(f"{wrens.here}/alone", allowed="yes")
    now = lesson(class_id=wrens.id)
    ada, bo = now.enter("Ada Ng"), now.enter("Bo Li")
    wrens.press("Ada Ng", "left")
    now.play(ada, bo)
    now.console.do("end")
    assert now.calls() == {"Ada Ng": 2, "Bo Li": 2}
    device = now.stranger()
    code = code_in(device.post(wrens.cards["Cy Roe"], practise=""))
    practising = device.connect(code)
    make_calls(practising, 1)
    wrens.press("Cy Roe", "left")
    practising.until(lambda view: view["room"]["stage"] == "ended")
    assert device.post(f"/r/{code}/again").headers["location"] == "/"
    assert "Cy Roe" in wrens.page("/alone")


def import_again(klass, names, **choices):
    def send(path, **more):
        address = f"{klass.here}/import{path}"
        return klass.host.http.post(address, params=choices | more, content="\n".join(names))

    preview = send("/preview").text
    send("", shown=re.search(r'name="shown" value="(\w+)"', preview)[1]).raise_for_status()
    return preview


def test_importing_again_offers_to_mark_the_missing_and_to_bring_a_leaver_back(wrens):
    pupils = wrens.pupils
    offered = re.findall(r"<bdi>([^<]+)</bdi> has left", import_again(wrens, ["Ada Ng"]))
    assert (offered, wrens.pupils) == (["Bo Li", "Cy Roe"], pupils)
    import_again(wrens, ["Ada Ng"], left=",".join(map(str, pupils.values())))
    assert (list(wrens.pupils), set(wrens.leavers)) == (["Ada Ng"], {"Bo Li", "Cy Roe"})
    preview = import_again(wrens, pupils, **{"not-renamed": pupils["Cy Roe"]})
    assert "Bring back <bdi>Bo Li</bdi>" in preview
    assert list(wrens.pupils) == ["Ada Ng", "Bo Li", "Cy Roe 2"]
    assert (wrens.pupils["Bo Li"], wrens.leavers) == (pupils["Bo Li"], {"Cy Roe": pupils["Cy Roe"]})


def test_importing_a_list_that_still_has_a_moved_pupil_says_that_she_would_be_doubled(wrens):
    wrens.move("Bo Li", to="new")
    preview = import_again(wrens, ["Ada Ng", "Bo Li", "Cy Roe", "Di Fox"])
    assert "would be added here again with no results: <bdi>Bo Li</bdi>. Untick" in preview


def test_a_class_that_is_put_away_counts_only_those_who_were_on_its_list(wrens):
    wrens.move("Bo Li", to="new")
    wrens.new_year(without=["Cy Roe"])
    assert "1 of its pupils is now in another class" in wrens.page()


def test_a_new_classs_pages_say_which_verdicts_rest_on_an_earlier_class(server, host, lesson):
    planted = PlantedClass(server, host)
    planted.lesson(missed_carries(14), right_sums(5))
    planted.move("ten", 0)
    old, name = SchoolClass(host, planted.klass.id), planted.names[0]
    new = old.new_year(name="Year 3")
    report = planted.read(f"{new.here}/report")
    assert "No lessons yet" in report
    assert "2 pupils are judged on fewer than 20 sums" in report
    assert f"above their present level: {name} ." in report
    first = lesson(class_id=new.id)
    first.play(first.enter(name), first.enter(planted.names[2]), calls=1)
    assert "1 pupil is judged partly on sums from an earlier class" in new.page("/report")
    pages = (new.path_of(name), new.path_of(planted.names[2]), old.path_of(name))
    assert ["an earlier class" in planted.read(it) for it in pages] == [True, False, False]


def test_erasing_last_years_class_says_what_is_lost_and_leaves_this_years_working(
    lesson, host, wrens, works
):
    first = lesson(class_id=wrens.id)
    first.play(first.enter("Ada Ng"), first.enter("Bo Li"))
    set_supports(wrens, "Ada Ng", level="ten")
    cards, link = wrens.cards, wrens.link
    new = wrens.new_year()
    before = new.profile
    assert "They lose the sums that they did here" in wrens.page()
    host.post(f"{wrens.here}/erase")
    assert (new.profile, new.cards, new.link, works(link)) == (before, cards, link, True)
    assert "Ada" in new.page("/parents")
    second = lesson(class_id=new.id)
    second.play(second.enter("Ada Ng"), second.enter("Cy Roe"), calls=1)
    assert second.calls_everywhere() == {"Ada Ng": 1, "Cy Roe": 1}


@pytest.mark.parametrize(
    ("name", "whole", "short"), [("Mia", "Mia 2", "Mia 2"), ("Mia Oak", "Mia Oak", "Mia O.")]
)
def test_nobody_takes_the_label_of_a_namesake_who_has_left(host, lesson, name, whole, short):
    klass = SchoolClass.of(host, "Mia", name)
    card = klass.cards[whole]
    new = klass.new_year()
    host.post(f"{new.here}/alone", allowed="yes")
    begun = lesson(class_id=new.id)
    new.press("Mia", "left")
    assert (new.cards, list(new.pupils), list(new.leavers)) == ({whole: card}, [whole], ["Mia"])
    assert begun.enter(name).view["name"] == short
    later = begun.next()
    assert later.enter(name).view["name"] == short
    later.console.do("end")
    assert f"<bdi>{short}</bdi>" in host.get(new.link).text
    device = later.stranger()
    assert device.connect(code_in(device.post(card, practise=""))).view["name"] == short


def test_namesakes_who_are_carried_one_by_one_keep_the_labels_on_their_cards(host, lesson):
    klass = SchoolClass.of(host, "Mia", "Mia")
    cards = klass.cards
    new = klass.new_year(without=["Mia"])
    assert new.cards == {"Mia 2": cards["Mia 2"]}
    assert lesson(class_id=new.id).enter("Mia 2").view["name"] == "Mia 2"
    klass.new_year(to=f"class-{new.id}")
    assert new.cards == cards


def test_last_years_class_prints_no_ticket_and_plans_no_teaching(server, host):
    host.post("/host/site-address", address=SITE)
    planted = PlantedClass(server, host)
    planted.lesson(missed_carries(14), missed_carries(14))
    old = SchoolClass(host, planted.klass.id)
    [group] = read_tomorrow(old.page("/tomorrow")).groups
    new = old.new_year(name="Year 3")
    tickets = [len(links_in(it.page("/parents"), "ticket")) for it in (old, new)]
    assert tickets == [0, 5]
    assert ["/tomorrow" in it.page("/report") for it in (old, new)] == [False, True]
    assert host.post(f"{old.here}/tomorrow", do="script", **group.fields).status_code == 409


def test_parents_are_not_told_that_this_years_first_sums_were_at_last_years_level(server, host):
    planted = PlantedClass(server, host)
    planted.move("ten", 0)
    planted.lesson(right_sums(10))
    planted.move("twenty", 0)
    old, row = SchoolClass(host, planted.klass.id), '<th scope="row">Working on</th>'
    new = old.new_year(name="Year 3")
    assert [row in it.page("/parents") for it in (old, new)] == [True, False]


def test_a_creature_keeps_its_prizes_in_the_new_class(server, host):
    planted = PlantedClass(server, host)
    for seed in range(3):
        planted.lesson(right_sums(60, seconds=lambda _: 3, seed=seed))
    old, name = SchoolClass(host, planted.klass.id), planted.names[0]
    set_supports(old, name, creature="owl")

    def prizes(klass):
        page = host.get(f"{klass.path_of(name)}/parents").text
        return re.findall(r'class="prize" data-skill="([^"]+)"', page)

    earned = prizes(old)
    assert len(earned) > 1
    assert prizes(old.new_year(name="Year 3")) == earned
