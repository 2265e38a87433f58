"""Sends a backup of any size as a download, one piece at a time."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from ninetynine.web.visit import Visit, attachment, until_gone

_PIECE_BYTES = 1024 * 1024
_GONE = "That file has just been deleted, since something in it was erased. Go back, and try again."


class FileDownload(Response):
    """Used since Starlette's `FileResponse` needs threads, which the site lacks."""

    def __init__(
        self, visit: Visit, file: Path, name: str, then: Callable[[], None] = lambda: None
    ) -> None:
        """`then` is called once the file is closed, whether or not all of it was sent."""
        # Without this header, nginx would keep a copy in a file of its own.
        headers = attachment(name) | {"x-accel-buffering": "no"}
        # Compressing doubles the server's work, and pays only if the file crosses a network.
        if not visit.services.config.public_url:
            headers["content-encoding"] = "identity"
        super().__init__(media_type="application/vnd.sqlite3", headers=headers)
        self._file, self._then = file, then

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            opened = self._file.open("rb")
        except FileNotFoundError:
            await PlainTextResponse(_GONE, 409)(scope, receive, send)
            return
        gone = asyncio.create_task(until_gone(receive))
        try:
            self.headers["content-length"] = str(os.fstat(opened.fileno()).st_size)
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            while not gone.done() and (piece := await asyncio.to_thread(opened.read, _PIECE_BYTES)):
                await send({"type": "http.response.body", "body": piece, "more_body": True})
        finally:
            gone.cancel()
            opened.close()
            self._then()
        await send({"type": "http.response.body", "body": b""})
