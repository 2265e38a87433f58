"""Gathers what the page Tomorrow says: whom to teach next, and whether earlier teaching worked.

These functions query the database, and so are run off the event loop.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from ninetynine.learning.focus import Focus, ToTeach
from ninetynine.learning.follow_up import FOLLOWED_FOR_LESSONS, EffectName
from ninetynine.learning.tomorrow import MOST_GROUPS, DayPlan, TeachingGroup, plan_for
from ninetynine.learning.topics import Topic
from ninetynine.learning.verdicts import Verdicts
from ninetynine.printouts.lesson.subject import Subject, names_reported, verdicts_of
from ninetynine.rosters.names import name_key, without_accents
from ninetynine.store.classes.classes import pupils_of, screen_names
from ninetynine.store.classes.teachings import Teaching, teachings_of
from ninetynine.store.rooms.log import read_directory


class TeachingReview(NamedTuple):
    """Whether one earlier teaching worked, with the children of whom each verdict holds."""

    focus: Focus
    children: dict[EffectName, list[int]]
    is_one_range: bool
    """False after a lesson for everyone, if its children were followed up in different ranges."""


class Tomorrow(NamedTuple):
    names: dict[int, str]
    """Each child's short name, in the order of names."""
    verdicts: dict[int, Verdicts]
    needs: dict[int, list[ToTeach]]
    """What each child is to be taught, without what she was taught and now gets right."""
    reviews: list[TeachingReview]
    to_come: dict[tuple[int, Topic], Teaching]
    """The teachings that the next lesson is to follow up, by child and topic."""
    had_a_turn: set[int]
    """The children who were taught before one of the last lessons, and are not to be again yet."""

    @property
    def plan(self) -> DayPlan:
        return plan_for(self.needs, self.had_a_turn)

    @property
    def guessing(self) -> list[int]:
        return [child for child in self.names if self.verdicts[child].guessing]

    @property
    def too_few_sums(self) -> list[int]:
        """The children of whom too little is known to say that they have no need."""
        return [
            child
            for child, verdicts in self.verdicts.items()
            if (verdicts.few_sums or not any(it.unaided for it in verdicts.sittings))
            and not (self.needs[child] or verdicts.guessing)
        ]

    def is_followed_up(self, group: TeachingGroup) -> bool:
        return all((child, group.focus.topic) in self.to_come for child in group.children)

    def is_seated_together(self, group: TeachingGroup) -> bool:
        teachings = (self.to_come.get((child, group.focus.topic)) for child in group.children)
        tables = {it and it.seated_with for it in teachings}
        return len(tables) == 1 and None not in tables


def tomorrow_of(c: Connection, subject: Subject) -> Tomorrow:
    """Tomorrow for a class, or for a lesson by itself, which has no teachings to follow up."""
    judged = verdicts_of(c, subject)
    verdicts = {child: hers for child, hers in judged.items() if subject.is_to_teach(child)}
    if subject.class_id is None:
        short_name, teachings = read_directory(c, subject.rooms[0].id).short_name, []
        names = {child: short_name(child) for child in verdicts}
    else:
        names = screen_names(c, pupils_of(c, subject.class_id, with_leavers=True))
        teachings = teachings_of(c, subject.class_id)
    listed = names_reported(c, subject, [it for it in verdicts if verdicts[it].sittings])
    in_order = sorted(listed, key=lambda it: without_accents(name_key(listed[it])))
    verdicts = {it: verdicts[it] for it in in_order if listed[it] and it in verdicts}
    recent = [it for it in teachings if it.lessons_since <= FOLLOWED_FOR_LESSONS]
    recent = [it for it in recent if it.pupil in verdicts]
    effects = {it: verdicts[it.pupil].effect_of(it.focus, it.at).name for it in recent}
    mended = {(it.pupil, it.focus.key) for it, name in effects.items() if name == "right-now"}
    return Tomorrow(
        names={child: names[child] for child in verdicts},
        verdicts=verdicts,
        needs={
            child: [it for it in hers.to_teach if (child, it.focus.key) not in mended]
            for child, hers in verdicts.items()
        },
        reviews=_reviews(effects, list(verdicts)),
        to_come={(it.pupil, it.focus.topic): it for it in recent if it.is_to_come},
        had_a_turn={it.pupil for it in recent} - {it.pupil for it in recent if it.is_to_come},
    )


def _reviews(
    effects: Mapping[Teaching, EffectName], in_order: Sequence[int]
) -> list[TeachingReview]:
    """The latest few teachings that a lesson has followed, or of which something can be said."""
    at_once: dict[tuple[Topic, int], list[Teaching]] = defaultdict(list)
    for teaching, name in effects.items():
        if not (teaching.is_to_come and name == "too-soon"):
            at_once[teaching.focus.topic, teaching.at].append(teaching)
    by_focus: dict[frozenset[str], list[Teaching]] = defaultdict(list)
    for some in at_once.values():
        by_focus[frozenset(it.focus.key for it in some)] += some
    latest = sorted(by_focus.values(), key=lambda some: max(it.at for it in some))[-MOST_GROUPS:]
    reviews = []
    for teachings in latest:
        children: dict[EffectName, list[int]] = defaultdict(list)
        for teaching in sorted(teachings, key=lambda it: in_order.index(it.pupil)):
            children[effects[teaching]].append(teaching.pupil)
        is_one_range = len({it.focus.within for it in teachings}) == 1
        reviews.append(TeachingReview(teachings[0].focus, dict(children), is_one_range))
    return reviews
