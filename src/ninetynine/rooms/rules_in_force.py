"""Which rules each table plays. They go by the table's number, and so outlive a regrouping."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from ninetynine.game.rules import Rules
from ninetynine.rooms.run_sheet import Step


class TableRules(NamedTuple):
    """Equal rules are one object in a room (`Room.shared`), so they are compared by identity."""

    usual: Rules
    special: dict[int, Rules]
    """By table, the latest change last."""
    taught: tuple[Rules, ...] = ()
    """The secret sets that tables are taught in turn, in place of the usual rules."""

    def at(self, table: int | None) -> Rules:
        if table is None:
            return self.usual
        usual = self.taught[(table - 1) % len(self.taught)] if self.taught else self.usual
        return self.special.get(table, usual)

    def is_secret(self, rules: Rules | None) -> bool:
        return any(rules is it for it in self.taught)

    def after(self, step: Step) -> "TableRules":
        if step.rules is None:
            return self
        if not step.tables:
            return TableRules(step.rules, {}, step.secret_sets)
        kept = {table: it for table, it in self.special.items() if table not in step.tables}
        return TableRules(self.usual, kept | dict.fromkeys(step.tables, step.rules), self.taught)

    def latest(self, tables: Collection[int]) -> tuple[Rules, tuple[int, ...]]:
        """The newest rules at any of these tables, and the tables that have them, if not all."""
        numbers = tables or self.special
        differing = (table for table in reversed(self.special) if self.at(table) is not self.usual)
        rules = self.at(next((table for table in differing if table in numbers), None))
        having = tuple(sorted(table for table in numbers if self.at(table) is rules))
        is_everywhere = rules is self.usual or len(having) == len(tables)
        return rules, () if is_everywhere else having


class RulesInForce(NamedTuple):
    played: TableRules
    announced: TableRules
    """What the room has been told, which leaves out silent changes."""

    @classmethod
    def after(cls, chosen: Rules, steps: Iterable[Step] = ()) -> "RulesInForce":
        """Always worked out from the first step, so that going back or editing leaves no trace."""
        played = announced = TableRules(chosen, {})
        for step in steps:
            played = played.after(step)
            announced = announced if step.silent else announced.after(step)
        return cls(played, announced)


class RulesPlayed(Struct, frozen=True):
    """Rules that a person or a table played by, in a step. Practice does not count."""

    step: int
    rules: Rules


def rules_before(history: Sequence[RulesPlayed], now: RulesPlayed) -> Rules | None:
    """The last rules of another name, so an update of house rules is not a change.

    A step that the host has come back from does not count.
    """
    for earlier in reversed(history):
        if earlier.step <= now.step and earlier.rules.name != now.rules.name:
            return earlier.rules
    return None
