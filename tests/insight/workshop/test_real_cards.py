"""Each figure, from play that was planted on table phones. Mis-taps are undone along the way."""

from kit.table_phones import TablePhones
from ninetynine.insight.workshop.claims import Finding
from ninetynine.insight.workshop.figures import FIGURES
from ninetynine.insight.workshop.findings import habits
from ninetynine.rooms import commands as cmd
from ninetynine.words.phrases import english

TABLES = (1, 2, 3)


def slides_of(found, theme):
    said = {it.id: it.finding(found, english) for it in FIGURES if it.theme == theme}
    return {id for id, it in said.items() if isinstance(it, Finding)}


def others(hall, at):
    table = hall.room.tables[at]
    return [it for it in table.members if it != table.open_call.person]


def test_change():
    hall = TablePhones("change", (4, 4, 4))
    for at in TABLES:
        hall.turn_up("5", at).put_down("8", 40, at).undo(at)
        for card, call in (("2", 7), ("J", 17), ("10", 7), ("3", 11)):
            hall.put_down(card, call, at)
    hall.do(cmd.GoToStep(3))
    for at in TABLES:
        hall.turn_up("5", at)
        for card, call in (("J", 15), ("10", 5), ("K", 99), ("10", 35)):
            hall.put_down(card, call, at)
    found = hall.do(cmd.GoToStep(4)).found()
    # Each table also has the dealer's call of the card that was turned up.
    assert (found.before[:2], found.after[:2]) == ((15, 3), (15, 6))
    assert found.before.turn_seconds == found.after.turn_seconds == 2
    assert (found.traps, found.old_calls) == (9, 6)
    assert [it.old_calls for it in found.tables] == [2, 2, 2]
    assert (found.moment[-1].call, found.moment[-1].result) == (99, 25)
    assert slides_of(found, "change") == {"pace", "old-rules", "moment"}


def test_speaking_up():
    hall = TablePhones("speaking-up", (4, 4, 4))
    for at in TABLES:
        hall.turn_up("5", at).put_down("2", 8, at)
        first, *voters = others(hall, at)
        hall.challenge(voters[0], 7, [(first, 7), (voters[1], 7)], at).undo(at)
        hall.challenge(first, 7, [(it, 7) for it in voters], at)
        hall.put_down("3", 10, at)
        first, *voters = others(hall, at)
        hall.challenge(first, 11, [(it, 11) for it in voters], at)
        hall.put_down("2", 13, at).put_down("K", 99, at).put_down("10", 88, at)
        hall.put_down("A", 89, at).put_down("A", 90, at)
        table = hall.room.tables[at]
        hall.do(cmd.SetCount(at, table.turn, 91, table.awaited)).put_down("A", 92, at).go_out(at)
    found = hall.found()
    assert found.speaking.wrong == (6, 3, 3)
    assert (found.speaking.built_on, found.speaking.longest_run) == ((9, 24), 2)
    assert found.speaking.outvoted == (3, 3)
    assert found.speaking.challengers[:3] == ((3, 12), 3, (6, 6))
    assert slides_of(found, "speaking-up") == {"unchallenged", "built-on", "outvoted", "same-few"}


def test_together():
    hall = TablePhones("together", (4, 4, 4, 0))
    for step, plays in ((2, 3), (4, 8)):
        hall.do(cmd.GoToStep(step))
        for at in TABLES:
            hall.turn_up("5", at)
            for _ in range(plays + at):
                hall.put_down("A", at=at)
            hall.go_out(at).undo(at).go_out(at)
    found = hall.do(cmd.TypeLongest(4, 30)).found()
    assert found.together.competing == (3, 5, (0, 0))
    assert found.together.together == (3, 10, (0, 0))
    assert found.together.longest == [(4, 30), (3, 11), (2, 10), (1, 9)]
    assert slides_of(found, "together") == {"round-length", "longest"}


def test_merger():
    """Table 1 keeps its rules, table 2 takes up its newcomer's, and table 3 never challenges."""
    hall = TablePhones("merger", (4, 4, 4)).do(cmd.GoToStep(3)).do(cmd.GoToStep(4))
    for at in TABLES:
        table = hall.turn_up("8", at).room.tables[at]
        [newcomer] = table.tally.newcomers
        resident = next(it for it in table.members if it != newcomer)
        winner = table.taught[newcomer if at == 2 else resident]
        for _ in range(16):
            if table.round.count != 40:
                hall.do(cmd.SetCount(at, table.turn, 40, table.awaited))
            caller, count = table.awaited, winner.count_after(40, "Q")
            hall.put_down("Q", at=at)
            if at != 3 and table.round.count != count:
                challenger = resident if caller == newcomer else newcomer
                hands = [(it, count) for it in others(hall, at) if it != challenger]
                hall.challenge(challenger, count, hands, at)
        hall.go_out(at)
    found = hall.found()
    assert found.merger.challenged == ((4, 12), (12, 36))
    assert found.merger.ended_with == {1: "residents", 2: "newcomers", 3: "both"}
    assert found.merger.gave_way == ((0, 3), (3, 9))
    assert [it.tables for it in found.merger.sets] == [[1], [2], [3]]
    assert slides_of(found, "merger") == {"newcomers", "whose-rules", "gave-way", "reveal"}


def test_a_room_that_goes_over_to_table_phones_keeps_its_calls_and_claims_no_hands():
    hall = TablePhones("change").set_way("own")
    for _ in range(4):
        hall.join()
    hall.do(cmd.Seat(method="random"))
    hall.play()
    hall.play(off_by=1)
    hall.set_way("middle").do(cmd.SetTableDevices((1,))).turn_up("5").put_down("J", 15)
    hall.do(cmd.GoToStep(3)).turn_up("5")
    for _ in range(10):
        hall.put_down("2")
    found = hall.do(cmd.GoToStep(4)).found()
    assert (found.before[:2], found.after[:2]) == ((4, 1), (11, 0))
    assert (found.activity[:2], found.is_partial) == ((4, 1), False)
    assert "real cards" in habits(found, english).why
