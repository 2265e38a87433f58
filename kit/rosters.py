"""Reads a class list as the `roster` command does, for the tests of importing."""

from ninetynine.rosters.reading import Choices, notes_on_the_rest, read_roster
from ninetynine.server.workbook_process import parse_workbook_in_subprocess


def read(source, **chosen):
    """Raises RosterError."""
    choices = Choices(**chosen)
    reading = read_roster(source, choices, parse_workbook_in_subprocess)
    if reading.fault is not None:
        raise reading.fault
    reading.notes += notes_on_the_rest(reading, choices)
    return reading


def names(source, **chosen):
    return [person.name for person in read(source, **chosen).people]
