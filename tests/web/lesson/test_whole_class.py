from contextlib import closing

from kit.clients import Device
from kit.planted import PlantedClass
from kit.sums import missed_carries


def one_press(host, then="home", **fields):
    """Return the code of the room whose projector the press leads to."""
    response = host.post("/host/rooms", preset="lesson", **{"whole-class": ""}, **fields)
    *_, code, page = response.headers["location"].split("/")
    assert page == f"projector?then={then}"
    return code


def test_one_press_on_a_classs_page_deals_a_leaning_round_and_a_second_finds_it(server, host):
    planted = PlantedClass(server, host)
    planted.lesson(missed_carries(8))
    code = one_press(host, class_id=planted.klass.id)
    console = host.connect(code, "console")
    panel = console.until(lambda view: view["class_round"])["class_round"]
    assert panel["lean"] == "missed-carry"
    console.do("step-class-round", shown=panel["round"]["shown"])
    assert one_press(host, class_id=planted.klass.id) == code
    console.do("lock")
    assert console.view["class_round"]["round"]["beat"] == "ask"


def test_a_round_on_its_own_is_no_lesson_until_children_play(server, host, crowd):
    planted = PlantedClass(server, host)
    lesson = planted.lesson(missed_carries(8))
    pages = [planted.path + it for it in ("", "/report", "/tomorrow")] + [f"{lesson}/report"]
    before = [planted.read(it) for it in pages]
    code = one_press(host, class_id=planted.klass.id)
    assert [planted.read(it) for it in pages] == before
    assert code not in planted.read("/host") + planted.read("/host/rooms")
    assert "location" not in crowd.device(server).http.get(f"/c/{planted.klass.link}").headers

    started = host.post("/host/rooms", preset="lesson", class_id=planted.klass.id)
    *_, later, page = started.headers["location"].split("/")
    assert (page, later == code) == ("console", False)
    assert one_press(host, "console", class_id=planted.klass.id) == later
    host.post(f"/r/{later}/end")
    assert one_press(host, class_id=planted.klass.id) not in (code, later)

    console = host.connect(code, "console")
    console.configure(decks=2, device_count=0)
    assert code not in planted.read(planted.path)
    console.do("seat-players")
    assert code in planted.read(planted.path)


def test_a_projectors_link_only_moves_a_round_on_and_back(host, crowd, server):
    code = host.open_room("lesson")
    host.connect(code, "console").do("deal-class-round")
    board = crowd.device(server).follow(host.link(code, "projector")).connect(code, "projector")
    shown = board.until(lambda view: view["class_round"])["class_round"]["shown"]
    board.do("step-class-round", shown=shown)
    assert board.view["class_round"]["beat"] == "ask"
    for command in ("deal-class-round", "close-class-round"):
        assert board.ask(command)["refused"] == "forbidden"
    host.connect(code, "projector").do("close-class-round")
    board.until(lambda view: not view["class_round"])


def test_from_the_home_page_it_takes_a_hosts_class_only_if_she_has_just_one(app):
    def class_of(code):
        return host.connect(code, "console").until(lambda view: view["class_round"])["class_id"]

    with closing(Device.of_host(app)) as host:
        only = host.make_class(["Ada"])
        assert class_of(one_press(host)) == only
        host.make_class(["Bo"], "Robins")
        assert class_of(one_press(host)) is None


def test_erasing_a_pupil_reaches_a_round_that_is_in_no_list(server, host):
    planted = PlantedClass(server, host)
    console = host.connect(one_press(host, class_id=planted.klass.id), "console")
    console.until(lambda view: planted.names[1] in str(view))
    assert host.post(f"/host/pupils/{planted.pupils[1].id}/erase").status_code == 303
    console.until(lambda view: f"'{planted.names[1]}" not in str(view))
    assert planted.names[0] in str(console.view)
