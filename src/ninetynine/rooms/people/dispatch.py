"""Carries out a browser's command, along with any change to names and devices that it brings.

`senders.py` has already checked that the screen may send it.

A `RoomCommand` changes the room's log. A `PeopleCommand` changes names and devices, which are
stored outside it. A page may send a command again, so its `id` is looked up under its sender, which
is 0 for all but a player's moves.
"""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people import (
    class_sync,
    correcting,
    enrolling,
    following,
    joining,
    naming,
    newcomers,
    returning,
    shared_devices,
    stations,
    table_devices,
    waiting_room,
)
from ninetynine.rooms.people.levels_found import use_levels_found
from ninetynine.rooms.people.screens import Screen, host_seat
from ninetynine.rooms.people.transaction import Transaction


def carry_out(
    transaction: Transaction,
    command: cmd.RoomCommand | cmd.PeopleCommand,
    *,
    id: str | None,
    sender: Screen,
    screens: Iterable[Screen],
    present: Container[int],
) -> int | None:
    """Carry out a command, once for each `id`. Raises RefusalError.

    `present` are the people who are connected. Returns the host's seat if she has just taken one.
    """
    if isinstance(command, cmd.ForSeat):
        transaction.decide(command, id, by_host=sender.kind == "assist")
        return None
    if isinstance(command, cmd.Seat):
        use_levels_found(transaction, of_unfinished=True)
        command = replace(command, together=_sharing_devices(transaction))
    if isinstance(command, cmd.Mark):
        class_sync.mark(transaction, command, id)
        return None
    if isinstance(command, cmd.RoomCommand):
        is_repeat = id is not None and transaction.batch.has_done(sender=0, command_id=id)
        transaction.decide(command, id)
        stations.vacate_closed_stations(transaction)
        if transaction.directory.class_id is None and not is_repeat:
            _accept_those_dealt_in(transaction, command)
        if isinstance(command, cmd.Remove) and transaction.directory.is_guest(command.person):
            transaction.shut_out(transaction.directory.devices_of(command.person))
        elif isinstance(command, cmd.SitInOrder) and transaction.room.settings.teaching:
            table_devices.give_creatures(transaction, command.people)
        elif isinstance(command, cmd.GoToStep):
            shared_devices.leave_devices_behind(transaction)
        elif isinstance(command, cmd.Configure | cmd.SetRules | cmd.RenewRules | cmd.Seat):
            class_sync.keep_setup(transaction)
        return None
    if id is None or not transaction.batch.has_done(sender=0, command_id=id):
        _change_people(transaction, command, sender, screens, present)
        following.rejoin_devices(transaction)
        # Names are not in the log, so this is what carries the command's id into it.
        transaction.decide(cmd.Relabel(), id)
    if isinstance(command, cmd.TakeSeat):
        return host_seat(transaction.room, transaction.directory, sender.device)
    return None


def follow_up(transaction: Transaction) -> None:
    """Do what follows from a transaction's work, whatever that was, before it is stored."""
    use_levels_found(transaction)
    table_devices.note_table_devices(transaction)
    table_devices.name_chairs(transaction)
    transaction.note_who_came()


def _accept_those_dealt_in(transaction: Transaction, command: cmd.RoomCommand) -> None:
    """Accept the typed names of the people whom the host has just seated or dealt in.

    This is only for a room with no class. With one, a typed name may be a pupil's.
    """
    labels = transaction.directory.labels
    match command:
        case cmd.Seat() | cmd.Redeal(table=None):
            dealt_in = [it.id for it in transaction.room.people.values() if it.status != "removed"]
        case _:
            return
    if waiting := [it for it in dealt_in if it in labels and labels[it].waiting]:
        naming.accept_names(transaction, waiting)
        transaction.decide(cmd.Relabel())


def _change_people(
    transaction: Transaction,
    command: cmd.PeopleCommand,
    sender: Screen,
    screens: Iterable[Screen],
    present: Container[int],
) -> None:
    match command:
        case cmd.ChooseTable():
            joining.choose_table(transaction, sender.device, command.table, screens)
        case cmd.TakeStation():
            stations.take_station(transaction, sender, command.person, screens)
        case cmd.LeaveStation():
            stations.leave_station(transaction, sender.device, command)
        case cmd.TakeDeviceAway():
            table_devices.take_device_away(transaction, command.table)
        case cmd.TakeSeat():
            joining.take_seat(transaction, sender.device, command)
        case cmd.LeaveSeat():
            if sender.person is not None:
                transaction.decide(cmd.Remove(sender.person, absent=True))
        case cmd.GiveName():
            if sender.person is not None:
                naming.rename(transaction, cmd.Rename(sender.person, command.name))
        case cmd.AddNames():
            naming.add_names(transaction, command)
        case cmd.Rename():
            naming.rename(transaction, command)
        case cmd.AcceptNames():
            naming.accept_names(transaction, command.people)
        case cmd.SwapNames():
            naming.swap_names(transaction, *command.pair)
        case cmd.ReallyIs():
            if command.other is None:
                naming.really_is_called(transaction, command.person, command.name)
            else:
                naming.really_is(transaction, command.person, command.other)
        case cmd.SamePerson():
            correcting.merge_seats(transaction, command.newcomer, command.earlier, present=present)
        case cmd.GiveCalls():
            correcting.give_calls(transaction, command)
        case cmd.SettleDispute():
            correcting.settle_dispute(transaction, command)
        case cmd.ResolveClaim():
            correcting.resolve_claim(transaction, command)
        case cmd.LetBackIn():
            returning.let_back_in(transaction, set(command.people), present)
        case cmd.ClearNewcomers():
            newcomers.clear_newcomers(transaction, present)
        case cmd.AdmitWaiting():
            waiting_room.answer(transaction, let_in=command.let_in)
        case cmd.Enrol():
            if transaction.directory.class_id != (command.klass and command.klass.id):
                waiting_room.forget(transaction)
            enrolling.choose_class(transaction, command.klass)


def _sharing_devices(transaction: Transaction) -> tuple[tuple[int, ...], ...]:
    """The groups of people who joined on one shared device, and so must sit together."""
    if not transaction.room.way.shared_device:
        return ()
    groups = (
        tuple(it.person for it in assignments if it.person and not it.pending)
        for assignments in transaction.directory.assignments.values()
    )
    return tuple(filter(None, groups))
