"""Whatever children and teacher do, each call ends up with the child who made it."""

from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random

import pytest

from kit.classroom import Classroom
from ninetynine.game.moves import Play
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people import correcting, joining
from ninetynine.rooms.people.questions import DisputedCalls, Namesakes, TwoDevices, Unlisted
from ninetynine.store.database.database import open_database

LISTED = ("Ada", "Bo", "Cy", "Di", "Ed")
UNLISTED = ("Ann", "Ann", "Zed")


@dataclass(eq=False)
class Child:
    name: str
    listed: bool
    device: str | None = None
    made: set = field(default_factory=set)
    """Each call is a number of its own, by which the export shows whose it is."""


class School:
    """Knows who really sits where, and answers the console's questions from that alone."""

    def __init__(self, database, seed, with_a_class):
        self.rng, self.seen = Random(seed), Counter()
        self.lesson = Classroom(database, LISTED if with_a_class else (), seed)
        self.children = [Child(name, with_a_class) for name in LISTED]
        self.children += [Child(name, False) for name in UNLISTED]
        self.devices, self.calls = count(), count(1000)
        self.last_user, self.sitters, self.makers = {}, {}, {}

    # What can be seen in the classroom.

    def look(self):
        held = {
            (device, it.person)
            for device, assignments in self.lesson.directory.assignments.items()
            for it in assignments
            if not it.pending
        }
        self.sitters = {key: self.sitters.get(key) or self.last_user[key[0]] for key in held}
        assert len({seat for _, seat in held}) == len(held)
        self.lesson.present = {seat for child in self.children if (seat := self.seat_of(child))}

    def seat_of(self, child):
        own = (
            seat
            for (device, seat), it in self.sitters.items()
            if it is child and device == child.device
        )
        return next(own, None)

    def child_in(self, seat):
        return next((child for (_, it), child in self.sitters.items() if it == seat), None)

    def owner_of(self, seat):
        return self.child_in(seat) or self.makers[min(self.lesson.room.people[seat].play.results)]

    def has_the_wrong_name(self, seat):
        child, label = self.child_in(seat), self.lesson.directory.labels[seat]
        return label.name != child.name or bool(label.pupil) != child.listed

    # What children do.

    def pick_up_a_tablet(self, child, may_borrow=False):
        lenders = [
            it
            for it in self.children
            if may_borrow and child.listed and it.listed and it is not child and self.seat_of(it)
            and child not in [who for key, who in self.sitters.items() if key[0] == it.device]
        ]  # fmt: skip
        borrows = lenders and self.rng.random() < 0.2
        child.device = (
            self.rng.choice(lenders).device if borrows else f"tablet {next(self.devices)}"
        )
        self.last_user[child.device] = child
        return borrows

    def join(self, child, rightly, wrong=None):
        lesson, rng = self.lesson, self.rng
        self.last_user[child.device] = child
        if rightly and child.listed and rng.random() < 0.4:
            lesson.run(joining.show_card, child.device, lesson.pupils[child.name], wrong)
        elif (rightly and child.listed) or (not rightly and lesson.pupils and rng.random() < 0.8):
            name = child.name if rightly else rng.choice(LISTED)
            lesson.run(joining.tap_name, child.device, lesson.person(name), wrong)
        else:
            name = child.name if rightly else rng.choice(("Ann", "Asdf"))
            lesson.run(joining.join_by_name, child.device, name, wrong)

    def someone_joins(self):
        child = self.rng.choice(self.children)
        if self.pick_up_a_tablet(child, may_borrow=True):
            # Taking over a name that the tablet has is a mix-up that nobody could be asked about.
            taken = {
                self.lesson.directory.labels[s].name for d, s in self.sitters if d == child.device
            }
            if child.name not in taken:
                self.join(child, rightly=True)
        else:
            self.join(child, rightly=self.rng.random() < 0.6)

    def someone_notices_their_name(self):
        child = self.rng.choice(self.children)
        if (seat := self.seat_of(child)) and self.has_the_wrong_name(seat):
            self.seen["wrong name"] += 1
            self.join(child, rightly=True, wrong=seat)

    def someone_loses_their_tablet(self):
        self.rng.choice(self.children).device = None

    def play(self):
        for _ in range(3):
            for table in list(self.lesson.room.tables.values()):
                self.move_at(table)

    def move_at(self, table):
        if not table.in_play:
            self.lesson.do(cmd.Redeal(table.number))
            return
        seat, move = table.awaited, table.round.view(table.round.turn).legal_moves()[0]
        child = self.child_in(seat) if seat in self.lesson.present else None
        if self.lesson.room.people[seat].table != table.number:
            self.lesson.do(cmd.Redeal(table.number))
        elif not isinstance(move, Play):
            self.lesson.do(cmd.CantPlay(seat, table.turn))
        else:
            # Each call takes a different number of seconds, by which the export is checked.
            seconds = next(self.calls)
            call = cmd.Call(seat, turn=table.turn, card=move.card, call=50, ms=seconds * 1000)
            self.lesson.do(call, "player" if child else "assist")
            if child:
                child.made.add(seconds)
                self.makers[max(self.lesson.room.people[seat].play.results)] = child

    # What the teacher does.

    def naming(self, child, as_field):
        if child.listed:
            return {as_field: self.lesson.person(child.name)}
        return {"name": child.name}

    def answer(self):
        if not (questions := self.lesson.questions):
            return
        question = self.rng.choice(questions)
        self.seen[type(question).__name__] += 1
        self.lesson.do(self.true_answer(question))

    def true_answer(self, question):
        directory = self.lesson.directory
        match question:
            case TwoDevices(person=person):
                claimant = self.last_user[directory.devices_of(person, pending=True)[0]]
                holder = self.child_in(person)
                if not claimant.listed or claimant.name != directory.labels[person].name:
                    return cmd.ResolveClaim(person, "turn-away")
                if holder is claimant:
                    return cmd.ResolveClaim(person, "new-device")
                return cmd.ResolveClaim(person, "someone-else", **self.naming(holder, "other"))
            case DisputedCalls(dispute=dispute):
                [child] = {
                    self.makers[call] for call in self.lesson.room.identity.disputes[dispute].calls
                }
                return cmd.SettleDispute(dispute, **self.naming(child, "person"))
            case Namesakes(newcomer=newcomer, earlier=earlier):
                for seat in (newcomer, earlier):
                    if self.child_in(seat) and self.has_the_wrong_name(seat):
                        return cmd.ReallyIs(seat, **self.naming(self.child_in(seat), "other"))
                if self.owner_of(newcomer) is self.owner_of(earlier):
                    return cmd.SamePerson(newcomer, earlier)
                return cmd.TellApart((newcomer, earlier))
            case Unlisted(person=person):
                child = self.child_in(person)
                if child and child.listed:
                    return cmd.ReallyIs(person, self.lesson.person(child.name))
                return cmd.AcceptNames((person,))

    def wrong_seats(self):
        return sorted(seat for _, seat in self.sitters if self.has_the_wrong_name(seat))

    def the_teacher_notices_a_name(self):
        if not (seats := self.wrong_seats()):
            return
        seat, labels = self.rng.choice(seats), self.lesson.directory.labels
        child = self.child_in(seat)
        other = self.lesson.person(child.name) if child.listed else None
        person = self.lesson.room.people[seat]
        if other in seats:
            self.lesson.do(cmd.SwapNames((seat, other)))
        elif labels[seat].pupil or len(person.play.results) > len(person.identity.device_calls):
            self.lesson.do(cmd.ReallyIs(seat, **self.naming(child, "other")))
        elif child.listed:
            with pytest.raises(RefusalError) as asked:
                self.lesson.do(cmd.Rename(seat, child.name))
            self.lesson.do(cmd.ReallyIs(seat, asked.value.about))
        else:
            self.lesson.do(cmd.Rename(seat, child.name))

    def the_teacher_swaps_the_wrong_two(self):
        """But not an Ann: nobody could see that one of them had the other's name."""
        labels = self.lesson.directory.labels
        seats = (seat for _, seat in self.sitters if self.child_in(seat).name != "Ann")
        if len(seats := sorted(seat for seat in seats if labels[seat].name != "Ann")) > 1:
            self.seen["swap"] += 1
            self.lesson.do(cmd.SwapNames(tuple(self.rng.sample(seats, 2))))

    def the_teacher_moves_calls_and_thinks_again(self):
        room, names = self.lesson.room, self.lesson.directory.whole_names
        with_calls = [person for person in names if room.people[person].play.results]
        if len(with_calls) > 1:
            source, to = self.rng.sample(with_calls, 2)
            calls = tuple(room.people[source].play.results)[self.rng.choice((0, -1)) :]
            self.lesson.do(cmd.Credit(calls=calls, source=source, to=to))
            self.lesson.run(correcting.undo, len(room.identity.corrections) - 1)

    def regroup(self):
        with suppress(RefusalError):
            self.lesson.do(cmd.Seat("random"))

    def mark_someone_absent(self):
        self.lesson.do(cmd.Remove(self.rng.choice(list(self.lesson.room.people)), absent=True))

    def restart(self):
        self.lesson.restart()

    def teach(self):
        for child in self.children[:5]:
            self.pick_up_a_tablet(child)
            self.join(child, rightly=self.rng.random() < 0.6)
            self.look()
        self.regroup()
        weights = {
            self.play: 8, self.someone_joins: 5, self.answer: 4, self.someone_notices_their_name: 4,
            self.the_teacher_notices_a_name: 1, self.someone_loses_their_tablet: 1, self.regroup: 2,
            self.mark_someone_absent: 0.5, self.restart: 1,
            self.the_teacher_swaps_the_wrong_two: 0.7,
            self.the_teacher_moves_calls_and_thinks_again: 1,
        }  # fmt: skip
        for happening in self.rng.choices(list(weights), list(weights.values()), k=70):
            happening()
            self.look()

    def clear_up(self):
        """In half the lessons, only once they have ended."""
        if self.rng.random() < 0.5:
            self.lesson.do(cmd.End())
        for child in self.children:
            child.device = None
        self.look()
        for _ in range(200):
            (self.answer if self.lesson.questions else self.the_teacher_notices_a_name)()
            self.look()
        assert (self.lesson.questions, self.wrong_seats()) == ([], [])


@pytest.mark.parametrize("with_a_class", [True, False])
def test_once_all_is_answered_each_childs_calls_are_those_she_made(with_a_class, tmp_path):
    seen = Counter()
    with closing(open_database(tmp_path)) as database:
        for seed in range(40):
            school = School(database, seed, with_a_class)
            school.teach()
            school.clear_up()
            exported, played = (
                school.lesson.exported("seconds"),
                [it for it in school.children if it.made],
            )
            found = sorted((name.split()[0], sorted(it)) for name, it in exported.items())
            assert found == sorted((it.name, sorted(it.made)) for it in played), seed
            of_pupils = {it.name: it.made for it in played if it.listed}
            assert school.lesson.exported("seconds", whole_class=True) == of_pupils, seed
            seen += school.seen
    asked = {"TwoDevices", "DisputedCalls"} if with_a_class else set()
    assert set(seen) == asked | {"Unlisted", "Namesakes", "wrong name", "swap"}
