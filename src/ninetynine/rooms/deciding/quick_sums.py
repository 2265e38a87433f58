"""Decides quick sums: who is doing them, what follows an answer, and the level that they give.

A child with a device of her own is given them until she is first dealt in. Any child can do them
at a station, which is a device that is passed on, and that goes on offering them during play.
"""

from collections.abc import Iterable

from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.levels import Level
from ninetynine.learning.placing import QuickAnswer, is_finished, next_quick_sum, place
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding import grouping
from ninetynine.rooms.deciding.decision import Decision, RefusalError, stale
from ninetynine.rooms.deciding.own_sums import work_on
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
    """True if she has finished her quick sums, with any second try at the last one."""
    open = person.lesson.quick.open
    return is_finished(answers_of(room, person)) and (open is None or open[1].stage == "first")


def are_on(room: Room) -> bool:
    return room.lesson.offers_quick_sums and room.play.stage not in ("sample", "ended")


def may_do_them(person: Person) -> bool:
    return person.is_child and person.status in ("here", "expected")


def has_them_at_her_seat(room: Room, person: Person) -> bool:
    """True if quick sums come to the device with which she joined, without her asking."""
    is_waiting = room.play.stage == "lobby" or person.play.dealt_under is None
    has_a_device = not room.way_of(person).shared_device or person.profile is not None
    is_here = person.is_child and person.status == "here"
    return are_on(room) and is_here and is_waiting and has_a_device


def is_doing_them(room: Room, person: Person) -> bool:
    is_at_a_station = person.lesson.quick.station_calls is not None
    has_a_screen = (
        are_on(room) and may_do_them(person)
        if is_at_a_station
        else has_them_at_her_seat(room, person)
    )
    return has_a_screen and not has_been(room, person)


def offer(decision: Decision, on: bool) -> None:
    room = decision.room
    if not room.settings.is_lesson:
        raise RefusalError("invalid", "Quick sums are for lessons.")
    if on != room.lesson.offers_quick_sums:
        decision.emit(ev.QuickSumsOffered(on))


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
    rng = decision.chance.of("quick sum", person.id, person.lesson.own.numbered)
    if chosen := next_quick_sum(answers_of(decision.room, person), rng):
        rules = shipped_rules(chosen.level)
        card = rng.choice(rules.cards_adding[chosen.amount])
        own = OwnSum(chosen.start, card, source="quick", level=chosen.level)
        decision.emit(ev.OwnSumSet(person.id, own))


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
    elif has_been(room, person):
        # This brings her tick to the stations, and her level to the console.
        decision.emit(ev.Relabelled())


def level_found(room: Room, person: Person) -> Level | None:
    placing = place(answers_of(room, person))
    return placing.level if placing else None


def sets_her_level(room: Room, person: Person) -> bool:
    """True if quick sums set her level without asking the teacher.

    They do so only for a class with no earlier sums, and never in place of a teacher's choice.
    """
    is_teachers = person.lesson.level != person.lesson.quick.level_given
    return not (room.lesson.term.has_sums or is_teachers)


def give_level_found(decision: Decision, person: Person) -> None:
    level = level_found(decision.room, person)
    decision.emit(ev.LevelFound(person.id, level))
    grouping.mark(decision, cmd.Mark(person.id, level=level or ""))
