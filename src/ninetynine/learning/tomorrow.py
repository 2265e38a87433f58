"""Tomorrow: the plan of whom to teach what next, short enough to be carried out in one day.

A teaching group is children whom the teacher takes together. Each child is in one at most, for the
first of her needs in the order of learning. A need that most children have is taught to everyone.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from ninetynine.learning.focus import Focus, ToTeach
from ninetynine.learning.topics import Topic
from ninetynine.sums.skills import SKILLS

MOST_GROUPS, MOST_IN_A_GROUP = 3, 6
_FEWEST_FOR_EVERYONE = 3
_AFTER_A_TURN = 0.4
"""What a child counts for, in choosing the groups, once she has been taught."""


class TeachingGroup(NamedTuple):
    focus: Focus
    children: dict[int, ToTeach]
    """The children who have the need, each with the verdict that says so."""
    is_everyone: bool = False
    """True if the whole class is to be taught, since most of it has the need."""

    def focus_for(self, child: int) -> Focus:
        """What one child is to practise, which in a whole class may be in a range of her own."""
        hers = self.children[child].focus if child in self.children else self.focus
        return self.focus if hers.within == self.focus.within else hers


class DayPlan(NamedTuple):
    groups: list[TeachingGroup]
    """The groups in the order of learning, after the one for everyone if there is one."""
    waiting: list[int]
    """The children whose first need found no place today."""


def plan_for(needs: Mapping[int, Sequence[ToTeach]], had_a_turn: Container[int] = ()) -> DayPlan:
    """The plan for a class. `needs` has every child, with her needs in the order of learning.

    Children who have just `had_a_turn` in a group count for less, so that the others get theirs.
    """
    everyone = _for_everyone(needs)
    by_key: dict[str, dict[int, ToTeach]] = defaultdict(dict)
    for child, hers in needs.items():
        if hers and not (everyone and hers[0].focus.topic == everyone.focus.topic):
            by_key[hers[0].focus.key][child] = hers[0]
    groups = _helping_most(list(by_key.values()), MOST_GROUPS - bool(everyone), had_a_turn)
    placed = {child for group in groups for child in group.children}
    waiting = [child for children in by_key.values() for child in children if child not in placed]
    groups.sort(key=lambda group: (group.focus.place, group.focus.key))
    return DayPlan([everyone, *groups] if everyone else groups, waiting)


def group_of(children: dict[int, ToTeach], *, is_everyone: bool = False) -> TeachingGroup:
    """A group of children who share a topic. It is taught in the range that most of them need."""
    focuses = [it.focus for it in children.values()]
    times = Counter(it.within for it in focuses)
    within = min(times, key=lambda it: (-times[it], it))
    skills = {skill for it in focuses if it.within == within for skill in it.skills}
    focus = Focus(focuses[0].topic, within, tuple(it for it in SKILLS if it in skills))
    return TeachingGroup(focus, children, is_everyone)


def _for_everyone(needs: Mapping[int, Sequence[ToTeach]]) -> TeachingGroup | None:
    by_topic: dict[Topic, dict[int, ToTeach]] = defaultdict(dict)
    for child, hers in needs.items():
        for need in hers:
            by_topic[need.focus.topic][child] = need
    fewest = max(_FEWEST_FOR_EVERYONE, len(needs) // 2 + 1)
    shared = (group_of(it, is_everyone=True) for it in by_topic.values() if len(it) >= fewest)
    return min(shared, key=lambda it: (it.focus.place, -len(it.children)), default=None)


def _helping_most(
    sharing: list[dict[int, ToTeach]], most: int, had_a_turn: Container[int]
) -> list[TeachingGroup]:
    """The groups that take in the most children. A need that many share may fill more than one.

    Those who only count on give way to those who get sums wrong.
    """
    places = []
    for at, children in enumerate(sharing):
        focus = group_of(children).focus
        worth = sorted((_AFTER_A_TURN if it in had_a_turn else 1 for it in children), reverse=True)
        for first in range(0, len(worth), MOST_IN_A_GROUP):
            helped = sum(worth[first : first + MOST_IN_A_GROUP])
            places.append((focus.topic == "counting", -helped, focus.place, at))
    groups = []
    for at, parts in Counter(place[-1] for place in sorted(places)[:most]).items():
        children = sharing[at]
        neediest = sorted(children, key=lambda it: (it in had_a_turn, -children[it].share_wrong))
        chosen = neediest[: parts * MOST_IN_A_GROUP]
        for part in range(parts):
            some = chosen[part * len(chosen) // parts : (part + 1) * len(chosen) // parts]
            groups.append(group_of({child: it for child, it in children.items() if child in some}))
    return groups
