"""The server's templates."""

from functools import cache

from jinja2 import Environment, PackageLoader

from ninetynine.printouts.rendering import environment


@cache
def templates(language: str) -> Environment:
    return environment(language, PackageLoader("ninetynine.web"))
