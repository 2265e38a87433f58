"""Adds up a class's accuracy and speed in each skill, week by week, for the charts on its page."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import NamedTuple

from ninetynine.learning.done import ENOUGH
from ninetynine.store.classes.progress import SkillInRoom
from ninetynine.sums.skills import SKILLS, Skill

MOST_WEEKS = 16


class SkillOverWeeks(NamedTuple):
    """One skill's values, one for each week. A week with too few sums has None."""

    skill: Skill
    percent: list[float | None]
    seconds: list[float | None]


class Weeks(NamedTuple):
    mondays: list[date]
    """The Monday of each week that has sums, so that a holiday leaves no gap."""
    skills: list[SkillOverWeeks]


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def latest_weeks(days: Mapping[int, date]) -> dict[int, date]:
    """For each room that is recent enough to be shown, its week's Monday."""
    mondays = {room: monday_of(day) for room, day in days.items()}
    shown = set(sorted(set(mondays.values()))[-MOST_WEEKS:])
    return {room: monday for room, monday in mondays.items() if monday in shown}


def over_weeks(totals: Iterable[SkillInRoom], week_of: Mapping[int, date]) -> Weeks:
    found: dict[tuple[Skill, date], list[SkillInRoom]] = defaultdict(list)
    for total in totals:
        found[total.skill, week_of[total.room]].append(total)
    mondays = sorted({monday for _, monday in found})
    skills = [
        SkillOverWeeks(
            skill=skill,
            percent=[_percent(found[skill, monday]) for monday in mondays],
            seconds=[_seconds(found[skill, monday]) for monday in mondays],
        )
        for skill in SKILLS
    ]
    return Weeks(mondays, [it for it in skills if any(value is not None for value in it.percent)])


def _percent(totals: list[SkillInRoom]) -> float | None:
    sums = sum(it.score.total for it in totals)
    return 100 * sum(it.score.right for it in totals) / sums if sums >= ENOUGH else None


def _seconds(totals: list[SkillInRoom]) -> float | None:
    timed = sum(it.timed for it in totals)
    return sum(it.total_ms for it in totals) / timed / 1000 if timed >= ENOUGH else None
