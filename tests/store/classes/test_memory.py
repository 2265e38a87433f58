"""What a term stores and asks for, on each kind of database."""

from datetime import date
from random import Random

from kit.simulated_term import play_term
from ninetynine.live.clock import wall_ms
from ninetynine.live.practice import open_practice
from ninetynine.printouts.lesson import take_home
from ninetynine.printouts.lesson.subject import of_class
from ninetynine.rooms.deciding.chance import SeededChance
from ninetynine.store.classes import class_settings, classes
from ninetynine.store.classes.backfill import backfill_all_lessons
from ninetynine.store.classes.progress import skills_by_week, term_of
from ninetynine.store.classes.results import results_of
from ninetynine.store.classes.seats import seats_of_pupils
from ninetynine.store.rooms.rooms import lessons_of_class, rooms_of_class


def test_a_term_is_kept_and_read_back(database):
    klass, figures = play_term(database, Random(4), lessons=2, size=8)
    goals = sum(it is not None for it in figures["minutes to goal"])
    with database.writing() as c:
        pupils, moves = classes.pupils_of(c, klass.id), class_settings.moves_of(c, klass.id)
        assert (
            {it.pupil: it.level for it in moves}
            == {it.id: it.level for it in pupils if it.level not in (None, klass.level)}
            != {}
        )
        practice = open_practice(
            c, SeededChance(1), klass, pupils[0], "tablet", wall_ms(), by_card=True
        )
        lessons = lessons_of_class(c, klass.id)
        assert rooms_of_class(c, klass.id) == [practice, *lessons]
        term = term_of(c, klass.id)
        assert (term.goals, round(term.minutes)) == (goals, 15) != (0, 15)
        week_of = {it.id: date(2026, 1, 5) for it in lessons}
        [week] = skills_by_week(c, klass.id, week_of).values()
        results = results_of(c, seats_of_pupils(c, klass.id)).values()
        assert (
            week["add-ten"].score.total
            == sum(it.scores.get("add-ten", (0, 0))[1] for it in results)
            > 0
        )
        subject = of_class(c, klass, date.min, date.max)
        assert take_home.parents_pages(c, klass, subject).body.count("Then and now") == 8


def test_a_class_takes_up_the_goals_of_its_stored_lessons(database):
    klass, _ = play_term(database, Random(2), lessons=2, size=4)
    with database.writing() as c:
        reached = term_of(c, klass.id).goals
        class_settings.start_a_new_picture(c, klass.id)
        backfill_all_lessons(c)
        assert term_of(c, klass.id).goals == reached > 0
