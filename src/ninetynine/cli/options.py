"""The options that several commands share: where the data is, and how the server is reached."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_data_path

from ninetynine.cli.failing import fail
from ninetynine.words.messages import Message

if TYPE_CHECKING:
    from ninetynine.store.database.database import Database


def _unless_data_is_typed(context: typer.Context, url: str | None) -> str | None:
    """The database's URL, or None if it came from the environment and --data was typed.

    A trial with --data must never reach the real database that the environment names.
    """
    sources = (context.get_parameter_source(name) for name in ("data", "database"))
    data, database = (source is not None and source.name == "COMMANDLINE" for source in sources)
    return None if data and not database else url


Data = Annotated[
    Path | None,
    typer.Option(
        envvar="NINETY_NINE_DATA",
        metavar="DIR",
        help="The data folder; by default, in your user's data folder.",
    ),
]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        envvar="NINETY_NINE_DATABASE",
        callback=_unless_data_is_typed,
        metavar="URL",
        help="Use PostgreSQL in place of the data folder: postgresql://user@host/name.",
    ),
]
PublicUrl = Annotated[
    str | None,
    typer.Option(
        envvar="NINETY_NINE_PUBLIC_URL",
        metavar="URL",
        help="The address for links and QR codes, with any sub-path.",
    ),
]


def location(data: Path | None, database: str | None) -> Path | str:
    """Where the data is: a PostgreSQL URL, or else a data folder."""
    return database or data or user_data_path("ninety-nine", appauthor=False)


def checked_url(public_url: str | None) -> str | None:
    """The --public-url without a final slash. Exits if it is not a plain web address."""
    shape = r"https?://([A-Za-z0-9._-]+|\[[0-9A-Fa-f:]+\])(:[0-9]{1,5})?(/[A-Za-z0-9._~-]+)*/?"
    if public_url and not re.fullmatch(shape, public_url):
        fail("--public-url takes an address such as https://school.example/99.")
    return public_url.rstrip("/") if public_url else None


@contextmanager
def opened(where: Path | str, alone: bool = False, existing: bool = False) -> "Iterator[Database]":
    """Open the database, and turn any failure while it is open into a sentence and an exit.

    `alone` demands that no server is using it, and `existing` that a data folder already has one.
    """
    from ninetynine.store.database.database import FILE_NAME, open_database
    from ninetynine.store.database.errors import StoreError

    try:
        if existing and isinstance(where, Path) and not (where / FILE_NAME).exists():
            fail(
                Message(
                    "There is no Ninety-Nine data in {where}. Name the folder with --data.",
                    where=where,
                )
            )
        with closing(open_database(where, alone)) as database:
            yield database
    except StoreError as error:
        fail(error)
    except OSError as error:
        fail(Message("{filename}: {cause}.", filename=error.filename, cause=error.strerror))
