"""Builds the ASGI application, which answers every request except those on WebSockets."""

from collections.abc import Iterable

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Match, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from ninetynine.web import guards, routing, static_files
from ninetynine.web.routes import all_routes
from ninetynine.web.services import Services
from ninetynine.web.visit import Visit


def make_app(
    services: Services, *, lazily: bool = False, only: Iterable[routing.Route] | None = None
) -> ASGIApp:
    """Build the app, with all its routes or `only` these.

    If `lazily`, a route's module is imported on first use, to start sooner.
    """

    async def health(_: Request) -> Response:
        # A restore holds up every write, and a platform would restart a server that seemed ill.
        if not (services.rooms.is_restoring or await services.health.is_good()):
            return PlainTextResponse("The database does not answer, or cannot save.", 503)
        return PlainTextResponse("ok", headers={"cache-control": "no-store"})

    async def not_found(request: Request, _: Exception) -> Response:
        response = routing.error_page(
            Visit(request, services), 404, "There is nothing at this address."
        )
        guards.protect(response, request, services.config)
        return response

    pages = Starlette(
        routes=[
            Route("/static/{version}/{name:path}", static_files.serve),
            Route("/healthz", health),
        ],
        middleware=[Middleware(GZipMiddleware, minimum_size=1_500, compresslevel=4)],
        exception_handlers={404: not_found, 405: not_found},
    )
    pages.router.redirect_slashes = False
    pages.state.services = services

    routes = pages.router.routes
    # This is a generator, so each search in `load_route_for` goes on where the last one stopped.
    later = (
        Route(it.path, it.respond, methods=[it.method])
        for it in only or all_routes(services.config)
    )
    if not lazily:
        routes += later

    def load_route_for(scope: Scope) -> None:
        if any(route.matches(scope)[0] == Match.FULL for route in routes):
            return
        for route in later:
            routes.append(route)
            if route.matches(scope)[0] == Match.FULL:
                return

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        scope["path"] = services.config.without_prefix(scope["path"])
        if lazily:
            load_route_for(scope)
        await pages(scope, receive, send)

    return app
