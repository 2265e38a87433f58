"""Talks to the school's OpenID provider through Authlib: the code flow, with PKCE and a nonce.

Nothing is kept between requests. What a sign-in needs on its return is in a signed cookie, so any
server can finish it. The provider's metadata and keys are read afresh, so a provider that is down
is noticed before a browser is sent to it.
"""

import asyncio
import hmac
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx2
import msgspec
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import StarletteIntegration, StarletteOAuth2App
from authlib.oauth2.claims import ClaimsOption
from joserfc import jws
from joserfc.errors import JoseError
from joserfc.jwk import OctKey

from ninetynine.web.sign_in.school import Claims, text_of
from ninetynine.web.sign_in.settings import GOOGLE, SignInSettings

_MOST_SECONDS = 15
_ERROR_CODE = re.compile(r"[a-z_]{1,40}")


class ProviderError(Exception):
    """The provider refused, or its answer failed a check. The text is safe to log."""


class ProviderDownError(ProviderError):
    """The provider gave no answer, or none that could be read."""


class SignInAttempt(msgspec.Struct, frozen=True):
    """One sign-in, between the browser's leaving for the provider and its return."""

    state: str
    nonce: str
    verifier: str
    callback: str
    began: int
    then: str
    """The path to go to afterwards."""
    attach_to: int | None
    """The host who asked to attach her account, if that is what this is."""


def seal(attempt: SignInAttempt, settings: SignInSettings, device: str) -> str:
    """Sign an attempt, for a cookie that is good only on this device."""
    return jws.serialize_compact(
        {"alg": "HS256"}, msgspec.json.encode(attempt), _key(settings, device)
    )


def unseal(cookie: str, settings: SignInSettings, device: str) -> SignInAttempt | None:
    try:
        signed = jws.deserialize_compact(cookie, _key(settings, device), ["HS256"])
        return msgspec.json.decode(signed.payload, type=SignInAttempt)
    except (JoseError, ValueError, TypeError):
        return None


def _key(settings: SignInSettings, device: str) -> OctKey:
    return OctKey.import_key(hmac.digest(settings.secret.encode(), device.encode(), "sha256"))


async def begin(
    settings: SignInSettings,
    callback: str,
    now: int,
    then: str,
    attach_to: int | None,
    afresh: bool,
) -> tuple[str, SignInAttempt]:
    """Return the provider's page for a browser, and what to remember. Raises ProviderError.

    If `afresh`, the provider asks who she is, even if it remembers someone on this browser.
    """
    # Google and Microsoft can always let her choose an account. Others may refuse to.
    prompt = "select_account" if settings.maker != "other" else "login" if afresh else None
    async with _client(settings) as client:
        made = await client.create_authorization_url(callback, prompt=prompt)
    secrets = (made["state"], made["nonce"], made["code_verifier"])
    return made["url"], SignInAttempt(*secrets, callback, now, then, attach_to)


async def finish(settings: SignInSettings, attempt: SignInAttempt, code: str) -> Claims:
    """Exchange a code for the person's verified claims. Raises ProviderError."""
    options: dict[str, ClaimsOption] = {}
    if settings.maker == "google":
        options["iss"] = {"values": [GOOGLE, GOOGLE.removeprefix("https://")]}
    async with _client(settings) as client:
        token = await client.fetch_access_token(
            attempt.callback, code=code, code_verifier=attempt.verifier
        )
        claims = await client.parse_id_token(token, attempt.nonce, options)
        if not claims or not text_of(claims, "sub"):
            raise ProviderError("it sent no ID token with a subject")
        # The standard lets a provider keep the email address out of its ID tokens.
        can_ask = settings.maker == "other" and "userinfo_endpoint" in client.server_metadata
        if can_ask and not claims.keys() & {"hd", "email"}:
            more = await client.userinfo(token={**token, "userinfo": claims})
            return {**more, **claims}
        return claims


@asynccontextmanager
async def _client(settings: SignInSettings) -> AsyncIterator[StarletteOAuth2App]:
    """A client whose every failure becomes a ProviderError, without the provider's own words."""
    try:
        async with asyncio.timeout(_MOST_SECONDS):
            yield StarletteOAuth2App(
                StarletteIntegration("school"),
                client_id=settings.client,
                client_secret=settings.secret,
                server_metadata_url=f"{settings.issuer}/.well-known/openid-configuration",
                client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256"},
            )
    except (AuthlibBaseError, JoseError) as error:
        raise ProviderError(error_code(error.error)) from None
    except httpx2.HTTPStatusError as error:
        raise ProviderDownError(f"status {error.response.status_code}") from None
    except (httpx2.HTTPError, TimeoutError, ValueError) as error:
        raise ProviderDownError(type(error).__name__) from None


def error_code(text: object) -> str:
    """An OAuth error's code, such as `invalid_client`, if it has the shape of one."""
    return text if isinstance(text, str) and _ERROR_CODE.fullmatch(text) else "an unknown error"
