"""The one judge: every statement about a child, to anyone, is one of the verdicts listed here.

Each verdict carries the sums behind it. A page chooses words for a verdict, and never works one
out, so no two pages can disagree. Verdicts are worked out when they are first asked for.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.counting import COUNTED_SKILLS, Counting
from ninetynine.learning.diagnosis import Diagnosis, diagnose
from ninetynine.learning.done import ENOUGH, FEW, SECURE_SHARE, DoneSum, Score
from ninetynine.learning.earning import Earned, Earnings, enough_to_earn, note_room
from ninetynine.learning.fingers import OnFingers
from ninetynine.learning.focus import Focus, ToTeach
from ninetynine.learning.follow_up import TeachingEffect, effect_on_counting, effect_on_mistakes
from ninetynine.learning.history import REMEMBERED, Memory, Sitting, sums_of
from ninetynine.learning.levels import Level, is_in_reach
from ninetynine.learning.needs import Learned, Need
from ninetynine.learning.pace import ClassPace, Measure, Pace, Slow, may_be_slow, paces_of, slowness
from ninetynine.learning.proposals import Mastered, Proposal, mastery, move_down, move_up
from ninetynine.learning.then_and_now import Change, Ends, Sums, by_kind, changes_between
from ninetynine.learning.topics import Topic, topic_of
from ninetynine.sums.skills import RANGES, SKILLS, Skill

StandingName = Literal[
    "not-enough", "secure", "nearly", "slow", "counting", "guessing", "needs-help"
]

_LATEST_OF_A_SKILL = 20
_OFTEN_MISTYPED = 0.4
_FEWEST_TO_PRAISE = 3
_LATEST_FOR_ATTAINMENT = 100
_ATTAINMENT_LOST_PER_NEED = 0.05


class SkillStanding(NamedTuple):
    """The verdict on one skill, in the hardest range of her level in which she has done any."""

    name: StandingName
    sums: Sums
    """Her latest sums of the skill in that range."""


class LeansOnHelp(NamedTuple):
    """The verdict that a child asks for so much help that her unaided sums tell only a part."""

    skills: list[Skill]
    sums: list[DoneSum]
    """The sums of those skills that she did with help, in her latest two rooms."""


class ToPractise(NamedTuple):
    """The verdict on the one thing that a child should practise next."""

    why: Literal["guessing", "wrong", "speed"]
    sums: Sums
    """Her latest sums of the kind to practise or, if she is guessing, her guesses."""


class Arrival(NamedTuple):
    """How a child came to her present level: after or during which room, when, and from where."""

    room: int
    wall: int
    came_up: bool


@dataclass(frozen=True)
class Verdicts:
    """All that may be said about one child. Make it with `judge`."""

    diagnosis: Diagnosis
    level: Level | None = None
    """Her present level, or None if she plays other rules, which puts every sum in her reach."""
    class_pace: ClassPace = field(default_factory=dict)
    sittings: Sequence[Sitting] = ()

    # What to teach.

    @property
    def guessing(self) -> list[DoneSum]:
        """The answers that show that she seems to be guessing now. They suggest no need."""
        return self.diagnosis.guessing

    @property
    def earlier_guesses(self) -> list[DoneSum]:
        """The answers from spells of guessing that are over. No verdict rests on them."""
        guessed = self.diagnosis.guessed
        return guessed[: len(guessed) - len(self.guessing)]

    @cached_property
    def needs(self) -> list[Need]:
        """What to teach her now, with one need for each topic and the clearest first."""
        return self._needs(in_reach=True)

    @cached_property
    def to_teach(self) -> list[ToTeach]:
        """Her needs at her level, and any counting on, in the order in which they are learned."""
        found = [ToTeach.of_need(need) for need in self.needs]
        if counted := (self.counting and self.counting.sums) or (
            self.on_fingers and self.on_fingers.seen
        ):
            found.append(ToTeach.of_counting(counted, self.level))
        return sorted(found, key=lambda it: it.focus.place)

    def effect_of(self, focus: Focus, taught_at: int) -> TeachingEffect:
        """Whether teaching her a focus has worked, by her sums since that time of day."""
        since = [done for done in self._in_reach if (done.wall or 0) >= taught_at]
        if self.guessing:
            return TeachingEffect("too-soon", [])
        if focus.topic == "counting":
            return effect_on_counting(since, has_stopped=bool(self.stopped_counting))
        has_learned = any(topic_of(it.need) == focus.topic for it in self.learned)
        return effect_on_mistakes(focus, since, has_learned=has_learned)

    @cached_property
    def later_needs(self) -> list[Need]:
        """The needs that she has shown beyond her present level, which are kept for later."""
        return self._needs(in_reach=False)

    @property
    def counting(self) -> Counting | None:
        """Her answer times, if they show that she counts on in ones."""
        return None if self.guessing else self.diagnosis.counting

    @property
    def on_fingers(self) -> OnFingers | None:
        """The calls that a teacher noted, if she saw her count on her fingers in some."""
        return None if self.guessing else self.diagnosis.on_fingers

    @property
    def still_counts(self) -> bool:
        """True if her times, or what a teacher saw, show that she counts on in ones."""
        return bool(self.counting or self.on_fingers)

    @cached_property
    def slow(self) -> Slow | None:
        """The evidence that she is right, but slow, unless counting on explains it."""
        if self.guessing or self.still_counts:
            return None
        return slowness(self._paces, self.class_pace)

    @property
    def few_sums(self) -> list[DoneSum]:
        """All the sums by which she is judged, if they are too few to rule out a need."""
        sums = self.diagnosis.model.sums + self.diagnosis.guessed
        return sums if len(sums) < FEW else []

    @cached_property
    def mistyping(self) -> list[DoneSum]:
        """Her latest sums, if so many have a digit missing or doubled that someone should look.

        It is no need, since her answers cannot tell a bad keypad from a child who drops the tens.
        """
        latest = self._in_reach[-_LATEST_OF_A_SKILL:]
        mistyped = sum(done.is_mistyped for done in latest)
        is_often = mistyped >= max(ENOUGH, _OFTEN_MISTYPED * len(latest))
        return latest if is_often and not self.guessing else []

    @cached_property
    def leans_on_help(self) -> LeansOnHelp | None:
        lately = self.sittings[-2:]
        unaided, helped = sums_of(lately), [done for it in lately for done in it.helped]
        asked = Counter(done.skill for done in helped)
        # The steps after a mistake are help that she did not ask for.
        asked -= Counter(done.skill for done in unaided if done.slips)
        alone = Counter(done.skill for done in unaided)
        is_often = asked.total() >= max(ENOUGH, len(unaided) / 3)
        skills = [it for it in SKILLS if asked[it] >= (2 if is_often else max(ENOUGH, alone[it]))]
        return LeansOnHelp(skills, [it for it in helped if it.skill in skills]) if skills else None

    @cached_property
    def standings(self) -> dict[Skill, SkillStanding]:
        """How she is doing in each skill of her level that she has met."""
        by_skill: dict[Skill, list[DoneSum]] = {skill: [] for skill in SKILLS}
        for done in self.guessing or self._in_reach:
            by_skill[done.skill].append(done)
        found = {}
        for skill, hers in by_skill.items():
            if hers:
                hardest = max({done.within for done in hers})
                latest = Sums([it for it in hers if it.within == hardest][-_LATEST_OF_A_SKILL:])
                found[skill] = SkillStanding(self._standing_in(latest), latest)
        return found

    @cached_property
    def to_practise(self) -> ToPractise | None:
        """Her clearest need, or else the kind of sum that she most misses, or else her slowest."""
        if self.guessing:
            return ToPractise("guessing", Sums(self.guessing))
        if self.needs:
            need, skill = self.needs[0], self.needs[0].skills[0]
            hers = [done for done in need.sums if done.skill == skill]
            return ToPractise("wrong", Sums(hers[-_LATEST_OF_A_SKILL:]))
        kinds = [standing.sums for standing in self.standings.values()]
        if missed := [kind for kind in kinds if kind.share < SECURE_SHARE and _misses(kind)]:
            return ToPractise("wrong", max(missed, key=lambda kind: (_misses(kind), -kind.share)))
        right = (kind for kind in kinds if kind.share >= SECURE_SHARE)
        timed = [kind for kind in right if kind.skill != "card-rule" and kind.seconds]
        slowest = max(timed, key=lambda kind: kind.seconds or 0, default=None)
        return slowest and ToPractise("speed", slowest)

    def to_practise_after(self, room: int) -> ToPractise | None:
        """What she should practise, if her sums in this room bear it out, with only those sums.

        Anyone can tap her name to practise, and must not be shown what she got wrong elsewhere.
        """
        if (practise := self.to_practise) is None:
            return None
        here = set(map(id, self._sums_in(room)))
        sums = Sums([done for done in practise.sums.done if id(done) in here])
        is_borne_out = sums.done if practise.why == "speed" else sums.score.wrong
        return ToPractise(practise.why, sums) if is_borne_out else None

    # What has gone well.

    @property
    def learned(self) -> list[Learned]:
        """The needs that she has got past, and the hardest range of each."""
        by_range = sorted(self.diagnosis.learned, key=lambda it: it.need.within)
        # One slip can be over in one skill and go on in another, and both would have one title.
        needed = set(map(topic_of, self.needs))
        hardest = {topic_of(it.need): it for it in by_range if topic_of(it.need) not in needed}
        return [it for it in hardest.values() if all(map(self._may_praise, it.need.skills))]

    @property
    def stopped_counting(self) -> Counting | None:
        """Her earlier answer times, if she counted on then and has since stopped."""
        return None if self.guessing or self.slow else self.diagnosis.stopped_counting

    def gain_in(self, room: int) -> Change | None:
        """Her clearest gain in a room: over earlier ones, or else over its own first half."""
        earlier = self.trusted(sums_of(takewhile(lambda it: it.room != room, self.sittings)))
        today = self.trusted(self._sums_in(room))
        half = len(today) // 2
        for then, now in ((earlier, today), (today[:half], today[half:])):
            changes = map(self._if_praise_is_due, changes_between(then, now))
            if gains := [change for change in changes if change.is_a_gain]:
                return max(gains, key=lambda change: (change.is_more_right, len(change.now.done)))
        return None

    def best_in(self, room: int) -> Sums | None:
        """The kind of sum that she did best in a room, if she did any of them well."""
        today = self.trusted(self._sums_in(room))
        good = (
            kind
            for kind in by_kind(today).values()
            if len(kind.done) >= _FEWEST_TO_PRAISE
            and Score.of(it for it in today if it.skill == kind.skill).reaches(SECURE_SHARE)
            and kind.share >= SECURE_SHARE
            and self._may_praise(kind.skill)
            and self._is_her_hardest(kind)
        )
        return max(good, key=lambda kind: kind.score.right - 3 * kind.score.wrong, default=None)

    def secure_sums(self, skill: Skill) -> Sums | None:
        """Her latest sums of a skill, if they earn it and no other verdict says otherwise."""
        if skill not in self.standings or not self._may_praise(skill):
            return None
        kind = skill, self.standings[skill].sums.within
        return enough_to_earn([it for it in self._in_reach if (it.skill, it.within) == kind])

    def progress_over(self, ends: Ends) -> list[Change]:
        """Her first and latest sums, kind by kind, with those of her level first."""
        changes = map(self._if_praise_is_due, ends.changes(without=set(self.diagnosis.guessed)))
        return sorted(changes, key=lambda it: not self._is_her_hardest(it.now))

    # Levels.

    def has_no_need_at(self, level: Level) -> bool:
        """True unless she is guessing, or has a need in the sums of this level or an easier one."""
        needs = (it for it in self.diagnosis.needs if it.slip != "card-rule")
        return not (self.guessing or any(_part_of(it, level, in_reach=True) for it in needs))

    def mastered(self, level: Level) -> Mastered | None:
        """The evidence that she has mastered the sums that a level brings."""
        sums = self.diagnosis.model.by_level[level]
        return mastery(level, sums) if self.has_no_need_at(level) else None

    def proposal(self, level: Level, arrival: Arrival | None = None) -> Proposal | None:
        """The move from her level that is justified by her sums since she came to it."""
        past_guesses = set(map(id, self.earlier_guesses))
        handed_in = {it.room for it in self.sittings if it.is_handed_in}

        def is_since(move: Arrival, sitting: Sitting, wall: int) -> bool:
            """Rooms' ids are trusted over clocks, but not the id of practice that was handed in."""
            if sitting.is_handed_in:
                return wall >= move.wall
            is_by_clock = move.room in handed_in and wall >= move.wall
            return is_by_clock or (sitting.room, wall) >= move[:2]

        sums = [
            done
            for sitting in self.sittings
            for done in sitting.unaided
            if id(done) not in past_guesses
            and (arrival is None or is_since(arrival, sitting, done.wall or 0))
        ]
        mastered = self.mastered(level)
        if mastered is None:
            return move_down(level, sums, came_up=arrival is not None and arrival.came_up)
        is_held_back = self.slow or self.still_counts or self.leans_on_help
        return None if is_held_back else move_up(mastered, sums)

    @property
    def attainment(self) -> float:
        """A score for seating children of like ability together. It is never shown.

        It is her latest share of right answers, drawn towards the usual share if she has done few
        sums, and lowered for each need.
        """
        score = Score.of((self._in_reach + self.guessing)[-_LATEST_FOR_ATTAINMENT:])
        needs = len(self.needs) + bool(self.still_counts or self.slow)
        return (score.right + 8.5) / (score.total + 10) - _ATTAINMENT_LOST_PER_NEED * needs

    def unexplained(self, sums: Sequence[DoneSum]) -> list[DoneSum]:
        """The wrong answers among these that no verdict accounts for, typing errors included."""
        needs = (*self.needs, *self.later_needs, *(it.need for it in self.learned))
        explained = {id(done) for need in needs for done in need.wrong}
        explained.update(map(id, self.diagnosis.guessed))
        return [done for done in sums if done.slips and id(done) not in explained]

    def trusted(self, sums: Sequence[DoneSum]) -> list[DoneSum]:
        """Those of her sums that are of her level or easier, and were not guesses."""
        trusted = set(map(id, self._in_reach))
        return [done for done in sums if id(done) in trusted]

    @property
    def may_be_slow_by(self) -> list[Measure]:
        """The measures by which her class's pace decides whether she is slow."""
        return [pace.measure for pace in self._paces if may_be_slow(pace)]

    def beside(self, class_pace: ClassPace) -> "Verdicts":
        """These verdicts under another class's pace. Only a child who may be slow is affected."""
        return replace(self, class_pace=class_pace) if self.may_be_slow_by else self

    # The workings.

    @cached_property
    def _paces(self) -> list[Pace]:
        return paces_of(self._in_reach)

    def _sums_in(self, room: int) -> list[DoneSum]:
        return sums_of(sitting for sitting in self.sittings if sitting.room == room)

    @cached_property
    def _in_reach(self) -> list[DoneSum]:
        """Her sums at her level or below, without guesses."""
        sums, level = self.diagnosis.model.sums, self.level
        return [done for done in sums if is_in_reach(done.skill, done.within, level)]

    def _needs(self, *, in_reach: bool) -> list[Need]:
        """Her needs within or beyond her level, with those of one topic joined."""
        joined: dict[Topic, Need] = {}
        for whole in self.diagnosis.needs:
            if need := _part_of(whole, self.level, in_reach=in_reach):
                topic = topic_of(need)
                joined[topic] = self._joined(joined[topic], need) if topic in joined else need
        return list(joined.values())

    def _joined(self, one: Need, other: Need) -> Need:
        wrong, seen = set(map(id, one.wrong + other.wrong)), set(map(id, one.sums + other.sums))
        sums = [done for done in self.diagnosis.model.sums if id(done) in seen]
        return Need(one.slip, [done for done in sums if id(done) in wrong], sums)

    def _standing_in(self, latest: Sums) -> StandingName:
        if self.guessing:
            return "guessing"
        if self._needs_help_with(latest.skill):
            return "needs-help"
        if len(latest.done) < ENOUGH:
            return "not-enough"
        if latest.share < SECURE_SHARE:
            return "nearly"
        if self.still_counts and latest.skill in COUNTED_SKILLS:
            return "counting"
        return "slow" if self.slow and latest.skill != "card-rule" else "secure"

    def _needs_help_with(self, skill: Skill) -> bool:
        return any(skill in need.skills for need in self.needs)

    def _may_praise(self, skill: Skill) -> bool:
        """False if another verdict says that she is guessing, or has this skill to practise."""
        practise = self.to_practise
        is_to_practise = practise and practise.why == "wrong" and practise.sums.skill == skill
        return not (self.guessing or self._needs_help_with(skill) or is_to_practise)

    def _is_her_hardest(self, kind: Sums) -> bool:
        """True if these sums are of the range by which she is judged in their skill."""
        standing = self.standings.get(kind.skill)
        return standing is not None and standing.sums.within == kind.within

    def _if_praise_is_due(self, change: Change) -> Change:
        """The change, with no claim of a gain that another verdict would contradict."""
        if not (self._may_praise(change.now.skill) and self._is_her_hardest(change.now)):
            return Change(change.then, change.now)
        return change


def _misses(kind: Sums) -> int:
    return sum(bool(done.slips) and not done.is_mistyped for done in kind.done)


def _part_of(need: Need, level: Level | None, *, in_reach: bool) -> Need | None:
    """The part of a need that is within or beyond a level, if it has shown more than once there."""

    def part(sums: list[DoneSum]) -> list[DoneSum]:
        return [done for done in sums if is_in_reach(done.skill, done.within, level) == in_reach]

    wrong = part(need.wrong)
    return Need(need.slip, wrong, part(need.sums)) if len(wrong) > 1 else None


def judge(
    sittings: Sequence[Sitting], level: Level | None = None, class_pace: ClassPace | None = None
) -> Verdicts:
    """The verdicts on a child, from the sums that are remembered of her, oldest first."""
    return Verdicts(diagnose(ChildModel(sums_of(sittings))), level, class_pace or {}, sittings)


def add_earnings(so_far: Earnings, sitting: Sitting) -> None:
    """Add what a child earns in her next room, given all of her sums in it.

    She earns a skill at the end of the first room that leaves her secure in it, as she would have
    been judged then. Later sums cannot take it away.
    """
    occasion = note_room(so_far, sitting.unaided)
    if occasion or len(so_far.sums) > len(RANGES) * REMEMBERED:
        so_far.sums = Memory().keep(so_far.sums)
    so_far.sums += sitting.unaided
    if occasion:
        then = judge([sitting._replace(unaided=so_far.sums)], occasion.level)
        secure = filter(None, map(then.secure_sums, occasion.skills))
        so_far.earned += (Earned(sitting.room, sums) for sums in secure)


def borne_out_in(room: int, sittings: Sequence[Sitting], earned: Sequence[Earned]) -> list[Earned]:
    """Those of her earned skills in which she has got a few sums right in this room.

    Anyone can tap her name to practise, and must not be shown what she has done elsewhere.
    """
    here = sums_of(it for it in sittings if it.room == room)
    right = Counter(done.skill for done in here if not done.slips)
    return [it for it in earned if right[it.sums.skill] >= _FEWEST_TO_PRAISE]
