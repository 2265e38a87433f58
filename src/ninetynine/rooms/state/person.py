"""One person in a room: a player, a host who has taken a seat, a bot or a simulated player."""

from dataclasses import dataclass, field
from typing import Literal

from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.state.identity import PersonIdentity
from ninetynine.rooms.state.lesson import PersonLesson
from ninetynine.rooms.state.play import PersonPlay
from ninetynine.rooms.state.workshop import PersonWorkshop

Role = Literal["player", "host", "bot", "simulated"]
Status = Literal["expected", "here", "absent", "removed"]
"""An `expected` person is on the list and has not joined yet. An `absent` one can come back by
joining, and a `removed` one only if the host readmits her."""


@dataclass(slots=True)
class Person:
    """A numbered seat in a room. Its name and its device are in the `Directory`, not here."""

    id: int
    role: Role
    status: Status
    filler: bool = False
    """True for a bot that is only there while its table has too few players."""
    profile: Profile | None = None
    """How a simulated player behaves. None for everyone else."""
    chair: str = ""
    """The place by which a player who gave no name is known, such as `B3` for the second chair at
    table 3. She keeps it wherever she moves."""
    table: int | None = None
    """The number of the table at which the person sits."""
    away: bool = False
    """True while the person's device has been offline so long that a bot stands in."""

    play: PersonPlay = field(default_factory=PersonPlay)
    lesson: PersonLesson = field(default_factory=PersonLesson)
    workshop: PersonWorkshop = field(default_factory=PersonWorkshop)
    identity: PersonIdentity = field(default_factory=PersonIdentity)

    @property
    def is_human(self) -> bool:
        """True if a real person makes this seat's moves, and False if the server makes them."""
        return self.role in ("player", "host")

    @property
    def is_child(self) -> bool:
        """True for a real or simulated player of any age, and False for a host or a bot."""
        return self.role in ("player", "simulated")
