"""`ninety-nine serve` and `ninety-nine demo`: read the options, and run the web server."""

import contextlib
import ipaddress
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ninetynine.cli import options
from ninetynine.cli.failing import fail
from ninetynine.words.messages import Message

if TYPE_CHECKING:
    from ninetynine.web.config import Config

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
        seed: Seed = None,
    ) -> None:
        """Host games, lessons and workshops for browsers on this network."""
        from ninetynine.web.config import Config

        proxies = tuple(part for given in trusted_proxy or [] for part in given.split(",") if part)
        for proxy in proxies:
            try:
                ipaddress.ip_network(proxy)
            except ValueError:
                fail(
                    Message(
                        "--trusted-proxy takes an IP address or network, not {proxy}.", proxy=proxy
                    )
                )
        config = Config(
            location=options.location(data, database),
            host=host,
            port=port,
            public_url=options.checked_url(public_url),
            trusted_proxies=proxies,
            keep_days=keep_days,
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
