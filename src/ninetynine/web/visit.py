"""A `Visit` is what every route's handler gets: one request, who made it, and ways to answer it."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar
from urllib.parse import parse_qsl, quote

import msgspec
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import Receive

from ninetynine.live.access import Access
from ninetynine.live.room import LiveRoom
from ninetynine.printouts.rendering import Printout
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes.classes import ClassRecord
from ninetynine.store.hosts.keys import hashed, new_key
from ninetynine.store.rooms.rooms import RoomRecord
from ninetynine.web import guards, plain_http, static_files
from ninetynine.web.keeping import keeping_in
from ninetynine.web.page_data import PageData
from ninetynine.web.pages import erasing_reaches, templates
from ninetynine.web.services import Services
from ninetynine.words.catalogues import LANGUAGES, translator
from ninetynine.words.messages import MessageError, Reason, as_message
from ninetynine.words.phrases import phrase

T = TypeVar("T")

NO_COOKIES = phrase(
    "This browser is blocking cookies, so the game cannot tell who you are. "
    "Allow cookies for this address, or use another browser."
)

_MOST_FIELDS = 1_000


class PageError(MessageError):
    """Ends a request with this HTTP status and a page that says why."""

    def __init__(self, status: int, reason: Reason) -> None:
        super().__init__(reason)
        self.status = status


class Visit:
    def __init__(self, request: Request, services: Services) -> None:
        self.request = request
        self.services = services
        self.db = services.db
        self.prefix = services.config.prefix
        self.query = request.query_params
        self.key = guards.device_key(request) or new_key()
        self.device = hashed(self.key)
        """The hash of the browser's cookie, by which the store knows the device."""
        self.access = Access([])
        """What the device may do, and the room, class or pupil that the address names."""
        self.body = b""
        self.began = services.clock.monotonic()
        self.long_key: str | None = None
        """A room's or a card's long key, which the response is to put in a cookie."""
        chosen = self.query.get("lang") or request.cookies.get(guards.LANGUAGE_COOKIE)
        self.own_language = chosen if chosen in LANGUAGES else None
        self.language = "en"
        """Hosts' pages are in English. Players' pages call `choose_language`."""
        self.reads_aloud = False
        """True if a page for children is to read itself aloud as it opens."""
        self.leads_to_sign_in = False
        """True if the page has a form that may lead to the school's sign-in service."""

    def now(self) -> int:
        """Return the date and time, in milliseconds since 1970."""
        return self.services.clock.wall_ms()

    def choose_language(self, rooms_language: str | None = None) -> None:
        """Answer in the player's chosen language, or else the room's, or else the browser's."""
        wanted = self.own_language or rooms_language or self.devices_language
        self.language = wanted if wanted in LANGUAGES else "en"

    @property
    def devices_language(self) -> str:
        """The browser's most preferred language among those that we have."""
        asked = self.request.headers.get("accept-language", "").lower()
        codes = (re.split("[-_;]", it.strip())[0] for it in asked.split(","))
        return next((code for code in codes if code in LANGUAGES), "en")

    def use_rooms_language(self, rooms_language: str | None) -> None:
        """Choose the projector's language, ignoring what a player once chose on this device."""
        self.own_language = None
        self.choose_language(rooms_language)

    def use_asked_language(self) -> None:
        """Answer in the language that a script names, for a part of a page that it is fetching."""
        self.own_language = None
        self.choose_language(self.query.get("language"))

    def translated(self, reason: Reason) -> str:
        """An error's message in the language of this page."""
        return as_message(reason).translated(translator(self.language))

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

    @property
    def is_private(self) -> bool:
        return plain_http.is_private(self.request, self.services.config)

    @property
    def wants_a_page(self) -> bool:
        """True if the answer is for a browser's window, and not for a script."""
        return "text/html" in self.request.headers.get("accept", "")

    @property
    def may_be_a_preview(self) -> bool:
        """True if this may be a chat app fetching a link to preview it. Those bring no cookie."""
        method = self.request.method
        return method == "HEAD" or (method == "GET" and guards.device_key(self.request) is None)

    def need_cookies(self) -> None:
        """Refuse a form that has no cookie. Its page set one, so the browser is blocking them."""
        if self.request.method == "POST" and guards.device_key(self.request) is None:
            self.choose_language()
            raise PageError(400, NO_COOKIES)

    def need_other_devices(self) -> None:
        """Refuse a request that makes no sense where the app runs inside one browser."""
        if self.services.config.one_device:
            raise PageError(404, "That is for other devices, which need the laptop program.")

    @property
    def host(self) -> int:
        return _or_404(self.access.host)

    @property
    def room(self) -> RoomRecord:
        return _or_404(self.access.room)

    @property
    def klass(self) -> ClassRecord:
        return _or_404(self.access.klass)

    @property
    def pupil(self) -> Pupil:
        return _or_404(self.access.pupil)

    @property
    def live(self) -> LiveRoom:
        return self.services.rooms.get(self.room.id)

    def form(self) -> dict[str, str]:
        try:
            text = self.body.decode(errors="replace")
            return dict(parse_qsl(text, keep_blank_values=True, max_num_fields=_MOST_FIELDS))
        except ValueError:
            raise PageError(400, "The form has too many fields.") from None

    def decode(self, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self.body, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise PageError(400, "The request is not in the form that this page sends.") from None

    def path(self, path: str) -> str:
        return self.prefix + path

    @property
    def static(self) -> str:
        return self.path(f"/static/{static_files.version()}/")

    def room_path(self, rest: str = "") -> str:
        return self.path(f"/r/{self.room.code}{rest}")

    def public_url(self, path: str = "/") -> str:
        """The whole address of a path, as another device would reach it."""
        return self.services.addresses.for_players() + path

    def page(
        self, template: str, status: int = 200, data: PageData | None = None, **context: Any
    ) -> Response:
        one_device = self.services.config.one_device
        data = replace(data or PageData(prefix=self.prefix), one_device=one_device)
        html = (
            templates(self.language)
            .get_template(template)
            .render(
                context,
                data=msgspec.to_builtins(data),
                one_device=one_device,
                erasing_reaches=erasing_reaches(self.services.config.nightly_backups),
                keeping=keeping_in(self.request.cookies),
                visit=self,
                path=self.path,
                static=self.static.__add__,
            )
        )
        return HTMLResponse(html, status)

    def sign_in_page(self, status: int, reason: Reason, then: str, **context: Any) -> Response:
        """The page with the button `Sign in`, which leads on to the path `then`."""
        self.leads_to_sign_in = True
        return self.page("sign_in/page.html", status, reason=reason, then=then, **context)

    def paper(self, printout: Printout, back: str, tools: str = "", **context: Any) -> Response:
        """A page to print. `tools` names a template with more controls for the bar above it."""
        return self.page("shared/paper.html", printout=printout, back=back, tools=tools, **context)

    def redirect(self, path: str) -> Response:
        return RedirectResponse(self.path(path), 303)


def _or_404(found: T | None) -> T:
    if found is None:
        raise PageError(404, "There is nothing at this address.")
    return found


def number_in(fields: Mapping[str, str], name: str) -> int | None:
    """A field as a whole number of up to nine digits, or None if it is missing or is not one."""
    text = fields.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def json_response(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


async def until_gone(receive: Receive) -> None:
    """Wait until the browser has broken off its request."""
    while (await receive())["type"] != "http.disconnect":
        pass


def attachment(name: str) -> dict[str, str]:
    """The header that makes a response a download. `name` may hold any text that a host typed."""
    safe = "".join(char if char.isalnum() or char in " .-" else "-" for char in name)
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(safe)}"}


def download(name: str, content: bytes, media_type: str) -> Response:
    return Response(content, media_type=media_type, headers=attachment(name))
