"""Opens the room in which a device plays on its ticket. That room is called a run.

The run's first events follow from the ticket's terms alone, so results leave them out, and the host
makes them again. They are therefore part of the format. The run numbers its people from 1, in the
ticket's order. After them come a table's guests, or the bots of a practice. A workshop's ticket
names nobody, and its people join as its table says how many sit there.
"""

from msgspec.structs import replace

from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.deciding.decision import Decision
from ninetynine.rooms.people.directory import Assignment, Directory, Label
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.ticket_jobs import AT_A_STATION, AT_A_TABLE, OF_A_TABLE, Job
from ninetynine.rooms.ways import WayName
from ninetynine.tickets.taught import unpacked
from ninetynine.tickets.ticket import Terms, Ticket
from ninetynine.words.catalogues import translator

GUESTS = 3
"""A table's spare seats, for children whom its ticket does not name."""
_BOTS = 2
OPENING_ENTRIES = 2
"""The entries at the start of a run's log that hold its `opening_events`."""

_WAYS: dict[Job, WayName] = {
    "real-cards": "middle",
    "passed-round": "table",
    "station": "middle",
    "levels": "middle",
    "practice": "own",
}


def guests_of(terms: Terms) -> range:
    first = len(terms.places) + 1
    return range(first, first + GUESTS * (terms.job in AT_A_TABLE))


def opening_events(terms: Terms) -> tuple[ev.Opened, list[ev.Event]]:
    """The event that opens a run, and those that seat its children and start its play."""
    if terms.run_sheet is not None:
        return _workshop_opening(terms)
    job, is_practice = terms.job, terms.job == "practice"
    settings = replace(
        terms.settings,
        devices=_WAYS[job],
        decks=None,
        alone=is_practice,
        minutes=terms.minutes,
        # A table hears nothing of the others, so it has a goal of its own, sized to its children.
        goal=terms.settings.goal if job in AT_A_TABLE else 0,
        stand_in_after=0,
        at_limit="after-round",
    )
    events: list[ev.Event] = []
    if job == "real-cards":
        events.append(ev.TableDevicesSet((terms.number,)))
    for person, place in enumerate(terms.places, 1):
        events += [
            ev.Joined(person, "player", "here" if is_practice else "expected"),
            ev.Marked(person, False, False, automatic_draws=False, level=place.level),
        ]
        if place.lone_plan != "down":
            events.append(ev.LonePlanSet(person, place.lone_plan))
        if table := terms.number if job in AT_A_TABLE else 1 if is_practice else place.table:
            events.append(ev.Placed(person, table))
    events += [ev.Joined(it, "player", "absent") for it in guests_of(terms)]
    for bot in range(len(terms.places) + 1, len(terms.places) + 1 + _BOTS * is_practice):
        events += [ev.Joined(bot, "bot"), ev.Placed(bot, 1)]
    taught = unpacked(terms.stored_taught, len(terms.places))
    if terms.has_sums or terms.trials or taught:
        events.append(ev.Briefed(terms.has_sums, terms.trials, taught, terms.newcomers))
    if job == "levels":
        events.append(ev.QuickSumsOffered(on=True))
    else:
        events.append(ev.Staged("playing"))
    return ev.Opened(settings, terms.rules, on_a_ticket=True), events


def _workshop_opening(terms: Terms) -> tuple[ev.Opened, list[ev.Event]]:
    """A workshop's table begins empty, and waits in its briefing until the host says to go on."""
    settings = replace(terms.settings, devices="middle", stand_in_after=0, at_limit="after-round")
    opened = ev.Opened(settings, terms.rules, terms.run_sheet, on_a_ticket=True)
    return opened, [ev.TableDevicesSet((terms.number,)), ev.Seated(((),), first=terms.number)]


def open_run(ticket: Ticket, room_id: int, device: str, now: int, chance: Chance) -> Transaction:
    """Make the ticket's room, with `device` at its table, as its station or in its one seat."""
    terms = ticket.terms
    opened, others = opening_events(terms)

    def begin(decision: Decision) -> None:
        for event in others:
            decision.emit(event)

    transaction = Transaction(room_id, Batch.open(opened, now, chance), Directory())
    transaction.batch.emit(begin)
    for person, (place, child) in enumerate(zip(terms.places, ticket.children, strict=True), 1):
        transaction.label(person, _label(child.name, child.creature))
        transaction.decide(cmd.Support(person, child.supports, place.level))
    _ = translator(terms.settings.language)
    for number, guest in enumerate(guests_of(terms), 1):
        transaction.label(guest, _label(_("Guest {number}").format(number=number), None))
    if terms.job in AT_A_STATION:
        transaction.assign(device, Assignment(spare=True))
    elif terms.job in OF_A_TABLE:
        transaction.assign(device, Assignment(table=terms.number))
    else:
        transaction.assign(device, Assignment(1))
        transaction.decide(cmd.Seat())
    transaction.decide(cmd.Lock())
    return transaction


def _label(short_name: str, creature: str | None) -> Label:
    # The name is already as short as tells her from her class, and a plain space would cut it.
    return Label(short_name.replace(" ", "\u00a0"), creature=creature)
