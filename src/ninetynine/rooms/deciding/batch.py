"""The one way to change a room: a command and the time go in, and a log entry comes out.

To decide a command is to check it and emit its events, which change the room at once. `wall` is the
time of day, while room time (`room.at`) stands still in pauses and outages. A `sender` is a
player's id, or 0 for a host or the server.
"""

from collections.abc import Callable, Iterable

from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.room import close_entry
from ninetynine.rooms.clock import is_outage, room_time
from ninetynine.rooms.coming_rules import projected_rules
from ninetynine.rooms.deciding import (
    class_round,
    crediting,
    grouping,
    lone_children,
    quick_sums,
    stages,
    table_device,
    ticket_steps,
    tickets,
)
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.deciding.deadlines import do_what_is_due
from ninetynine.rooms.deciding.dealing import dismiss, redeal
from ninetynine.rooms.deciding.decision import Decision, RefusalError
from ninetynine.rooms.deciding.own_sums import top_up
from ninetynine.rooms.deciding.turns import decide_for_seat
from ninetynine.rooms.log import VERSION, Entry, encode_events
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.person import Status
from ninetynine.rooms.state.play import RoomPlay
from ninetynine.rooms.state.room import LogPosition, Room
from ninetynine.words.phrases import phrase


class Batch:
    """Commands decided at one moment, whose entries are stored together or not at all."""

    def __init__(self, room: Room, wall: int, chance: Chance, interrupted: bool = False) -> None:
        """If `interrupted`, the time since the last entry does not count as room time."""
        self.room = room
        self.entries: list[Entry] = []
        self.changes = Changes()
        self._wall = wall
        self.chance = chance
        if (interrupted or is_outage(room, wall)) and room.running:
            decision = Decision(room, chance, self.changes)
            decision.emit(ev.Interrupted())
            self._close(decision, sender=0, id=None)
        if room.play.stage == "sample":
            self.emit(class_round.replace_sample_game)

    @classmethod
    def open(cls, opened: ev.Opened, wall: int, chance: Chance) -> "Batch":
        """Start a new room, and return the batch that holds its first entry."""
        room = Room(opened.settings, RoomPlay(opened.rules), log=LogPosition(wall=wall))
        batch = cls(room, wall, chance)
        decision = Decision(batch.room, chance, batch.changes)
        decision.emit(opened)
        batch._close(decision, sender=0, id=None)
        return batch

    def has_done(self, sender: int, command_id: str) -> bool:
        return command_id in self.room.log.done_commands.get(sender, ())

    def decide(
        self, command: cmd.RoomCommand, id: str | None = None, by_host: bool = False
    ) -> None:
        """Change the room, or raise RefusalError and leave it as it was.

        A command whose `id` has been seen does nothing. `by_host` is for a move that a host makes
        on a player's behalf.
        """
        room = self.room
        sender = command.person if isinstance(command, cmd.ForSeat) and not by_host else 0
        if id is not None and self.has_done(sender, id):
            return
        if room.play.stage == "ended" and not _may_follow_the_end(command):
            raise RefusalError("stale", phrase("This room has ended."))
        decision = Decision(room, self.chance, self.changes)
        before, room.at = room.at, room_time(room, self._wall)
        try:
            projected = room.play.class_round and projected_rules(room)[0]
            _decide(decision, command, by_host)
            if projected:
                class_round.follow_the_rules(decision, projected)
            if room.tickets.is_a_run:
                tickets.start_the_minutes(decision, command)
            if room.settings.own_sums and decision.events:
                # Children who are waiting for their turn each need a sum to do alone.
                top_up(decision, _people_concerned(room, command))
            if (room.lesson.offers_quick_sums or room.way.shared_device) and decision.events:
                quick_sums.top_up_quick_sums(decision, [sender] if sender else room.people)
        finally:
            # Emitted events have changed the room already, so they are logged even on an error.
            if decision.events:
                self._close(decision, sender, id)
            else:
                room.at = before

    def emit(self, work: Callable[[Decision], None]) -> None:
        """Make an entry of the events that `work` emits, for what comes with no command.

        The beginning of a ticket's run, and its handing in, are such entries.
        """
        decision = Decision(self.room, self.chance, self.changes)
        self.room.at = room_time(self.room, self._wall)
        work(decision)
        self._close(decision, sender=0, id=None)

    def skip_to(self, at: int) -> None:
        """Move room time on to `at`, while the time of day stands still."""
        self.room.at = max(self.room.at, at)

    def _close(self, decision: Decision, sender: int, id: str | None) -> None:
        room = self.room
        events = encode_events(decision.events)
        entry = Entry(
            seq=room.log.seq + 1,
            version=VERSION,
            at=room.at,
            wall=self._wall,
            sender=sender,
            command=id,
            events=events,
        )
        self.entries.append(entry)
        close_entry(room, entry, decision.events)


def _people_concerned(room: Room, command: cmd.RoomCommand) -> Iterable[int]:
    """The people whom this command may have left with no own sum to do."""
    match command:
        case cmd.ForSeat():
            table = room.table_of(room.people[command.person])
        case cmd.Due(table=int(number)):
            table = room.tables.get(number)
        case _:
            return room.people
    return table.members if table else ()


def _may_follow_the_end(command: cmd.RoomCommand) -> bool:
    """True for what an ended room accepts: its projector goes on, and names can be put right."""
    if isinstance(command, cmd.Join):
        return command.expected
    edits = cmd.Configure | cmd.SetRunSheet | cmd.TypeLongest
    return isinstance(command, _ON_THE_PROJECTOR | edits | _ABOUT_NAMES)


_ON_THE_PROJECTOR = cmd.Show | cmd.DealClassRound | cmd.StepClassRound | cmd.CloseClassRound
_ABOUT_NAMES = (
    cmd.Relabel | cmd.Swap | cmd.HandOver | cmd.Credit | cmd.Uncredit | cmd.TellApart | cmd.Support
    | cmd.GiveLevelFound | cmd.Replan
)  # fmt: skip


def _decide(decision: Decision, command: cmd.RoomCommand, by_host: bool) -> None:
    room = decision.room
    match command:
        case cmd.ForSeat():
            decide_for_seat(decision, command, by_host)
        case cmd.TakeStep():
            ticket_steps.take_step(decision, command)
        case cmd.ForTable():
            table_device.decide_for_table(decision, command)
        case cmd.SetTableDevices():
            table_device.set_table_devices(decision, command.tables)
        case cmd.SetTicket():
            tickets.set_ticket(decision, command)
        case cmd.Replan():
            stages.replan(decision)
        case cmd.Configure():
            stages.configure(decision, command.applied_to(room.settings))
            grouping.lay_tables(decision)
        case cmd.AddBot():
            grouping.invite_bot(decision)
        case cmd.Mark():
            grouping.mark(decision, command)
        case cmd.KeepApart():
            grouping.keep_apart(decision, command.pair, command.apart)
            if command.apart:
                grouping.part(decision, command.pair)
        case cmd.Place():
            grouping.place(decision, command)
        case cmd.Remove():
            status: Status = "absent" if command.absent else "removed"
            dismiss(decision, decision.person(command.person), status)
            stages.replan(decision)
        case cmd.Readmit():
            grouping.admit(decision, decision.person(command.person))
            stages.replan(decision)
        case cmd.DealClassRound():
            class_round.deal(decision, command)
        case cmd.StepClassRound():
            class_round.step(decision, command)
        case cmd.CloseClassRound():
            class_round.close(decision)
        case cmd.Redeal():
            _deal_again(decision, command.table)
        case cmd.TapRound():
            stages.tap_round(decision, command)
        case cmd.TypeLongest():
            stages.type_longest(decision, command)
        case cmd.Pause():
            stages.pause(decision, command.paused)
        case cmd.Lock():
            decision.emit(ev.Locked(command.locked))
        case cmd.AddTime():
            stages.add_time(decision, command.seconds)
        case cmd.GoToStep():
            stages.go_to_step(decision, command.step)
        case cmd.Show():
            stages.show(decision, command)
        case cmd.End():
            stages.end(decision)
        case cmd.Due():
            if command.table is None:
                stages.end_step_if_due(decision)
            elif command.table in room.tables:
                do_what_is_due(decision, room.tables[command.table])
        case cmd.CloseEmptyTables():
            grouping.close_empty_tables(decision)
        case cmd.Tick() | cmd.Wake():
            decision.emit(ev.Ticked())
        case cmd.Join():
            grouping.join(decision, command)
        case cmd.Arrive():
            grouping.admit(decision, decision.person(command.person))
        case cmd.Swap():
            grouping.swap(decision, command.pair)
        case cmd.Relabel():
            decision.emit(ev.Relabelled())
        case cmd.SetRules():
            stages.choose_rules(decision, command.rules, recalled=command.recalled)
        case cmd.SetRunSheet(afresh=True):
            stages.start_afresh(decision, command.run_sheet)
        case cmd.SetRunSheet():
            stages.set_run_sheet(decision, command.run_sheet, command.step, command.questions)
        case cmd.RenewRules():
            stages.renew_rules(decision, command)
        case cmd.SetClassPairs():
            grouping.set_class_pairs(decision, command.pairs)
        case cmd.Support():
            grouping.support(decision, command)
        case cmd.RecallTerm():
            decision.emit(ev.TermRecalled(command.term))
        case cmd.Vacate():
            grouping.vacate(decision, decision.person(command.person))
        case cmd.HandOver():
            person = decision.person(command.person).id
            decision.emit(ev.HandedOver(person, by_card=command.by_card, disputed=command.disputed))
        case cmd.Credit():
            crediting.credit(decision, command)
        case cmd.Uncredit():
            crediting.uncredit(decision, command.correction)
        case cmd.TellApart():
            crediting.tell_apart(decision, command.pair)
        case cmd.Seat():
            grouping.regroup(decision, command)
        case cmd.PlanForLoneChild():
            lone_children.plan_for(decision, decision.person(command.person), command.plan)
        case cmd.OfferQuickSums():
            quick_sums.offer(decision, command.on)
        case cmd.RepeatQuickSums():
            quick_sums.repeat(decision, decision.person(command.person))
        case cmd.SetAtStation():
            quick_sums.set_at_station(decision, command)
        case cmd.GiveLevelFound():
            quick_sums.give_level_found(decision, decision.person(command.person))
        case cmd.SetAway():
            if decision.person(command.person).away != command.away:
                decision.emit(ev.AwaySet(command.person, command.away))


def _deal_again(decision: Decision, number: int | None) -> None:
    room = decision.room
    if room.play.stage == "playing":
        chosen = room.tables if number is None else [number]
        for table in [decision.table(it) for it in chosen]:
            redeal(decision, table)
    else:
        raise RefusalError("invalid", "Play has stopped, so there is nothing to deal again.")
