"""Lets the server's owner confirm today's date, after the machine's clock has jumped.

Data can be set to expire after some days. A wrong clock would erase it too soon, so nothing expires
until she confirms. `shown` is the time on her page, in milliseconds since 1970.
"""

from starlette.responses import Response

from ninetynine.live.clock import DAY_MS
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit

routes = Routes()


@routes.post("/host/expiry", who="owner")
async def confirm_date(visit: Visit) -> Response:
    """Accept the date that her page showed, but not one that the clock has jumped to since."""
    shown = visit.form().get("shown", "")
    if not (shown.isdecimal() and len(shown) < 16 and 0 <= visit.now() - int(shown) < DAY_MS):
        raise PageError(409, "The date has changed, so nothing was erased. Look at Home again.")
    await visit.services.expiry.confirm(int(shown), keeping="keep" in visit.query)
    return visit.redirect("/host")
