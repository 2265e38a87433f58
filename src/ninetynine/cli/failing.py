"""How a command stops when it cannot do what was asked."""

from typing import NoReturn

import typer

from ninetynine.words.messages import Reason


def fail(*lines: Reason | Exception) -> NoReturn:
    """Say the cause on standard error, with no traceback, and exit with status 1."""
    typer.echo("\n".join(map(str, lines)), err=True)
    raise typer.Exit(1)
