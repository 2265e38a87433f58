"""`ninety-nine serve` and `ninety-nine demo`: read the options, and run the web server."""

import contextlib
import ipaddress
import os
import sys
import tempfile
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ninetynine.cli import options
from ninetynine.cli.failing import fail
from ninetynine.words.messages import Message

if TYPE_CHECKING:
    from ninetynine.web.config import Config
    from ninetynine.web.sign_in.settings import SignInSettings

_LOGGED_LINK_MINUTES = 15
"""How long the host's sign-in link lasts if it is not printed to a terminal.

Such output may be kept in a log, where others read it later.
"""

Interface = Annotated[
    str,
    typer.Option(
        envvar="NINETY_NINE_HOST",
        metavar="ADDRESS",
        help="The address to listen on; 127.0.0.1 keeps others out.",
    ),
]
Port = Annotated[
    int, typer.Option(envvar="NINETY_NINE_PORT", min=0, max=65535, help="0 takes any free port.")
]
NoBrowser = Annotated[
    bool,
    typer.Option("--no-browser", envvar="NINETY_NINE_NO_BROWSER", help="Do not open a browser."),
]
Seed = Annotated[
    int | None,
    typer.Option(envvar="NINETY_NINE_SEED", hidden=True, help="For tests: fix every deal."),
]


def register(app: typer.Typer) -> None:
    @app.command()
    def serve(
        host: Interface = "0.0.0.0",
        port: Port = 9999,
        data: options.Data = None,
        no_browser: NoBrowser = False,
        database: options.DatabaseUrl = None,
        public_url: options.PublicUrl = None,
        trusted_proxy: Annotated[
            list[str] | None,
            typer.Option(
                envvar="NINETY_NINE_TRUSTED_PROXY",
                metavar="ADDRESS",
                help="Believe forwarded headers from this address or network. Repeatable.",
            ),
        ] = None,
        keep_days: Annotated[
            int | None,
            typer.Option(
                envvar="NINETY_NINE_KEEP_DAYS",
                min=1,
                max=36_500,
                help="Erase rooms and classes unused for this many days. By default, never.",
            ),
        ] = None,
        hide_host_link: Annotated[
            bool,
            typer.Option(
                "--hide-host-link",
                envvar="NINETY_NINE_HIDE_HOST_LINK",
                help="Print no host link, for a server whose output is logged.",
            ),
        ] = False,
        nightly_backups: Annotated[
            int,
            typer.Option(
                envvar="NINETY_NINE_NIGHTLY_BACKUPS",
                min=0,
                max=365,
                help="Back up each night into the data folder, and keep this many.",
            ),
        ] = 0,
        sign_in_issuer: Annotated[
            str | None,
            typer.Option(
                envvar="NINETY_NINE_SIGN_IN_ISSUER",
                metavar="URL",
                help="Let teachers sign in with this OpenID Connect provider.",
            ),
        ] = None,
        sign_in_client: Annotated[
            str | None,
            typer.Option(
                envvar="NINETY_NINE_SIGN_IN_CLIENT",
                metavar="ID",
                help="The client's id. Put its secret in NINETY_NINE_SIGN_IN_SECRET.",
            ),
        ] = None,
        sign_in_domain: Annotated[
            list[str] | None,
            typer.Option(
                envvar="NINETY_NINE_SIGN_IN_DOMAIN",
                metavar="DOMAIN",
                help="The domain of the school's accounts. Repeatable.",
            ),
        ] = None,
        sign_in_admit_all: Annotated[
            bool,
            typer.Option(
                "--sign-in-admit-all",
                envvar="NINETY_NINE_SIGN_IN_ADMIT_ALL",
                help="Make everyone who signs in a host at once. Only if no pupil can sign in.",
            ),
        ] = False,
        sign_in_hours: Annotated[
            int | None,
            typer.Option(
                envvar="NINETY_NINE_SIGN_IN_HOURS",
                min=1,
                max=2_160,
                help="How long a sign-in lasts. By default, 12 hours.",
            ),
        ] = None,
        seed: Seed = None,
    ) -> None:
        """Host games, lessons and workshops for browsers on this network."""
        from ninetynine.web.config import Config

        proxies = _listed(trusted_proxy)
        for proxy in proxies:
            try:
                ipaddress.ip_network(proxy)
            except ValueError:
                fail(
                    Message(
                        "--trusted-proxy takes an IP address or network, not {proxy}.", proxy=proxy
                    )
                )
        if nightly_backups and database:
            fail("--nightly-backups needs a data folder. Schedule `ninety-nine backup` instead.")
        config = Config(
            location=options.location(data, database),
            host=host,
            port=port,
            public_url=options.checked_url(public_url),
            trusted_proxies=proxies,
            keep_days=keep_days,
            nightly_backups=nightly_backups,
            sign_in=_sign_in(
                sign_in_issuer,
                sign_in_client,
                _listed(sign_in_domain),
                sign_in_admit_all,
                sign_in_hours,
            ),
            open_browser=not no_browser,
            show_host_link=not hide_host_link,
            seed=seed,
        )
        _run(config)

    @app.command()
    def demo(
        host: Interface = "0.0.0.0",
        port: Port = 9999,
        no_browser: NoBrowser = False,
        seed: Seed = None,
    ) -> None:
        """Open a lesson of simulated children, already playing. Nothing is kept."""
        from ninetynine.web.config import Config

        with tempfile.TemporaryDirectory(prefix="ninety-nine-demo-") as folder:
            config = Config(
                location=Path(folder),
                host=host,
                port=port,
                open_browser=not no_browser,
                demo=True,
                seed=seed,
            )
            _run(config)


def _listed(repeated: list[str] | None) -> tuple[str, ...]:
    """The values of an option that may be repeated, or given once with commas between."""
    return tuple(" ".join(repeated or []).replace(",", " ").split())


def _sign_in(
    issuer: str | None,
    client: str | None,
    domains: tuple[str, ...],
    admit_all: bool,
    hours: int | None,
) -> "SignInSettings | None":
    """The settings for sign-in, or None if no option asks for it. Exits if they will not do."""
    from ninetynine.web.sign_in.settings import SettingsError, SignInSettings

    if not (issuer or client or domains or admit_all or hours):
        return None
    if not all(map(find_spec, ("authlib", "httpx2", "joserfc"))):
        fail(
            "Sign-in needs the extra `sign-in`. Install Ninety-Nine again with it: in its folder, "
            'run pip install ".[sign-in]".'
        )
    try:
        return SignInSettings(
            issuer=(issuer or "").rstrip("/"),
            client=client or "",
            # It has no option, since any user of a machine can read a command's arguments.
            secret=os.environ.get("NINETY_NINE_SIGN_IN_SECRET", "").strip(),
            domains=tuple(it.lower() for it in domains),
            admit_all=admit_all,
            hours=hours or SignInSettings.hours,
        )
    except SettingsError as error:
        fail(error)


def _run(config: "Config") -> None:
    from ninetynine.server.listening import StartError
    from ninetynine.server.running import run
    from ninetynine.store.database.errors import StoreError

    minutes = None if sys.stdout and sys.stdout.isatty() else _LOGGED_LINK_MINUTES
    try:
        run(replace(config, host_link_minutes=minutes), partial(_announce, minutes))
    except (StartError, StoreError) as error:
        fail(error)


def _announce(minutes: int | None, host_link: str | None, players_url: str) -> None:
    """Print the host's sign-in link and the players' address, once the server is listening."""
    import segno

    if host_link is not None:
        print(f"Host link: {host_link}")
        if minutes:
            print(f"It lasts {minutes} minutes. Later, use: ninety-nine host link owner --keep")
    print(f"Players join at: {players_url}")
    if host_link is not None:
        with contextlib.suppress(UnicodeError):
            segno.make_qr(players_url).terminal(sys.stdout, compact=True, border=2)
        print("Keep this window open. Ctrl-C stops the server, and loses nothing.")
