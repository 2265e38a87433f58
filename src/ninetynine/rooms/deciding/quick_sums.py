"""Decides quick sums: who is doing them, what follows an answer, and the level that they give.

A child with a device of her own is given them until she is first dealt in. Any child can do them
at a station, which is a device that is passed on, and that goes on offering them during play.
While levels are not being found, a child at a station has a visit instead: see `visits.py`.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.guessing import needs_more_sums
from ninetynine.learning.levels import LADDER, USUAL_LEVEL, Level
from ninetynine.learning.placing import QuickAnswer, is_finished, next_quick_sum, place
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding import grouping, visits
from ninetynine.rooms.deciding.decision import Decision, RefusalError, stale
from ninetynine.rooms.deciding.own_sums import choose_sum, work_on
from ninetynine.rooms.deciding.stray_digits import answer_to, check_could_be_a_count
from ninetynine.rooms.rehearsal import Profile, simulated_call
from ninetynine.rooms.state.own_sums import OwnSum
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.quick_sums import rules_of
from ninetynine.rooms.state.room import Room
from ninetynine.words.phrases import phrase


def answers_of(room: Room, person: Person) -> list[QuickAnswer]:
    """Her first answers in order, less any about which the host is being asked who gave them."""
    disputed = {call for it in room.identity.disputes.values() for call in it.calls}
    answers = person.lesson.quick.answers
    return [answers[number] for number in sorted(answers) if number not in disputed]


def has_been(room: Room, person: Person) -> bool:
    """True if she has done what a station would now give her."""
    work = person.lesson.quick
    if work.visit is not None:
        return work.has_visited
    return has_finished_placing(room, person) or (work.has_visited and not are_on(room))


def yet_to_go(room: Room) -> list[Person]:
    """The children whom the stations have yet to see."""
    children = (it for it in room.people.values() if may_do_them(it))
    away = (it for it in children if it.lesson.quick.station_calls is None)
    return [it for it in away if not has_been(room, it)]


def has_finished_placing(room: Room, person: Person) -> bool:
    """True if she has done the sums that find her level, with any second try at the last one."""
    open = person.lesson.quick.open
    return is_finished(answers_of(room, person)) and (open is None or open[1].stage == "first")


def are_on(room: Room) -> bool:
    """True while the teacher has quick sums find the children's levels."""
    return room.lesson.offers_quick_sums and room.play.stage != "ended"


def stations_are_open(room: Room) -> bool:
    return are_on(room) or visits.are_open(room)


def may_do_them(person: Person) -> bool:
    return person.is_child and person.status in ("here", "expected")


def has_them_at_her_seat(room: Room, person: Person) -> bool:
    """True if quick sums come to the device with which she joined, without her asking."""
    is_waiting = room.play.stage == "lobby" or person.play.dealt_under is None
    has_a_device = not room.way.shared_device or person.profile is not None
    is_here = person.is_child and person.status == "here"
    return are_on(room) and is_here and is_waiting and has_a_device


def is_doing_them(room: Room, person: Person) -> bool:
    work = person.lesson.quick
    if work.station_calls is None:
        has_a_screen = has_them_at_her_seat(room, person)
    else:
        is_open = stations_are_open(room) if work.visit else are_on(room)
        has_a_screen = is_open and may_do_them(person)
    return has_a_screen and not has_been(room, person)


def offer(decision: Decision, on: bool) -> None:
    room = decision.room
    if not room.settings.is_lesson:
        raise RefusalError("invalid", "Quick sums are for lessons.")
    if on != room.lesson.offers_quick_sums:
        decision.emit(ev.QuickSumsOffered(on))


def set_at_station(decision: Decision, command: cmd.SetAtStation) -> None:
    room, ms = decision.room, None
    if command.is_there and not are_on(room):
        ms = visits.visit_ms(room, yet_to_go(room), command.stations)
    decision.emit(ev.AtStationSet(command.person, command.is_there, command.disputed, ms))
    # Her table's device must not wait for her to do own sums there too.
    table = room.table_of(room.people[command.person])
    if command.is_there and table and command.person in table.real.sums_given:
        decision.emit(ev.SumsSkipped(table.number, command.person))


def repeat(decision: Decision, person: Person) -> None:
    if person.lesson.quick.answers:
        decision.emit(ev.QuickSumsSetAside(person.id))


def top_up_quick_sums(decision: Decision, people: Iterable[int]) -> None:
    """Set a sum for each of these people who needs one. A simulated child does all hers at once."""
    room = decision.room
    for person in map(room.people.__getitem__, list(people)):
        work = person.lesson.quick
        profile = None if room.play.paused else person.profile
        while (work.open is None or profile) and is_doing_them(room, person):
            if work.open is None:
                _choose(decision, person)
            elif profile:
                _simulate(decision, person, profile, *work.open)


def _choose(decision: Decision, person: Person) -> None:
    if person.lesson.quick.visit is not None:
        _choose_for_a_visit(decision, person)
        return
    rng = decision.chance.of("quick sum", person.id, person.lesson.own.numbered)
    if chosen := next_quick_sum(answers_of(decision.room, person), rng):
        rules = shipped_rules(chosen.level)
        card = rng.choice(rules.cards_adding[chosen.amount])
        own = OwnSum(chosen.start, card, source="quick", level=chosen.level)
        decision.emit(ev.OwnSumSet(person.id, own))


def _choose_for_a_visit(decision: Decision, person: Person) -> None:
    """Choose a sum of her level or, under other rules, of the easiest level that goes as high."""
    room = decision.room
    high_enough = (it for it in LADDER if shipped_rules(it).limit >= room.play.chosen_rules.limit)
    level = room.level_of(person) or next(high_enough, USUAL_LEVEL)
    if own := choose_sum(decision, person, level, None):
        decision.emit(ev.OwnSumSet(person.id, replace(own, source="quick")))


def _simulate(
    decision: Decision, person: Person, profile: Profile, number: int, own: OwnSum
) -> None:
    rng = decision.chance.of("quick call", person.id, number)
    call = simulated_call(profile, rng, rules_of(own), own.count, own.card, own.choice, None, 0)
    answer(decision, own, cmd.AnswerOwnSum(person.id, number, call, ms=2 * profile.think_ms))


def answer(decision: Decision, own: OwnSum, command: cmd.AnswerOwnSum | cmd.AskForSteps) -> None:
    """Take an answer to her open quick sum, or break it into steps."""
    room, person = decision.room, decision.person(command.person)
    if not is_doing_them(room, person):
        raise stale()
    if room.play.paused:
        raise RefusalError("paused", phrase("The game is paused."))
    # Steps after a missed second try would spend her two minutes on a sum that is too hard.
    if own.stage == "second" and isinstance(command, cmd.AskForSteps):
        raise stale()
    if isinstance(command, cmd.AnswerOwnSum):
        check_could_be_a_count(rules_of(own), command.call, answer_to(rules_of(own), own))
    following, solved = work_on(decision, rules_of(own), own, command)
    decision.emit(ev.OwnSumClosed(person.id, command.number, solved))
    if following is not None and own.stage != "second":
        decision.emit(ev.OwnSumSet(person.id, following))
    elif (visit := person.lesson.quick.visit) is not None:
        is_unclear = needs_more_sums(person.lesson.evidence.model.sums)
        if visits.is_over(visit, room.at) and not is_unclear:
            decision.emit(ev.VisitEnded(person.id))
    elif has_been(room, person):
        # This brings her tick to the stations, and her level to the console.
        decision.emit(ev.Relabelled())


def level_found(room: Room, person: Person) -> Level | None:
    placing = place(answers_of(room, person))
    return placing.level if placing else None


def sets_her_level(room: Room, person: Person) -> bool:
    """True if quick sums set her level without asking the teacher.

    They do so only for a class and a child with no earlier sums, and never in place of a teacher's
    choice.
    """
    is_teachers = person.lesson.level != person.lesson.quick.level_given
    return not (room.lesson.term.has_sums or person.lesson.evidence.earlier or is_teachers)


def give_level_found(decision: Decision, person: Person) -> None:
    level = level_found(decision.room, person)
    decision.emit(ev.LevelFound(person.id, level))
    grouping.mark(decision, cmd.Mark(person.id, level=level or ""))
