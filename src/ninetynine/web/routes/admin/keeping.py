"""Makes sure that classes are not lost on the site, where the app runs inside one browser.

A browser may clear that data. So before a class is saved, its user must get the browser's promise
to keep it, or choose to make backups. `web/keeping.py` reads her choice from the cookies.
"""

from urllib.parse import urlencode

from starlette.responses import Response

from ninetynine.store.rooms.rooms import last_schoolwork, last_use_of, room_by_code
from ninetynine.web import guards
from ninetynine.web.keeping import (
    BACKUP_COOKIE,
    BEGUN,
    CHOICE_COOKIE,
    OWED,
    PERSISTENT_COOKIE,
    Keeping,
    keeping_in,
)
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit

routes = Routes()


def _need_the_site(visit: Visit) -> None:
    if not visit.services.config.one_device:
        raise PageError(404, "There is nothing at this address.")


def _keeping(visit: Visit) -> Keeping:
    _need_the_site(visit)
    return keeping_in(visit.request.cookies)


def _remember(visit: Visit, response: Response, cookie: str, value: str) -> None:
    guards.set_cookie(response, visit.request, visit.services.config, cookie, value)


def must_secure_storage(visit: Visit) -> bool:
    """True if no class may be saved until the user has chosen how to keep it."""
    return visit.services.config.one_device and _keeping(visit).must_secure_storage


def ask_to_secure_storage(visit: Visit) -> Response:
    """Ask the user how to keep her data. The page then makes the same request again."""
    return visit.page("admin/keeping_choice.html", 409, fields=visit.form())


def via_first_backup_if_owed(visit: Visit, path: str) -> str:
    """Where to go once a class is saved: to `path`, by way of her first backup if she owes one."""
    owes = visit.services.config.one_device and _keeping(visit).owes_a_backup
    return f"/host/keeping/first-backup?{urlencode({'then': path})}" if owes else path


def note_backup(visit: Visit, response: Response) -> Response:
    if visit.services.config.one_device:
        _remember(visit, response, BACKUP_COOKIE, str(visit.now()))
        if _keeping(visit).choice == OWED:
            _remember(visit, response, CHOICE_COOKIE, BEGUN)
    return response


async def is_backup_due(visit: Visit) -> bool:
    if not visit.services.config.one_device:
        return False
    latest = await visit.db.read(last_schoolwork, visit.host)
    return latest > (_keeping(visit).last_backup or 0)


@routes.post("/host/keeping", who="host")
async def settle(visit: Visit) -> Response:
    """Record the choice. `by` is `browser` once the browser has given its promise, or `backups`."""
    keeping, response = _keeping(visit), Response(status_code=204)
    match visit.form().get("by"):
        case "browser":
            _remember(visit, response, PERSISTENT_COOKIE, "yes")
        case "backups":
            _remember(visit, response, CHOICE_COOKIE, keeping.choice or OWED)
        case _:
            raise PageError(400, "The request is not in the form that this page sends.")
    return response


@routes.get("/host/keeping", who="host")
async def status(visit: Visit) -> Response:
    """The line that says whether a backup is due, in general or since the room in the query."""
    last_backup, code = _keeping(visit).last_backup or 0, visit.query.get("room", "")
    room = await visit.db.read(room_by_code, code) if code.isalnum() else None
    if room is None or room.host != visit.host:
        return visit.page("admin/keeping_status.html", is_backup_due=await is_backup_due(visit))
    is_due = await visit.db.read(last_use_of, room.id) > last_backup
    return visit.page(
        "admin/keeping_status.html", is_backup_due=is_due, lacking=f"this {room.preset}"
    )


@routes.get("/host/keeping/first-backup", who="host")
async def first_backup(visit: Visit) -> Response:
    # Exactly one leading slash, so that the redirect cannot lead to another site.
    then = "/" + visit.query.get("then", "host").lstrip("/\\")
    if not _keeping(visit).owes_a_backup:
        return visit.redirect(then)
    return visit.page("admin/keeping_first_backup.html", then=then)
