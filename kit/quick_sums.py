"""Has simulated pupils do their quick sums, from the real views and by the real commands."""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people.levels_found import use_levels_found
from ninetynine.rooms.views.player import PlayerViews


def do_quick_sums(lesson, transaction):
    """Every pupil of a `simulated_class.Lesson` does them before its deal, and gets her level.

    Returns the changes of level that the class is to keep. No room time passes.
    """
    transaction.decide(cmd.OfferQuickSums())
    views = PlayerViews(lesson.room, lesson.directory, lesson.room.at)
    for person, device in lesson.devices.items():
        while asked := views.of(device.screen).own_sum:
            count, [amount] = asked.count, asked.card.amounts
            call = device.pupil.answer(count, amount, count + amount, lesson.rng)
            ms = round(1000 * device.pupil.time_for(count, amount, lesson.rng))
            transaction.decide(cmd.AnswerOwnSum(person, asked.number, call, ms))
    use_levels_found(transaction)
    return transaction.append.remembered.marks
