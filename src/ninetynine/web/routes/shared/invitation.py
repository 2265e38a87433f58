"""The address and QR code by which players join a room. They follow the laptop's address.

The projector and the host's console keep asking whether these have changed. Their route needs
`who="projector"`, which is the least right: hosts and co-hosts have it too.
"""

import asyncio
from typing import NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from ninetynine.printouts.qr import qr_svg
from ninetynine.store.database.codes import long_key
from ninetynine.web.pages import templates
from ninetynine.web.routing import Routes
from ninetynine.web.visit import Visit, json_response

routes = Routes()


class Invitation(NamedTuple):
    url: str
    address: str
    """The server's address, as short as it can be typed."""
    qr: Markup


async def invitation_to(visit: Visit) -> Invitation | None:
    """The room's invitation, or None if no other device can join."""
    return None if visit.services.config.one_device else await _invitation(visit)


async def _invitation(visit: Visit) -> Invitation:
    base, code = visit.public_url(""), visit.room.code
    # A room's digits can be guessed. The long key is their signature, which shows that the device
    # was given them, so that it need not wait for the host to let it in.
    url = f"{base}/r/{code}?k={await visit.db.read(long_key, code)}"
    return Invitation(url=url, address=_as_typed(base), qr=qr_svg(url))


def _as_typed(url: str) -> str:
    return url.removeprefix("http://").removeprefix("https://")


@routes.get("/r/{code:key}/invitation", who="projector")
async def if_changed(visit: Visit) -> Response:
    """Answer 204 while the address is still the one `shown`, or else each new part as HTML."""
    visit.need_other_devices()
    addresses = visit.services.addresses

    def has_moved() -> bool:
        """False during a gap in the Wi-Fi, when there is no address and the old may return."""
        now = _as_typed(addresses.for_players())
        return now != visit.query.get("shown") and not addresses.only_this_machine()

    # Windows can take a tenth of a second to list its adapters.
    if not await asyncio.to_thread(has_moved):
        return Response(status_code=204)
    invitation = await _invitation(visit)
    advice = templates("en").get_template("shared/addresses.html")
    parts = {
        "address": Markup.escape(invitation.address),
        "qr": invitation.qr,
        "link": Markup('<a class="address" href="{0}">{0}</a>').format(invitation.url),
        "advice": advice.render(visit=visit, path=visit.path),
    }
    return json_response({name: str(html) for name, html in parts.items()})
