import pytest
from anyio.from_thread import start_blocking_portal


@pytest.fixture
def run():
    """Calls within an event loop on another thread, since Playwright may have this one's."""
    with start_blocking_portal() as portal:
        yield portal.call
