"""The web app's cookies, its check against cross-site requests, and its security headers."""

import re

from starlette.requests import HTTPConnection
from starlette.responses import Response

from ninetynine.web.config import Config

MOST_MESSAGE_BYTES = 8 * 1024
DEVICE_COOKIE = "ninety_nine"
"""This cookie holds the random key by which a browser is known."""
KEY_COOKIE = "ninety_nine_key"
"""This cookie holds the long key of the last code that a device got right, for the pages that
follow.
"""
LANGUAGE_COOKIE = "ninety_nine_language"

# Browsers may cap a cookie's life at 400 days.
_LONGEST_COOKIE_SECONDS = 400 * 86_400
_DEVICE_KEY = re.compile(r"[A-Za-z0-9_-]{24}")
_HOST = re.compile(r"[A-Za-z0-9.:\[\]_-]{1,255}")


def device_key(connection: HTTPConnection) -> str | None:
    key = connection.cookies.get(DEVICE_COOKIE, "")
    return key if _DEVICE_KEY.fullmatch(key) else None


def is_same_origin(connection: HTTPConnection, config: Config) -> bool:
    """False if a browser says that another site's page made the request.

    A request with neither header is no browser's, and so carries nobody else's cookie.
    """
    origin = connection.headers.get("origin")
    if origin is None:
        return connection.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    host = connection.headers.get("host", "").lower()
    return origin.lower() in (f"http://{host}", f"https://{host}", config.public_origin)


def set_cookie(
    response: Response,
    connection: HTTPConnection,
    config: Config,
    name: str,
    value: str,
    seconds: int = _LONGEST_COOKIE_SECONDS,
) -> None:
    public = config.public_origin == f"https://{connection.headers.get('host')}"
    response.set_cookie(
        name,
        value,
        max_age=seconds,
        path=config.prefix or "/",
        secure=public or connection.scope["scheme"] == "https",
        httponly=True,
        samesite="lax",
    )


def protect(
    response: Response, connection: HTTPConnection, config: Config, leads_to_sign_in: bool = False
) -> None:
    """Add the security headers that every page carries."""
    away = f" {config.sign_in.form_targets}" if leads_to_sign_in and config.sign_in else ""
    host = connection.headers.get("host", "")
    origins = [config.public_origin, f"http://{host}" if _HOST.fullmatch(host) else None]
    # Before 15.4, Safari does not take 'self' to include sockets.
    sockets = "".join(f" ws{origin.removeprefix('http')}" for origin in origins if origin)
    framing = "'self'" if config.framed else "'none'"
    response.headers["content-security-policy"] = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"connect-src 'self'{sockets}; form-action 'self'{away}; base-uri 'none'; "
        f"frame-ancestors {framing}"
    )
    response.headers["x-content-type-options"] = "nosniff"
    response.headers["referrer-policy"] = "same-origin"
    response.headers.setdefault("cache-control", "no-store")
