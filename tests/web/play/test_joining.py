import re

import pytest

from kit.players import right_move, rules_on
from kit.waiting import eventually


def names(console):
    return [it["name"] for it in console.view["people"] if it["status"] == "here"]


@pytest.mark.parametrize("name", ["J", "李", "محمد", "O'Neil", "<b>x</b>", "=1+1", "x" * 40])
def test_any_name_will_do_even_twice(name, server, host, crowd):
    code = host.open_room()
    first, second = crowd.connected(server, code, [name, name])
    assert (first.view["name"], second.view["name"]) == (name, f"{name} 2")


@pytest.mark.parametrize(
    ("name", "cause"), [("x" * 41, "40 letters"), ("\u200b", "type your name")]
)
def test_a_name_that_cannot_be_used_is_explained(name, cause, server, host, crowd):
    refused = crowd.device(server).post("/", code=host.open_room(), name=name)
    assert (refused.status_code, cause in refused.text) == (409, True)


def test_a_code_may_be_typed_with_spaces_or_in_arabic_digits(server, host, crowd):
    code = host.open_room()
    typed = " ".join(chr(0x660 + int(digit)) for digit in code)
    assert crowd.device(server).join(typed, "Mia").person == 1


def test_a_locked_room_shows_no_names_and_admits_only_a_personal_card(server, host, crowd):
    class_id = host.make_class(["Mia Ng", "Mia Okafor"])
    code, device = host.open_room("lesson", class_id=class_id), crowd.device(server)
    door = device.get(host.invitation(code)).text
    assert ("Mia N." in door, "Okafor" in door) == (True, False)
    host.connect(code, "console").do("lock")
    assert "Mia" not in device.get(f"/r/{code}").text
    assert "locked" in device.post(f"/r/{code}", person=1).text
    card = re.search(r'class="code">([\d ]+)<', host.get(f"/host/classes/{class_id}/cards").text)[1]
    device.get(device.post("/", code=card).headers["location"])
    assert device.connect(code).view["name"] == "Mia N."


def test_a_class_link_waits_for_the_lesson_and_then_leads_to_it(server, host, crowd):
    class_id, device = host.make_class(["Mia"]), crowd.device(server)
    link = re.search(r'href="([^"]+/c/[^"]+)"', host.get(f"/host/classes/{class_id}").text)[1]
    assert "not started yet" in device.get(link).text
    code = host.open_room("lesson", class_id=class_id)
    assert device.get(link).headers["location"] == f"/r/{code}"


def test_one_tap_puts_a_taken_name_right_results_included(server, host, crowd):
    class_id = host.make_class(["Ada", "Bo", "Cy"])
    code = host.open_room("lesson", class_id=class_id)
    console = host.connect(code, "console")
    really_bo, cy = crowd.connected(server, code, ["Ada", "Cy"], host.invitation(code))
    console.configure(draws="automatic")
    console.do("seat-players")
    for _ in range(2):
        connection = eventually(
            lambda: next((it for it in (really_bo, cy) if "task" in it.view), None)
        )
        connection.do(**right_move(connection.view, rules_on(connection.rules)))
    [ada] = crowd.connected(server, code, ["Ada"], host.invitation(code))
    assert (ada.view["status"], "hand" in ada.view) == ("claiming", False)
    hand = really_bo.view["hand"]
    console.do("resolve-claim", person=1, how="someone-else", other=2)
    assert ada.until(lambda view: view["status"] == "here")["name"] == "Ada"
    assert really_bo.until(lambda view: view["name"] == "Bo")["hand"] == hand
    rows = host.get(f"/host/classes/{class_id}/export/pupils.csv").text.splitlines()[1:]
    assert [row.split(",")[:3] for row in rows] == [
        ["Ada", "0", "0"],
        ["Bo", "1", "1"],
        ["Cy", "1", "1"],
    ]


def test_a_wiped_browser_gets_its_seat_back_with_one_tap(server, host, crowd):
    code = host.open_room()
    console = host.connect(code, "console")
    mia, _ = crowd.connected(server, code, ["Mia", "Bo"])
    console.do("seat-players")
    hand = mia.until(lambda view: "hand" in view)["hand"]
    [wiped] = crowd.connected(server, code, ["Mia"])
    console.do("same-person", newcomer=wiped.view["person"], earlier=mia.view["person"])
    assert wiped.until(lambda view: view.get("hand") == hand)["name"] == "Mia"
    assert "hand" not in mia.until(lambda view: view["status"] == "gone")


def test_a_removed_player_stays_out_until_readmitted(server, host, crowd):
    code, device = host.open_room(), crowd.device(server)
    console, connection = host.connect(code, "console"), device.join(code, "Mia").connect(code)
    console.do("remove", person=1)
    assert device.post("/", code=code, name="Not Mia").status_code == 409
    assert device.join(code, "Mia").connect(code).view["status"] == "removed"
    console.do("readmit", person=1)
    assert connection.until(lambda view: view["status"] == "here")


def test_a_class_chosen_late_takes_in_those_who_have_typed_their_names(server, host, crowd):
    class_id, code = host.make_class(["Mia Ng", "Bo Li"]), host.open_room("lesson")
    crowd.connected(server, code, ["mia"])
    console = host.connect(code, "console")
    console.do("choose-class", class_id=class_id)
    assert (names(console), len(console.view["people"])) == (["Mia Ng"], 2)


def test_a_classs_pairs_are_kept_apart_and_results_can_seat_it(server, host, crowd):
    class_id = host.make_class([f"Child {letter}" for letter in "ABCDEFGH"])
    one, other = re.findall(r'<option value="(\d+)"', host.get(f"/host/classes/{class_id}").text)[
        :2
    ]
    host.post(f"/host/classes/{class_id}/apart", one=one, other=other)
    console = host.connect(host.open_room("lesson", class_id=class_id), "console")
    console.configure(devices="none")
    for method in ("random", "mixed", "alike") * 4:
        console.do("seat-players", method=method)
        assert console.view["people"][0]["table"] != console.view["people"][1]["table"]
