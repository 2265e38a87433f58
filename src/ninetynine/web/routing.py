"""Declares routes, each with who may use it, and makes the checks before every handler.

A route's `who` is the least right that it needs. A host runs rooms, and by a secret link may let a
co-host, a projector or her own phone into one. A phone, like any device on plain HTTP, gets only
the host's routes that `plain_http.py` lists.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.convertors import IntegerConvertor, StringConvertor, register_url_convertor
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from ninetynine.live.access import Who, look_up
from ninetynine.live.logs import log
from ninetynine.live.room import RESTORING
from ninetynine.live.unsaved import unsaved
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.store.database.errors import StoreError
from ninetynine.store.hosts.keys import FOR_PHONES
from ninetynine.web import guards
from ninetynine.web.plain_http import NOT_IN_CLEAR, is_for_a_console
from ninetynine.web.services import Services
from ninetynine.web.short_codes import check_room_code
from ninetynine.web.visit import PageError, Visit
from ninetynine.words.messages import Message, Reason

Handler = Callable[[Visit], Awaitable[Response]]

_WHILE_RESTORING = "/host/backup"
"""Only the routes under this path are served while a backup is being restored."""
_ASK_AGAIN_SECONDS = "3"
_ONLY_A_PHONE = "This phone only runs the room. Do that on the computer that you moved it from."
_SIGN_IN = "Use your school account to host games and lessons."
_SIGN_IN_AGAIN = "Your sign-in has ended. Sign in again to carry on."


class _Id(IntegerConvertor):
    regex = "[0-9]{1,9}"


class _Key(StringConvertor):
    regex = "[A-Za-z0-9_-]{1,64}"


class _Hex(StringConvertor):
    regex = "[0-9a-f]{1,8}"


register_url_convertor("hex", _Hex())
register_url_convertor("id", _Id())
register_url_convertor("key", _Key())


@dataclass(frozen=True)
class Route:
    """One method and path, with who may use it and the largest body that it takes."""

    method: str
    path: str
    who: Who
    most_bytes: int
    handler: Handler

    async def respond(self, request: Request) -> Response:
        """Check the request, run the handler, and turn any error into a page."""
        services: Services = request.app.state.services
        visit = Visit(request, services)
        try:
            await self._admit(visit)
            is_held = services.rooms.is_restoring and not self.path.startswith(_WHILE_RESTORING)
            response = self._restoring(visit) if is_held else await self.handler(visit)
        except PageError as error:
            response = error_page(visit, error.status, error.message)
        except RefusalError as error:
            later = error.code in ("busy", "unsaved")
            if error.message == RESTORING.message:
                response = self._restoring(visit)
            else:
                response = error_page(visit, 503 if later else 409, error.message)
        except StoreError as error:
            if services.rooms.is_restoring:
                response = self._restoring(visit)
            else:
                log.error("%s %s: the database failed: %s", self.method, self.path, error)
                response = error_page(visit, 503, unsaved(error).message)
        except ClientDisconnect:
            response = Response(status_code=400)
        except Exception:
            log.exception("%s %s failed", self.method, self.path)
            response = error_page(visit, 500, "Something went wrong here. Please try again.")
        # The browser brought no valid cookie, so it is given the key that this visit made for it.
        if visit.key != guards.device_key(request):
            guards.set_cookie(response, request, services.config, guards.DEVICE_COOKIE, visit.key)
        if visit.long_key and visit.long_key != request.cookies.get(guards.KEY_COOKIE):
            guards.set_cookie(response, request, services.config, guards.KEY_COOKIE, visit.long_key)
        if "lang" in visit.query and visit.own_language:
            guards.set_cookie(
                response, request, services.config, guards.LANGUAGE_COOKIE, visit.own_language
            )
        guards.protect(response, request, services.config, visit.leads_to_sign_in)
        return response

    def _restoring(self, visit: Visit) -> Response:
        """The answer while a backup is being restored. A page asks again by itself if it can."""
        if not visit.wants_a_page:
            # By the second header, a page tells these words from those of a proxy.
            headers = {"retry-after": _ASK_AGAIN_SECONDS, "x-restoring": "yes"}
            return PlainTextResponse(str(RESTORING), 503, headers)
        visit.choose_language()
        # A host's form is not offered again, since its ids may mean other things in the backup.
        may_resend = self.method == "POST" and self.who in ("anyone", "player")
        fields = visit.form() if may_resend else None
        page = visit.page("shared/restoring.html", 503, reason=RESTORING.message, fields=fields)
        page.headers["refresh" if self.method == "GET" else "retry-after"] = _ASK_AGAIN_SECONDS
        return page

    async def _admit(self, visit: Visit) -> None:
        """Look up what the device may do, and raise PageError unless it may use this route."""
        request = visit.request
        if self.who == "player":
            visit.choose_language()
        if self.method == "POST" and not guards.is_same_origin(request, visit.services.config):
            raise PageError(403, "This request came from another site, so nothing was done.")
        await visit.services.clock_watch.check_for_jump()
        visit.access = await visit.db.read(look_up, visit.device, request.path_params, visit.now())
        if "code" in request.path_params:
            await check_room_code(visit, request.path_params["code"])
        if not visit.access.allows(self.who):
            raise PageError(
                403, "Join the room first." if self.who == "player" else why_not_a_host(visit)
            )
        is_for_all = self.who in ("anyone", "player")
        if not (is_for_all or is_for_a_console(self.method, self.path)):
            if visit.access.is_a_phone:
                raise PageError(403, _ONLY_A_PHONE)
            if not visit.is_private:
                raise PageError(403, NOT_IN_CLEAR)
            need_a_current_sign_in(visit)
        if visit.access.missing:
            raise PageError(404, "That class or pupil has been erased.")
        if self.method == "POST":
            visit.body = await self._read(request)

    async def _read(self, request: Request) -> bytes:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > self.most_bytes:
                kib = self.most_bytes // 1024
                size, unit = (kib // 1024, "MB") if kib >= 1024 else (kib, "KiB")
                raise PageError(
                    413,
                    Message(
                        "That is too large: the limit here is {size} {unit}.", size=size, unit=unit
                    ),
                )
        return bytes(body)


def need_a_current_sign_in(visit: Visit) -> None:
    """Refuse a sign-in that has run out, and so may only run a room that is still open."""
    grant = visit.access.grant_for("co-host")
    if grant is not None and grant.is_in_grace(visit.now()):
        raise PageError(403, _SIGN_IN_AGAIN)


def why_not_a_host(visit: Visit) -> Reason:
    """Explain why a device may not have a host's page.

    A page that has lost its right names that right in the query, as `was`.
    """
    access, was, machine = visit.access, visit.query.get("was"), visit.services.machine
    if access.is_a_phone:
        return _ONLY_A_PHONE
    was_a_phone = was in FOR_PHONES or any(it.permission in FOR_PHONES for it in access.grants)
    if was_a_phone and access.room is not None and access.room.ended:
        return (
            "This room has ended, so this phone no longer runs it. "
            "Open its results on the computer that you moved it from."
        )
    if was in FOR_PHONES:
        return (
            "This phone no longer runs the room: it was signed out, or the day has ended. "
            "Tap “Move to my phone” on the console to bring it back."
        )
    if was == "co-host":
        return "The host has withdrawn this co-host link. Ask for a new one."
    if was == "projector":
        return "The host has withdrawn this projector link. Ask for a new one."
    if was == "host" and access.host is not None:
        return "This room’s class is no longer shared with you."
    if visit.services.config.sign_in and access.host is None:
        return _SIGN_IN_AGAIN if was == "host" else _SIGN_IN
    why = Message(
        "This device has been signed out." if was == "host" else "This page is for its host."
    )
    # Only a program with no window has `stop`. It printed no host link that she could use.
    if machine.stop:
        return Message("{why} {how}, or open your host link.", why=why, how=machine.how_to_sign_in)
    return Message("{why} Open your host link on this device, then try again.", why=why)


def error_page(visit: Visit, status: int, reason: Reason) -> Response:
    """An error as a page for a browser's window, or as the bare sentence for a script."""
    if not visit.wants_a_page:
        return PlainTextResponse(str(reason), status)
    if visit.services.config.sign_in and str(reason) in (_SIGN_IN, _SIGN_IN_AGAIN):
        then = visit.request.scope["path"] if visit.request.method == "GET" else "/host"
        return visit.sign_in_page(status, reason, then)
    return visit.page("shared/error.html", status, reason=reason)


class Routes(list[Route]):
    """A module's list of routes. Its `get` and `post` decorators add to it."""

    def get(self, path: str, who: Who) -> Callable[[Handler], Handler]:
        return self._adding("GET", path, who, most=0)

    def post(
        self, path: str, who: Who, most_bytes: int = guards.MOST_MESSAGE_BYTES
    ) -> Callable[[Handler], Handler]:
        return self._adding("POST", path, who, most_bytes)

    def _adding(self, method: str, path: str, who: Who, most: int) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Route(method, path, who, most, handler))
            return handler

        return add
