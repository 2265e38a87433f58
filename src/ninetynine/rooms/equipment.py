"""Plans for a lesson, from the decks of cards and the devices that its teacher has.

A table device keeps the count for a table that holds real cards. A station is a spare device at
which one child after another does quick sums. The figures behind the order of the plans are in
docs/figures.md.
"""

from math import ceil
from typing import Literal

from msgspec import Struct

from ninetynine.game.rules import MOST_PLAYERS
from ninetynine.rooms.table_sizes import table_sizes
from ninetynine.rooms.ways import WayName

PlanName = Literal["own", "tables", "mixed", "stations", "passed"]
"""Where the devices go: each child has her `own`, as many as possible go to `tables` with real
cards, all are `stations`, some of each are `mixed`, or each is `passed` round a table with no deck.
"""
CHILDREN_A_STATION = 10
"""How many children one station can see in a lesson of the usual length."""
_MOST_SPARE_STATIONS = 2
"""The stations that are worth setting up where every table has a device."""


class Plan(Struct, frozen=True, kw_only=True):
    """One way to run a lesson with what the teacher has. Its numbers are of tables, by kind."""

    name: PlanName
    children: int
    own_devices: int = 0
    table_devices: int = 0
    cards_only: int = 0
    """The tables that have real cards and no device, where the teacher can listen in."""
    passed_round: int = 0
    stations: int = 0
    """The number of stations, which are not tables."""
    unseen: int = 0
    """About how many children have neither a device at their table nor time at a station."""

    @property
    def tables(self) -> int:
        return self.own_devices + self.table_devices + self.cards_only + self.passed_round

    @property
    def way(self) -> WayName:
        """The room's way of playing. In a room that is `middle`, tables may differ."""
        if self.own_devices:
            return "own"
        if not (self.table_devices or self.cards_only):
            return "table"
        return "middle" if self.table_devices or self.passed_round or self.stations else "none"

    @property
    def share_with_devices(self) -> float:
        """The devices in use for each table, at most 1, by which the class's goal is sized.

        With no others, there is the phone on which the teacher listens in.
        """
        return min(1, max(1, self.tables - self.cards_only + self.stations) / self.tables)


def plans_for(decks: int, devices: int | None, children: int, size: int) -> list[Plan]:
    """The plans that seat everyone, the best first. With `devices` None, there is one each.

    Until `children` are listed, there are taken to be as many as the decks or devices suit.
    """
    children = children or decks * size or (devices if devices and devices > 1 else size)
    devices = max(children, 2) if devices is None else devices
    wanted = len(table_sizes(children, size))
    # A single device may be the teacher's own, which a child cannot join as hers.
    has_one_each = devices >= max(children, 2)
    plans = [Plan(name="own", children=children, own_devices=wanted)] * has_one_each
    if decks:
        plans += _with_real_cards(decks, devices, children, size)
    if devices >= wanted or (devices and not decks):
        passed = min(wanted, devices)
        spare = min(devices - passed, _MOST_SPARE_STATIONS)
        plans.append(Plan(name="passed", children=children, passed_round=passed, stations=spare))
    return [plan for plan in plans if plan.tables * MOST_PLAYERS >= children]


def chosen(plans: list[Plan], name: PlanName | None) -> Plan | None:
    """The plan that has this name, or else the best."""
    return min(plans, key=lambda plan: plan.name != name, default=None)


def _with_real_cards(decks: int, devices: int, children: int, size: int) -> list[Plan]:
    wanted = len(table_sizes(children, size))
    real = min(decks, wanted)
    # Scarce devices are better spent on finding out about children than on sparing a fifth chair.
    can_squeeze = devices < wanted and children <= real * (size + 1)
    passed = 0 if can_squeeze else min(wanted - real, devices)
    left, each = devices - passed, ceil(children / (real + passed))
    most = min(real, left)
    reaching_everyone = (
        it for it in range(most + 1) if (real - it) * each <= (left - it) * CHILDREN_A_STATION
    )
    choices: list[tuple[PlanName, int]] = [
        ("mixed", max(reaching_everyone, default=0)),
        ("stations", 0),
    ]
    # A teacher can listen in at one table, but not at several.
    choices.insert(0 if most >= real - 1 else len(choices), ("tables", most))
    # Where two choices come to the same, the plan has the first one's place and the plainer name.
    names: dict[int, PlanName] = {it: name for name, it in choices} | {0: "stations"}
    names[most] = "tables"

    def plan_with(at_tables: int) -> Plan:
        stations = min(left - at_tables, real if at_tables < real else _MOST_SPARE_STATIONS)
        unrecorded = ceil(children * (real - at_tables) / (real + passed))
        return Plan(
            name=names[at_tables],
            children=children,
            table_devices=at_tables,
            cards_only=real - at_tables,
            passed_round=passed,
            stations=stations,
            unseen=max(0, unrecorded - stations * CHILDREN_A_STATION),
        )

    return [plan_with(it) for it in dict.fromkeys(it for _, it in choices)]
