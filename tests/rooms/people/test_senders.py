"""Every command against every sender."""

from typing import get_args

import pytest

from kit.rooms import Hall
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.commands.base import kebab
from ninetynine.rooms.people.directory import Assignment
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.people.senders import may_send

MIA = 1
FOR_MIA = {"Mia", "assisting Mia"}
FOR_HER_TABLE = {"console", "a co-host's console"}
# Written out apart from the commands' own declarations, so that each checks the other.
ALLOWED = {
    "call call-opening retry check cant-play draw-card confirm-offer deal-next "
    "challenge withdraw-challenge vote": FOR_MIA,
    "answer-own-sum ask-for-steps finish leave-draw": {"Mia"},
    "choose-table": {"Mia's table's device", "another table's device", "a device with no table"},
    "sit-in-order set-chairs turn-up take-back set-count break-off skip-sums": FOR_HER_TABLE,
    "take-step": FOR_HER_TABLE,
    "take-station leave-station": set(),
    "leave-seat give-name": {"the host at a table"},
    "configure add-bot mark keep-apart place remove readmit redeal "
    "tap-round pause lock add-time go-to-step show end take-seat add-names rename swap-names "
    "same-person resolve-claim seat-players choose-rules update-rules tell-apart accept-names "
    "admit-waiting offer-quick-sums repeat-quick-sums plan-for-lone-child "
    "really-is give-calls settle-dispute choose-run-sheet fit-run-sheet type-longest "
    "wake let-back-in clear-newcomers listen hear take-device-away set-ticket": {
        "console",
        "a co-host's console",
    },
    "choose-class": {"console"},
    "deal-class-round close-class-round": {"console", "a co-host's console", "projector"},
    "step-class-round": {"console", "a co-host's console", "projector", "a projector's link"},
    "join arrive swap relabel set-rules set-run-sheet seat set-away due tick enrol hand-over "
    "vacate credit uncredit set-class-pairs renew-rules support recall-term "
    "close-empty-tables set-at-station give-level-found set-table-devices replan": set(),
}
SENDERS = {name: senders for names, senders in ALLOWED.items() for name in names.split()}
COMMANDS = {kebab(command.__name__): command for command in get_args(cmd.Command)}


def screens_of(hall):
    mate, other, host = 2, 3, hall.join(role="host")
    for person, table in ((MIA, None), (mate, 1), (other, None), (host, 2)):
        hall.do(cmd.Place(person, table))
    assigned = {
        "Mia": Assignment(MIA),
        "Mia's tablemate": Assignment(mate),
        "a player at another table": Assignment(other),
        "someone who says she is Mia": Assignment(MIA, pending=True),
        "Mia's table's device": Assignment(table=1),
        "another table's device": Assignment(table=2),
        "a device with no table": Assignment(),
        "the host at a table": Assignment(host),
    }
    hall.directory.assignments |= {device: (it,) for device, it in assigned.items()}
    # Every player's address names Mia, and the staff's device is the one that the host plays on.
    screens = {device: Screen("player", device, MIA) for device in (*assigned, "a stranger")}
    for name, kind, asked_for in (
        ("console", "console", MIA),
        ("projector", "projector", MIA),
        ("watching Mia's table", "watch", 1),
        ("assisting Mia", "assist", MIA),
        ("assisting another", "assist", mate),
    ):
        screens[name] = Screen(kind, "the host at a table", asked_for, is_hosts=True)
    screens["a co-host's console"] = Screen("console", "a co-host's laptop")
    screens["a projector's link"] = Screen("projector", "a board", only_projects=True)
    for screen in screens.values():
        screen.bind(hall.directory)
    return screens


def test_every_command_is_in_the_table_and_says_itself_who_sends_it():
    assert COMMANDS.keys() == SENDERS.keys()
    assert [name for name, command in COMMANDS.items() if "sent_by" not in vars(command)] == []


@pytest.mark.parametrize("devices", ["own", "table"])
@pytest.mark.parametrize("name", SENDERS)
def test_a_command_is_taken_from_its_senders_and_no_others(name, devices):
    hall = Hall(people=3, devices=devices)
    screens = screens_of(hall)
    command = COMMANDS[name](**dict.fromkeys(COMMANDS[name].__struct_fields__, MIA))
    expected = SENDERS[name]
    if devices == "table" and expected is FOR_MIA:
        expected = FOR_MIA | {"Mia's tablemate", "Mia's table's device"}
    if devices == "table" and expected == {"Mia"}:
        expected = {"Mia", "Mia's tablemate", "Mia's table's device"}
    if devices == "table" and expected is FOR_HER_TABLE:
        expected = FOR_HER_TABLE | {"Mia", "Mia's tablemate", "Mia's table's device"}
    if devices == "own" and name == "choose-table":
        expected = set()
    allowed = {
        who for who, it in screens.items() if may_send(command, it, hall.room, hall.directory)
    }
    assert allowed == expected
