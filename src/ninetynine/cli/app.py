"""The entry point of the `ninety-nine` command, which gathers the subcommands."""

import sys
from typing import Annotated

import typer

from ninetynine import __version__
from ninetynine.cli import (
    backup,
    diagnose,
    host,
    paper,
    play,
    replay,
    roster,
    rules,
    serve,
    simulate,
    tables,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"ninety-nine {__version__}")
        raise typer.Exit


def build() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback()
    def root(
        version: Annotated[
            bool, typer.Option("--version", callback=_show_version, help="Print the version.")
        ] = False,
    ) -> None:
        """Host the card game Ninety-Nine. With no command, it serves."""

    modules = (serve, play, rules, simulate, replay, diagnose, roster, tables, paper, backup, host)
    for module in modules:
        module.register(app)
    return app


def main() -> None:
    """Run the command line. With no subcommand, it runs `serve`."""
    arguments = sys.argv[1:]
    if not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")
    ):
        arguments.insert(0, "serve")
    build()(arguments, prog_name="ninety-nine")
