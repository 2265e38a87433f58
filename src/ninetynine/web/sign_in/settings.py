"""The operator's options for sign-in, and the checks that they must pass before a server starts."""

import re
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from ninetynine.words.messages import Message, MessageError

CALLBACK = "/sign-in/callback"
"""The path to which the provider sends a browser back."""
GOOGLE = "https://accounts.google.com"

_ISSUER = re.compile(
    r"(https://[A-Za-z0-9.-]+|http://(127\.0\.0\.1|localhost))(:[0-9]{1,5})?(/[\w.~%-]+)*", re.ASCII
)
_DOMAIN = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+")
_MICROSOFT = re.compile(r"(.+\.)?(microsoftonline\.(com|us|cn)|windows\.net)")
_ONE_TENANT = re.compile(r"/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/v2\.0")
_PERSONAL_ACCOUNTS = "9188040d-6c67-4c5b-b112-36a304b66dad"
"""The tenant that holds everybody's personal Microsoft accounts."""


class SettingsError(MessageError):
    """The options for sign-in are incomplete or unsafe."""


@dataclass(frozen=True)
class SignInSettings:
    """Making one raises SettingsError if its values are incomplete or unsafe."""

    issuer: str
    """The provider's address, with no slash at the end."""
    client: str
    secret: str = field(repr=False)
    domains: tuple[str, ...]
    """The school's domains, in lower case."""
    admit_all: bool = False
    """True if everyone at the school becomes a host without waiting for the owner."""
    hours: int = 12

    def __post_init__(self) -> None:
        if self.issuer and not _ISSUER.fullmatch(self.issuer):
            raise SettingsError(
                "--sign-in-issuer takes an https address, such as https://accounts.google.com."
            )
        needed = {
            "--sign-in-issuer": self.issuer,
            "--sign-in-client": self.client,
            "--sign-in-domain": self.domains or self.maker == "microsoft",
            "the environment variable NINETY_NINE_SIGN_IN_SECRET": self.secret,
        }
        if missing := [name for name, given in needed.items() if not given]:
            raise SettingsError(Message("Sign-in also needs {what}.", what=" and ".join(missing)))
        if not all(map(_DOMAIN.fullmatch, self.domains)):
            raise SettingsError("--sign-in-domain takes a domain, such as school.example.")
        if self.maker == "microsoft" and self.tenant in (None, _PERSONAL_ACCOUNTS):
            raise SettingsError(
                "For Microsoft, --sign-in-issuer must name the school's own tenant by its id: "
                "https://login.microsoftonline.com/TENANT_ID/v2.0."
            )

    @property
    def maker(self) -> Literal["google", "microsoft", "other"]:
        """Whose provider this is, which decides the claims that show the school."""
        host = urlsplit(self.issuer).hostname or ""
        if host == urlsplit(GOOGLE).hostname:
            return "google"
        return "microsoft" if _MICROSOFT.fullmatch(host) else "other"

    @property
    def tenant(self) -> str | None:
        """The id of the Microsoft tenant that the issuer names."""
        found = _ONE_TENANT.fullmatch(urlsplit(self.issuer).path)
        return found[1] if found else None

    @property
    def form_targets(self) -> str:
        """Where a form that starts a sign-in may lead, as sources for `form-action`.

        Browsers check every redirect, and a provider may pass a browser on to any other.
        """
        return "https:" if self.issuer.startswith("https:") else "https: http:"
