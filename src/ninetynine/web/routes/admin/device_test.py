"""The page "Test a device", which checks that a player's device can reach the server.

The device joins a room that is kept for the purpose, so that the real path is tried.
"""

from starlette.responses import Response

from ninetynine.live.opening import open_room
from ninetynine.printouts.qr import qr_svg
from ninetynine.rooms.people.joining import join_by_name
from ninetynine.store.database.codes import long_key
from ninetynine.store.rooms.rooms import device_test_of
from ninetynine.web.page_data import RoomPage
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, json_response

routes = Routes()

_DEVICES = {
    "iPad": "An iPad",
    "iPhone": "An iPhone",
    "Android": "An Android device",
    "CrOS": "A Chromebook",
    "Macintosh": "An iPad or a Mac",
    "Windows": "A Windows computer",
}


@routes.get("/host/test", who="host")
async def test_page(visit: Visit) -> Response:
    visit.need_other_devices()
    room = await visit.db.read(device_test_of, visit.host)
    room = room or await open_room(visit.db, visit.services.rooms, visit.host, "device-test")
    await visit.services.rooms.get(room.id).wake()
    # `k` is the code's signature, which shows that the device was given the code and did not guess.
    url = visit.public_url(f"/r/{room.code}/test?k={await visit.db.read(long_key, room.code)}")
    data = RoomPage(prefix=visit.prefix, code=room.code, screen="console")
    return visit.page("admin/device_test.html", url=url, qr=qr_svg(url), data=data)


@routes.get("/r/{code:key}/test", who="anyone")
async def on_the_device(visit: Visit) -> Response:
    _need_a_test_room(visit)
    data = RoomPage(prefix=visit.prefix, code=visit.room.code, screen="player")
    return visit.page("admin/device_test_join.html", data=data)


@routes.post("/r/{code:key}/test", who="anyone")
async def get_through(visit: Visit) -> Response:
    _need_a_test_room(visit)
    agent = visit.request.headers.get("user-agent", "")
    name = next((name for mark, name in _DEVICES.items() if mark in agent), "A device")
    return json_response(
        await visit.live.run(lambda transaction: join_by_name(transaction, visit.device, name))
    )


def _need_a_test_room(visit: Visit) -> None:
    if not visit.room.is_device_test:
        raise PageError(404, "There is nothing at this address.")


@routes.post("/host/address", who="owner")
async def pick_address(visit: Visit) -> Response:
    """Let the owner choose which of the machine's addresses players are given."""
    form, addresses = visit.form(), visit.services.addresses
    if form.get("ip") not in [address.ip for address in addresses.choices()]:
        raise PageError(400, "This machine no longer has that address.")
    addresses.picked = form["ip"]
    code = form.get("code", "")
    return visit.redirect(
        f"/r/{code}/console" if code.isascii() and code.isdigit() else "/host/test"
    )
