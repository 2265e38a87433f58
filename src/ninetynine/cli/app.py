"""The `ninety-nine` command."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import typer


def build() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def root() -> None:
        """Host the card game Ninety-Nine."""

    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        register = getattr(import_module(f"ninetynine.cli.{module.name}"), "register", None)
        if register:
            register(app)
    return app


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")
    ):
        arguments.insert(0, "serve")
    build()(arguments, prog_name="ninety-nine")
