"""Whoever holds a ticket can put anything in its envelope, and sign any results with it.

So these change what is inside, and then seal it properly. It must be refused, or be harmless.
"""

import copy
import hmac
from collections import Counter
from random import Random

import msgspec
import pytest

from kit.server import SEED
from kit.ticket_room import WALL, TicketRoom, played_tablets, room_of
from kit.tickets import Tablet
from ninetynine.game.record import Record, replay
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.state.changes import Changes
from ninetynine.tickets.envelope import SEAL_BYTES, Envelope, UnreadableError, found_in
from ninetynine.tickets.ticket import JOBS, Ticket

ROUNDS = 150
ODD_VALUES = (
    0, 1, 2, 3, 5, 9, -1, 99, 100, 10**8, -(10**8), 2**40, True, False, None, "", "K", "AS", "ZZ",
    "bot", "host", "quick", "steps", "ended", "sample", "twenty", "removed", "table", [], [1],
    [1, 1], [[1]], {}, {"a": 1}, 1.5, b"x",
)  # fmt: skip


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        if isinstance(value[key], list | dict):
            yield from places_in(value[key])
        yield value, key


def changed(value, rng):
    """A copy with one part replaced, nudged, dropped or repeated. Short lists get their share."""
    value = copy.deepcopy(value)
    by_holder = {}
    for holder, key in places_in(value):
        by_holder.setdefault(id(holder), []).append((holder, key))
    holder, key = rng.choice(rng.choice(list(by_holder.values())))
    how = rng.random()
    if how < 0.3 and type(holder[key]) is int:
        holder[key] += rng.choice((-2, -1, 1, 2))
    elif how < 0.4:
        del holder[key]
    elif how < 0.5 and isinstance(holder, list):
        holder.insert(key, rng.choice(holder))
    else:
        holder[key] = copy.deepcopy(rng.choice(ODD_VALUES))
    return value


def signed(tablet, change):
    """The tablet's results, after `change` has been given its columns."""
    content = Envelope.from_text("results", tablet.results).content
    terms, run, began, columns = msgspec.msgpack.decode(content, type=list[msgspec.Raw])
    content = msgspec.msgpack.encode([terms, run, began, change(msgspec.msgpack.decode(columns))])
    seal = hmac.digest(tablet.ticket.key, content, "sha256")[:SEAL_BYTES]
    return Envelope(seal, content).as_text()


@pytest.mark.parametrize("job", JOBS)
def test_changed_results_are_refused_whole_or_leave_a_room_that_replays(job):
    tablet, rng, outcomes = played_tablets()[job], Random(SEED), Counter()
    hall = room_of(job)
    for _ in range(ROUNDS):
        before = len(hall.entries), hall.room.log.numbered, len(hall.room.people)
        try:
            hall.take(signed(tablet, lambda columns: changed(columns, rng)))
        except (UnreadableError, RefusalError) as refusal:
            outcomes[type(refusal)] += 1
            assert (len(hall.entries), hall.room.log.numbered, len(hall.room.people)) == before
            continue
        outcomes["taken"] += 1
        again = Changes()
        load(hall.entries, again)
        assert again.calls == hall.calls
        for call in hall.calls:
            assert 0 <= call.count <= 99
            assert hall.room.people[call.person].is_child
            # A workshop's rules have a card that sets the count.
            kept = (call.count, 99) if job == "workshop" else (call.count,)
            assert call.result in kept if call.amount is None else abs(call.amount) <= 10
        for row in hall.rounds:
            replay(msgspec.json.decode(row.record, type=Record))
        hall.sent_to_all()
        hall = room_of(job)
    assert min(outcomes[it] for it in (UnreadableError, RefusalError, "taken")) > 0


@pytest.mark.parametrize("job", JOBS)
def test_a_changed_ticket_is_refused_or_opens_a_room_that_can_be_shown(job):
    ticket, rng, opened = played_tablets()[job].ticket, Random(SEED), 0
    content = msgspec.msgpack.decode(Envelope.from_text("ticket", ticket.as_text()).content)
    for _ in range(ROUNDS):
        text = Envelope(ticket.key, msgspec.msgpack.encode(changed(content, rng))).as_text()
        try:
            tablet = Tablet(Ticket.from_text(text), WALL)
        except UnreadableError:
            continue
        opened += 1
        msgspec.json.encode(tablet._view("tablet"))
        assert load(tablet.entries).people.keys() == tablet.room.people.keys()
        assert tablet.results
    assert 0 < opened < ROUNDS


def test_any_bytes_in_an_envelope_and_any_text_are_refused():
    rng, hall = Random(SEED), TicketRoom()
    for _ in range(300):
        sealed = Envelope(rng.randbytes(SEAL_BYTES), rng.randbytes(rng.randrange(60))).as_text()
        text = "".join(rng.choices([*"aZ09-_.=%# \n\0é", "ticket=", "results=", "AQAP"], k=40))
        for data in (sealed, *found_in(f"ticket=A{text}", "ticket")):
            for read in (Ticket.from_text, hall.take):
                with pytest.raises(UnreadableError):
                    read(data)


def with_cell(tag, name, at, value):
    def change(columns):
        columns[2][tag][name][at] = value
        return columns

    return change


@pytest.mark.parametrize(
    ("job", "change"),
    [
        ("real-cards", with_cell("called", "count", 3, 98)),
        ("real-cards", with_cell("called", "person", 0, 5)),
        ("real-cards", with_cell("called", "card", 3, "ZZ")),
        ("real-cards", with_cell("own-sum-set", "sum.count", 0, 5000)),
        ("real-cards", with_cell("own-called", "ms", 0, -5)),
        ("passed-round", with_cell("dealt", "pile", 0, "AS " * 40)),
    ],
    ids=[
        "false count",
        "out of turn",
        "no such card",
        "no such sum",
        "negative time",
        "stacked deck",
    ],
)
def test_play_that_the_engine_would_not_allow_is_refused_although_it_is_signed(job, change):
    tablet = played_tablets()[job]
    assert TicketRoom().take(signed(tablet, lambda it: it)).sums > 0
    with pytest.raises(RefusalError, match="play that the rules do not allow"):
        TicketRoom().take(signed(tablet, change))
