"""Calls an ASGI app with one whole request and gathers its whole response, with no server."""

import asyncio
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message


class WholeAnswer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


_BROKEN_OFF = WholeAnswer(
    status=500,
    headers=[("content-type", "text/plain; charset=utf-8")],
    body=b"That could not be finished. Go back, and try again.",
)


async def ask(
    app: ASGIApp, method: str, url: str, headers: dict[str, str], body: bytes
) -> WholeAnswer:
    """Return the app's response. One that the app broke off is replaced by an error."""
    address = urlsplit(url)
    scope = {
        "type": "http",
        "method": method,
        "scheme": address.scheme,
        "path": unquote(address.path),
        "query_string": address.query.encode(),
        "headers": Headers(headers | {"host": address.netloc}).raw,
    }
    incoming: asyncio.Queue[Message] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": body})
    sent: list[Message] = []

    async def send(message: Message) -> None:
        sent.append(message)

    await app(scope, incoming.get, send)
    start, *pieces = sent
    if not pieces or pieces[-1].get("more_body"):
        return _BROKEN_OFF
    return WholeAnswer(
        status=start["status"],
        headers=Headers(raw=start["headers"]).items(),
        body=b"".join(piece["body"] for piece in pieces),
    )
