"""Reads the NINETY_NINE environment variables, since a double-click has no command line."""

import os
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from ninetynine.server.double_click.desktop import CannotStartError
from ninetynine.words.messages import Message

_YES = ("1", "true", "t", "yes", "y", "on")
_NO = ("0", "false", "f", "no", "n", "off")
_HIGHEST_PORT = 65_535


class LaunchOptions(NamedTuple):
    data: Path
    host: str
    port: int | None
    """The port to listen on, or None to let the program choose."""
    open_browser: bool
    seed: int | None


def read_options() -> LaunchOptions:
    """Read the variables as `ninety-nine serve` does. Raises CannotStartError."""
    port = _number("NINETY_NINE_PORT")
    if port is not None and not 0 <= port <= _HIGHEST_PORT:
        raise wrong_variable(
            "NINETY_NINE_PORT", Message("a number from 0 to {highest}", highest=_HIGHEST_PORT)
        )
    data = os.environ.get("NINETY_NINE_DATA") or user_data_path("ninety-nine", appauthor=False)
    return LaunchOptions(
        data=Path(data).absolute(),
        host=os.environ.get("NINETY_NINE_HOST") or "0.0.0.0",
        port=port,
        open_browser=not _is_on("NINETY_NINE_NO_BROWSER"),
        seed=_number("NINETY_NINE_SEED"),
    )


def wrong_variable(name: str, wanted: Message) -> CannotStartError:
    """Return the error for a variable whose value is not what is `wanted`."""
    return CannotStartError(
        Message(
            "The environment variable {name} is “{value}”, but must be {wanted}. "
            "Ask whoever looks after this computer to change or remove it.",
            name=name,
            value=os.environ.get(name, ""),
            wanted=wanted,
        )
    )


def _number(name: str) -> int | None:
    text = os.environ.get(name)
    try:
        return int(text) if text else None
    except ValueError:
        raise wrong_variable(name, Message("a whole number")) from None


def _is_on(name: str) -> bool:
    word = os.environ.get(name, "").strip().lower() or "no"
    if word not in (*_YES, *_NO):
        raise wrong_variable(name, Message("yes or no"))
    return word in _YES
