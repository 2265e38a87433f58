"""Loading rules: the rule sets that ship with the game by name, and house rules from TOML files.

Loading has three stages. `rule_text` parses the file, `keys` checks its keys and builds the rules,
and `trials` plays rounds to make sure that they end.
"""

import os
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

from ninetynine.game.rulebook import rule_text
from ninetynine.game.rulebook.keys import keys_of, rules_from_keys
from ninetynine.game.rulebook.trials import check_rounds_end
from ninetynine.game.rulebook.values import RulesError, plain
from ninetynine.game.rules import Rules
from ninetynine.game.saved_text import OnEncoding, printable, quoted, suggestion
from ninetynine.words.messages import Message

__all__ = [
    "SHIPPED",
    "RulesError",
    "find_rules",
    "is_shipped",
    "load_rules",
    "make_rules",
    "read_rules",
    "rules_to_toml",
    "shipped_rules",
]

SHIPPED: tuple[str, ...] = (
    "classroom",
    "ten",
    "twenty",
    "take-away",
    "workshop",
    "new-99",
    "new-99-reset",
    "standard",
    "ninety-eight",
    "taiwan",
)


def load_rules(name_or_path: str | os.PathLike[str]) -> Rules:
    """A shipped rule set by its name or title, or the rules in a TOML file. Raises RulesError."""
    return find_rules(name_or_path)


def find_rules(
    name_or_path: str | os.PathLike[str], on_encoding: OnEncoding | None = None
) -> Rules:
    """Load rules as `load_rules` does, and tell `on_encoding` the encoding of any file read."""
    if isinstance(name_or_path, str) and plain(name_or_path) in SHIPPED:
        return shipped_rules(name_or_path)
    for rules in map(_shipped, SHIPPED):
        if name_or_path == rules.title:
            return rules
    path = Path(name_or_path)
    place = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(rule_text.LARGEST_FILE + 1)
    except FileNotFoundError:
        raise RulesError(_not_found(path)) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise RulesError(
            Message("{place}: cannot be read: {cause}.", place=place, cause=cause)
        ) from None
    try:
        return read_rules(data, path.stem, on_encoding)
    except RulesError as error:
        raise RulesError(Message("{place}: {cause}", place=place, cause=error.message)) from None


def shipped_rules(name: str) -> Rules:
    """A shipped rule set. The name is never taken for a path. Raises RulesError."""
    if plain(name) not in SHIPPED:
        hint = suggestion(plain(name), SHIPPED)
        raise RulesError(
            Message("there are no rules named {name}. {hint}", name=quoted(name), hint=hint)
        )
    return _shipped(plain(name))


def is_shipped(rules: Rules) -> bool:
    """Whether these are a shipped rule set, unchanged, so that the name alone stands for them."""
    return rules.name in SHIPPED and rules == _shipped(rules.name)


def read_rules(data: bytes, name: str, on_encoding: OnEncoding | None = None) -> Rules:
    """The rules in a file's bytes. They are called `name` unless the file names them.

    Raises RulesError.
    """
    return make_rules(rule_text.parse(data, on_encoding), name)


def make_rules(keys: Mapping[str, object], name: str) -> Rules:
    """The rules with these keys of a rule file, checked by trial rounds. Raises RulesError."""
    rules = rules_from_keys(keys, name, shipped_rules)
    check_rounds_end(rules)
    return rules


def rules_to_toml(rules: Rules) -> str:
    """The text of a rule file that spells out every key."""
    return rule_text.write(keys_of(rules))


@cache
def _shipped(name: str) -> Rules:
    text = (files(__package__) / "shipped" / f"{name}.toml").read_text(encoding="utf-8")
    return rules_from_keys(tomllib.loads(text), name, shipped_rules)


def _not_found(path: Path) -> Message:
    place = printable(str(path))
    if not path.suffix and len(path.parts) == 1:
        hint = suggestion(plain(path.name), SHIPPED)
        return Message(
            "There is no rule set or file named {name}. {hint}", name=quoted(path.name), hint=hint
        )
    # Notepad adds this ending, and Windows hides it.
    if os.path.isfile(f"{path}.txt"):  # noqa: PTH113  Path.is_file raises on a long name.
        return Message('{place}: there is no such file. Did you mean "{place}.txt"?', place=place)
    return Message("{place}: there is no such file.", place=place)
