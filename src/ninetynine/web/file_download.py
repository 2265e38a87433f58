"""Sends a file of any size as a download, one piece at a time."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from ninetynine.web.visit import attachment

_PIECE_BYTES = 1024 * 1024
_GONE = "That file has just been deleted, since something in it was erased. Go back, and try again."


class FileDownload(Response):
    """Used since Starlette's `FileResponse` needs threads, which the site lacks."""

    def __init__(
        self, file: Path, name: str, media_type: str, then: Callable[[], None] = lambda: None
    ) -> None:
        """`then` is called once the file is closed, whether or not all of it was sent."""
        # Uncompressed, it has a length, from which a browser shows progress and notices a break.
        # Without the second header, nginx would keep a copy in a file of its own.
        plain = {"content-encoding": "identity", "x-accel-buffering": "no"}
        super().__init__(media_type=media_type, headers=attachment(name) | plain)
        self._file, self._then = file, then

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            opened = self._file.open("rb")
        except FileNotFoundError:
            await PlainTextResponse(_GONE, 409)(scope, receive, send)
            return
        try:
            self.headers["content-length"] = str(os.fstat(opened.fileno()).st_size)
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            while piece := await asyncio.to_thread(opened.read, _PIECE_BYTES):
                await send({"type": "http.response.body", "body": piece, "more_body": True})
        finally:
            opened.close()
            self._then()
        await send({"type": "http.response.body", "body": b""})
