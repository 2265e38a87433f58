"""Answering the join page's form: seat the player, or ask her a question first.

Identity is never guessed. Where a form could be a mistake, such as a second name on one device,
the player is asked, and her answer comes back as the same form with one more field.
"""

from typing import NamedTuple

from ninetynine.rooms.people import joining, naming, stations
from ninetynine.rooms.people.transaction import Transaction, checked_name
from ninetynine.rooms.pupils import Pupil
from ninetynine.rosters.names import with_initial


class JoinForm(NamedTuple):
    """What someone has typed or tapped in order to join."""

    name: str = ""
    """The name that she typed."""
    person: int | None = None
    """The seat whose name she tapped in the class's list."""
    pupil: int | None = None
    """The pupil whose name she tapped. This outranks `person`, since the host may have moved
    the name to another seat while the page was open."""
    for_table: bool = False
    """True if the device is to be shared by a whole table, and so needs no name."""
    for_quick_sums: bool = False
    """True if the device is to be passed on for quick sums, and so needs no name."""
    with_code: bool = False
    """True if she typed the room's code and her name in one form, at the server's front page."""
    unlisted: bool = False
    """True if she has seen the class's list, and says that she is not on it."""
    namesake: bool = False
    """True if she has said that she is not the pupil who has the same name."""
    confirmed: bool = False
    """True if she has been asked about the names that her device has already."""
    wrong_seat: int | None = None
    """The seat that, she then said, she took under the wrong name."""

    def tapped(self, transaction: Transaction) -> int | None:
        return transaction.directory.seats_of_pupils.get(self.pupil or 0) or self.person


class TookSeat(NamedTuple):
    person: int | None
    """None for a device that a whole table shares."""


class ShowList(NamedTuple):
    """The typed name is not on the class's list, so the player should look at the list first."""


class ConfirmName(NamedTuple):
    """The question "Are you `name`?", to be answered before the player is seated."""

    name: str
    earlier: dict[int, str]
    """The names that the device has already, by seat. One of them may have been a mistake."""
    language: str | None
    """The language that the host has chosen for the room, if any."""
    person: int | None = None
    """The seat that has this name, or None if the name is new to the room."""
    pupil: int | None = None
    creature: str | None = None
    typed: str = ""
    """What the player typed, if she said that she is not on the list and yet it is a pupil's."""


def answer_form(
    transaction: Transaction, device: str, form: JoinForm
) -> TookSeat | ShowList | ConfirmName:
    """Seat the player who sent this form, unless she must be asked first. Raises RefusalError."""
    if form.for_table:
        joining.join_as_table(transaction, device)
        return TookSeat(None)
    if form.for_quick_sums:
        stations.join_as_station(transaction, device)
        return TookSeat(None)
    if tapped := form.tapped(transaction):
        return _as_pupil(transaction, device, form, tapped)
    listed = None if form.namesake else joining.listed_as(transaction, form.name)
    if listed and form.unlisted:
        return confirm_pupil(transaction, device, listed, typed=form.name)
    if listed:
        return _as_pupil(transaction, device, form, listed)
    if joining.names_to_tap(transaction) and not form.unlisted:
        return ShowList()
    return _as_newcomer(transaction, device, form)


def answer_card(
    transaction: Transaction, device: str, pupil: Pupil, form: JoinForm
) -> TookSeat | ConfirmName:
    """Seat the pupil who showed her personal card, unless she must be asked first."""
    earlier = _names_to_ask_about(transaction, device, form)
    person = transaction.directory.seats_of_pupils.get(pupil.id)
    if person and earlier and person not in earlier:
        return confirm_pupil(transaction, device, person)
    seat = joining.show_card(transaction, device, pupil, form.wrong_seat)
    return _in_place_of_others(transaction, device, form, seat)


def confirm_pupil(
    transaction: Transaction, device: str, person: int, typed: str = ""
) -> ConfirmName:
    directory = transaction.directory
    name, earlier = directory.short_name(person), joining.names_in_question(transaction, device)
    return ConfirmName(
        name=with_initial(directory.labels[person].name, name) if typed else name,
        earlier={} if person in earlier else earlier,
        language=transaction.room.settings.chosen_language,
        person=person,
        pupil=directory.pupil_of(person),
        creature=directory.creature_of(person),
        typed=typed,
    )


def _as_pupil(
    transaction: Transaction, device: str, form: JoinForm, person: int
) -> TookSeat | ConfirmName:
    earlier = _names_to_ask_about(transaction, device, form)
    if earlier and person not in earlier and person in joining.names_to_tap(transaction):
        return confirm_pupil(transaction, device, person)
    seat = joining.tap_name(transaction, device, person, form.wrong_seat)
    return _in_place_of_others(transaction, device, form, seat)


def _as_newcomer(transaction: Transaction, device: str, form: JoinForm) -> TookSeat | ConfirmName:
    earlier = _names_to_ask_about(transaction, device, form)
    if earlier and joining.seat_called(transaction, device, form.name) is None:
        joining.check_open(transaction, device)
        language = transaction.room.settings.chosen_language
        return ConfirmName(checked_name(form.name), earlier, language)
    seat = joining.join_by_name(transaction, device, form.name, form.wrong_seat)
    return _in_place_of_others(transaction, device, form, seat)


def _in_place_of_others(
    transaction: Transaction, device: str, form: JoinForm, seat: int
) -> TookSeat:
    """Have the device's earlier players leave, if its new one has said that she is another.

    Its page shows one player, so their table would wait for them in vain. Their calls stay theirs.
    """
    if form.confirmed and form.wrong_seat is None:
        for earlier in joining.names_in_question(transaction, device).keys() - {seat}:
            transaction.take_away(earlier)
            naming.free_name(transaction, earlier)
    return TookSeat(seat)


def _names_to_ask_about(transaction: Transaction, device: str, form: JoinForm) -> dict[int, str]:
    """The device's earlier names, if taking another might mean that one of them was a mistake."""
    # Without a class, a second name at the front page is how a family shares a device.
    is_sharing = form.with_code and transaction.directory.class_id is None
    return {} if form.confirmed or is_sharing else joining.names_in_question(transaction, device)
