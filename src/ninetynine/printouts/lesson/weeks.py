"""Adds up a class's accuracy and speed in each skill, week by week, for the charts on its page."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from ninetynine.learning.done import ENOUGH
from ninetynine.store.classes.progress import SkillTotals, WeekTotals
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


def over_weeks(totals: Mapping[date, WeekTotals]) -> Weeks:
    mondays = sorted(monday for monday, skills in totals.items() if skills)
    skills = [
        SkillOverWeeks(skill, list(map(_percent, weekly)), list(map(_seconds, weekly)))
        for skill in SKILLS
        for weekly in [[totals[monday].get(skill) for monday in mondays]]
    ]
    return Weeks(mondays, [it for it in skills if any(value is not None for value in it.percent)])


def _percent(week: SkillTotals | None) -> float | None:
    right, total = week.score if week else (0, 0)
    return 100 * right / total if total >= ENOUGH else None


def _seconds(week: SkillTotals | None) -> float | None:
    return week.total_ms / week.timed / 1000 if week and week.timed >= ENOUGH else None
