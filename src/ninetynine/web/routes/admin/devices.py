"""The page on which a host sees the devices that are signed in as her, and signs them out."""

from starlette.responses import Response

from ninetynine.live.logs import log
from ninetynine.store.hosts import keys
from ninetynine.store.hosts.accounts import emails_of_hosts
from ninetynine.web.routing import Routes
from ninetynine.web.visit import Visit

routes = Routes()

_BROWSERS = {
    "Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "CriOS": "Chrome",
    "Chrome": "Chrome", "Safari": "Safari",
}  # fmt: skip
_SYSTEMS = {
    "iPhone": "an iPhone", "iPad": "an iPad", "Android": "Android", "CrOS": "a Chromebook",
    "Windows": "Windows", "Macintosh": "a Mac or an iPad", "Linux": "Linux",
}  # fmt: skip
"""User agents name each other, so in both lists the first match counts. An iPad may say Macintosh.
"""


def device_label(visit: Visit) -> str:
    """A few words by which a host can tell her devices apart, such as "Safari on an iPhone"."""
    agent = visit.request.headers.get("user-agent", "")
    browser = next((name for sign, name in _BROWSERS.items() if sign in agent), "A browser")
    system = next((name for sign, name in _SYSTEMS.items() if sign in agent), None)
    return f"{browser} on {system}" if system else browser


@routes.get("/host/devices", who="host")
async def listing(visit: Visit) -> Response:
    visit.need_other_devices()
    return await _page(visit)


async def _page(visit: Visit, **context: object) -> Response:
    devices = await visit.db.read(keys.devices_of, visit.host, visit.now())
    # This device comes first.
    devices.sort(key=lambda it: it.device != visit.device)
    return visit.page("admin/devices.html", status=200, data=None, devices=devices, **context)


@routes.post("/host/devices/{grant:id}/sign-out", who="host")
async def sign_out_one(visit: Visit) -> Response:
    visit.need_other_devices()
    await visit.db.write(keys.sign_out_other, visit.host, visit.request.path_params["grant"])
    log.info("host %d signed a device out", visit.host)
    return visit.redirect("/host/devices")


@routes.post("/host/devices", who="host")
async def sign_out_the_others(visit: Visit) -> Response:
    """Sign out every other device. Her links stop too, as a lost device has them in its history."""
    visit.need_other_devices()
    had_an_account = visit.host in await visit.db.read(emails_of_hosts)
    key = await visit.db.write(keys.keep_only, visit.host, visit.device, visit.now())
    is_detached = had_an_account and visit.host not in await visit.db.read(emails_of_hosts)
    log.info("host %d signed all other devices out", visit.host)
    return await _page(
        visit, is_done=True, is_detached=is_detached, link=key and visit.public_url(f"/link/{key}")
    )


@routes.post("/host/sign-out", who="host")
async def sign_out(visit: Visit) -> Response:
    visit.need_other_devices()
    await visit.db.write(keys.sign_out, visit.device)
    return visit.redirect("/")
