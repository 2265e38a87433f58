"""Makes, opens and withdraws the secret links that sign a device in.

A link's key gives a device a grant: to be a host, or in one room to be a co-host or the projector.
A "phone" link lets a host or co-host run one room from her phone. It works once, and its grant ends
with the day.
"""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.logs import log
from ninetynine.printouts.dates import end_of_day
from ninetynine.printouts.qr import qr_svg
from ninetynine.store.hosts import keys
from ninetynine.store.hosts.hosts import list_hosts, zone_of
from ninetynine.store.rooms.rooms import code_of
from ninetynine.web.routes.admin.devices import device_label
from ninetynine.web.routing import Routes, need_a_current_sign_in
from ninetynine.web.visit import PageError, Visit, json_response
from ninetynine.words.messages import Message

routes = Routes()

_WITHDRAWABLE: tuple[keys.Withdrawable, ...] = ("co-host", "projector")


@routes.get("/link/{key:key}", who="anyone")
@routes.post("/link/{key:key}", who="anyone")
async def open_link(visit: Visit) -> Response:
    """Sign the device in, redirecting at once if it can: the address bar may be on a projector.

    It first asks for a tap if the device is another host's, or may be a chat app previewing the
    link.
    """
    key, method = visit.request.path_params["key"], visit.request.method
    visit.need_cookies()
    offer = await visit.db.read(keys.offer_of, key, visit.now())
    if offer is not None and method != "POST":
        is_a_hosts = offer.grant.permission == "host"
        if is_a_hosts and visit.access.host not in (None, offer.grant.host):
            # The page names the host who is signed in `now`, and who would be `then`.
            names = dict(await visit.db.read(list_hosts))
            return visit.page(
                "shared/link.html", now=names[visit.host], then=names[offer.grant.host]
            )
        if method == "HEAD" or (offer.works_once and visit.may_be_a_preview):
            return visit.page("shared/link.html", now=None)

    def redeem(c: Connection) -> str | None:
        if offer is None:
            return None
        now, label = visit.now(), device_label(visit)
        day_ends = end_of_day(now, zone_of(c, offer.grant.host))
        grant = keys.redeem(c, key, visit.device, now, day_ends=day_ends, label=label)
        if grant is None or grant.room is None:
            return None if grant is None else "/host"
        screen = "projector" if grant.permission == "projector" else "console"
        return f"/r/{code_of(c, grant.room)}/{screen}"

    place = await visit.db.write(redeem)
    if place is None and visit.access.host is None:
        # A phone's link works once, and may be opened again from the phone's camera.
        for code in await visit.db.read(keys.rooms_run_by, visit.device, visit.now()):
            return visit.redirect(f"/r/{code}/console")
        raise PageError(
            403,
            Message(
                "This link has been replaced or has run out. {how}, or ask whoever gave you this "
                "one for another.",
                how=visit.services.machine.how_to_sign_in,
            ),
        )
    return visit.redirect(place or "/host")


class LinkWanted(Struct):
    kind: Literal["phone", "co-host", "projector"]


class NewLink(Struct):
    url: str
    qr: str
    """The link as a QR code, in SVG."""


@routes.post("/r/{code:key}/links", who="co-host")
async def make_link(visit: Visit) -> Response:
    visit.need_other_devices()
    grant = visit.access.grant_for("co-host")
    # A phone's grant ends with the day, and a link would let it keep the room for longer.
    if grant is None or grant.permission in keys.FOR_PHONES:
        raise PageError(403, "A phone cannot make links, which would outlast its own.")
    kind: keys.KeyKind = visit.decode(LinkWanted).kind
    if kind == "co-host":
        # Such a link opens the room's report, and would outlast the sign-in.
        need_a_current_sign_in(visit)
    if kind == "phone" and not visit.access.allows("host"):
        kind = "co-hosts-phone"
    # The link is its maker's to withdraw, though in a shared class the room may be another host's.
    key = await visit.db.write(keys.issue_key, kind, grant.host, visit.now(), visit.room.id)
    url = visit.public_url(f"/link/{key}")
    return json_response(NewLink(url=url, qr=str(qr_svg(url))))


@routes.post("/r/{code:key}/withdraw", who="host")
async def withdraw(visit: Visit) -> Response:
    kind = next((it for it in _WITHDRAWABLE if it == visit.form().get("kind")), None)
    if kind is None:
        raise PageError(400, "Choose the links for co-hosts or those for projectors.")
    await visit.db.write(keys.withdraw, visit.room.id, kind)
    log.info("%s links of room %d withdrawn", kind, visit.room.id)
    # The room's data page is refused over plain HTTP, where the console still works.
    page = "data" if visit.is_private else "console"
    return visit.redirect(f"/r/{visit.room.code}/{page}")
