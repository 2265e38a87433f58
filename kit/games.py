"""Hypothesis strategies that generate rules and rounds, for property tests of the engine."""

from random import Random

from hypothesis import HealthCheck, assume, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ninetynine import Draw, Play, Round, RulesError, Stuck
from ninetynine.game.cards import RANKS, deck_of
from ninetynine.game.rulebook import SHIPPED, shipped_rules
from ninetynine.game.rulebook.keys import rules_from_keys


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def house(extends="classroom", **keys):
    """Rules from the keys of a rule file, with no trial rounds."""
    return rules_from_keys({"extends": extends, **keys}, "house", shipped_rules)


effects = st.builds(
    lambda change, turn, reverse: change | turn | {"reverse": reverse},
    st.just({})
    | st.fixed_dictionaries({"set": st.integers(0, 20)})
    | st.fixed_dictionaries(
        {"add": st.lists(st.integers(-20, 20), min_size=1, max_size=3, unique=True)}
    ),
    st.sampled_from([{}, {"skip": True}, {"choose_next": True}]),
    st.booleans(),
)


@st.composite
def house_rules(draw):
    """Rules that are consistent, though their rounds may never end."""
    ranks = draw(st.lists(st.sampled_from(RANKS), min_size=1, unique=True))
    keys = {
        "limit": draw(st.integers(20, 120)),
        "floor": draw(st.sampled_from([0, -15, "none"])),
        "hand_size": draw(st.integers(1, 8)),
        "bounce": draw(st.booleans()),
        "turn_up": draw(st.booleans()),
        "first": draw(st.sampled_from(["dealer", "left-of-dealer"])),
        "stuck": draw(st.sampled_from(["out", "loses"])),
        "winner": draw(st.sampled_from(["last-in", "last-at-limit", "first-at-limit", "nobody"])),
        "next_dealer": draw(st.sampled_from(["left", "loser", "winner"])),
        "tokens": draw(st.integers(0, 3)),
        "ranks": ranks,
        "cards": draw(st.dictionaries(st.sampled_from(ranks), effects, max_size=4))
        | draw(st.dictionaries(st.sampled_from(deck_of(ranks)), effects, max_size=2)),
    }
    try:
        return house(**keys)
    except RulesError:
        return assume(False)


any_rules = st.sampled_from(SHIPPED).map(shipped_rules) | house_rules()
seeds = st.integers(0, 2**32)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=6,
)


@st.composite
def damaged(draw, data):
    """These bytes with a stretch cut out and something put in its place."""
    start = draw(st.integers(0, len(data)))
    end = start + draw(st.integers(0, 12))
    scraps = [b"[", b"{", b'"', b"\n", b"-", b"9" * 30, b"1e999", b"\\ud800", b"\x1b[2J", b"="]
    return data[:start] + draw(st.binary(max_size=4) | st.sampled_from(scraps)) + data[end:]


def careless_play(rules, players, seed, most_moves=300):
    """Give one round as dealt and after each move. Players forget draws and miscall."""
    rng = Random(seed)
    round = Round.deal(rules, players, Random(seed), rng.randrange(players))
    yield round
    while round.turn is not None and len(round.moves) < most_moves:
        if round.drawer is not None and rng.random() < 0.9:
            move = Draw(round.drawer)
        else:
            move = rng.choice(round.view(round.turn).legal_moves())
        if isinstance(move, Play):
            call = round.check_play(move) + rng.choice([0, 0, 0, 1, -10])
            move = replace(move, call=call)
        round.make(move)
        yield round


def any_move(round, rng):
    """A move that may well be against the rules."""
    seat = rng.choice([round.turn or 0, rng.randrange(-1, len(round.hands) + 1)])
    card = rng.choice([*round.hands[round.turn or 0], rng.choice(deck_of(RANKS))])
    return rng.choice(
        [
            Draw(seat),
            Stuck(seat),
            Play(seat, card),
            Play(seat, card, 11),
            Play(seat, card, next=rng.randrange(-1, 9)),
            "pass",
        ]
    )


def state_of(round):
    return (
        [list(hand) for hand in round.hands],
        list(round.pile),
        list(round.discards),
        list(round.moves),
        list(round.reshuffles),
        round.outcome,
        [round.view(seat) for seat in range(len(round.hands))],
    )
