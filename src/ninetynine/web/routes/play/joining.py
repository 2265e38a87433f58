"""A room's join page, where a player taps her name in the class's list or types one.

A seat, or person, is a number in the room, and a pupil is a member of the saved class. A device
that only typed the room's digits may have guessed them, so it waits for the host before it sees the
class's names. A room is `asleep` once nobody has used it for hours.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from starlette.responses import Response

from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people import joining, stations
from ninetynine.rooms.people.directory import Admission
from ninetynine.rooms.people.join_form import (
    ConfirmName,
    JoinForm,
    ShowList,
    TookSeat,
    answer_form,
    confirm_pupil,
)
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.people.waiting_room import request_admission
from ninetynine.rooms.settings import Settings
from ninetynine.web.routes.lesson.practice import waiting_page
from ninetynine.web.routing import Routes
from ninetynine.web.short_codes import is_trusted
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.messages import Reason
from ninetynine.words.phrases import phrase

routes = Routes()


def join_form(fields: Mapping[str, str]) -> JoinForm:
    """Read the fields of the forms in `templates/play/join`, or the query of a tapped name."""
    return JoinForm(
        name=fields.get("name", ""),
        person=number_in(fields, "person"),
        pupil=number_in(fields, "pupil"),
        for_table="table" in fields,
        for_quick_sums="quick-sums" in fields,
        with_code="code" in fields,
        unlisted="unlisted" in fields,
        namesake="different" in fields,
        confirmed="wrong" in fields,
        wrong_seat=number_in(fields, "wrong"),
    )


async def admission_check(visit: Visit) -> Callable[[Transaction], Admission]:
    """Return a check of whether this device may see the class's names.

    Run it in the same transaction as whatever shows them. It puts an unknown device in the
    waiting room, for the host to let in.
    """
    trusted = await is_trusted(visit)

    def check(transaction: Transaction) -> Admission:
        # A chat app that previews the link is not put in the waiting room, and is shown no names.
        if visit.may_be_a_preview and not trusted:
            return "waiting" if joining.names_to_tap(transaction) else "let-in"
        typed_again = visit.request.method == "POST"
        return request_admission(transaction, visit.device, is_trusted=trusted, again=typed_again)

    return check


@routes.get("/r/{code:key}", who="anyone")
async def join_page(visit: Visit) -> Response:
    returning = visit.access.is_player and not {"another", "person", "pupil"} & visit.query.keys()
    if returning and not visit.access.allows("co-host"):
        return visit.redirect(f"/r/{visit.room.code}/play")
    return await _page(visit)


@routes.post("/r/{code:key}", who="anyone")
async def join(visit: Visit) -> Response:
    visit.need_cookies()
    form, check = join_form(visit.form()), await admission_check(visit)

    def answer(transaction: Transaction) -> TookSeat | ShowList | ConfirmName | None:
        is_admitted = check(transaction) == "let-in"
        return answer_form(transaction, visit.device, form) if is_admitted else None

    try:
        outcome = await visit.live.run(answer)
    except RefusalError as refusal:
        return await _page(visit, form.name, refusal.message)
    match outcome:
        case TookSeat():
            return redirect_to_seat(visit, outcome.person)
        case ConfirmName():
            return confirm_page(visit, outcome)
        case ShowList() | None:
            return await _page(visit, form.name)


def confirm_page(visit: Visit, question: ConfirmName, action: str | None = None) -> Response:
    """Ask "Are you …?". The answer is posted to `action`, or else to the room's join page."""
    visit.choose_language(question.language)
    return visit.page("play/join/confirm.html", asking=question, action=action)


def redirect_to_seat(visit: Visit, person: int | None) -> Response:
    """Go on to the player's page. `person` is None for a device that a whole table shares."""
    # A device that has a place in the room no longer needs the key from the room's link.
    visit.long_key = None
    return visit.redirect(f"/r/{visit.room.code}/play" + (f"?as={person}" if person else ""))


class _Choices(NamedTuple):
    """What the join page offers one device. Names and creatures are keyed by seat."""

    admission: Admission
    settings: Settings
    names: dict[int, str]
    """The class's list."""
    own: dict[int, str]
    """The names under which this device has joined already."""
    pupils: dict[int, int]
    creatures: dict[int, str | None]
    shared: bool
    """True if each table shares one device."""
    needs_no_names: bool
    """True if a workshop's tables each have one phone, which says how many sit there."""
    wants_a_station: bool
    """True if the room now has more use for a station than for another table's device."""
    offers_quick_sums: bool
    locked: bool
    asleep: bool
    question: ConfirmName | None
    """The question to ask in place of the list, if the address names someone on it."""


def _choices(transaction: Transaction, visit: Visit, admission: Admission) -> _Choices:
    room, directory = transaction.room, transaction.directory
    names = joining.names_to_tap(transaction)
    own = {it: directory.short_name(it) for it in joining.seats_of(transaction, visit.device)}
    tapped = join_form(visit.query).tapped(transaction)
    return _Choices(
        admission=admission,
        settings=room.settings,
        names=names,
        own=own,
        pupils={person: pupil for pupil, person in directory.seats_of_pupils.items()},
        creatures={it: directory.creature_of(it) for it in (*names, *own)},
        shared=room.way.shared_device,
        needs_no_names=room.way.table_device and not room.settings.is_lesson,
        wants_a_station=stations.is_a_station_wanted(room, directory),
        offers_quick_sums=stations.may_join_as_station(room),
        locked=room.identity.locked,
        asleep=transaction.asleep,
        question=confirm_pupil(transaction, visit.device, tapped) if tapped in names else None,
    )


async def _page(visit: Visit, name: str = "", fault: Reason = "") -> Response:
    """The join page with `name` typed in, or the page that says why the device must wait."""
    check = await admission_check(visit)
    choices = await visit.live.run(lambda it: _choices(it, visit, check(it)))
    visit.choose_language(choices.settings.chosen_language)
    visit.reads_aloud = choices.settings.read_aloud
    if visit.room.ended:
        raise PageError(410, phrase("This room has ended."))
    if choices.asleep or choices.admission != "let-in":
        return _waiting_page(visit, choices)
    if choices.question is not None:
        return confirm_page(visit, choices.question)
    status = 409 if fault else 200
    return visit.page("play/join/names.html", status, choices=choices, name=name, fault=fault)


def _waiting_page(visit: Visit, choices: _Choices) -> Response:
    if visit.request.method == "POST":
        # These pages reload themselves, which would send a form again.
        return visit.redirect(f"/r/{visit.room.code}")
    if choices.asleep:
        return waiting_page(visit.page("play/join/asleep.html", choices=choices))
    is_waiting = choices.admission == "waiting"
    page = visit.page("play/join/waiting_room.html", is_waiting=is_waiting)
    return waiting_page(page, seconds=1) if is_waiting else page
