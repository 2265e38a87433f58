"""Which claims show the school, and which options are refused. The claims are invented."""

import sys

import pytest

from kit.command_line import run
from ninetynine.store.hosts.admitting import account_of
from ninetynine.web.sign_in.school import why_not_of_the_school
from ninetynine.web.sign_in.settings import GOOGLE, SignInSettings

TENANT, ANOTHER = "11111111-2222-3333-4444-555555555555", "99999999-2222-3333-4444-555555555555"
MICROSOFT = f"https://login.microsoftonline.com/{TENANT}/v2.0"
OTHER = "https://id.school.example/realms/staff"
VERIFIED = {"email": "ng@School.example", "email_verified": True}


def belongs(issuer, claims, domains=("school.example",)):
    return why_not_of_the_school(claims, SignInSettings(issuer, "id", "secret", domains)) is None


def test_at_google_only_the_hosted_domain_shows_the_school():
    assert belongs(GOOGLE, {"hd": "school.example"})
    assert not belongs(GOOGLE, VERIFIED)
    assert not belongs(GOOGLE, {"hd": "school.example", "email_verified": False})
    assert not belongs(GOOGLE, VERIFIED | {"hd": "other.example"})


def test_at_microsoft_the_tenant_shows_the_school_and_a_guest_is_not_of_it():
    member = {"tid": TENANT}
    assert belongs(MICROSOFT, member, ())
    assert belongs(MICROSOFT, member | {"idp": f"https://sts.windows.net/{TENANT}/", "acct": 0}, ())
    for outsider in (
        {"tid": ANOTHER},
        {"idp": f"https://sts.windows.net/{ANOTHER}/"},
        {"idp": "live.com"},
        {"acct": 1},
    ):
        assert not belongs(MICROSOFT, member | VERIFIED | outsider, ())


def test_at_microsoft_a_domain_counts_only_if_its_owner_is_verified():
    member = {"tid": TENANT, "preferred_username": "ng@school.example"} | VERIFIED
    assert not belongs(MICROSOFT, member)
    assert belongs(MICROSOFT, member | {"xms_edov": True})
    assert not belongs(MICROSOFT, member | {"xms_edov": True, "email": "mia@pupils.school.example"})


@pytest.mark.parametrize(
    "change",
    [
        {"email_verified": False},
        {"email_verified": "false"},
        {"email_verified": None},
        {"email": "ng@notschool.example"},
        {"email": "ng@school.example.other.example"},
        {"email": "ng@school.example@other.example"},
        {"email": "school.example"},
        {"email": ["ng@school.example"]},
        {"hd": "other.example"},
        {"hd": "school.example", "email_verified": False},
    ],
)
def test_elsewhere_it_takes_a_verified_address_in_exactly_that_domain(change):
    assert belongs(OTHER, VERIFIED)
    assert not belongs(OTHER, VERIFIED | change)


def test_a_person_is_her_issuer_and_subject():
    def identity(issuer=OTHER, subject="1", name="Ms Ng", email="ng@school.example"):
        return account_of(issuer, subject, name, email).identity

    assert identity() == identity(name="Mrs Lee", email="lee@school.example")
    assert len({identity(), identity(issuer=GOOGLE), identity(subject="2")}) == 3


def test_any_name_from_a_provider_becomes_one_that_a_host_may_have():
    names = [account_of(OTHER, "1", name, "ng@a\x1b\0.example") for name in ("", "\0", "N" * 99)]
    assert [it.name for it in names] == ["ng", "ng", "N" * 35]
    assert names[0].email == "ng@a.example"


def refusal(tmp_path, issuer=OTHER, client="id", domain="school.example", secret="hush-hush"):
    """What `serve` says. Its data folder is a file, so that even good options start no server."""
    (tmp_path / "file").touch()
    options = ("--sign-in-issuer", issuer, "--sign-in-client", client, "--sign-in-domain", domain)
    where = ("--data", tmp_path / "file", "--host", "127.0.0.1", "--port", 0, "--no-browser")
    done = run("serve", *options, *where, env={"NINETY_NINE_SIGN_IN_SECRET": secret})
    assert (done.returncode, "hush-hush" in done.stderr + done.stdout) == (1, False)
    return done.stderr


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"secret": ""}, "needs the environment variable NINETY_NINE_SIGN_IN_SECRET"),
        ({"issuer": "", "client": ""}, "needs --sign-in-issuer and --sign-in-client."),
        ({"issuer": GOOGLE, "domain": ""}, "needs --sign-in-domain."),
        ({"domain": "@school.example"}, "takes a domain"),
        ({"issuer": "http://id.school.example"}, "takes an https address"),
        ({"issuer": MICROSOFT.replace(TENANT, "common")}, "own tenant"),
        ({"issuer": MICROSOFT.replace(TENANT, "9188040d-6c67-4c5b-b112-36a304b66dad")}, "tenant"),
    ],
)
def test_incomplete_or_unsafe_options_are_refused_in_a_sentence(tmp_path, change, said):
    assert said in refusal(tmp_path, **change)


def test_without_the_extra_the_options_say_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "authlib", None)
    assert 'pip install ".[sign-in]"' in refusal(tmp_path)


def test_the_settings_do_not_show_their_secret():
    assert "hush" not in repr(SignInSettings(OTHER, "id", "hush", ("school.example",)))


def test_without_sign_in_no_page_offers_it(server):
    stranger = server.local_device()
    assert "Sign in" not in stranger.get("/host", headers={"accept": "text/html"}).text
    assert stranger.post("/sign-in").status_code == 404
