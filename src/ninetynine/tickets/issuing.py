"""Makes the tickets for a lesson's devices, a workshop's tables and a pupil's practice at home."""

from msgspec.structs import replace

from ninetynine.game.rulebook import shipped_rules
from ninetynine.game.rules import Rules
from ninetynine.learning.child import ChildModel
from ninetynine.learning.levels import Level
from ninetynine.learning.proposals import is_due_a_trial
from ninetynine.rooms.goal import USUAL_MINUTES
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.ticket_plan import Planned, planned_tickets
from ninetynine.rooms.pupils import Pupil
from ninetynine.rooms.settings import PRACTICE_SECONDS, PRESETS, Settings, for_practice
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.ticket_jobs import AT_A_STATION, AT_A_TABLE, Job
from ninetynine.rooms.ticket_steps import carried
from ninetynine.tickets.steps import for_table
from ninetynine.tickets.taught import packed
from ninetynine.tickets.ticket import (
    JOBS,
    Child,
    Issuer,
    Terms,
    Ticket,
    TicketPlace,
    stored_rules,
    stored_settings,
)

DAY_MS = 86_400_000

_ONLY_THE_HOSTS = (
    "devices", "decks", "device_count", "plan", "table_size", "grouping", "goal", "minutes",
    "table_count",
)  # fmt: skip
"""The settings that say nothing to a device, or that its ticket says in another way."""
_OF_A_WORKSHOPS_TABLE = (
    "print_effects", "reminder_on_screen", "vote_seconds", "nudge_after", "turn_clock", "sound",
    "speech", "language", "english_chosen",
)  # fmt: skip
"""The only settings that a workshop's ticket carries."""


def lesson_tickets(issuer: Issuer, room: Room, directory: Directory) -> list[Ticket]:
    planned = planned_tickets(room, directory)
    return [_lesson_ticket(issuer, room, directory, it) for it in planned if it.children]


def _lesson_ticket(issuer: Issuer, room: Room, directory: Directory, planned: Planned) -> Ticket:
    job, number, people = planned
    is_station = job in AT_A_STATION
    places = (
        TicketPlace(it.id, it.lesson.level, (it.table or 0) * is_station, it.lesson.lone_plan)
        for it in people
    )
    terms = _terms(
        issuer,
        job,
        number,
        tuple(places),
        minutes=room.settings.minutes or USUAL_MINUTES,
        rules=room.play.chosen_rules,
        settings=room.settings,
    )
    children = tuple(Child(*directory.faces[it.id], it.lesson.supports) for it in people)
    new = [at for at, it in enumerate(people) if not it.lesson.has_played_before]
    names_newcomers = room.lesson.term.has_sums and not is_station
    terms = replace(
        terms,
        exchanges=len(room.identity.exchanges),
        seating=room.play.seatings,
        newest=issuer.mark_of(max(it.id for it in people)),
        has_sums=room.lesson.term.has_sums,
        trials=tuple(at for at, it in enumerate(people, 1) if _is_due_a_trial(room, it)),
        stored_taught=packed(
            (at, focus) for at, it in enumerate(people, 1) for focus in it.lesson.follow_up.taught
        ),
        stored_newcomers=sum(1 << at for at in new) if names_newcomers else 0,
    )
    return Ticket.issue(issuer.secret, terms, children)


def workshop_tickets(issuer: Issuer, room: Room, directory: Directory) -> list[Ticket]:
    steps = carried(room.workshop.steps)
    hers = {name: getattr(room.settings, name) for name in _OF_A_WORKSHOPS_TABLE}
    tickets = []
    for planned in planned_tickets(room, directory):
        stored, (opening, *later) = for_table(steps, planned.number, room.play.chosen_rules)
        terms = Terms(
            mark=issuer.mark,
            subject=issuer.subject,
            job_number=JOBS.index(planned.job),
            number=planned.number,
            places=(),
            minutes=min(120, max(1, round(sum(it.minutes for it in steps)))),
            stored_rules=stored_rules(opening),
            stored_settings=stored_settings(Settings(**hers)),
            steps=tuple(stored),
            later_rules=tuple(map(stored_rules, later)),
        )
        tickets.append(Ticket.issue(issuer.secret, terms, ()))
    return tickets


def _is_due_a_trial(room: Room, child: Person) -> bool:
    """True if her earlier lessons have earned her a trial of the next level.

    Today's sums are left out, so that a ticket stays the same while results come in.
    """
    level, earlier = room.level_of(child), child.lesson.evidence.earlier
    return bool(level and earlier and is_due_a_trial(ChildModel(earlier), level))


def practice_ticket(
    issuer: Issuer, pupil: Pupil, short_name: str, level: Level, lesson: Settings, now: int
) -> Ticket:
    """A pupil's ticket for practice at home. `lesson` has the settings of her class's lessons."""
    terms = _terms(
        issuer,
        "practice",
        max(1, now // DAY_MS),
        (TicketPlace(1, level),),
        minutes=PRACTICE_SECONDS // 60,
        rules=shipped_rules(level),
        settings=for_practice(lesson),
    )
    return Ticket.issue(issuer.secret, terms, (Child(short_name, pupil.creature, pupil.supports),))


def _terms(
    issuer: Issuer,
    job: Job,
    number: int,
    places: tuple[TicketPlace, ...],
    *,
    minutes: int,
    rules: Rules,
    settings: Settings,
) -> Terms:
    # A ticket is shortest when its settings are a usual lesson's.
    usual = {name: getattr(PRESETS["lesson"], name) for name in _ONLY_THE_HOSTS}
    if settings.goal == 0 and job in AT_A_TABLE:
        usual["goal"] = 0
    return Terms(
        mark=issuer.mark,
        subject=issuer.subject,
        job_number=JOBS.index(job),
        number=number,
        places=places,
        minutes=minutes,
        stored_rules=stored_rules(rules),
        stored_settings=stored_settings(replace(settings, **usual)),
    )
