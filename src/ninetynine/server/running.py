"""Starting and stopping a server."""

import asyncio
import contextlib
import errno
import gc
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

import uvicorn
from sqlalchemy import Connection

from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.live.logs import log, start_logging
from ninetynine.live.opening import open_demo
from ninetynine.server.interfaces import own_addresses
from ninetynine.server.sockets import Socket
from ninetynine.server.workbook_process import parse_workbook_apart
from ninetynine.store.database import open_database
from ninetynine.store.hosts import OWNER
from ninetynine.store.keys import issue_key, retire_start_keys
from ninetynine.web.app import make_app
from ninetynine.web.config import Config
from ninetynine.web.site import Machine, Site

Announce = Callable[[str | None, str], None]
"""Told the host link, unless it is hidden, and the players' address."""


class StartError(Exception):
    """The server cannot start. The message is one clear sentence."""


def run(config: Config, announce: Announce) -> None:
    """Serve until interrupted. Raises StartError or StoreError."""
    start_logging()
    if config.seed is not None:
        log.warning("deals are seeded, and so predictable: this is for tests")
    _allow_many_sockets()
    with (
        contextlib.closing(open_database(config.location, alone=True)) as database,
        _listen(config) as listener,
    ):
        machine = Machine(own_addresses=own_addresses, parse_workbook=parse_workbook_apart)
        site = Site(replace(config, port=listener.getsockname()[1]), database, machine)
        server = _Server(site, announce)
        # Reports run on threads, which must hand the interpreter back to the tables quickly.
        sys.setswitchinterval(0.001)
        # Views come and go in their thousands, and full collections would stall every table.
        gc.freeze()
        gc.set_threshold(20_000, 20, 50)
        # Uvicorn raises the signal again once it has stopped, and the files must still be closed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])


def _allow_many_sockets() -> None:
    """macOS starts a program with room for 256 files, and Linux with 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65_536, 10_240, hard):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return


def _listen(config: Config) -> socket.socket:
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        return socket.create_server((config.host, config.port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None)
    if number in (errno.EADDRINUSE, 10048):
        cause = f"Port {config.port} is already in use"
    elif number in (errno.EACCES, 10013):
        cause = f"You are not allowed to use port {config.port}"
    else:
        raise StartError(f"{config.host} is not an address of this machine: check --host.")
    raise StartError(f"{cause}: choose another with --port.")


class _Server(uvicorn.Server):
    def __init__(self, site: Site, announce: Announce) -> None:
        super().__init__(
            uvicorn.Config(
                make_app(site),
                interface="asgi3",
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                ws=cast(type[Socket], partial(Socket, site)),
                proxy_headers=bool(site.config.trusted_proxies),
                forwarded_allow_ips=list(site.config.trusted_proxies),
                timeout_keep_alive=20,
                timeout_graceful_shutdown=2,
            )
        )
        self._site = site
        self._announce = announce
        self._expiry: asyncio.Task[None] | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        site, config = self._site, self._site.config
        site.rooms.start()
        room = (await open_demo(site.db, site.rooms)).id if config.demo else None
        await site.db.write(_retire_earlier_links)
        link = None
        if config.show_host_link:
            key = await site.db.write(issue_key, "start", OWNER, wall_ms(), room)
            link = f"{site.addresses.for_owner()}/link/{key}"
        await super().startup(sockets)
        if config.keep_days is not None:
            self._expiry = asyncio.create_task(site.expire_for_ever(config.keep_days))
        if link is None:
            log.info("started on port %d", config.port)
        self._announce(link, site.addresses.for_players() + "/")
        if link and config.open_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._expiry is not None:
            self._expiry.cancel()
        await self._site.rooms.stop()
        await super().shutdown(sockets)
        log.info("stopped; everything is saved")


def _retire_earlier_links(c: Connection) -> None:
    """Servers that share a database must not spoil the links that the others have just printed."""
    now = wall_ms()
    retire_start_keys(c, now - DAY_MS if c.dialect.name == "postgresql" else now + DAY_MS)
