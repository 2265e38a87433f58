"""Limits what a host can do over plain HTTP, which anyone on the same Wi-Fi can read.

She may open and run a room from any device. Class lists, reports and backups need HTTPS, or the
computer that runs the server.

The console is her page for running a room, and the routes listed here are those that it needs.
"""

from starlette.requests import HTTPConnection

from ninetynine.web.config import Config

NOT_IN_CLEAR = (
    "This connection is not encrypted, so others on the network could read this page. "
    "Open it on the computer that runs Ninety-Nine, or at an https address."
)

_ROOM_PATHS = (
    "console", "watch/{table:id}", "assist/{person:id}", "projector", "slide", "invitation",
    "links", "withdraw", "pass-round", "end", "rules", "bots", "on-offer", "reminders",
    "run-sheet", "debrief", "left-out", "slides", "sent-in",
    "answers/show-gathered", "answers/typed", "rehearse", "turn-slide", "timekeeping",
    "catch-up", "jump-to-debrief",
)  # fmt: skip
_ALLOWED_ROUTES = frozenset(
    {
        ("GET", "/host"),
        *(("POST", f"/host/{it}") for it in ("rooms", "play", "zone", "sign-out")),
        *((method, f"/r/{{code:key}}/{it}") for it in _ROOM_PATHS for method in ("GET", "POST")),
    }
)


def is_for_a_console(method: str, path: str) -> bool:
    """True for the hosts' routes that open and run a room. Their other routes need `is_private`."""
    return (method, path) in _ALLOWED_ROUTES


def is_private(connection: HTTPConnection, config: Config) -> bool:
    """True if the request is encrypted or stays on this machine.

    An `http://` public URL is the operator's word that the network is safe. An `https://` one
    counts even if its proxy is not one whose headers the server trusts.
    """
    scope, headers = connection.scope, connection.headers
    if config.one_device or scope["scheme"] in ("https", "wss"):
        return True
    public = config.public_origin or ""
    if public.startswith("http://"):
        return True
    if public == f"https://{headers.get('host', '').lower()}":
        return headers.get("x-forwarded-proto") != "http"
    client, server = (connection.client or ("",))[0], (scope.get("server") or (None,))[0]
    if client != server and not client.startswith("127."):
        return False
    # The request came from this machine, but a proxy here may have passed it on from elsewhere.
    is_passed_on = "x-forwarded-for" in headers or "forwarded" in headers
    return not is_passed_on or headers.get("x-forwarded-proto") == "https"
