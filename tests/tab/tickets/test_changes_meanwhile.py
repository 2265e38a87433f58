"""The teacher changes her lesson while its tickets are out, and no sum goes to the wrong child."""

import pytest

from kit.ticket_lesson import MONDAY, SUMS_BY_NAME
from kit.tickets import Tablet, add_twos, seated
from ninetynine.rooms import commands as cmd

DAY = 86_400_000


def people_on(ticket):
    return [it.person for it in ticket.terms.places]


def asked(teacher):
    return [(it["person"], it["calls"], it["likely"]) for it in teacher.console["asked"]]


def named(teacher):
    return {it["name"]: it["id"] for it in teacher.console["people"]}


def awaited(teacher):
    return [it["title"] for it in teacher.console["tickets"] if it["sums"] is None]


def test_a_child_who_takes_her_own_name_after_a_correction_keeps_her_sums(teacher):
    ticket = teacher.start().tickets()[0]
    wrong, right = (it.name for it in ticket.children[:2])
    tablet = add_twos(seated(ticket, (1, 3, 4)), 3)
    teacher.take(tablet.results)
    teacher.do(cmd.GiveCalls(*people_on(ticket)[:2], is_playing=True))
    tablet.send(cmd.BreakOff(1, tablet.room.tables[1].round_id))
    add_twos(tablet.send(cmd.SitInOrder(1, (2, 3, 4))).send(cmd.TurnUp(1, "5")), 9)
    teacher.take(tablet.results)
    sums = dict(teacher.rows(SUMS_BY_NAME))
    assert (sums[right], wrong in sums) == (4, False)


@pytest.mark.parametrize("is_playing", [False, True])
def test_more_sums_under_a_name_that_was_put_right_are_asked_about_once(is_playing, teacher):
    one, other = teacher.start().tickets()
    wrong, right = one.children[0].name, other.children[0].name
    tablet = add_twos(seated(one), 8)
    teacher.take(tablet.results)
    teacher.do(cmd.GiveCalls(named(teacher)[wrong], named(teacher)[right], is_playing=is_playing))
    assert teacher.take(add_twos(tablet, 8).results) == [
        "Table 1: 8 new sums. A name that you had put right was used again, so the console asks "
        "who by."
    ]
    teacher.take(add_twos(tablet, 4).results)
    assert asked(teacher) == [(named(teacher)[wrong], 3, [named(teacher)[right]])]
    teacher.do(cmd.SettleDispute(teacher.console["asked"][0]["dispute"], named(teacher)[right]))
    sums = dict(teacher.rows(SUMS_BY_NAME))
    assert (sums[right], wrong in sums) == (5, False)


def test_more_sums_under_a_pupils_name_are_asked_about_after_her_seat_was_merged(teacher):
    one, other = teacher.start().tickets()
    wrong, right = people_on(one)[0], people_on(other)[0]
    tablet = add_twos(seated(one), 8)
    teacher.take(tablet.results)
    teacher.do(cmd.SamePerson(wrong, right)).take(add_twos(tablet, 8).results)
    assert asked(teacher) == [(wrong, 2, [right])]


def test_after_a_swap_an_old_ticket_is_asked_about_and_a_new_one_is_not(teacher):
    old = teacher.start().tickets()[0]
    first, second = (it.name for it in old.children[:2])
    teacher.do(cmd.SwapNames(tuple(people_on(old)[:2])))
    teacher.take(add_twos(seated(teacher.tickets()[0]), 4).results)
    assert asked(teacher) == []
    teacher.take(add_twos(seated(old, (1, 3, 4), seed=2), 9).results)
    assert dict(teacher.rows(SUMS_BY_NAME))[first] == 1 + 3
    assert asked(teacher) == [(named(teacher)[first], 3, [named(teacher)[second]])]


def test_a_guest_is_asked_about_once_and_a_latecomer_whom_the_teacher_typed_is_offered(teacher):
    tickets = teacher.start().tickets()
    teacher.do(cmd.AddNames(("Yan",)))
    [hers] = [old for old, new in zip(tickets, teacher.tickets(), strict=True) if old != new]
    tablet = seated(hers, (1, 2, 3, 4, 5))
    for _ in range(2):
        teacher.take(add_twos(tablet, 10).results)
    assert [it[1:] for it in asked(teacher)] == [(4, [named(teacher)["Yan"]])]


def test_a_child_who_played_at_another_table_is_no_longer_absent(teacher):
    one, other = teacher.start().tickets()
    wanderer = people_on(other)[0]
    teacher.take(add_twos(seated(other, (2, 3, 4)), 3).results)
    teacher.take(add_twos(seated(one, (1, 2, 3, 4, 5), seed=2), 5).results)
    teacher.do(cmd.SettleDispute(teacher.console["asked"][0]["dispute"], wanderer))
    teacher.do(cmd.SeatPlayers("random"))
    assert sorted(it for ticket in teacher.tickets() for it in people_on(ticket)) == [*range(1, 9)]


def test_only_results_with_sums_on_a_ticket_of_the_present_groups_tick_a_table_off(teacher):
    one, other = teacher.start().tickets()
    teacher.take(add_twos(seated(one), 2).results, Tablet(other, MONDAY, seed=2).results)
    assert awaited(teacher) == ["Table 2"]
    teacher.do(cmd.SeatPlayers("random"))
    assert teacher.take(add_twos(seated(other, seed=3), 2).results) == [
        "Table 2, before the regrouping: 2 new sums."
    ]
    assert awaited(teacher) == ["Table 1", "Table 2"]
    teacher.take(add_twos(seated(teacher.tickets()[0], seed=4), 2).results)
    assert awaited(teacher) == ["Table 2"]


def test_tickets_that_were_printed_before_the_deal_tick_their_tables_off(teacher):
    ticket = teacher.start(deals=False).do(cmd.SeatPlayers(deal=False)).tickets()[0]
    teacher.do(cmd.SeatPlayers("keep")).take(add_twos(seated(ticket), 2).results)
    assert awaited(teacher) == ["Table 2"]


@pytest.mark.parametrize(("plan", "limit"), [("down", 10), ("up", 99)])
def test_the_plan_for_a_lone_child_is_on_her_tables_ticket(plan, limit, teacher):
    teacher.start(deals=False).do(cmd.Mark(1, level="ten")).do(cmd.SeatPlayers(deal=False))
    teacher.do(cmd.PlanForLoneChild(1, plan)).do(cmd.SeatPlayers("keep"))
    [ticket] = [it for it in teacher.tickets() if 1 in people_on(it)]
    tablet = Tablet(ticket, MONDAY).play(4)
    assert tablet.room.tables[ticket.terms.number].rules.limit == limit
    teacher.take(tablet.results)
    assert len(teacher.rows("SELECT * FROM calls")) == len(tablet.standing_calls) > 0


def test_results_from_before_a_change_of_class_are_refused_with_that_cause(teacher):
    teacher.add_class("3C")
    ticket = teacher.start(deals=False).do(cmd.OfferQuickSums()).tickets()[0]
    [line] = teacher.do(cmd.ChooseClass(2)).take(Tablet(ticket, MONDAY).play().results)
    assert "or the lesson’s class has been changed" in line
    assert teacher.rows("SELECT * FROM calls") == []


def test_a_child_who_leaves_the_class_while_her_ticket_is_out_keeps_its_sums(teacher):
    ticket = teacher.start(deals=False).do(cmd.OfferQuickSums()).tickets()[0]
    tablet = Tablet(ticket, MONDAY).play()
    her = next(it for it in teacher.klass.pupils if it.name == ticket.children[0].name)
    teacher.submit(f"/host/pupils/{her.id}/left")
    teacher.take(tablet.results)
    assert dict(teacher.rows(SUMS_BY_NAME))[her.name] == len(tablet.room.people[1].play.results)


def test_one_child_finds_her_level_again_and_the_others_keep_theirs(teacher):
    def found():
        return [(it["sums"], it["found"]) for it in teacher.console["quick_sums"]["rows"]][1:4]

    old = teacher.start(deals=False).do(cmd.OfferQuickSums()).tickets()[0]
    teacher.take(Tablet(old, MONDAY).play().results)
    before = found()
    assert (awaited(teacher), len(teacher.tickets())) == (["Levels 2"], 1)
    teacher.do(cmd.RepeatQuickSums(people_on(old)[0]))
    assert awaited(teacher) == ["Levels 1", "Levels 2"]
    assert people_on(teacher.tickets()[0]) == people_on(old)[:1]
    teacher.take(Tablet(old, MONDAY, seed=7).play().results)
    assert (awaited(teacher), found()) == (["Levels 2"], before)
    assert None not in dict(before).values()


def test_the_rest_of_a_go_that_was_set_aside_finds_no_level(teacher):
    ticket = teacher.start(deals=False).do(cmd.OfferQuickSums()).tickets()[0]
    tablet = Tablet(ticket, MONDAY).play(0.7)
    teacher.take(tablet.results)
    assert teacher.console["quick_sums"]["rows"][0]["sums"] > 0
    teacher.do(cmd.RepeatQuickSums(people_on(ticket)[0]))
    while open := tablet.room.people[1].lesson.quick.open:
        tablet.send(cmd.AnswerOwnSum(1, open[0], 1))
    assert "no new" not in teacher.take(tablet.results)[0]
    assert teacher.console["quick_sums"]["rows"] == []
    assert awaited(teacher) == ["Levels 1", "Levels 2"]


def test_a_child_who_was_marked_away_and_played_does_not_make_a_table_of_nine(teacher):
    [ticket] = teacher.start(decks=1, devices=1, table_size=8).tickets()
    teacher.do(cmd.Remove(8, absent=True)).do(cmd.AddNames(("Yan",)))
    teacher.take(add_twos(seated(ticket, tuple(range(1, 9))), 10).results)
    assert [len(it.children) for it in teacher.tickets()] == [8]


def test_a_seat_that_a_restore_has_given_to_another_child_gets_no_sums(teacher):
    backup = teacher.start().ask("GET", "/host/backup/new").body
    tickets = teacher.do(cmd.AddNames(("Yan",))).tickets()
    [hers] = [it for it in tickets if len(it.children) == 5]
    teacher.restore(backup)
    teacher.do(cmd.AddNames(("Xia",)))
    assert teacher.take(add_twos(seated(hers, (1, 2, 3, 4, 5)), 5).results) == [
        "This lesson has been restored from a backup that is older than the ticket."
    ]


def test_the_teacher_is_told_when_last_weeks_ticket_was_played_today(teacher):
    ticket = teacher.start().tickets()[0]
    teacher.do(cmd.End()).clock.now += 7 * DAY
    tablet = Tablet(ticket, teacher.clock.now).play(2)
    [line] = teacher.start().take(tablet.results)
    assert line.startswith("Table 1, in the lesson of 4 Jan 2027")
    assert line.endswith("11 Jan 2027, on that lesson’s ticket. Each lesson needs new tickets.")
