"""Makes a creature or language that was chosen under a wrong name follow the child who chose it.

A choice goes where her calls go. It stays with her seat when names are swapped, and moves with the
call that she made next to it when the host moves calls. The name gets back what it had before, in
the room and in the saved class. `choices.py` describes the record that makes this possible.
"""

from collections.abc import Callable, Container, Sequence

from msgspec.structs import replace

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people.choices import (
    CHOSEN,
    Choice,
    ChoiceCorrected,
    ChoiceMove,
    ChoiceRecord,
    Chosen,
)
from ninetynine.rooms.people.transaction import Transaction

_AT_A_STATION = -1
"""The `held_since` of a choice made on a device that is passed round for quick sums, for as long as
the child has that device.
"""
_IN_KEEPING = -2
"""The `held_since` of a guest's choice that another name keeps for her, since her own has gone."""


def note_choice(transaction: Transaction, seat: int, what: Chosen, value: str) -> None:
    """Record what the child in a seat has chosen. Call this before the name is given it."""
    room, record = transaction.room, _record_of(transaction, seat)
    person = room.people[seat]
    is_at_a_station = person.lesson.quick.station_calls is not None
    choice = Choice(
        what,
        value,
        seq=room.log.seq,
        after_call=room.log.numbered,
        held_since=_AT_A_STATION if is_at_a_station else person.identity.taken_at,
        fills_a_gap=what == "creature" and record.value(what) is None,
    )
    # Of the choices that she makes between two calls, only the last is kept.
    slot = (what, choice.after_call, choice.held_since)
    tried = [it for it in record.made if (it.what, it.after_call, it.held_since) == slot]
    if any(it.fills_a_gap and not it.lapsed for it in tried):
        choice = replace(choice, fills_a_gap=True)
    label = transaction.directory.labels[seat]
    transaction.label(seat, replace(label, choices=record.without(tried).adding([choice])))


def of_present_child(transaction: Transaction, seat: int) -> list[Choice]:
    """The choices made by the child who has this seat now."""
    since = transaction.room.people[seat].identity.taken_at
    return [it for it in _record_of(transaction, seat).made if it.held_since == since]


def move(transaction: Transaction, choices: Sequence[Choice], source: int, to: int) -> None:
    """Take choices from one name, and make them those of the child who has the seat `to`."""
    since = transaction.room.people[to].identity.taken_at
    _move(transaction, choices, source, to, lambda it: replace(it, held_since=since, lapsed=False))


def credit(transaction: Transaction, command: cmd.Credit, also: Sequence[Choice] = ()) -> None:
    """Move calls, with the choices that were made among them and any in `also`."""
    room, source, to = transaction.room, command.source, command.to
    record, hers = _record_of(transaction, source), of_present_child(transaction, source)
    moving = [
        it
        for it in record.made
        if it.held_since != _IN_KEEPING
        and (command.merged or it in also or _is_among(transaction, source, it, command.calls))
    ]
    number = len(room.identity.corrections)
    transaction.decide(command)
    may_be_undone = len(room.identity.corrections) > number

    def moved(choice: Choice) -> Choice:
        step = ChoiceMove(number, choice.held_since, choice.lapsed)
        keeps_the_seat = command.merged and choice in hers
        return replace(
            choice,
            held_since=room.people[to].identity.taken_at if keeps_the_seat else 0,
            lapsed=False,
            moves=(*choice.moves, step) if may_be_undone else choice.moves,
        )

    if source != to and moving:
        befores = record.before_corrections | ({number: record.before} if may_be_undone else {})
        _rewrite(transaction, source, replace(record, before_corrections=befores))
        _move(transaction, moving, source, to, moved)


def _is_among(transaction: Transaction, seat: int, choice: Choice, calls: Container[int]) -> bool:
    """True if `calls` has the chooser's first call after the choice, or else her last before it."""
    person = transaction.room.people[seat]
    hers = set(person.identity.device_calls)
    if choice.held_since != person.identity.taken_at:
        hers = person.play.results.keys() - hers
    later = (it for it in hers if it > choice.after_call)
    return min(later, default=max(hers, default=-1)) in calls


def undo(transaction: Transaction, number: int) -> None:
    """Give back the choices that a correction moved, unless the teacher has made another since."""
    source = transaction.room.identity.corrections[number].source
    record = _record_of(transaction, source)
    then, now = record.before_corrections.get(number, {}), record.before

    def as_it_was(choice: Choice) -> Choice:
        *earlier, step = choice.moves
        lapsed = step.lapsed or then.get(choice.what) != now.get(choice.what)
        return replace(choice, held_since=step.held_since, lapsed=lapsed, moves=tuple(earlier))

    for seat, made in _all_choices(transaction):
        moved = [it for it in made if it.moves and it.moves[-1].correction == number]
        _move(transaction, moved, seat, source, as_it_was)


def leave_with_device(transaction: Transaction, seat: int, *, was_wrong: bool) -> None:
    """Have the choices of a device that is losing a name go with the next name that it takes.

    If its child has said that the name `was_wrong`, the name loses them at once.
    """
    for device in transaction.directory.devices_of(seat)[:1]:
        hers = of_present_child(transaction, seat)
        left = [replace(it, device=device, lapsed=it.lapsed or was_wrong) for it in hers]
        if left:
            _rewrite(transaction, seat, _record_of(transaction, seat).without(hers).adding(left))


def keep_for_guest(transaction: Transaction, guest: int, wanted: int) -> None:
    """Have the name that a guest is waiting for keep the choices that she left with her device.

    The name that she typed is erased as she gives it up, if it has no calls.
    """
    if transaction.directory.is_guest(guest) and not transaction.room.people[guest].play.results:
        hers = [it for it in _record_of(transaction, guest).made if it.device]
        kept = (replace(it, held_since=_IN_KEEPING, lapsed=True) for it in hers)
        if hers:
            _rewrite(transaction, guest, _record_of(transaction, guest).without(hers))
            _rewrite(transaction, wanted, _record_of(transaction, wanted).adding(kept))


def creatures_held_back(transaction: Transaction, seat: int) -> list[str]:
    """The creatures that a correction may yet give to other names, which this one may not pick."""
    others = (it for it, _ in _all_choices(transaction) if it != seat)
    return [it for other in others for it in _record_of(transaction, other).may_return("creature")]


def rejoin_devices(transaction: Transaction) -> None:
    """Give the choices that were left with a device to the name that it has taken since."""
    people = transaction.room.people
    for seat, made in _all_choices(transaction):
        for choice in (it for it in made if it.device):
            places = transaction.directory.assignments_of(choice.device or "")
            seats = (it.person for it in places if it.person in people and not it.pending)
            taken = next(
                (it for it in seats if it and people[it].identity.taken_at > choice.seq), 0
            )
            if taken:
                move(transaction, [choice], seat, taken)


def leave_station(transaction: Transaction, seat: int, device: str, *, was_wrong: bool) -> None:
    """Leave a station's choices with the name or, if it `was_wrong`, with the device."""
    record = _record_of(transaction, seat)
    if hers := [it for it in record.made if it.held_since == _AT_A_STATION]:
        left = (replace(it, held_since=0) for it in hers)
        kept = (replace(it, lapsed=True, device=device) if was_wrong else it for it in left)
        _rewrite(transaction, seat, record.without(hers).adding(kept))


def take_station(transaction: Transaction, seat: int, device: str) -> None:
    """Give the choices made under a wrong name on a station to the name that is tapped next."""
    for wrong, made in _all_choices(transaction):
        hers = [it for it in made if it.device == device and not it.held_since]
        _move(
            transaction,
            hers,
            wrong,
            seat,
            lambda it: replace(it, held_since=_AT_A_STATION, lapsed=False),
        )


def _all_choices(transaction: Transaction) -> list[tuple[int, tuple[Choice, ...]]]:
    labels = transaction.directory.labels
    return [(it, _record_of(transaction, it).made) for it in labels if labels[it].choices]


def _move(
    transaction: Transaction,
    choices: Sequence[Choice],
    source: int,
    to: int,
    changed: Callable[[Choice], Choice],
) -> None:
    if not choices:
        return
    _rewrite(transaction, source, _record_of(transaction, source).without(choices))
    # An erased person keeps nothing.
    if transaction.directory.labels[to].name:
        arriving = (replace(changed(it), device=None) for it in choices)
        _rewrite(transaction, to, _record_of(transaction, to).adding(arriving))


def _record_of(transaction: Transaction, seat: int) -> ChoiceRecord:
    """A name's choices, allowing for whatever the teacher has given it since."""
    label = transaction.directory.labels.get(seat)
    if label is None:
        return ChoiceRecord()
    language = transaction.room.people[seat].lesson.supports.language
    return (
        (label.choices or ChoiceRecord())
        .given("creature", label.creature)
        .given("language", language)
    )


def _rewrite(transaction: Transaction, seat: int, record: ChoiceRecord) -> None:
    """Give a name this record, and the creature and language that follow from it."""
    was, lesson = _record_of(transaction, seat), transaction.room.people[seat].lesson
    label, pupil = transaction.directory.labels[seat], transaction.directory.pupil_of(seat)
    kept = record if record.made or record.before_corrections else None
    transaction.label(seat, replace(label, creature=record.value("creature"), choices=kept))
    supports = replace(lesson.supports, language=record.value("language"))
    transaction.decide(cmd.Support(seat, supports, lesson.level))
    transaction.decide(cmd.Relabel())
    transaction.append.remembered.corrected += [
        ChoiceCorrected(pupil, what, was.value(what), record.value(what))
        for what in CHOSEN
        if pupil is not None and was.value(what) != record.value(what)
    ]
