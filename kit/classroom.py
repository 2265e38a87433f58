"""A lesson with names, devices and a database, driven by direct calls and with no server.

It is for tests of who is who. `kit.rooms.Hall` is the lighter one, for tests of play.
"""

import csv
import io
from datetime import date
from functools import partial

from msgspec.structs import replace

from ninetynine.game.rulebook import shipped_rules
from ninetynine.printouts.lesson.exporting import Export
from ninetynine.printouts.lesson.subject import of_class, of_room
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import SeededChance
from ninetynine.rooms.events import Opened
from ninetynine.rooms.people.append import Append
from ninetynine.rooms.people.dispatch import carry_out, follow_up
from ninetynine.rooms.people.enrolling import enrol
from ninetynine.rooms.people.questions import open_questions
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.settings import PRESETS
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes import classes
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.rooms.log import append, read_directory, read_log
from ninetynine.store.rooms.rooms import create_room, room_by_code

WALL = 10**12


class Classroom:
    def __init__(self, database, names=(), seed=1, **settings):
        self.database, self.chance, self.present = database, SeededChance(seed), set()
        quick = {"draws": "automatic", "second_try": False, "deal_after": 0}
        opened = Opened(replace(PRESETS["lesson"], **quick | settings), shipped_rules("classroom"))
        with database.writing() as c:
            self.record = create_room(c, OWNER, "lesson", False, WALL)
            append(c, [Append(self.record.id, Batch.open(opened, WALL, self.chance).entries)])
            self.klass = classes.create_class(c, OWNER, "2B", WALL)
            classes.import_people(c, self.klass.id, [ListedPerson(name) for name in names], WALL)
            listed = classes.class_list(c, self.klass.id)
        self.pupils = {pupil.name: pupil for pupil in listed.pupils}
        self.restart()
        if names:
            self.run(enrol, listed)

    def restart(self):
        with self.database.reading() as c:
            self.room = load(read_log(c, self.record.id))
            self.directory = read_directory(c, self.record.id)

    def run(self, work, *arguments, **named):
        """As a live room does, it stores what was changed even if the work is then refused."""
        transaction = Transaction(
            self.record.id, Batch(self.room, WALL, self.chance), self.directory
        )
        try:
            return work(transaction, *arguments, **named)
        finally:
            follow_up(transaction)
            if transaction.append.entries:
                with self.database.writing() as c:
                    append(c, [transaction.append])

    def do(self, command, kind="console"):
        sender = Screen(kind, "laptop")
        self.run(carry_out, command, id=None, sender=sender, screens=(), present=self.present)

    def person(self, name):
        return self.directory.seats_of_pupils[self.pupils[name].id]

    @property
    def questions(self):
        return open_questions(self.room, self.directory, self.present)

    def exported(self, column="call", whole_class=False):
        """By name, the numbers in one column of the export of calls."""
        with self.database.reading() as c:
            subject = (
                of_class(c, self.klass, date.min, date.max)
                if whole_class
                else of_room(c, room_by_code(c, self.record.code))
            )
            pieces = iter(partial(Export(subject, "calls", "csv").next_piece, c), None)
            text = b"".join(pieces).decode("utf-8-sig")
        found = {}
        for row in csv.DictReader(io.StringIO(text)):
            found.setdefault(row["name"], set()).add(float(row[column]))
        return found
