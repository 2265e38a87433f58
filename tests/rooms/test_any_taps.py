"""Random taps on a workshop's table phones and its console."""

from contextlib import suppress
from random import Random

import pytest

from kit.table_phones import TablePhones
from ninetynine.game.record_files import read_record
from ninetynine.insight.workshop.run_sheets import THEMES
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.challenges import voters
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.longest_rounds import longest_rounds
from ninetynine.rooms.state.changes import Changes
from ninetynine.sums.review import review


def any_tap(hall, rng):
    table = rng.choice(list(hall.room.tables.values()))
    at, turn, call = table.number, table.turn, table.open_call
    anyone, count = rng.choice(table.members or [0]), rng.choice([7, 50, 99, 105])
    player, card = table.awaited or anyone, rng.choice(["4", "9", "10", "Q", "K", "5"])
    if rng.random() < 0.06:
        return rng.choice(
            [
                cmd.GoToStep(rng.randrange(1, len(hall.room.workshop.steps) - 1)),
                cmd.GoToStep(min(hall.room.workshop.step_number + 1, 4)),
                cmd.Seat(method=rng.choice(["keep", "random"]), tables=rng.randint(2, 3)),
                cmd.SetTableDevices(rng.choice([(1, 2, 3), (1, 2, 3), (1, 3)])),
                cmd.SetChairs(at, min(8, len(table.members) + 2)),
                cmd.SitInOrder(at, tuple(table.members[1:])),
                cmd.Remove(anyone, absent=True),
            ]
        )
    if (waiting := voters(hall.room, table)) and rng.random() < 0.9:
        return cmd.Vote(waiting[0], call.turn, rng.choice([call.call, table.challenge.count]))
    taps = [
        cmd.TurnUp(at, "5"),
        cmd.CallOpening(player, turn=turn, call=5),
        *[cmd.Call(player, turn=turn, call=count, card=card, ms=900)] * 3,
        cmd.CantPlay(player, turn),
        cmd.TakeBack(at, turn),
        cmd.SetCount(at, turn, count, anyone),
        cmd.Due(at),
    ]
    if call:
        taps += [cmd.Challenge(anyone, call.turn, it) for it in (None, count, count + 1)]
    return rng.choice(taps)


@pytest.mark.parametrize("theme", THEMES)
def test_the_rows_agree_with_the_records_the_scoreboard_and_a_restart(theme, seed=1):
    hall, rng = TablePhones(theme, (4, 4, 3)), Random(seed)
    for _ in range(1200):
        hall.wall += 1500
        with suppress(RefusalError):
            hall.do(any_tap(hall, rng))
        if rng.random() < 0.1:
            hall.phone(rng.choice(list(hall.room.tables)))
    hall.do(cmd.End())
    again, longest = Changes(), {}
    assert longest_rounds(load(hall.entries, again)) == longest_rounds(hall.room)
    assert again.rounds == hall.rounds
    recorded = [it for it in hall.rounds if it.record]
    assert len(recorded) > 5
    for row in recorded:
        counts, work = review(read_record(row.record)).counts, row.teamwork
        plays = [it for it in hall.standing_calls if (it.round, it.kind) == (row.round, "play")]
        assert len(counts) == work.plays == len(plays)
        for count, call in zip(counts, work.calls, strict=bool(work.calls)):
            assert call.accepted == count or call.accepted > 99
        if work.together and work.plays:
            longest[row.table] = max(longest.get(row.table, 0), work.plays)
    assert longest == longest_rounds(hall.room)
