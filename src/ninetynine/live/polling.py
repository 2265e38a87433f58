"""Long polling, which carries a page's frames on networks that block WebSockets."""

import asyncio
import contextlib

from ninetynine.live.screen import LiveScreen

WAIT_SECONDS = 4


async def next_frame(screen: LiveScreen) -> bytes:
    """Wait for the screen's next frame.

    Return an empty one if none comes in time, or if a newer request takes over the waiting.
    """
    if (frame := screen.take()) is not None:
        return frame
    screen.on_ready()
    ready = asyncio.Event()
    screen.on_ready = ready.set
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(WAIT_SECONDS):
            # A host's screen is ready twice: before its grant is checked, and after.
            while frame is None and not screen.closed and screen.on_ready == ready.set:
                await ready.wait()
                ready.clear()
                frame = screen.take()
    return frame or screen.take() or b"{}"
