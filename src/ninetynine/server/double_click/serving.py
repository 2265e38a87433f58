"""Runs the server with no window. Its log goes to a file, and failures are put in plain words."""

import contextlib
import threading
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ninetynine.live.logs import log, start_logging
from ninetynine.server.double_click.desktop import CannotStartError, open_browser
from ninetynine.server.double_click.environment import LaunchOptions
from ninetynine.server.double_click.link_requests import LinkAnswers
from ninetynine.server.double_click.ports import choose_port
from ninetynine.server.running import new_host_link, run
from ninetynine.store.database.errors import StoreError
from ninetynine.store.database.sqlite import lock_folder
from ninetynine.web.config import Config
from ninetynine.web.services import Services
from ninetynine.words.messages import Message

_MOST_LOG_BYTES = 1024 * 1024


def serve(options: LaunchOptions, own_folder: Path) -> None:
    """Serve until stopped. Raises CannotStartError, or OSError for an unusable data folder."""

    def announce(host_link: str | None, players_url: str) -> None:
        # The host link is left out, since a log may be sent to anyone who might help.
        log.info("started; players join at %s", players_url)
        if host_link and options.open_browser:
            threading.Thread(target=open_browser, args=(host_link,), daemon=True).start()

    answers = LinkAnswers(own_folder)

    async def on_tick(services: Services) -> None:
        assert services.machine.stop
        await answers.give(new_link=partial(new_host_link, services), stop=services.machine.stop)

    _refuse_if_served_from_a_terminal(options.data)
    config = Config(
        location=options.data,
        host=options.host,
        port=choose_port(options, memory=own_folder / "port"),
        open_browser=False,
        seed=options.seed,
    )
    log_file = options.data / "log.txt"
    with _output_to(log_file):
        try:
            run(config, announce, windowless=on_tick)
        except StoreError as error:
            raise CannotStartError(error.message) from None
        except Exception:
            # The server's own queue for the log has closed.
            start_logging()
            log.exception("the server failed")
            raise CannotStartError(
                Message(
                    "Something went wrong. Try again, and if it stays so, show {file} to "
                    "whoever looks after this computer.",
                    file=log_file,
                )
            ) from None


def _refuse_if_served_from_a_terminal(data: Path) -> None:
    try:
        lock_folder(data).close()
    except StoreError:
        raise CannotStartError(
            "It is already running in a terminal window. Use the host link that is shown there, "
            "or close that window and try again."
        ) from None


@contextlib.contextmanager
def _output_to(log_file: Path) -> Iterator[None]:
    # Windows will not rename a log that someone is reading, and that is no reason not to start.
    with contextlib.suppress(OSError):
        if log_file.stat().st_size > _MOST_LOG_BYTES:
            log_file.replace(log_file.with_stem("older-log"))
    with (
        log_file.open("a", encoding="utf-8", errors="replace") as file,
        contextlib.redirect_stdout(file),
        contextlib.redirect_stderr(file),
    ):
        yield
