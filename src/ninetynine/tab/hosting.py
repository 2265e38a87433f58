"""Runs the app inside one browser tab, on Pyodide, with no sockets, threads or processes.

`static/workers/worker.js` calls `open_tab`, and then passes each of the pages' requests to the
`Tab`.
"""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from ninetynine.live.clock import SYSTEM_CLOCK, Clock
from ninetynine.live.logs import log, start_logging
from ninetynine.rosters.limits import TOO_MUCH_UNPACKED, RosterError
from ninetynine.rosters.workbooks import DAMAGED, Cells
from ninetynine.store.database.database import open_on_one_connection
from ninetynine.store.database.errors import StoreError
from ninetynine.store.hosts import keys
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.tab.asgi import WholeAnswer, ask
from ninetynine.tab.cookies import Cookies
from ninetynine.tab.tickets.kept import has_ticket_files
from ninetynine.web.app import make_app
from ninetynine.web.config import Config
from ninetynine.web.guards import DEVICE_COOKIE
from ninetynine.web.keeping import PERSISTENT_COOKIE
from ninetynine.web.services import Machine, Services

if TYPE_CHECKING:
    from ninetynine.tab.tickets.desk import TicketDesk

P = ParamSpec("P")
T = TypeVar("T")


class _InlineExecutor(Executor):
    """An executor that runs work at once on the caller's thread, since Pyodide has no other."""

    def submit(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> Future[T]:
        done: Future[T] = Future()
        try:
            done.set_result(work(*args, **named))
        except Exception as error:
            done.set_exception(error)
        return done


def _parse_workbook(data: bytes) -> Cells:
    """Parse a spreadsheet in this process. If the parser crashes it, the page starts it again."""
    from ninetynine.rosters.workbook_cells import parse_workbook  # Large, and seldom needed.

    try:
        return parse_workbook(data)
    except RosterError:
        raise
    except BaseException as panic:  # The parser is in Rust, whose panics are no Exception.
        is_too_large = isinstance(panic, MemoryError) or "capacity overflow" in str(panic)
        raise RosterError(TOO_MUCH_UNPACKED if is_too_large else DAMAGED) from None


class Tab:
    """The running app. Its caller saves the data folder's files before it passes an answer on."""

    def __init__(
        self, folder: Path, address: str, seed: int | None = None, clock: Clock = SYSTEM_CLOCK
    ) -> None:
        """`address` is the URL of the app's root, with no slash at the end. Raises StoreError."""
        site = address.removesuffix("app")
        config = Config(
            folder, public_url=address, one_device=True, framed=True, site=site, seed=seed
        )
        machine = Machine(own_addresses=list, parse_workbook=_parse_workbook)
        database = open_on_one_connection(folder, _InlineExecutor())
        self._services = Services(config, database, machine, clock)
        self._app = make_app(self._services, lazily=True)
        self._address = address
        self._origin = config.public_origin
        self._cookies = Cookies(folder / "cookies.json")
        self._folder = folder
        self._tickets: TicketDesk | None = None

    async def start(self, is_persistent: bool = False) -> None:
        """Start the app, and sign this browser in as the owner.

        `is_persistent` is true if the browser has promised not to clear the data.
        """
        self._cookies.set(PERSISTENT_COOKIE, "yes" if is_persistent else "no")
        if DEVICE_COOKIE not in self._cookies.values:
            self._cookies.set(DEVICE_COOKIE, keys.new_key())
        device = keys.hashed(self._cookies.values[DEVICE_COOKIE])
        await self._services.db.write(keys.give, keys.Grant("host", OWNER, room=None), device)
        await self._services.start()

    async def tidy(self) -> None:
        """Forget a ticket's names and old results when they are due. Call this every minute."""
        if has_ticket_files(self._folder):
            try:
                await self._desk().holder.tidy()
            except Exception:
                # An error here would stop the whole site, and with it the owner's own classes.
                log.exception("A ticket's files could not be tidied.")

    def _desk(self) -> "TicketDesk":
        from ninetynine.tab.tickets.desk import TicketDesk  # Only a device with tickets needs it.

        if self._tickets is None:
            opener = partial(open_on_one_connection, self._folder, _InlineExecutor())
            self._tickets = TicketDesk(self._folder, self._services, opener)
        return self._tickets

    async def stop(self) -> None:
        if self._tickets is not None:
            await self._tickets.holder.stop()
        await self._services.stop()
        self._services.db.close()

    async def answer(
        self, method: str, url: str, headers: dict[str, str], body: bytes | memoryview
    ) -> WholeAnswer:
        # The site's sub-path may have escaped characters, so it is taken off as a proxy would.
        app, path = self._app, url.removeprefix(self._address)
        if path.startswith("/tickets"):
            app, path = await self._desk().app_for(path)
        headers = headers | {"cookie": self._cookies.header}
        answer = await ask(app, method, f"{self._origin}{path}", headers, bytes(body))
        self._cookies.take(value for name, value in answer.headers if name == "set-cookie")
        return answer._replace(headers=[it for it in answer.headers if it[0] != "set-cookie"])


async def open_tab(
    folder: str, address: str, seed: int | None = None, is_persistent: bool = False
) -> Tab | str:
    """Return the running app, or a sentence that says why its data cannot be opened."""
    start_logging()
    try:
        tab = Tab(Path(folder), address, seed)
        await tab.start(is_persistent)
    except StoreError as error:
        return str(error)
    return tab
