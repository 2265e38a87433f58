"""What a live room's children need, and so what a whole-class round can lean towards."""

from collections.abc import Iterable
from typing import NamedTuple

from ninetynine.game.rulebook import shipped_rules
from ninetynine.game.rules import Rules
from ninetynine.learning.done import DoneSum
from ninetynine.learning.groups import NeedGroup, need_groups
from ninetynine.learning.leaning import Lean, lean_of, most_missed
from ninetynine.learning.levels import is_above, level_of_sum
from ninetynine.learning.pace import class_pace
from ninetynine.learning.verdicts import Verdicts
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room


class LeanOnOffer(NamedTuple):
    lean: Lean
    children: int
    """How many children have the need, or 0 for a skill that has only been missed."""
    example: DoneSum | None = None


def verdicts_on(room: Room, people: Iterable[Person]) -> dict[int, Verdicts]:
    """The verdicts on these people, each set beside the pace of them all."""
    judged = {it.id: it.lesson.evidence.judged(room.level_of(it)) for it in people}
    pace = {**room.lesson.earlier_pace, **class_pace(hers for _, hers in judged.values())}
    return {who: verdicts.beside(pace) for who, (verdicts, _) in judged.items()}


def lean_in_reach(room: Room, group: NeedGroup, everyone: dict[int, Verdicts]) -> Lean | None:
    """The lean for a group, or None unless the class's own rules have sums for it."""
    lean = lean_of(group, everyone)
    return lean if lean and lean.is_possible_under(room.play.chosen_rules) else None


def leans_on_offer(room: Room) -> list[LeanOnOffer]:
    """The class's needs, the commonest first. Until one shows, it is the skill most often missed.

    Earlier lessons count, so that a round can lean before anyone has joined.
    """
    if not room.settings.is_lesson:
        return []
    people = [
        it
        for it in room.people.values()
        if it.lesson.evidence.sums or (it.lesson.evidence.earlier and it.status != "removed")
    ]
    everyone = verdicts_on(room, people)
    offers = [
        LeanOnOffer(lean, len(group.children), group.example)
        for group in need_groups(everyone)
        if (lean := lean_in_reach(room, group, everyone))
    ]
    if offers:
        return sorted(offers, key=lambda it: -it.children)
    sums = (everyone[it.id].trusted(list(it.lesson.evidence.sums.values())) for it in people)
    missed = most_missed(done for hers in sums for done in hers)
    possible = (it for it in missed if it.is_possible_under(room.play.chosen_rules))
    return [LeanOnOffer(lean, 0)] if (lean := next(possible, None)) else []


def rules_for_example(room: Room, offer: LeanOnOffer) -> Rules:
    """The class's rules, or a lower level's if the example is from there."""
    level, usual = offer.example and level_of_sum(offer.example), room.lesson.class_level
    if level and usual and is_above(usual, level) and level in ("ten", "twenty"):
        easier = shipped_rules(level)
        if offer.lean.is_possible_under(easier):
            return easier
    return room.play.chosen_rules
