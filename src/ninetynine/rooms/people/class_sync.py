"""Keeps a saved class and its lesson in step: settings, rules, levels, supports and creatures.

What the class has comes into the room as commands. What changes in the room goes back in
`Append.remembered`, in the same commit as its events.

A pupil is a member of the class, and a person is her numbered seat in this room. A guest typed a
name that is not on the class's list. Supports are how a lesson is adapted for one child, and a
creature is the picture that she picks to go with her name.
"""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.levels import USUAL_LEVEL
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.creatures import free_creatures
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.goal import Term
from ninetynine.rooms.people.following import creatures_held_back, note_choice
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import ClassList, Pupil
from ninetynine.rooms.settings import PRESETS
from ninetynine.words.phrases import phrase


def start_as_last_time(transaction: Transaction, klass: ClassList) -> None:
    """Give a lesson its class's settings and rules, but keep what the teacher has changed."""
    room, setup = transaction.room, klass.setup
    if not room.settings.is_lesson:
        return
    transaction.decide(cmd.RecallTerm(klass.term))
    if setup is None or room.play.started_at is not None:
        return
    usual = asdict(PRESETS["lesson"])
    changed = {name: it for name, it in asdict(room.settings).items() if it != usual[name]}
    transaction.decide(cmd.Configure(replace(setup.settings, **changed)))
    if setup.rules is not None and not room.lesson.rules_were_chosen:
        transaction.decide(cmd.SetRules(setup.rules, recalled=True))


def start_afresh(transaction: Transaction) -> None:
    """Undo `start_as_last_time` when the class leaves, so that no other gets its settings."""
    if transaction.room.lesson.setup_before_class is None:
        return
    settings, chosen = transaction.room.lesson.setup_before_class
    transaction.decide(cmd.Configure(settings))
    transaction.decide(cmd.SetRules(chosen or shipped_rules(USUAL_LEVEL), recalled=not chosen))
    transaction.decide(cmd.RecallTerm(Term()))


def keep_setup(transaction: Transaction) -> None:
    """Have the class keep the lesson's present settings and rules for next time."""
    room = transaction.room
    if (
        transaction.directory.class_id is not None
        and room.settings.is_lesson
        and room.play.stage != "ended"
    ):
        transaction.append.remembered.setup = room.setup


def recall_pupil(transaction: Transaction, pupil: Pupil) -> None:
    """Give a pupil's person the supports, level and creature that the class has for her."""
    person = transaction.directory.seats_of_pupils[pupil.id]
    transaction.decide(cmd.Support(person, pupil.supports, pupil.level))
    label = transaction.directory.labels[person]
    if label.creature != pupil.creature:
        transaction.label(person, replace(label, creature=pupil.creature))


def with_what_she_had(
    transaction: Transaction, pupil: Pupil, guest: int, classmates: Iterable[Pupil]
) -> Pupil:
    """The pupil who a guest turned out to be, with the guest's choices where she has none."""
    person, remembered = transaction.room.people[guest], transaction.append.remembered
    creature = transaction.directory.creature_of(guest)
    taken = [it.creature for it in classmates if it.creature]
    if creature and not pupil.creature and creature in free_creatures(taken):
        pupil = pupil._replace(creature=creature)
        remembered.creatures[pupil.id] = creature
    # A level from today's quick sums must not replace one that the class's earlier sums support.
    is_todays = person.lesson.level == person.lesson.quick.level_given
    level = None if is_todays and transaction.room.lesson.term.has_sums else person.lesson.level
    mark = cmd.Mark.filling_in(pupil, person.lesson.supports, level)
    remembered.marks.append((pupil.id, mark))
    return pupil._replace(supports=mark.applied_to(pupil.supports), level=pupil.level or level)


def _pupil_who_keeps(transaction: Transaction, person: int) -> int | None:
    """The pupil who is to keep this person's choices, if any.

    In practice she must have come by card, since anyone can tap her name at the class link.
    """
    room = transaction.room
    is_unproven = room.settings.alone and not room.people[person].identity.by_card
    return None if is_unproven else transaction.directory.pupil_of(person)


def mark(transaction: Transaction, command: cmd.Mark, id: str | None = None) -> None:
    """Change a person's marks, and have the class keep her new level and supports."""
    # A page may send a command twice. Sender 0 is the host.
    is_repeat = id is not None and transaction.batch.has_done(sender=0, command_id=id)
    transaction.decide(command, id)
    pupil = _pupil_who_keeps(transaction, command.person)
    if pupil is not None and not is_repeat:
        transaction.append.remembered.marks.append((pupil, command))


def pick_language(transaction: Transaction, person: int, language: str) -> None:
    """Give a person the language that she has chosen for herself."""
    note_choice(transaction, person, "language", language)
    mark(transaction, cmd.Mark(person, language=language))
    transaction.decide(cmd.Relabel())


def creatures_for(transaction: Transaction, person: int, classmates: Iterable[Pupil]) -> list[str]:
    """The creatures that a person may pick: those that nobody else has, or may be given back."""
    directory = transaction.directory
    here = {it: directory.creature_of(it) for it in directory.whole_names}
    # A classmate may have picked hers in another room since this one opened.
    seats = ((directory.seats_of_pupils.get(it.id), it.creature) for it in classmates)
    elsewhere = [it for seat, it in seats if seat != person and it != here.get(seat or 0)]
    here.pop(person, None)
    held_back = creatures_held_back(transaction, person)
    return free_creatures([it for it in (*here.values(), *elsewhere, *held_back) if it])


def pick_creature(
    transaction: Transaction, person: int, creature: str, classmates: Iterable[Pupil]
) -> None:
    label = transaction.label_of(person)
    if creature == label.creature:
        return
    if creature not in creatures_for(transaction, person, classmates):
        raise RefusalError("invalid", phrase("Someone has just picked that one. Pick another!"))
    note_choice(transaction, person, "creature", creature)
    transaction.label(person, replace(transaction.label_of(person), creature=creature))
    transaction.decide(cmd.Relabel())
    if (pupil := _pupil_who_keeps(transaction, person)) is not None:
        transaction.append.remembered.creatures[pupil] = creature
