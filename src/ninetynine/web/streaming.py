"""Streams an export to the browser piece by piece, reading the next only when one is taken."""

import asyncio

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ninetynine.live.logs import is_broken_off, log
from ninetynine.printouts.lesson.exporting import ErasedMeanwhileError, Export
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError
from ninetynine.web.visit import until_gone


class ExportResponse(Response):
    """Used since Starlette's `StreamingResponse` cancels in mid-piece, when closing is unsafe."""

    def __init__(
        self, database: Database, export: Export, media_type: str, headers: dict[str, str]
    ) -> None:
        # Or nginx would take it all at once, and keep it in a file.
        super().__init__(media_type=media_type, headers=headers | {"x-accel-buffering": "no"})
        del self.headers["content-length"]
        self._database = database
        self._export = export

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Send the export. An error leaves it unfinished, so that the download visibly fails."""
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        gone = asyncio.create_task(until_gone(receive))
        try:
            while scope["method"] != "HEAD" and not gone.done():
                piece = await self._database.report(self._export.next_piece)
                if piece is None:
                    break
                if piece:
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
        except StoreError as error:
            log.error("an export was broken off: the database failed: %s", error)
            is_broken_off.set(True)
        except ErasedMeanwhileError:
            log.warning("an export was broken off: something in it has been erased")
            is_broken_off.set(True)
        else:
            await send({"type": "http.response.body", "body": b""})
        finally:
            gone.cancel()
        self._export.close()
