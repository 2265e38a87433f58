"""Stops the server from its owner's page, if it was started by a double click, with no window."""

from starlette.responses import Response

from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit

routes = Routes()


@routes.post("/host/stop", who="owner")
async def stop(visit: Visit) -> Response:
    if visit.services.machine.stop is None:
        raise PageError(404, "This server is stopped where it was started.")
    visit.services.machine.stop()
    return visit.page("admin/stopped.html")
