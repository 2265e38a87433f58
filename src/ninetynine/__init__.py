"""The card game Ninety-Nine. The names here are the public API, and all else is private."""

from ninetynine.bots.simulator import simulate
from ninetynine.bots.strategies import Bot
from ninetynine.bots.tally import Simulation
from ninetynine.bots.trial import SimulationError
from ninetynine.game.moves import Draw, IllegalMoveError, MalformedMoveError, Move, Play, Stuck
from ninetynine.game.record import Record, RecordError, replay, to_record
from ninetynine.game.record_files import read_record
from ninetynine.game.round import Outcome, Round
from ninetynine.game.rulebook import RulesError, load_rules
from ninetynine.game.rules import Rules
from ninetynine.game.view import View

__version__ = "1.0.0"

__all__ = [
    "Bot",
    "Draw",
    "IllegalMoveError",
    "MalformedMoveError",
    "Move",
    "Outcome",
    "Play",
    "Record",
    "RecordError",
    "Round",
    "Rules",
    "RulesError",
    "Simulation",
    "SimulationError",
    "Stuck",
    "View",
    "__version__",
    "load_rules",
    "read_record",
    "replay",
    "simulate",
    "to_record",
]
