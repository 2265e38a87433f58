"""Whatever is asked of a room, in whatever order."""

import contextlib
import copy
import json
from itertools import islice

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from kit.games import seeded
from kit.rooms import Hall
from ninetynine.game.rulebook import SHIPPED, shipped_rules
from ninetynine.insight.workshop.run_sheets import THEMES, ready_run_sheet
from ninetynine.learning.levels import LADDER
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.state.changes import Changes


def any_own_command(person, number, own, rng):
    if rng.random() < 0.2:
        return cmd.AskForSteps(person, number)
    return cmd.AnswerOwnSum(person, number, own.count + rng.randint(-1, 10), ms=900)


def any_challenge(table, rng):
    person, call = rng.choice(table.playing), table.open_call
    other = table.challenge and table.challenge.count
    return rng.choice(
        [
            cmd.Challenge(person, call.turn, rng.choice((None, -1, 0, call.call, 99, 104))),
            cmd.Vote(person, call.turn, other or 0),
            cmd.Vote(person, call.turn, rng.choice((call.call, other or 0))),
            cmd.WithdrawChallenge(person, call.turn),
        ]
    )


def any_command(hall, rng):
    room, flip = hall.room, lambda: rng.random() < 0.5
    person, number = rng.randint(1, len(room.people) + 1), rng.randint(1, 3)
    table = room.tables.get(number)
    to_do = room.people[person].lesson.own.to_do if person in room.people else {}
    if to_do and rng.random() < 0.4:
        return any_own_command(person, *rng.choice(list(to_do.items())), rng)
    if table and table.open_call and (table.phase != "choosing" or rng.random() < 0.3):
        if rng.random() < 0.9:
            return any_challenge(table, rng)
    elif table and table.in_play and rng.random() < 0.85:
        if table.settling:
            kind = rng.choice((cmd.Retry, cmd.Check))
            return kind(rng.choice(table.playing), turn=table.turn, call=rng.randint(0, 99))
        if table.draw and flip():
            kind = rng.choice((cmd.DrawCard, cmd.ConfirmOffer, cmd.LeaveDraw))
            return kind(table.draw.person, table.draw.turn)
        call = hall.next_call(rng.choice((0, 0, 1)), table)
        return replace(call, seen_ms=rng.choice((None, 0, 5_000)))
    change = rng.choice(
        [
            {"devices": rng.choice(("own", "own", "table", "none"))},
            {"everyone_checks": flip()},
            {"draws": rng.choice(("automatic", "remembered"))},
            {"second_try": flip()},
            {"own_sums": rng.random() < 0.8},
            {"table_size": rng.randint(2, 8)},
            {"at_limit": "now"},
            {"by_level": flip()},
        ]
    )
    return rng.choice(
        [
            cmd.Join(expected=flip()),
            cmd.Join("host"),
            cmd.CloseEmptyTables(),
            cmd.Join("simulated", profile=Profile(500, 0.3)),
            cmd.Arrive(person),
            cmd.Remove(person, flip()),
            cmd.Readmit(person),
            cmd.SetAway(person, flip()),
            cmd.Place(person, rng.choice((number, None)), flip()),
            cmd.AddBot(),
            cmd.Mark(person, own_sums=flip()),
            cmd.Mark(person, level=rng.choice((*LADDER, "")), untimed=flip()),
            cmd.Seat(rng.choice(("keep", "random")), rng.random() < 0.8),
            cmd.Seat(),
            cmd.Redeal(rng.choice((number, None))),
            rng.choice((cmd.DealClassRound(), cmd.CloseClassRound())),
            cmd.StepClassRound(room.log.seq, back=rng.random() < 0.2),
            cmd.Pause(rng.random() < 0.2),
            cmd.Configure(replace(room.settings, **change)),
            cmd.SetRules(shipped_rules(rng.choice(SHIPPED))),
            cmd.GoToStep(rng.randint(0, 8)),
            cmd.AddTime(5),
            cmd.TapRound(number, 0),
            cmd.Swap((person, 1)),
            cmd.KeepApart((person, 2)),
            cmd.DealNext(person, table.round_id if table else 0),
            cmd.CantPlay(person, table.turn if table else 0),
        ]
    )


def rough_session(seed, preset):
    """Gives one hall after each of its commands."""
    sheet = ready_run_sheet(preset) if preset in THEMES else None
    hall = Hall("workshop" if sheet else preset, people=7, sheet=sheet, seed=seed)
    for _ in range(250):
        before = len(hall.entries), hall.sent_to_all()
        try:
            hall.do(any_command(hall, hall.rng))
        except RefusalError:
            assert (len(hall.entries), hall.sent_to_all()) == before
        with contextlib.suppress(RefusalError):
            hall.wait(hall.rng.choice((0, 0, 0.4, 4)))
        yield hall


presets = st.sampled_from(("casual", "lesson", "lesson", *THEMES))


@seeded(60)
@given(st.integers(0, 10**6), presets)
def test_a_refusal_changes_nothing_and_the_log_replays_to_the_same_room(seed, preset):
    *_, hall = rough_session(seed, preset)
    evidence = Changes()
    before = hall.sent_to_all()
    hall.room = load(hall.entries, evidence)
    assert hall.sent_to_all() == before
    assert (evidence.calls, evidence.rounds) == (hall.calls, hall.rounds)


@contextlib.contextmanager
def with_other_hidden_cards(room, person):
    """Every pile, every hand but this person's, and any count that is not yet shown."""
    tables = [table for table in room.tables.values() if table.round]
    rounds = [table.round for table in tables]
    for table in tables:
        round = table.round = copy.copy(table.round)
        round.pile = ["AS"] * len(round.pile)
        round.hands = [
            hand if who == person else ["AS"] * len(hand)
            for who, hand in zip(table.playing, round.hands, strict=True)
        ]
        if table.settling:
            round.count += 1
    yield
    for table, round in zip(tables, rounds, strict=True):
        table.round = round


@seeded(15)
@given(st.integers(0, 10**6), presets)
def test_changing_the_hidden_cards_never_changes_what_a_player_is_sent(seed, preset):
    for hall in islice(rough_session(seed, preset), 0, None, 5):
        for screen in hall.screens():
            before = hall.sent_to(screen)
            shown = json.loads(before[0])
            person = shown.get("person") if shown.get("shared") else screen.person
            with with_other_hidden_cards(hall.room, person):
                assert hall.sent_to(screen) == before
