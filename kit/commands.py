"""Makes an example of each command that a browser can send, for tests that try them all."""

import msgspec

from ninetynine.rooms.commands.base import kebab


def example_of(kind, person):
    """The command with every field that it needs."""
    values = {
        "person": person, "card": "AS", "pair": [1, 2], "settings": {}, "slide": None, "name": "x",
        "names": ["x"], "how": "new-device", "theme": "merger", "people": [1], "let_in": True,
        "plan": "up", "minutes": 30, "has_one": True,
    }  # fmt: skip
    values |= {"SetChairs": {"people": 4}, "TakeStep": {"to": "next"}}.get(kind.__name__, {})
    fields = {it.name: values.get(it.name, 1) for it in msgspec.structs.fields(kind) if it.required}
    return {"do": kebab(kind.__name__), **fields}
