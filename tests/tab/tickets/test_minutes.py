"""A ticket's minutes begin with the children, and cut none of them off."""

from ninetynine.rooms import commands as cmd

MINUTE = 60_000


def time_left(tablet):
    room = tablet.view["room"]
    return room["stage"], room["clock"]["ms"]


def station(teacher, minutes):
    return teacher.start(decks=2, devices=1, plan="stations", minutes=minutes).links()[0]


def end_the_round(tablet):
    """With real cards, a child is believed when she says that she cannot play."""
    while (view := tablet.view)["table"]["count"] < 96:
        table = view["table"]
        card = "8" if table["count"] < 90 else "2"
        call = table["count"] + int(card)
        tablet.do(cmd.Call(view["person"], turn=table["turn"], call=call, card=card))
    while not (view := tablet.view)["table"].get("outcome"):
        tablet.do(cmd.CantPlay(view["person"], view["table"]["turn"]))
    return tablet


def test_a_tables_minutes_begin_when_it_sits_down(teacher, tablet):
    tablet.scan(teacher.start(minutes=1).links()[0]).wait(70)
    tablet.do(cmd.SitInOrder(1, (1, 2, 3, 4)))
    assert time_left(tablet) == ("playing", MINUTE)
    tablet.do(cmd.SitInOrder(1, (1, 2, 3)))
    assert time_left(tablet) == ("playing", MINUTE - 2000)


def test_a_table_of_two_with_no_deck_begins_with_its_first_turn(teacher, tablet):
    tablet.scan(teacher.start(decks=0, devices=4, table_size=2, minutes=1).links()[0])
    view = tablet.wait(70).view
    card, table = view["hand"][0], view["table"]
    tablet.do(cmd.Call(view["person"], turn=table["turn"], call=50, card=card["card"]))
    assert time_left(tablet) == ("playing", MINUTE)


def test_a_stations_minutes_begin_with_its_first_child_and_are_all_shared_out(teacher, tablet):
    def hurries_in():
        return tablet.view["quick_sums"]["called"]["hurries_in_ms"]

    tablet.scan(station(teacher, minutes=20))
    at_first = hurries_in()
    tablet.wait(60)
    assert hurries_in() == at_first > 0
    tablet.do(cmd.TakeStation(1))
    assert time_left(tablet) == ("playing", 20 * MINUTE)


def test_the_results_say_that_time_is_up_and_play_on_gives_five_more_minutes(teacher, tablet):
    page, _ = tablet.scan(teacher.start(minutes=1).links()[0]).deal().wait(50).hand_in()
    assert "Time is up!" not in tablet.text(page)
    tablet.submit(f"{page}/play-on")
    assert time_left(tablet.wait(10)) == ("stopped", 0)
    assert "Time is up!" in tablet.text(page)
    tablet.submit(f"{page}/play-on")
    assert time_left(tablet) == ("playing", 5 * MINUTE)


def test_a_child_does_her_steps_in_the_last_round_and_no_sums_follow_it(teacher, tablet):
    view = tablet.scan(teacher.start(minutes=1).links()[0]).deal().view
    tablet.do(cmd.Call(view["person"], turn=view["table"]["turn"], call=12, card="8"))
    tablet.do(cmd.Retry(view["person"], turn=tablet.view["table"]["turn"], call=11))
    steps = tablet.view["own_sum"]
    assert (tablet.wait(60).view["own_sum"], time_left(tablet)) == (steps, ("stopped", 0))
    for call in (5, 3, 13):
        if own := tablet.view.get("own_sum"):
            tablet.do(cmd.AnswerOwnSum(view["person"], own["number"], call))
    assert "own_sum" not in tablet.view
    assert "own_sum" not in end_the_round(tablet).view


def test_a_sum_between_rounds_is_finished_with_its_second_try(teacher, tablet):
    end_the_round(tablet.scan(teacher.start(minutes=1).links()[0]).deal())
    assert time_left(tablet.wait(60)) == ("stopped", 0)
    assert "second_try" in tablet.answer(off_by=1).view["own_sum"]
    assert "own_sum" not in tablet.answer().view
    assert "new sums" in teacher.take(tablet.hand_in()[1])[0]


def test_a_child_at_a_station_finishes_her_visit(teacher, tablet):
    tablet.scan(station(teacher, minutes=1)).do(cmd.TakeStation(1)).answer().wait(60)
    assert time_left(tablet) == ("stopped", 0)
    for _ in range(3):
        tablet.answer()
    assert tablet.view["quick_sums"]["sums_done"] == 4
    assert teacher.take(tablet.hand_in()[1]) == ["Station 1: 4 new sums."]
