"""The base class of commands, who may send one, and the limits on what a browser may put in one."""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from ninetynine.rooms.settings import Grouping

Number = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Count = Annotated[int, Meta(ge=-99_999, le=99_999)]
Milliseconds = Annotated[int, Meta(ge=0, le=86_400_000)]
SeenFor = Milliseconds | None
"""How long the device had shown the turn when its player acted, not counting pauses or time
offline. The server's own timing is longer by whatever the network lost.
"""
Word = Annotated[str, Meta(max_length=40, pattern=r"^[A-Za-z0-9_:-]*\Z")]
Text = Annotated[str, Meta(max_length=200)]
Method = Literal["keep", Grouping]

Sender = Literal[
    "seat", "own-seat", "table", "table-device", "station", "seated-host", "console",
    "hosts-console", "presenter", "clicker", "server",
]  # fmt: skip
"""Who may send a command, as `people/senders.py` checks. A `seat` is any screen that plays for the
command's `person`, and an `own-seat` excludes a host who is assisting her. A `hosts-console`
excludes a co-host's console. A `table` is the console or the shared device at the command's table,
and a `station` is a device that is passed on for quick sums. A `clicker` is the console or the
projector, and a `presenter` excludes a projector that was opened by its own link.
"""


def kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class BaseCommand(Struct, frozen=True, tag_field="do", tag=kebab):
    """The base class of commands. In JSON, `do` holds the class's name in kebab case."""

    sent_by: ClassVar[Sender]
