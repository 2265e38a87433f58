"""Chooses a free port, and the same one each time, since bookmarks and class links hold it."""

from pathlib import Path

from ninetynine.server.double_click.desktop import CannotStartError
from ninetynine.server.double_click.environment import LaunchOptions, wrong_variable
from ninetynine.server.listening import PortError, StartError, listen
from ninetynine.words.messages import Message

_USUAL_PORT = 9999
_PORTS_TO_TRY = 20
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def choose_port(options: LaunchOptions, memory: Path) -> int:
    """Return the port to listen on. Raises CannotStartError.

    The file `memory` keeps the first port ever chosen. A later choice does not replace it, so that
    one day's clash does not spoil a year's links.
    """
    if options.port is not None:
        if not _is_free(options.host, options.port):
            raise wrong_variable(
                "NINETY_NINE_PORT", Message("a port that no other program is using")
            )
        return options.port
    remembered = _remembered(memory)
    first = remembered or _USUAL_PORT
    for port in range(first, first + _PORTS_TO_TRY):
        if _is_free(options.host, port):
            if remembered is None:
                memory.write_text(str(port), "ascii")
            return port
    raise CannotStartError(
        "Other programs are using all the network ports that it tried. "
        "Restart the computer, and try again."
    )


def _remembered(memory: Path) -> int | None:
    try:
        port = int(memory.read_text("ascii"))
    except (FileNotFoundError, ValueError):
        return None
    return port if 0 < port <= 65_536 - _PORTS_TO_TRY else None


def _is_free(host: str, port: int) -> bool:
    # Windows lets us listen everywhere while another program has the port on loopback alone.
    # The owner's browser, and her link, would then go to that program.
    for address in {host, _LOOPBACK_OF.get(host, host)}:
        try:
            with listen(address, port):
                pass
        except PortError:
            return False
        except StartError:
            raise wrong_variable(
                "NINETY_NINE_HOST", Message("an address of this computer")
            ) from None
    return True
