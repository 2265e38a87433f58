"""The server's templates."""

from functools import cache

from jinja2 import Environment, PackageLoader

from ninetynine.printouts.rendering import environment


@cache
def templates() -> Environment:
    return environment(PackageLoader("ninetynine.web"))
