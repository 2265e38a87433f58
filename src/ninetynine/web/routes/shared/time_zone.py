"""Learns a host's time zone from her browser, so that her lessons are dated in it."""

import asyncio
from datetime import tzinfo

from starlette.responses import Response

from ninetynine.live.clock import DAY_MS
from ninetynine.printouts.dates import moment
from ninetynine.store.hosts.hosts import set_zone
from ninetynine.store.hosts.zones import zone_named
from ninetynine.web.routing import Routes
from ninetynine.web.visit import Visit, json_response

routes = Routes()


@routes.post("/host/zone", who="host")
async def learn_zone(visit: Visit) -> Response:
    """Store the zone, unless it is unknown, and answer whether pages would show other times."""
    zone = await asyncio.to_thread(zone_named, visit.form().get("zone", ""))
    if zone is None:
        return json_response(False)
    await visit.db.write(set_zone, visit.host, zone)
    today = visit.now() // DAY_MS
    return json_response(_past_year_in(zone, today) != _past_year_in(visit.access.zone, today))


def _past_year_in(zone: tzinfo | None, today: int) -> list[tuple[int, int, int]]:
    """A year of clock readings, by which zones are compared, since a laptop's has no name."""
    clocks = (moment(day * DAY_MS, zone) for day in range(today - 365, today + 2))
    return [(it.day, it.hour, it.minute) for it in clocks]
