"""`ninety-nine host`: add, list and remove the hosts of a shared installation.

A host is a teacher or facilitator who runs rooms. Each signs in by opening a secret link, or with a
school account once the owner has let them in.
"""

from typing import TYPE_CHECKING, Annotated

import typer

from ninetynine.cli import options
from ninetynine.cli.failing import fail
from ninetynine.cli.roster import show

if TYPE_CHECKING:
    from sqlalchemy import Connection

Name = Annotated[str, typer.Argument(metavar="NAME", help="The host's name.")]
ApplicantNumber = Annotated[
    int, typer.Argument(metavar="NUMBER", min=1, max=999_999_999, help="From `host waiting`.")
]
_NOT_WAITING = "Nobody of that number is waiting. `ninety-nine host waiting` shows them all."

hosts = typer.Typer(help="Add, let in and remove the teachers who host.", no_args_is_help=True)


def register(app: typer.Typer) -> None:
    app.add_typer(hosts, name="host")


@hosts.command()
def add(
    name: Name,
    data: options.Data = None,
    database: options.DatabaseUrl = None,
    public_url: options.PublicUrl = None,
) -> None:
    """Add a host and print their link."""
    from ninetynine.rosters.names import BadNameError
    from ninetynine.store.hosts.hosts import add_host

    url = options.checked_url(public_url)
    with options.opened(options.location(data, database)) as store, store.writing() as c:
        try:
            key = _new_key(c, add_host(c, name).id)
        except BadNameError as error:
            fail(error)
    typer.echo(f"Added to {store}.", err=True)
    _show_link(key, url)


@hosts.command("list")
def list_all(data: options.Data = None, database: options.DatabaseUrl = None) -> None:
    """List the hosts."""
    from ninetynine.store.hosts.hosts import list_hosts

    where = options.location(data, database)
    with options.opened(where, existing=True) as store, store.reading() as c:
        show([host.name for host in list_hosts(c)])


@hosts.command()
def link(
    name: Name,
    data: options.Data = None,
    database: options.DatabaseUrl = None,
    public_url: options.PublicUrl = None,
    keep: Annotated[
        bool, typer.Option("--keep", help="Let their links, devices and account go on working.")
    ] = False,
) -> None:
    """Print a new link for a host, or for `owner`. Their old links, devices and account stop."""
    url = options.checked_url(public_url)
    with options.opened(options.location(data, database)) as store, store.writing() as c:
        key = _new_key(c, _find(c, name), keep=keep)
    typer.echo(f"{'Added' if keep else 'Replaced'} in {store}.", err=True)
    _show_link(key, url)


@hosts.command()
def remove(
    name: Name,
    data: options.Data = None,
    database: options.DatabaseUrl = None,
    erase: Annotated[
        bool, typer.Option("--erase", help="Needed if the host has classes or rooms.")
    ] = False,
) -> None:
    """Remove a host, with all that they have stored."""
    import asyncio

    from ninetynine.store.classes.classes import classes_of
    from ninetynine.store.erasing.erasing import OF_A_HOST
    from ninetynine.store.erasing.scrubbing import TRACES_STAY, finish_erasing
    from ninetynine.store.hosts.hosts import OWNER, remove_host
    from ninetynine.store.rooms.rooms import rooms_of_host

    with options.opened(options.location(data, database), existing=True) as store:
        with store.writing() as c:
            host = _find(c, name)
            if host == OWNER:
                fail("The owner cannot be removed.")
            if not erase and (classes_of(c, host, with_put_away=True) or rooms_of_host(c, host, 1)):
                fail(
                    "This host has classes or rooms, so nothing was changed. Add --erase to erase "
                    "them too, or shut the host out with `ninety-nine host link`."
                )
            remove_host(c, host)
        if not asyncio.run(finish_erasing(store, OF_A_HOST)):
            typer.echo(TRACES_STAY, err=True)
    typer.echo("Removed.")


@hosts.command()
def waiting(data: options.Data = None, database: options.DatabaseUrl = None) -> None:
    """List the people who have signed in, and wait to be let in."""
    from ninetynine.store.hosts.accounts import list_applicants

    where = options.location(data, database)
    with options.opened(where, existing=True) as store, store.reading() as c:
        applicants = list_applicants(c)
    show([f"{it.id}  {it.email}  {it.name}" for it in applicants])
    if not applicants:
        typer.echo("Nobody is waiting.", err=True)


@hosts.command()
def admit(
    number: ApplicantNumber,
    data: options.Data = None,
    database: options.DatabaseUrl = None,
    as_host: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Give the account to this existing host."),
    ] = None,
) -> None:
    """Let in someone who is waiting."""
    from ninetynine.store.hosts import admitting
    from ninetynine.store.hosts.hosts import list_hosts

    where = options.location(data, database)
    with options.opened(where, existing=True) as store, store.writing() as c:
        host = admitting.admit(c, number, None if as_host is None else _find(c, as_host))
        if host is None:
            fail(_NOT_WAITING)
        name = dict(list_hosts(c))[host]
    show([f"{name} can now sign in."])


@hosts.command("turn-away")
def turn_away(
    number: ApplicantNumber, data: options.Data = None, database: options.DatabaseUrl = None
) -> None:
    """Refuse someone who is waiting. Their account is not listed again."""
    import asyncio

    from ninetynine.store.database import schema
    from ninetynine.store.erasing.scrubbing import TRACES_STAY, finish_erasing
    from ninetynine.store.hosts import admitting

    with options.opened(options.location(data, database), existing=True) as store:
        with store.writing() as c:
            if not admitting.turn_away(c, number):
                fail(_NOT_WAITING)
        if not asyncio.run(finish_erasing(store, [schema.applicants])):
            typer.echo(TRACES_STAY, err=True)
    typer.echo("Turned away.")


def _find(c: "Connection", name: str) -> int:
    """The id of the host with this name. Exits if there is none."""
    from ninetynine.store.hosts.hosts import host_by_name

    host = host_by_name(c, name)
    if host is None:
        fail("There is no host of that name. `ninety-nine host list` shows them all.")
    return host.id


def _new_key(c: "Connection", host: int, *, keep: bool = False) -> str:
    """Issue the key for a host's new link. Their old links stop working unless `keep` is set."""
    from ninetynine.live.clock import wall_ms
    from ninetynine.store.hosts.keys import issue_key, replace_link

    return issue_key(c, "personal", host, wall_ms()) if keep else replace_link(c, host, wall_ms())


def _show_link(key: str, url: str | None) -> None:
    typer.echo(f"Host link: {url or 'http://127.0.0.1:9999'}/link/{key}")
    if url is None:
        typer.echo("For a link that works from other machines, give --public-url.", err=True)
