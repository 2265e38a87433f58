"""Reading single values of a rule file as people write them, and the error for a bad one.

`number`, `switch`, `word` and `line` each take a key's name and its value. They return the value in
its proper type, or raise a RulesError that names the key.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar

from ninetynine.game.saved_text import quoted, suggestion
from ninetynine.words.messages import Message, MessageError, Reason, as_message

W = TypeVar("W", bound=str)

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_DIRECTION_OVERRIDES = {"LRO", "RLO", "LRE", "RLE", "PDF", "LRI", "RLI", "FSI", "PDI"}


class RulesError(MessageError, ValueError):
    """The rules cannot be read or played."""

    def __init__(self, reason: Reason, key: str | None = None) -> None:
        self.key = key
        """The rule file's key that is at fault, if one is. The message begins with it."""
        self.fault = as_message(reason)
        """The message without the key, for a form that shows it beside the key's field."""
        super().__init__(Message("{key}: {fault}", key=key, fault=self.fault) if key else reason)


def dotted_key(*parts: str) -> str:
    """The full name of a key inside tables, such as `cards.K.add`. Empty parts are left out."""
    return ".".join(filter(None, parts))


def plain(text: str, joiner: str = "-") -> str:
    """The text in lower case, with `joiner` in place of its spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]+", joiner, unicodedata.normalize("NFKC", text).strip().lower())


def known_keys(
    table: Mapping[str, object], known: Sequence[str], synonyms: Mapping[str, str], within: str = ""
) -> dict[str, object]:
    """The table with its keys spelt properly. Raises RulesError for an unknown or repeated key.

    `synonyms` leads from other words to the known key to suggest. `within` is the table's own key.
    """
    keys: dict[str, object] = {}
    for written, value in table.items():
        key = plain(written, "_")
        if key not in known:
            hint = suggestion(synonyms.get(key, key), known)
            raise RulesError(
                Message("there is no key {written}. {hint}", written=quoted(written), hint=hint),
                within or None,
            )
        if key in keys:
            raise RulesError("is given twice.", dotted_key(within, key))
        keys[key] = value
    return keys


def as_number(value: object) -> int | None:
    """The whole number that a value spells, if it spells one."""
    if isinstance(value, str):
        digits = value.strip().replace("−", "-").replace("–", "-")
        return int(digits) if re.fullmatch(r"[+-]?\d{1,9}", digits) else None
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def number(key: str, value: object, lowest: int, highest: int) -> int:
    whole = as_number(value)
    if whole is None or not lowest <= whole <= highest:
        raise RulesError(
            Message(
                "must be a whole number from {lowest} to {highest}, not {value}.",
                lowest=lowest,
                highest=highest,
                value=quoted(value),
            ),
            key,
        )
    return whole


def switch(key: str, value: object) -> bool:
    """A true or false value, which may also be written as yes, no, on or off."""
    is_on = _SWITCHES.get(plain(value)) if isinstance(value, str) else value
    if not isinstance(is_on, bool):
        raise RulesError(Message("must be true or false, not {value}.", value=quoted(value)), key)
    return is_on


def word(key: str, value: object, known: Sequence[W]) -> W:
    """The one of the `known` words that the value spells."""
    written = plain(value) if isinstance(value, str) else ""
    for choice in known:
        if choice == written:
            return choice
    hint = suggestion(written, known)
    raise RulesError(Message("cannot be {value}. {hint}", value=quoted(value), hint=hint), key)


def line(key: str, value: object, longest: int) -> str:
    """One line of text, of at most `longest` characters."""
    if not isinstance(value, str):
        raise RulesError(Message("must be text in quotes, not {value}.", value=quoted(value)), key)
    text = tidy(value)
    if len(text) > longest:
        raise RulesError(
            Message("must be at most {longest} characters long.", longest=longest), key
        )
    return text


def tidy(text: str) -> str:
    """The text as one line, with no characters that steer a terminal or reverse nearby text."""
    kept = (
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) not in ("Cc", "Cs")
        and unicodedata.bidirectional(char) not in _DIRECTION_OVERRIDES
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))
