"""A page's connection over plain requests, for networks that block WebSockets."""

import asyncio
import contextlib

from ninetynine.live.screen import LiveScreen

WAIT_SECONDS = 4


async def next_frame(screen: LiveScreen) -> bytes:
    """An empty frame if none comes soon, or if a newer request takes over the waiting."""
    if (frame := screen.take()) is not None:
        return frame
    screen.on_ready()
    ready = asyncio.Event()
    screen.on_ready = ready.set
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(WAIT_SECONDS):
            # A staff screen is ready twice: with a frame to confirm, and then with one to send.
            while frame is None and not screen.closed and screen.on_ready == ready.set:
                await ready.wait()
                ready.clear()
                frame = screen.take()
    return frame or screen.take() or b"{}"
