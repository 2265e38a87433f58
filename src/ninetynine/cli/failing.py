"""How a command gives up."""

from typing import NoReturn

import typer


def fail(message: object) -> NoReturn:
    """Say the cause on standard error, with no traceback, and exit with status 1."""
    typer.echo(str(message), err=True)
    raise typer.Exit(1)
