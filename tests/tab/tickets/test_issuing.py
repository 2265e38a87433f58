"""The tickets that a lesson on the site gives out."""

from contextlib import closing

import msgspec
import pytest

from kit.simulated_pupils import SimulatedPupil
from kit.ticket_lesson import MONDAY, Teacher, ticket_in
from kit.tickets import Tablet
from ninetynine.game.rulebook import read_rules
from ninetynine.printouts.qr import pieces
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.pupils import Supports
from ninetynine.rooms.rehearsal import NAMES
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes.classes import update_pupil
from ninetynine.store.hosts.saved import save
from ninetynine.tickets.envelope import Envelope

SITE = "https://school.test/%C3%A9cole/maths%20games/"


@pytest.fixture
def whole_class(tmp_path, run):
    with closing(Teacher(tmp_path, run, size=28)) as opened:
        yield opened


def jobs(teacher):
    return [(it.terms.job, it.terms.number, len(it.children)) for it in teacher.tickets()]


def test_seven_decks_and_six_tablets_make_six_tickets_and_one_table_to_listen_to(whole_class):
    whole_class.start(decks=7, devices=6)
    assert jobs(whole_class) == [("real-cards", it, 4) for it in range(1, 7)]
    tables = whole_class.console["tables"]
    assert [it["number"] for it in tables if it["listening"]] == [7]
    assert not any(it.get("offline") for it in whole_class.console["people"])


def test_a_table_with_no_deck_passes_its_device_round_and_spare_ones_are_stations(whole_class):
    whole_class.start(decks=6, devices=8)
    assert jobs(whole_class)[5:] == [
        ("real-cards", 6, 4),
        ("passed-round", 7, 4),
        ("station", 1, 28),
    ]


def test_a_device_each_still_makes_tables_since_devices_cannot_reach_each_other(teacher):
    teacher.start(decks=0, devices=8)
    assert [it[0] for it in jobs(teacher)][:2] == ["passed-round", "passed-round"]


def test_stations_share_the_children_who_have_no_device_at_their_table(whole_class):
    tickets = whole_class.start(decks=7, devices=3).tickets()
    assert {it.terms.job for it in tickets} == {"station"}
    assert sorted(place.person for it in tickets for place in it.terms.places) == [*range(1, 29)]


def test_a_usual_ticket_is_one_small_link_to_the_site_with_its_data_in_the_fragment(whole_class):
    for link in whole_class.start(decks=7, devices=7).links():
        address, _, data = link.partition("#ticket=")
        assert (address, pieces("ticket", data, SITE)) == (SITE, [link])
        assert len(data) <= 145


def test_a_ticket_has_its_childrens_first_names_levels_and_supports_and_nobody_elses(teacher):
    teacher.write(update_pupil, 1, ListedPerson("Ada Lovelace", "S-1815"))
    teacher.start(minutes=20, deals=False)
    ada = next(it["id"] for it in teacher.console["people"] if it["name"] == "Ada Lovelace")
    teacher.do(cmd.Mark(ada, level="twenty", spoken=True)).do(cmd.SeatPlayers())
    [link] = [it for it in teacher.links() if "Ada" in repr(ticket_in(it).children)]
    ticket = ticket_in(link)
    place = [it.person for it in ticket.terms.places].index(ada)
    creature = teacher.rows("SELECT creature FROM pupils WHERE id = 1")[0][0]
    assert creature is not None
    assert msgspec.structs.astuple(ticket.children[place]) == (
        "Ada",
        creature,
        Supports(spoken=True),
    )
    assert (ticket.terms.places[place].level, ticket.terms.minutes) == ("twenty", 20)
    content = Envelope.from_text("ticket", link.partition("=")[2]).content
    others = set(NAMES[:8]) - {it.name for it in ticket.children}
    assert len(others) == 4
    assert [it for it in (*others, "Lovelace", "S-1815", "2B") if it.encode() in content[12:]] == []
    assert Tablet(ticket, MONDAY).play(3).room.tables[ticket.terms.number].rules.limit == 20


def test_tickets_are_the_same_after_a_restart(teacher):
    before = teacher.start().links()
    teacher.restart()
    assert teacher.links() == before


def test_house_rules_travel_on_the_ticket(teacher):
    rules = 'name = "kings"\ntitle = "Big kings"\nextends = "classroom"\n[cards]\nK = 20\n'
    teacher.write(save, 1, "kings", read_rules(rules.encode(), "kings"))
    ticket = (
        teacher.start(deals=False).do(cmd.ChooseRules("kings")).do(cmd.SeatPlayers()).tickets()[0]
    )
    assert ticket.terms.rules.count_after(5, "K") == 25
    tablet = Tablet(ticket, MONDAY).play()
    teacher.take(tablet.results)
    assert teacher.rows("SELECT DISTINCT amount FROM calls WHERE card = 'K'") == [(20,)]


def test_a_flat_tablets_table_is_listened_to_and_another_can_have_its_ticket(whole_class):
    whole_class.start(decks=7, devices=6).do(cmd.SetTicket(2, False)).do(cmd.SetTicket(7, True))
    assert [it[1] for it in jobs(whole_class)] == [1, 3, 4, 5, 6, 7]
    assert [it["number"] for it in whole_class.console["tables"] if it["listening"]] == [2]


def test_a_table_on_the_teachers_own_device_needs_no_ticket(teacher):
    teacher.start().ask("POST", f"{teacher.room}/pass-round", b"table=2")
    assert [it[1] for it in jobs(teacher)] == [1]


def test_the_teachers_room_deals_nothing_to_a_pair_that_has_a_ticket(tmp_path, run):
    with closing(Teacher(tmp_path, run, size=2)) as teacher:
        teacher.start(decks=0, devices=1).do(cmd.Redeal())
        assert [it["phase"] for it in teacher.console["tables"]] == ["waiting"]


def test_before_the_deal_quick_sums_have_every_device_and_their_results_give_levels(teacher):
    tickets = teacher.start(deals=False).do(cmd.OfferQuickSums()).tickets()
    assert jobs(teacher) == [("levels", 1, 4), ("levels", 2, 4)]
    tablets = [Tablet(it, MONDAY, seed).play(20) for seed, it in enumerate(tickets)]
    teacher.take(*(it.results for it in tablets))
    found = {
        child.name: tablet.room.people[own].lesson.level
        for tablet in tablets
        for own, child in enumerate(tablet.ticket.children, 1)
    }
    assert None not in found.values()
    assert dict(teacher.rows("SELECT name, level FROM pupils")) == found
    assert teacher.console["right_sums"] == 0


def test_the_laptop_program_makes_no_lesson_tickets(host):
    assert "only on the site" in host.get(f"/r/{host.open_room('lesson')}/tickets").text


def test_over_lessons_by_ticket_a_secure_child_is_tried_at_the_next_level_and_proposed(
    tmp_path, run
):
    secure = [SimulatedPupil(seconds=4, unevenness=0.2, slip_rate=0)] * 4
    tried = []
    with closing(Teacher(tmp_path, run, size=4)) as teacher:
        for lesson in range(6):
            [ticket] = teacher.start(decks=1, devices=1).tickets()
            tablet = Tablet(ticket, teacher.clock.now, lesson, secure, deals=lesson).play(9)
            teacher.clock.now += 3_600_000
            teacher.take(tablet.results)
            tried.append({it.person for it in tablet.standing_calls if it.rules == "take-away"})
            assert (tablet.standing_calls[0].kind == "own") == (lesson > 0)
            assert tried[-1] == set(ticket.terms.trials)
        report = teacher.text("/host/classes/1/report")
    assert (tried[0], tried[-1]) == (set(), {1, 2, 3, 4})
    assert report.count(">Move up</button>") == 4
