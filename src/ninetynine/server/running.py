"""Starts the server, runs it under uvicorn, and stops it with its data saved."""

import asyncio
import contextlib
import gc
import socket
import sys
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

import uvicorn
from sqlalchemy import Connection

from ninetynine.live.clock import DAY_MS
from ninetynine.live.logs import log, start_logging
from ninetynine.live.opening import open_demo
from ninetynine.server.awake import StayingAwake
from ninetynine.server.chores import do_chores_for_ever
from ninetynine.server.console import queued_console
from ninetynine.server.interfaces import own_addresses
from ninetynine.server.listening import (
    accept_for_ever,
    allow_many_sockets,
    is_a_lost_connection,
    listen,
)
from ninetynine.server.request_limits import SENDING_SECONDS, LimitedHttp, tick_for_ever
from ninetynine.server.sockets import Socket
from ninetynine.server.stopping import StopRequest, exit_after
from ninetynine.server.workbook_process import parse_workbook_in_subprocess
from ninetynine.store.database.database import open_database
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.hosts.keys import issue_key, retire_start_keys
from ninetynine.web.app import make_app
from ninetynine.web.config import Config
from ninetynine.web.services import Machine, Services

_STOPPING_SECONDS = 10

Announce = Callable[[str | None, str], None]
"""A callback that is given the host link (None if it is hidden) and the players' address."""
OnTick = Callable[[Services], Awaitable[None]]
"""A callback that runs ten times a second, until the server is asked to stop."""


def run(config: Config, announce: Announce, windowless: OnTick | None = None) -> None:
    """Serve until told to stop. Raises StartError or StoreError.

    A program with no window to close passes `windowless`, a callback for each tick. The owner's
    home page then has a button that stops the server.
    """
    stop = StopRequest()
    stop.make_when_the_window_closes()
    allow_many_sockets()
    with queued_console():
        start_logging()
        if config.seed is not None:
            log.warning("deals are seeded, and so predictable: this is for tests")
        _serve(config, announce, stop, windowless)
        log.info("stopped; everything is saved")


def _serve(
    config: Config, announce: Announce, stop: StopRequest, windowless: OnTick | None
) -> None:
    with (
        contextlib.closing(open_database(config.location, alone=True)) as database,
        listen(config.host, config.port) as listeners,
    ):
        machine = Machine(
            own_addresses=own_addresses,
            parse_workbook=parse_workbook_in_subprocess,
            stop=stop.make_in_a_moment if windowless else None,
        )
        services = Services(replace(config, port=listeners[0].getsockname()[1]), database, machine)
        server = _Server(services, announce, stop, windowless)
        # Reports run on threads, which must hand the interpreter back to the tables quickly.
        sys.setswitchinterval(0.001)
        # Views come and go in their thousands, and full collections would stall every table.
        gc.freeze()
        gc.set_threshold(20_000, 20, 50)
        stop.make_when_terminated()
        with contextlib.suppress(KeyboardInterrupt):
            server.run(listeners)


class _Server(uvicorn.Server):
    """Uvicorn's server, with our own accepting of connections, request limits and WebSockets."""

    def __init__(
        self, services: Services, announce: Announce, stop: StopRequest, on_tick: OnTick | None
    ) -> None:
        super().__init__(
            uvicorn.Config(
                make_app(services),
                interface="asgi3",
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                ws=cast(type[Socket], partial(Socket, services)),
                proxy_headers=bool(services.config.trusted_proxies),
                forwarded_allow_ips=list(services.config.trusted_proxies),
                timeout_keep_alive=SENDING_SECONDS,
                timeout_graceful_shutdown=2,
            )
        )
        self._services = services
        self._announce = announce
        self._stop = stop
        self._on_tick = on_tick
        self._awake = StayingAwake()
        self._accepting: list[asyncio.Task[None]] = []
        self._background: list[asyncio.Task[None]] = []

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        services, config = self._services, self._services.config
        asyncio.get_running_loop().set_exception_handler(_log_fault)
        await services.start()
        room = (await open_demo(services.db, services.rooms)).id if config.demo else None
        await services.db.write(_retire_earlier_links, services.clock.wall_ms())
        link = None
        if config.show_host_link:
            link = await new_host_link(services, room, config.host_link_minutes)
        await super().startup(sockets=[])
        self._accepting = [
            asyncio.create_task(accept_for_ever(listener, self._new_protocol))
            for listener in sockets or []
        ]
        self._background = [
            asyncio.create_task(tick_for_ever(self.server_state.connections)),
            asyncio.create_task(do_chores_for_ever(services)),
        ]
        if link is None:
            log.info("started on port %d", config.port)
        self._announce(link, services.addresses.for_players() + "/")
        if link and config.open_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    def _new_protocol(self) -> asyncio.Protocol:
        return LimitedHttp(config=self.config, server_state=self.server_state, app_state={})

    async def on_tick(self, counter: int) -> bool:
        """Do the regular chores, and say whether to stop. Uvicorn calls this ten times a second."""
        self._awake.set(any(live.is_in_use for live in self._services.rooms.loaded.values()))
        if self._on_tick and not self._stop.is_coming:
            await self._on_tick(self._services)
        return await super().on_tick(counter) or self._stop.made

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._awake.set(False)
        if self._services.db.shared:
            exit_after(_STOPPING_SECONDS)
        for task in (*self._accepting, *self._background):
            task.cancel()
        await asyncio.wait(self._accepting)
        await self._services.stop()
        await super().shutdown(sockets)


async def new_host_link(
    services: Services, room: int | None = None, minutes: int | None = None
) -> str:
    """Return a link that signs a browser in as the owner. It ends at the server's next start."""
    lasts_ms = minutes and minutes * 60_000
    key = await services.db.write(
        issue_key, "start", OWNER, services.clock.wall_ms(), room, lasts_ms
    )
    return f"{services.addresses.for_owner()}/link/{key}"


def _log_fault(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log an unhandled error without its message or arguments, which may hold a name."""
    error = context.get("exception")
    if error is None:
        log.error("%s", context["message"])
    elif not is_a_lost_connection(error):
        log.error("a task or a connection failed", exc_info=error)


def _retire_earlier_links(c: Connection, now: int) -> None:
    """End the host links of earlier starts. On PostgreSQL, spare other servers' recent ones."""
    retire_start_keys(c, now - DAY_MS if c.dialect.name == "postgresql" else now + DAY_MS)
