"""Routes that share a class with another host, or hand it over to her.

A host is a teacher with her own sign-in. `own-host` is the one to whom the class belongs, while
`host` includes those with whom it is shared.
"""

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.logs import log
from ninetynine.store.classes import sharing
from ninetynine.store.hosts.hosts import list_hosts
from ninetynine.web.routes.lesson.classes import back_to_class
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in

routes = Routes()


@routes.post("/host/classes/{class_id:id}/share", who="own-host")
async def share(visit: Visit) -> Response:
    form, class_id = visit.form(), visit.klass.id
    other, hands_over = number_in(form, "host"), "hand-over" in form

    def change(c: Connection) -> None:
        if other is None or other == visit.host or other not in dict(list_hosts(c)):
            raise PageError(400, "Choose another host from the list.")
        if hands_over:
            sharing.hand_over(c, class_id, other)
        elif "stop" in form:
            sharing.stop_sharing(c, class_id, other)
        else:
            sharing.share(c, class_id, other)

    await visit.db.write(change)
    log.info("class %d has other hosts", class_id)
    return visit.redirect("/host/classes") if hands_over else back_to_class(visit, "#hosts")


@routes.post("/host/classes/{class_id:id}/leave", who="host")
async def leave(visit: Visit) -> Response:
    await visit.db.write(sharing.stop_sharing, visit.klass.id, visit.host)
    return visit.redirect("/host/classes")
