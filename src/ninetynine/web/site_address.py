"""The address of the school's site, to which a pupil's ticket for practice at home leads.

The site is the app running inside one browser, and knows its own address. A server has to be told.
"""

import re
from urllib.parse import quote, urlsplit

from sqlalchemy import Connection

from ninetynine.store.hosts.saved import LAST_USED, SiteAddress, forget, lock_host, save, saved
from ninetynine.web.visit import PageError

_MOST_CHARACTERS = 200
"""A longer address would make a ticket's QR code too fine for a phone's camera."""
_THIS_MACHINE = ("localhost", "127.0.0.1")
_A_DOMAIN = re.compile(r"[\w-]+(\.[\w-]+)+")
_A_PAGE_OF_THE_SITE = re.compile(r"/(index\.html?|app/(host|tickets|r|c|p)(/.*)?)$")
_NO_ADDRESS = "That is not a web address. Open your school’s site, and copy its address from there."


def read_address(typed: str) -> str:
    """The address of a site's first page, from that of any of its pages. Raises PageError."""
    typed = re.split(r"[#?]", typed.strip().strip("<>"))[0]
    try:
        parts = urlsplit(typed if "://" in typed else f"//{typed}")
        name, port = parts.hostname or "", parts.port
        name = name.encode("idna").decode()
    except ValueError:
        raise PageError(400, _NO_ADDRESS) from None
    is_local = name in _THIS_MACHINE
    if "@" in parts.netloc or not (is_local or _A_DOMAIN.fullmatch(name)):
        raise PageError(400, _NO_ADDRESS)
    scheme = parts.scheme or ("http" if is_local else "https")
    if scheme != "https" and not (scheme == "http" and is_local):
        raise PageError(400, "The site works only at an address that begins with https://.")
    folder = quote(_A_PAGE_OF_THE_SITE.sub("", parts.path).rstrip("/"), safe="/%:@+,=")
    address = f"{scheme}://{name}{f':{port}' if port else ''}{folder}/"
    if len(address) > _MOST_CHARACTERS:
        raise PageError(400, "That address is too long for a QR code.")
    return address


def site_address_of(c: Connection, host: int) -> str | None:
    kept = saved(c, host, SiteAddress).get(LAST_USED)
    return kept.url if kept else None


def set_site_address(c: Connection, host: int, address: str | None) -> None:
    lock_host(c, host)
    if address is None:
        forget(c, host, SiteAddress, LAST_USED)
    else:
        save(c, host, LAST_USED, SiteAddress(address))
