"""Write the browser's types from the Python ones, or with --check, fail if they differ.

.venv/bin/python -m scripts.protocol [--check]
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import msgspec

from ninetynine.game.reminder import Reminder
from ninetynine.insight.workshop.slides import LeftOut, Slide
from ninetynine.live.protocol import Frame
from ninetynine.rooms.commands import FROM_BROWSERS
from ninetynine.rooms.views.console import ConsoleView
from ninetynine.rooms.views.player import PlayerView
from ninetynine.rooms.views.projector import ProjectorView
from ninetynine.web.page_data import ConsolePage, PageData, RoomPage
from ninetynine.web.routes.shared.links import LinkWanted, NewLink
from ninetynine.web.routes.tickets.taking_in import ResultsTaken
from ninetynine.web.routes.workshop.answers import (
    AnswersToShow,
    NewAnswer,
    NewGuess,
    NewVote,
    SentIn,
)
from ninetynine.web.routes.workshop.debrief import PhoneSlide, SlideTurn
from ninetynine.web.routes.workshop.timekeeping import Timekeeping

ROOT = Path(__file__).parents[1]
FILE = ROOT / "src/ninetynine/web/static/shared/protocol.d.ts"

TO_PAGES = (
    Frame, PlayerView, ConsoleView, ProjectorView, Reminder,
    PageData, RoomPage, ConsolePage, Slide, LeftOut, SentIn, PhoneSlide, NewLink, ResultsTaken,
    Timekeeping,
)  # fmt: skip
FROM_PAGES = (*FROM_BROWSERS, NewAnswer, NewVote, NewGuess, AnswersToShow, LinkWanted, SlideTurn)

_BANNER = "// Made from the Python types by scripts/protocol.py. Do not edit."
_OPTIONS = ("--additionalProperties=false", "--maxItems=0")


def schema():
    named, components = msgspec.json.schema_components(
        (*TO_PAGES, *FROM_PAGES), ref_template="#/$defs/{name}"
    )
    for struct in _structs_in(TO_PAGES):
        _as_it_is_sent(components[struct.__name__], struct)
    for command in FROM_BROWSERS:
        # Some would otherwise merge with the browser's own types, such as Lock.
        components[command.__name__]["title"] = f"{command.__name__}Command"
    commands = [{"$ref": f"#/$defs/{command.__name__}"} for command in FROM_BROWSERS]
    everything = [
        {"title": "Command", "anyOf": commands},
        *(it for it in named if it not in commands),
    ]
    return _with_old_tuples({"title": "Protocol", "anyOf": everything, "$defs": components})


def _structs_in(types):
    found, waiting = set(), list(msgspec.inspect.multi_type_info(types))
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple):
            waiting += part
        elif isinstance(part, msgspec.inspect.Type | msgspec.inspect.Field):
            waiting += msgspec.structs.astuple(part)
            if isinstance(part, msgspec.inspect.StructType):
                found.add(part.cls)
    return found


def _as_it_is_sent(component, struct):
    """A schema says what may be read. What is written has every field, or none at its default."""
    fields = component["properties"]
    if not struct.__struct_config__.omit_defaults:
        component["required"] = list(fields)
        return
    for field in fields.values():
        if "anyOf" in field and field.get("default", ...) is None:
            field["anyOf"].remove({"type": "null"})


def _with_old_tuples(part):
    """json-schema-to-typescript knows tuples only as drafts before 2020 wrote them."""
    if isinstance(part, list):
        return [_with_old_tuples(it) for it in part]
    if not isinstance(part, dict):
        return part
    if "prefixItems" in part:
        part["items"] = part.pop("prefixItems")
    return {key: _with_old_tuples(it) for key, it in part.items()}


def declarations():
    """They are global, so that scripts can name them without importing."""
    made = _node_tool(
        "json2ts", *_OPTIONS, f"--bannerComment={_BANNER}", input=json.dumps(schema())
    )
    made = made.replace("\nexport ", "\n")
    return _node_tool("prettier", "--stdin-filepath", FILE, input=made)


def _node_tool(name, *arguments, input):
    command = [ROOT / "node_modules/.bin" / name, *arguments]
    return subprocess.check_output(command, input=input, encoding="utf-8", cwd=ROOT)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        FILE.write_text(declarations(), encoding="utf-8")
    elif FILE.read_text(encoding="utf-8") != declarations():
        sys.exit(f"{FILE.name} is out of date. Run: .venv/bin/python -m scripts.protocol")


if __name__ == "__main__":
    main()
