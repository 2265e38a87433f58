"""The page on which the server's owner adds and removes other hosts, and makes their links.

A host is a teacher or facilitator who runs rooms. She has no password: a secret link signs her in,
or her school's account does.
"""

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.logs import log
from ninetynine.rosters.names import BadNameError
from ninetynine.store.erasing.erasing import OF_A_HOST
from ninetynine.store.hosts import accounts, hosts
from ninetynine.store.hosts.keys import replace_link
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit
from ninetynine.words.messages import Reason

routes = Routes()


@routes.get("/host/hosts", who="owner")
async def listing(visit: Visit) -> Response:
    visit.need_other_devices()
    return await _page(visit)


async def _page(visit: Visit, new: tuple[str, str] | None = None, fault: Reason = "") -> Response:
    """The list of hosts. `new` is the name and the key of a host whose link was just made."""
    others = [host for host in await visit.db.read(hosts.list_hosts) if host.id != hosts.OWNER]
    link = (new[0], visit.public_url(f"/link/{new[1]}")) if new else None
    return visit.page(
        "admin/hosts.html",
        400 if fault else 200,
        hosts=others,
        link=link,
        fault=fault,
        emails=await visit.db.read(accounts.emails_of_hosts),
        applicants=await visit.db.read(accounts.list_applicants),
    )


@routes.post("/host/hosts", who="owner")
async def add(visit: Visit) -> Response:
    visit.need_other_devices()

    def add_with_link(c: Connection) -> tuple[str, str]:
        host = hosts.add_host(c, visit.form().get("name", ""))
        log.info("host %d added", host.id)
        return host.name, replace_link(c, host.id, visit.now())

    try:
        return await _page(visit, await visit.db.write(add_with_link))
    except BadNameError as error:
        return await _page(visit, fault=error.message)


async def _host_in_address(visit: Visit) -> hosts.Host:
    for host in await visit.db.read(hosts.list_hosts):
        if host.id == visit.request.path_params["host_id"] != hosts.OWNER:
            return host
    raise PageError(404, "There is no such host.")


@routes.post("/host/hosts/{host_id:id}/link", who="owner")
async def new_link(visit: Visit) -> Response:
    host = await _host_in_address(visit)
    log.info("host %d has a new link", host.id)
    return await _page(visit, (host.name, await visit.db.write(replace_link, host.id, visit.now())))


@routes.post("/host/hosts/{host_id:id}/remove", who="owner")
async def remove(visit: Visit) -> Response:
    host = await _host_in_address(visit)
    await visit.db.write(hosts.remove_host, host.id)
    await visit.services.after_erasing(OF_A_HOST)
    log.info("host %d removed", host.id)
    return visit.redirect("/host/hosts")
