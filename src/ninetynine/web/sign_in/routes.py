"""The routes by which a teacher signs in or attaches her account, and the owner lets her in."""

import re

from sqlalchemy import Connection
from starlette.responses import RedirectResponse, Response

from ninetynine.live.logs import log
from ninetynine.store.database import schema
from ninetynine.store.hosts import accounts, admitting, hosts
from ninetynine.web import guards
from ninetynine.web.plain_http import NOT_IN_CLEAR
from ninetynine.web.routes.admin.devices import device_label
from ninetynine.web.routing import Routes
from ninetynine.web.sign_in import provider
from ninetynine.web.sign_in.school import text_of, why_not_of_the_school
from ninetynine.web.sign_in.settings import CALLBACK, SignInSettings
from ninetynine.web.visit import PageError, Visit, number_in

routes = Routes()

_ATTEMPT_COOKIE = "ninety_nine_sign_in"
_ATTEMPT_SECONDS = 30 * 60
_OWN_PATH = re.compile(r"(/[A-Za-z0-9_-]{1,64}){1,8}")

_STALE = "That sign-in has been used, has run out, or began in another window. Please try again."
_REFUSED = "The school’s sign-in service did not sign you in."
_FAILED = (
    "The sign-in could not be checked. Please try again, and if it goes on, tell whoever runs "
    "Ninety-Nine at your school."
)
_DOWN = (
    "The school’s sign-in service is not answering. Please try again in a few minutes. "
    "A host link still works."
)
_OUTSIDER = "That account does not belong to this school. Sign in with your school account."
_NOT_ADMITTED: dict[admitting.NotAdmitted, tuple[int, str]] = {
    "waiting": (
        200,
        "You are waiting to be let in. Ask whoever runs Ninety-Nine at your school, and then sign "
        "in again.",
    ),
    "barred": (
        403,
        "This account has been removed or turned away. If that is a mistake, ask whoever runs "
        "Ninety-Nine at your school for a host link.",
    ),
    "anothers": (409, "That account belongs to another host, so nothing was changed."),
    "has-one": (409, "You have attached another account already, so nothing was changed."),
}
_GONE = "That person is no longer waiting."


def _settings(visit: Visit) -> SignInSettings:
    assert visit.services.config.sign_in is not None, "These routes exist only with sign-in."
    return visit.services.config.sign_in


@routes.post("/sign-in", who="anyone")
async def sign_in(visit: Visit) -> Response:
    if not visit.is_private:
        raise PageError(403, NOT_IN_CLEAR)
    visit.need_cookies()
    then = visit.form().get("then", "")
    then = then if _OWN_PATH.fullmatch(then) else "/host"
    return await _begin(visit, then, attach_to=None, afresh="afresh" in visit.form())


@routes.get("/host/account", who="host")
async def account_page(visit: Visit) -> Response:
    return await _account_page(visit, 200, "")


@routes.post("/host/account", who="host")
async def attach(visit: Visit) -> Response:
    # On a classroom's computer, the provider may remember a pupil.
    return await _begin(visit, "/host/account", attach_to=visit.host, afresh=True)


async def _account_page(visit: Visit, status: int, fault: str, used: str = "") -> Response:
    email = (await visit.db.read(accounts.emails_of_hosts)).get(visit.host)
    visit.leads_to_sign_in = True
    return visit.page("sign_in/account.html", status, email=email, fault=fault, used=used)


async def _say(
    visit: Visit, status: int, reason: str, then: str = "/host", used: str = ""
) -> Response:
    """Say why nobody was signed in, on a page from which she can try again.

    `used` is the address of the account that she came with, which may not be the one she meant.
    """
    if then == "/host/account" and visit.access.host is not None:
        return await _account_page(visit, status, reason, used)
    return visit.sign_in_page(
        status, reason, then, outcome="failed" if status >= 400 else "waiting", used=used
    )


async def _begin(visit: Visit, then: str, attach_to: int | None, afresh: bool) -> Response:
    settings, config = _settings(visit), visit.services.config
    callback = (config.public_url or str(visit.request.base_url).rstrip("/")) + CALLBACK
    try:
        url, attempt = await provider.begin(
            settings, callback, visit.now(), then, attach_to, afresh
        )
    except provider.ProviderError as error:
        return await _say(visit, *_failure(error), then)
    response = RedirectResponse(url, 303)
    sealed = provider.seal(attempt, settings, visit.device)
    guards.set_cookie(response, visit.request, config, _ATTEMPT_COOKIE, sealed, _ATTEMPT_SECONDS)
    return response


def _failure(error: provider.ProviderError) -> tuple[int, str]:
    """Log a failure, and return the status and the words for its page."""
    if isinstance(error, provider.ProviderDownError):
        log.warning("sign-in: the provider did not answer: %s", error)
        return 503, _DOWN
    log.warning("sign-in failed: %s", error)
    return 403, _FAILED


@routes.get(CALLBACK, who="anyone")
async def callback(visit: Visit) -> Response:
    """Take the provider's answer, if it is to the sign-in that this very device began."""
    cookie = visit.request.cookies.get(_ATTEMPT_COOKIE, "")
    attempt = provider.unseal(cookie, _settings(visit), visit.device)
    if (
        attempt is None
        or attempt.state != visit.query.get("state")
        or visit.now() > attempt.began + _ATTEMPT_SECONDS * 1000
        or attempt.attach_to not in (None, visit.access.host)
    ):
        # A host who has gone back a page is still signed in.
        return visit.redirect("/host") if visit.access.host else await _say(visit, 400, _STALE)
    response = await _finish(visit, attempt)
    guards.set_cookie(response, visit.request, visit.services.config, _ATTEMPT_COOKIE, "", 0)
    return response


async def _finish(visit: Visit, attempt: provider.SignInAttempt) -> Response:
    settings, code = _settings(visit), visit.query.get("code")
    if not code:
        log.info("sign-in refused: %s", provider.error_code(visit.query.get("error")))
        return await _say(visit, 403, _REFUSED, attempt.then)
    try:
        claims = await provider.finish(settings, attempt, code)
    except provider.ProviderError as error:
        return await _say(visit, *_failure(error), attempt.then)
    email = text_of(claims, "email") or text_of(claims, "preferred_username")
    account = admitting.account_of(
        settings.issuer, text_of(claims, "sub"), text_of(claims, "name"), email
    )
    if why := why_not_of_the_school(claims, settings):
        log.info("sign-in refused an account that is not the school's: %s", why)
        return await _say(visit, 403, _OUTSIDER, attempt.then, account.email)

    def enter(c: Connection) -> int | admitting.NotAdmitted:
        now = visit.now()
        if attempt.attach_to is None:
            host = admitting.arrive(c, account, now, admit_all=settings.admit_all)
        else:
            host = admitting.attach(c, account, attempt.attach_to)
        if isinstance(host, int):
            lasts_ms = settings.hours * 3_600_000
            admitting.sign_in(c, host, visit.device, now, lasts_ms, device_label(visit))
        return host

    outcome = await visit.db.write(enter)
    if isinstance(outcome, int):
        log.info("host %d signed in", outcome)
        return visit.redirect(attempt.then)
    log.info("sign-in did not make a host: %s", outcome)
    return await _say(visit, *_NOT_ADMITTED[outcome], attempt.then, account.email)


@routes.post("/host/applicants/{applicant:id}/admit", who="owner")
async def admit(visit: Visit) -> Response:
    as_host = number_in(visit.form(), "as")

    def let_in(c: Connection) -> int | None:
        if as_host == hosts.OWNER or as_host not in (None, *dict(hosts.list_hosts(c))):
            raise PageError(404, "There is no such host.")
        return admitting.admit(c, visit.request.path_params["applicant"], as_host)

    host = await visit.db.write(let_in)
    if host is None:
        raise PageError(409, _GONE)
    log.info("host %d let in", host)
    return visit.redirect("/host/hosts")


@routes.post("/host/applicants/{applicant:id}/turn-away", who="owner")
async def turn_away(visit: Visit) -> Response:
    if not await visit.db.write(admitting.turn_away, visit.request.path_params["applicant"]):
        raise PageError(409, _GONE)
    await visit.services.upkeep.remove_traces([schema.applicants])
    return visit.redirect("/host/hosts")
