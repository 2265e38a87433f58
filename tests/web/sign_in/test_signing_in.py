"""Signing in against a real provider: who gets in, who does not, and for how long."""

import html
import re
from contextlib import closing

import httpx
import pytest

from kit import openid
from kit.clients import Device
from kit.clock import DAY, HOUR
from kit.command_line import run
from kit.forms import form_in
from kit.in_process import LAPTOP, path_of
from kit.waiting import eventually
from ninetynine.server.chores import forget_stale_sign_ins
from ninetynine.store.hosts import admitting
from ninetynine.web.sign_in.routes import routes

pytestmark = pytest.mark.slow
admitting_all = pytest.mark.parametrize("school", [{"admit_all": True}], indirect=True)
PAGE = {"accept": "text/html"}


def host_command(app, *arguments):
    return run("host", *arguments, "--data", app.data)


def name_of(device):
    """The name of the host as whom a device is signed in, or None."""
    home = device.get("/host")
    if home.status_code != 200:
        return None
    _, is_named, rest = home.text.partition("Signed in as <bdi>")
    return html.unescape(rest.partition("<")[0]) if is_named else "owner"


def signed_in(app, provider, subject):
    device = app.local_device()
    provider.sign_in(device, subject)
    return device


def with_a_link(app, *command):
    return app.local_device().follow(path_of(host_command(app, *command).stdout.split()[-1]))


def stored_bytes(app):
    return b"".join(it.read_bytes() for it in app.data.glob("ninety-nine.sqlite*"))


def test_a_new_person_waits_until_the_owner_lets_her_in(school, provider):
    owner, teacher = Device.of_host(school), school.local_device()
    assert ">Sign in</button>" in teacher.get("/host", headers=PAGE).text
    for _ in range(2):
        assert "waiting to be let in" in provider.sign_in(teacher, "ng").text
    assert name_of(teacher) is None
    assert "1 person is waiting" in owner.get("/host").text
    assert owner.get("/host/hosts").text.count("Let in ng@school.example") == 1

    assert [owner.post("/host/applicants/1/admit").status_code for _ in range(2)] == [303, 409]
    assert provider.sign_in(teacher, "ng").headers["location"] == "/host"
    assert name_of(teacher) == "Ms Ng"
    assert teacher.get("/host/hosts").status_code == 403
    assert "is waiting" not in owner.get("/host").text


@admitting_all
def test_only_the_owner_lets_in_turns_away_or_sees_who_waits(school, provider):
    teacher = signed_in(school, provider, "ng")
    owners = [it.path.replace("{applicant:id}", "1") for it in routes if "applicant" in it.path]
    assert len(owners) == 2
    for device in (teacher, school.local_device()):
        assert {device.post(it).status_code for it in owners} == {403}
    assert school.local_device().post("/host/account").status_code == 403


def test_the_commands_list_admit_and_turn_away(school, provider):
    for subject in ("ng", "pupil"):
        signed_in(school, provider, subject)
    assert host_command(school, "waiting").stdout.splitlines() == [
        "1  ng@school.example  Ms Ng",
        "2  pupil@school.example  Ms Pupil",
    ]
    assert host_command(school, "admit", 1, "--as", "Nobody").returncode == 1
    assert host_command(school, "admit", 1).stdout == "Ms Ng can now sign in.\n"
    assert [host_command(school, "turn-away", 2).returncode for _ in range(2)] == [0, 1]
    assert name_of(signed_in(school, provider, "ng")) == "Ms Ng"
    assert "turned away" in provider.sign_in(school.local_device(), "pupil").text
    assert host_command(school, "waiting").stdout == ""
    assert b"pupil@" not in stored_bytes(school)


def test_a_full_waiting_list_makes_room_for_a_teacher_at_its_top(school, provider, monkeypatch):
    monkeypatch.setattr(admitting, "MOST_APPLICANTS", 2)
    for subject in ("keen", "idle", "keen", "ng"):
        signed_in(school, provider, subject)
        school.clock.sleep(HOUR)
    page = Device.of_host(school).get("/host/hosts").text
    assert re.findall(r"Let in (\w+)@", page) == ["ng", "keen"]


def test_the_waiting_list_forgets_and_is_in_no_backup(school, provider, tmp_path):
    signed_in(school, provider, "pupil")
    run("backup", tmp_path / "backup", "--data", school.data)
    assert b"pupil@" not in (tmp_path / "backup").read_bytes()
    for days, is_kept in ((13, True), (2, False)):
        school.clock.sleep(days * DAY)
        school.call(forget_stale_sign_ins(school.services))
        assert (b"pupil@" in stored_bytes(school)) == is_kept


@admitting_all
def test_a_changed_address_keeps_her_classes_and_a_reused_one_gets_none(school, provider):
    provider.knows("first", name="Ms Lee", email="lee@school.example")
    signed_in(school, provider, "first").make_class(["Mia"], "Kestrels")
    provider.knows("first", name="Mrs Wu", email="wu@school.example")
    provider.knows("second", name="Ms Lee", email="lee@school.example")
    first, second = (signed_in(school, provider, it) for it in ("first", "second"))
    assert ["Kestrels" in it.get("/host/classes").text for it in (first, second)] == [True, False]
    assert (name_of(first), name_of(second)) == ("Ms Lee", "Ms Lee 2")


@admitting_all
def test_a_name_is_text_and_makes_nobody_the_owner(school, provider):
    provider.knows("sly", name="Owner")
    provider.knows("bold", name="<b>Bold</b>", email='"<i>"@school.example')
    assert name_of(signed_in(school, provider, "sly")) == "Owner 2"
    assert name_of(signed_in(school, provider, "bold")) == "<b>Bold</b>"
    page = Device.of_host(school).get("/host/hosts").text
    assert "<b>Bold" not in page and "<i>" not in page


@admitting_all
def test_a_refusal_signs_nobody_in(school, provider):
    device = school.local_device()
    refused = provider.sign_in(device, "ng", agrees=False)
    assert (refused.status_code, "did not sign you in" in refused.text) == (403, True)
    assert name_of(device) is None
    assert "access_denied" in school.log


@admitting_all
@pytest.mark.parametrize(
    "claims", [{"email": "ng@other.example"}, {"email_verified": False}, {"hd": "other.example"}]
)
def test_another_domain_is_refused_and_nothing_is_stored(school, provider, claims):
    provider.knows("outsider", **claims)
    device = school.local_device()
    refused = provider.sign_in(device, "outsider")
    assert (refused.status_code, "does not belong to this school" in refused.text) == (403, True)
    assert name_of(device) is None
    assert b"Outsider" not in stored_bytes(school)


@admitting_all
def test_a_code_works_once_even_with_the_cookies_of_its_first_use(school, provider):
    device = school.local_device()
    back = provider.way_back(device, "ng")
    cookies = "; ".join(f"{name}={value}" for name, value in device.http.cookies.items())
    assert [device.get(back).headers["location"] for _ in range(2)] == ["/host", "/host"]
    device.post("/host/sign-out")
    assert device.get(back).status_code == 400
    assert device.get(back, headers={"cookie": cookies}).status_code == 403
    assert "invalid_grant" in school.log
    assert name_of(device) is None


@admitting_all
def test_a_code_works_only_on_the_device_that_asked_for_it(school, provider):
    hers, other = school.local_device(), school.local_device()
    back = httpx.URL(provider.way_back(hers, "ng"))
    assert other.get(back).status_code == 400
    own_state = httpx.URL(other.post("/sign-in").headers["location"]).params["state"]
    assert other.get(back.copy_set_param("state", own_state)).status_code == 403
    for attempt in (hers.http.cookies["ninety_nine_sign_in"], "a.b.c", "..", "e30.e30.e30"):
        cookies = f"ninety_nine={other.key}; ninety_nine_sign_in={attempt}"
        assert other.get(back, headers={"cookie": cookies}).status_code == 400
    assert name_of(other) is None


@admitting_all
@pytest.mark.parametrize(
    ("name", "logged"), [("nonce", "invalid_claim"), ("code_challenge", "invalid_grant")]
)
def test_an_answer_to_another_nonce_or_challenge_signs_nobody_in(school, provider, name, logged):
    device = school.local_device()
    asked = httpx.URL(device.post("/sign-in").headers["location"]).copy_set_param(name, "x" * 43)
    assert device.get(provider.visit(str(asked), "ng")).status_code == 403
    assert (name_of(device), logged in school.log) == (None, True)


def test_a_provider_that_calls_itself_by_another_issuer_is_not_used(provider, tmp_path):
    settings = provider.settings(issuer=provider.issuer.replace("127.0.0.1", "localhost"))
    with openid.PatientApp(tmp_path, sign_in=settings) as app:
        assert app.local_device().post("/sign-in").status_code == 403
        assert "mismatching_issuer" in app.log


@admitting_all
def test_a_sign_in_survives_a_restart_but_not_an_hour_away(school, provider):
    prompt, late = school.local_device(), school.local_device()
    backs = [provider.way_back(it, "ng") for it in (prompt, late)]
    school.restart()
    assert prompt.get(backs[0]).status_code == 303
    school.clock.sleep(HOUR)
    assert late.get(backs[1]).status_code == 400


@admitting_all
def test_a_provider_that_is_down_stops_only_new_sign_ins(school, provider):
    teacher, halfway = signed_in(school, provider, "ng"), school.local_device()
    back = provider.way_back(halfway, "ng")
    provider.stop()
    try:
        school.restart()
        for answer in (school.local_device().post("/sign-in"), halfway.get(back)):
            assert (answer.status_code, "is not answering" in answer.text) == (503, True)
        assert (name_of(teacher), name_of(Device.of_host(school))) == ("Ms Ng", "owner")
    finally:
        provider.start()
    # It has come back with a new signing key.
    assert name_of(signed_in(school, provider, "ng")) == "Ms Ng"


@pytest.mark.parametrize("school", [{"secret": "a-wrong-one"}], indirect=True)
def test_a_wrong_secret_is_named_in_the_log(school, provider):
    assert provider.sign_in(school.local_device(), "ng").status_code == 403
    assert "invalid_client" in school.log


def test_an_address_that_is_not_in_the_id_token_is_asked_for(provider, tmp_path):
    with (
        openid.Provider(tmp_path, [LAPTOP], bare_id_tokens=True) as bare,
        openid.PatientApp(tmp_path / "app", sign_in=bare.settings(admit_all=True)) as app,
    ):
        assert name_of(signed_in(app, bare, "ng")) == "Ms Ng"


@admitting_all
def test_signing_in_leads_back_to_the_page_that_asked_and_never_elsewhere(school, provider):
    device = school.local_device()
    asked = form_in(device.get("/host/classes", headers=PAGE).text, "/sign-in")
    assert provider.sign_in(device, "ng", **asked).headers["location"] == "/host/classes"
    for then in ("//other.example", "https://other.example", "/\\other.example", "/a\r\nb"):
        assert provider.sign_in(device, "ng", then=then).headers["location"] == "/host"


def test_no_sign_in_begins_over_plain_http_from_another_device(school):
    assert "not encrypted" in school.device().post("/sign-in").text


def test_a_host_and_the_owner_attach_their_accounts_and_nobody_takes_anothers(school, provider):
    owner, teacher = Device.of_host(school), with_a_link(school, "add", "Mr Old")
    signed_in(school, provider, "old")
    for device, subject, name in ((teacher, "old", "Mr Old"), (owner, "head", "owner")):
        provider.sign_in(device, subject, button="/host/account")
        assert f"{subject}@school.example" in device.get("/host/account").text
        assert name_of(signed_in(school, provider, subject)) == name
    assert host_command(school, "waiting").stdout == ""
    assert "another host" in provider.sign_in(teacher, "head", button="/host/account").text
    assert "attached another" in provider.sign_in(teacher, "pupil", button="/host/account").text
    assert name_of(teacher) == "Mr Old"


def test_nothing_is_attached_to_a_host_who_signed_out_meanwhile(school, provider):
    teacher = with_a_link(school, "add", "Mr Old")
    back = provider.way_back(teacher, "pupil", button="/host/account")
    teacher.post("/host/sign-out")
    assert (teacher.get(back).status_code, name_of(teacher)) == (400, None)


def test_the_owner_can_let_someone_in_as_an_existing_host_in_place_of_her_account(school, provider):
    owner, before = Device.of_host(school), with_a_link(school, "add", "Mr Old")
    provider.sign_in(before, "wrong", button="/host/account")
    signed_in(school, provider, "old")
    for nobody in (1, 77):
        assert owner.post("/host/applicants/1/admit", **{"as": nobody}).status_code == 404
    owner.post("/host/applicants/1/admit", **{"as": 2})
    assert name_of(signed_in(school, provider, "old")) == "Mr Old"
    assert (name_of(before), name_of(signed_in(school, provider, "wrong"))) == (None, None)


@admitting_all
def test_a_removed_host_is_erased_and_comes_back_only_by_a_link(school, provider):
    teacher = signed_in(school, provider, "ng")
    Device.of_host(school).post("/host/hosts/2/remove")
    assert "has been removed" in provider.sign_in(teacher, "ng").text
    assert name_of(teacher) is None
    assert not any(it in stored_bytes(school) for it in (b"ng@school", b"Ms Ng"))

    provider.sign_in(with_a_link(school, "add", "Ms Ng again"), "ng", button="/host/account")
    assert name_of(signed_in(school, provider, "ng")) == "Ms Ng again"
    host_command(school, "remove", "Ms Ng again")
    assert name_of(signed_in(school, provider, "ng")) is None


@admitting_all
def test_a_new_link_shuts_her_account_out_too(school, provider):
    signed_in(school, provider, "ng")
    host_command(school, "link", "Ms Ng", "--keep")
    assert name_of(signed_in(school, provider, "ng")) == "Ms Ng"
    host_command(school, "link", "Ms Ng")
    assert name_of(signed_in(school, provider, "ng")) is None


def test_signing_out_all_others_detaches_an_account_that_this_device_did_not_use(school, provider):
    hers = with_a_link(school, "add", "Mr Old")
    lost = with_a_link(school, "link", "Mr Old", "--keep")
    provider.sign_in(lost, "finder", button="/host/account")
    assert "was detached" in hers.post("/host/devices").text
    assert name_of(signed_in(school, provider, "finder")) is None

    provider.sign_in(hers, "old", button="/host/account")
    assert "was detached" not in hers.post("/host/devices").text
    assert name_of(signed_in(school, provider, "old")) == "Mr Old"


def restore(app, file):
    app.stop()
    restored = run("restore", file, "--replace", "--yes", "--data", app.data)
    app.start()
    assert restored.returncode == 0, restored.stderr
    return restored.stdout


@admitting_all
def test_a_restore_brings_back_no_removed_host_and_keeps_the_others_signed_in(
    school, provider, tmp_path
):
    run("backup", tmp_path / "before-her", "--data", school.data)
    removed, stays = (signed_in(school, provider, it) for it in ("ng", "lee"))
    late = with_a_link(school, "add", "Mr Late")
    run("backup", tmp_path / "with-her", "--data", school.data)
    provider.sign_in(late, "late", button="/host/account")
    host_command(school, "remove", "Ms Ng")

    said = restore(school, tmp_path / "with-her")
    assert "Ms Lee" not in said
    assert [name_of(it) for it in (removed, stays)] == [None, "Ms Lee"]
    names = [name_of(signed_in(school, provider, it)) for it in ("ng", "lee", "late")]
    assert names == [None, "Ms Lee", "Mr Late"]

    restore(school, tmp_path / "before-her")
    assert name_of(signed_in(school, provider, "ng")) is None
    restore(school, max(school.data.glob("replaced-*.backup")))
    names = [name_of(signed_in(school, provider, it)) for it in ("ng", "lee", "late")]
    assert names == [None, "Ms Lee", "Mr Late"]


def test_letting_in_someone_whom_a_restore_has_brought_back_makes_no_second_host(
    school, provider, tmp_path
):
    run("backup", tmp_path / "before-her", "--data", school.data)
    provider.sign_in(with_a_link(school, "add", "Mr Old"), "old", button="/host/account")
    restore(school, tmp_path / "before-her")
    signed_in(school, provider, "old")
    restore(school, max(school.data.glob("replaced-*.backup")))
    assert host_command(school, "admit", 1).stdout == "Mr Old can now sign in.\n"


@admitting_all
def test_accounts_and_removals_move_to_a_new_installation(school, provider, tmp_path):
    for subject in ("ng", "lee"):
        signed_in(school, provider, subject)
    host_command(school, "remove", "Ms Ng")
    run("backup", tmp_path / "backup", "--data", school.data)
    with openid.PatientApp(tmp_path / "new", sign_in=provider.settings(admit_all=True)) as new:
        restore(new, tmp_path / "backup")
        assert [name_of(signed_in(new, provider, it)) for it in ("ng", "lee")] == [None, "Ms Lee"]


@admitting_all
def test_a_sign_in_runs_out_but_lets_her_finish_her_lesson(school, provider):
    owner, teacher = Device.of_host(school), signed_in(school, provider, "ng")
    school.clock.sleep(11.9 * HOUR)
    code, other = teacher.open_room("lesson"), teacher.open_room()
    with closing(teacher.connect(code, "console")) as console:
        school.clock.sleep(0.5 * HOUR)
        assert name_of(teacher) is None
        assert teacher.post("/host/rooms", preset="lesson").status_code == 403
        assert teacher.get(f"/r/{code}/console").status_code == 200
        console.configure(everyone_checks=True)
        for page in ("report", "data"):
            assert "Your sign-in has ended" in teacher.get(f"/r/{code}/{page}").text
        assert teacher.post(f"/r/{code}/erase").status_code == 403
        kinds = ("co-host", "projector", "phone")
        made = [teacher.http.post(f"/r/{code}/links", json={"kind": it}) for it in kinds]
        assert [it.status_code for it in made] == [403, 200, 200]
        teacher.post(f"/r/{other}/end")
        assert teacher.get(f"/r/{other}/console").status_code == 403

        school.clock.sleep(8 * HOUR)
        eventually(lambda: not console.is_open, 120)
    asked = teacher.get(f"/r/{code}/console?was=host", headers=PAGE)
    assert (asked.status_code, "Your sign-in has ended" in asked.text) == (403, True)
    back = provider.sign_in(teacher, "ng", **form_in(asked.text, "/sign-in"))
    assert teacher.get(back.headers["location"]).url.path == f"/r/{code}/console"
    assert (name_of(teacher), name_of(owner)) == ("Ms Ng", "owner")
