"""Links that grant a role: making them, and opening them."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.clock import wall_ms
from ninetynine.printouts.qr import qr_svg
from ninetynine.store import keys
from ninetynine.store.rooms import code_of
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, json_response

routes = Routes()


@routes.get("/link/{key:key}", who="anyone")
async def open_link(visit: Visit) -> Response:
    """Redirects at once, since the address bar may be on a projector."""

    def redeem(c: Connection) -> str | None:
        grant = keys.redeem(c, visit.request.path_params["key"], visit.device, wall_ms())
        if grant is None or grant.room is None:
            return None if grant is None else "/host"
        screen = "projector" if grant.permission == "projector" else "console"
        return f"/r/{code_of(c, grant.room)}/{screen}"

    place = await visit.db.write(redeem)
    if place is None and visit.access.host is None:
        await visit.site.wrong_codes.slow_down(visit.address)
        raise PageError(
            403,
            "This link has been replaced or has run out. Use the host link that the server "
            "printed when it last started, or ask whoever gave you this one for another.",
        )
    return visit.redirect(place or "/host")


class LinkWanted(Struct):
    kind: Literal["phone", "co-host", "projector"]


class NewLink(Struct):
    url: str
    qr: str
    """As SVG."""


@routes.post("/r/{code:key}/links", who="co-host")
async def make_link(visit: Visit) -> Response:
    kind = visit.decode(LinkWanted).kind
    if kind == "phone" and not visit.access.allows("host"):
        kind = "co-host"
    key = await visit.db.write(keys.issue_key, kind, visit.room.host, wall_ms(), visit.room.id)
    url = visit.public_url(f"/link/{key}")
    return json_response(NewLink(url=url, qr=str(qr_svg(url))))


@routes.post("/host/sign-out", who="host")
async def sign_out(visit: Visit) -> Response:
    await visit.db.write(keys.sign_out, visit.device)
    return visit.redirect("/")
