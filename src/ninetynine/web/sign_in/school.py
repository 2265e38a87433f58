"""Tells from a provider's claims whether a person belongs to the school.

An email address alone shows nothing: a personal Google account can have a school's address,
verified, and Microsoft says that `email` may be wrong and is never to be used for authorization.
See developers.google.com/identity/openid-connect/reference, and the ID token claims reference and
the optional claims reference of Microsoft's identity platform.
"""

from collections.abc import Mapping

from ninetynine.web.sign_in.settings import SignInSettings

Claims = Mapping[str, object]


def why_not_of_the_school(claims: Claims, settings: SignInSettings) -> str | None:
    """Return None for a member of the school, or else a reason for the log that names nobody."""
    if settings.maker == "microsoft":
        return _by_tenant(claims, settings)
    # The owner goes by the address when she lets someone in.
    if claims.get("email_verified") in (False, "false"):
        return "its email_verified claim is false"
    if settings.maker == "google" or "hd" in claims:
        is_ours = text_of(claims, "hd").lower() in settings.domains
        return None if is_ours else "its hd claim is missing, or is not a --sign-in-domain"
    return _by_email(claims, "email_verified", settings)


def _by_tenant(claims: Claims, settings: SignInSettings) -> str | None:
    if claims.get("tid") != settings.tenant:
        return "its tid claim is another tenant's"
    # A guest has the school's `tid` too. Her `idp` names the place where her account is at home.
    home = text_of(claims, "idp") or settings.issuer
    if settings.tenant not in home.split("/") or claims.get("acct") in (1, "1"):
        return "it is a guest in the tenant"
    return _by_email(claims, "xms_edov", settings) if settings.domains else None


def _by_email(claims: Claims, proof: str, settings: SignInSettings) -> str | None:
    """Check the email address's domain, if the claim `proof` says that it has been verified."""
    if claims.get(proof) not in (True, "true", "1"):
        return f"its {proof} claim is missing or false"
    _, at, domain = text_of(claims, "email").lower().rpartition("@")
    return None if at and domain in settings.domains else "its email is in no --sign-in-domain"


def text_of(claims: Claims, name: str) -> str:
    """A claim, or an empty string if it is missing or is not text."""
    value = claims.get(name)
    return value if isinstance(value, str) else ""
