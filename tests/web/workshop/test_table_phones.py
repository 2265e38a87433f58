"""The names and devices of a workshop with a phone in the middle of each table's real cards."""


def phone_at(device, code, table):
    device.get(f"/r/{code}")
    device.post(f"/r/{code}", table="")
    phone = device.connect(code)
    phone.do("choose-table", table=table)
    return phone


def seats(phone, many):
    view = phone.until(lambda it: len(it.get("table", {}).get("seats", ())) == many)
    return view["table"]["seats"]


def test_a_chair_that_was_a_miscount_is_given_again_with_no_namesake(server, host, crowd):
    code = host.open_room("workshop")
    host.connect(code, "console").configure(devices="middle", table_count=2)
    phone = phone_at(crowd.device(server), code, 2)
    phone.do("set-chairs", table=2, people=3)
    phone.do("sit-in-order", table=2, people=[it["person"] for it in seats(phone, 3)[:2]])
    phone.do("set-chairs", table=2, people=4)
    assert [(it["name"], it.get("creature")) for it in seats(phone, 4)] == [
        (name, None) for name in ("A2", "B2", "C2", "D2")
    ]


def test_a_movers_own_phone_stays_in_the_middle_of_her_old_table(server, host, crowd):
    code = host.open_room("workshop")
    console = host.connect(code, "console")
    console.do("choose-run-sheet", theme="merger")
    phones = crowd.connected(server, code, [f"Guest{n}" for n in range(8)])
    console.do("seat-players")
    console.configure(devices="middle")
    before = [it.until(lambda view: "table_device" in view)["table"]["number"] for it in phones]
    console.do("go-to-step", step=3)
    views = [it.until(lambda view: view["room"].get("between") == "move") for it in phones]
    assert [it["table"]["number"] for it in views] == before
    assert all(it["table_device"]["leaving"]["names"][0].startswith("Guest") for it in views)


def test_a_table_phone_answers_for_each_person_and_votes_once_for_its_table(server, host, crowd):
    code = host.open_room("workshop")
    console, phone = host.connect(code, "console"), crowd.device(server)

    def takes_answers():
        return host.get(f"/r/{code}/debrief").json()[0]["answered"]

    def send(device, what, **fields):
        device.http.post(f"/r/{code}/{what}", json={"question": 0, **fields}).raise_for_status()
        return host.get(f"/r/{code}/sent-in").json()["answers"]

    console.configure(devices="none")
    assert not takes_answers()
    console.configure(devices="middle", table_count=1)
    assert takes_answers()
    phone_at(phone, code, 1)
    console.do("show", slide="question-0", question=0)
    for id in "ab":
        [answer] = send(phone, "answers", id=id * 12, text="Rushed")
    send(host, "answers/show-gathered", keys=[answer["key"]], shown=True)
    console.do("show", slide="question-0", voting=True)
    for _ in range(2):
        [answer] = send(phone, "votes", key=answer["key"])
    assert (answer["times"], answer["votes"]) == (2, 1)
