"""A lesson and a workshop by tickets with no app or database, for tests of the formats."""

from functools import cache

from msgspec.structs import replace

from kit.rooms import Hall
from kit.ticket_workshop import Phone
from kit.tickets import Tablet
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import Pupil
from ninetynine.rooms.settings import PRESETS
from ninetynine.tickets.checking import replayed
from ninetynine.tickets.issuing import lesson_tickets, practice_ticket, workshop_tickets
from ninetynine.tickets.results import read_results
from ninetynine.tickets.taking_in import take_in
from ninetynine.tickets.ticket import Issuer, installations_mark

ISSUER = Issuer("a secret for tests", 1, "abcdef")
WALL = 10**12


class TicketRoom(Hall):
    """Twelve children at two tables with real cards and one with none, and a station."""

    def __init__(self):
        super().__init__("lesson", people=12, by_tickets=True, devices="middle")
        self.do(cmd.Configure(replace(PRESETS["lesson"], decks=2, device_count=4)))
        self.do(cmd.Seat())

    def tickets(self):
        return lesson_tickets(ISSUER, self.room, self.directory)

    def take(self, data):
        """Take results in, as the app does. Raises UnreadableError or RefusalError."""
        results = read_results(data, ISSUER.secret, installations_mark(ISSUER.secret))
        played, batch = replayed(results), Batch(self.room, self.wall, Chance(self.rng))
        taken = take_in(Transaction(1, batch, self.directory), results, played, WALL)
        self.entries += batch.entries
        self.calls += batch.changes.calls
        self.rounds += batch.changes.rounds
        return taken


class TicketWorkshop(TicketRoom):
    """Two tables with no names, dealt. Its run sheet is Speaking up unless one is given."""

    def __init__(self, sheet=None):
        sheet = sheet or ready_run_sheet("speaking-up")
        Hall.__init__(self, "workshop", "workshop", 0, sheet, devices="tickets", table_count=2)
        self.do(cmd.Seat(tables=2))

    def tickets(self):
        return workshop_tickets(ISSUER, self.room, self.directory)


def room_of(job):
    """A room that takes the results of this job's tickets."""
    return TicketWorkshop() if job == "workshop" else TicketRoom()


@cache
def played_tablets():
    """A tablet for each job, after some minutes of simulated play."""
    tickets = {it.terms.job: it for it in TicketRoom().tickets()}
    [tickets["levels"]] = TicketRoom().do(cmd.OfferQuickSums()).tickets()[3:]
    pupil = Pupil(1, 1, "Ada", None, "")
    tickets["practice"] = practice_ticket(ISSUER, pupil, "Ada", "twenty", PRESETS["lesson"], WALL)
    return {
        job: Tablet(it, WALL).play(11 if job == "real-cards" else 4) for job, it in tickets.items()
    } | {"workshop": Phone(TicketWorkshop().tickets()[0], WALL).press(times=2).play_step()}
