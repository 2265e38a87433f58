"""Whatever is asked of a room, in whatever order."""

import contextlib

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ninetynine.game.rulebook import SHIPPED, shipped_rules
from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.room import Changes
from ninetynine.rooms.views.console import console_view
from ninetynine.rooms.views.player import PlayerView, options_of, show_seat
from ninetynine.rooms.views.projector import projector_view
from ninetynine.rooms.views.room import room_view
from ninetynine.rooms.views.table import table_view
from tests.kit.games import seeded
from tests.kit.rooms import Hall


def any_command(hall, rng):
    room, flip = hall.room, lambda: rng.random() < 0.5
    person, number = rng.randint(1, len(room.people) + 1), rng.randint(1, 3)
    table = room.tables.get(number)
    if table and table.in_play and rng.random() < 0.85:
        if table.settling:
            kind = rng.choice((cmd.Retry, cmd.Check))
            return kind(rng.choice(table.playing), turn=table.turn, call=rng.randint(0, 99))
        if table.draw and flip():
            return rng.choice((cmd.DrawCard, cmd.ConfirmOffer))(table.draw.person, table.draw.turn)
        return hall.next_call(rng.choice((0, 0, 1)), table)
    change = rng.choice(
        [
            {"devices": rng.choice(("own", "own", "table", "none"))},
            {"everyone_checks": flip()},
            {"draws": rng.choice(("automatic", "remembered"))},
            {"second_try": flip()},
            {"table_size": rng.randint(2, 8)},
            {"at_limit": "now"},
        ]
    )
    return rng.choice(
        [
            cmd.Join(expected=flip()),
            cmd.Join("host"),
            cmd.Join("simulated", profile=Profile(500, 0.3)),
            cmd.Arrive(person),
            cmd.Remove(person, flip()),
            cmd.Readmit(person),
            cmd.SetAway(person, flip()),
            cmd.Place(person, rng.choice((number, None)), flip()),
            cmd.AddBot(),
            cmd.Seat(rng.choice(("keep", "random")), rng.random() < 0.8),
            cmd.Seat(),
            cmd.Redeal(rng.choice((number, None))),
            cmd.StartSample((person, 1)),
            cmd.StepSample(table.turn if table else 0),
            cmd.Pause(rng.random() < 0.2),
            cmd.Configure(replace(room.settings, **change)),
            cmd.SetRules(shipped_rules(rng.choice(SHIPPED))),
            cmd.GoToStep(rng.randint(0, 5)),
            cmd.AddTime(5),
            cmd.TapRound(number, 0),
            cmd.Swap((person, 1)),
            cmd.KeepApart((person, 2)),
            cmd.DealNext(person, table.round_id if table else 0),
            cmd.CantPlay(person, table.turn if table else 0),
        ]
    )


def view_of(room, directory, person):
    view = PlayerView(room_view(room, room.at), options_of(room.settings), person.status)
    if table := room.tables.get(person.table):
        view.table = table_view(room, directory, table, room.at)
        show_seat(view, room, table, person)
    return msgspec.json.encode(view)


def all_views(room, directory):
    staff = console_view(room, directory, (), room.at), projector_view(room, directory, room.at)
    return [
        msgspec.json.encode(staff),
        *(view_of(room, directory, it) for it in room.people.values()),
    ]


def rough_session(seed, preset):
    sheet = usual_run_sheet() if preset == "workshop" else None
    hall = Hall(preset, people=7, sheet=sheet, seed=seed)
    for _ in range(250):
        before = len(hall.entries), all_views(hall.room, hall.directory)
        try:
            hall.do(any_command(hall, hall.rng))
        except RefusalError:
            assert (len(hall.entries), all_views(hall.room, hall.directory)) == before
        with contextlib.suppress(RefusalError):
            hall.wait(hall.rng.choice((0, 0, 0.4, 4)))
    return hall


sessions = st.builds(
    rough_session, st.integers(0, 10**6), st.sampled_from(("casual", "lesson", "workshop"))
)


@seeded(40)
@given(sessions)
def test_a_refusal_changes_nothing_and_the_log_replays_to_the_same_room(hall):
    evidence = Changes()
    replayed = load(hall.entries, evidence)
    assert all_views(replayed, hall.directory) == all_views(hall.room, hall.directory)
    assert (evidence.calls, evidence.rounds) == (hall.calls, hall.rounds)


@seeded(15)
@given(sessions)
def test_changing_the_hidden_cards_never_changes_what_a_player_is_sent(hall):
    for person in hall.room.people.values():
        before = view_of(hall.room, hall.directory, person)
        for table in (it for it in hall.room.tables.values() if it.round):
            others = [
                hand
                for who, hand in zip(table.playing, table.round.hands, strict=True)
                if who != person.id
            ]
            for cards in (table.round.pile, *others):
                cards[:] = ["AS"] * len(cards)
            if table.settling:
                table.round.count = 1
        assert view_of(hall.room, hall.directory, person) == before
