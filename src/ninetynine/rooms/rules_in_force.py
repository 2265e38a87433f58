"""Which rules each table plays, once a workshop's steps have changed them.

Rules belong to a table's number, and so they outlast a regrouping. A silent step changes the rules
that are played, but not those that the room has been told of.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from ninetynine.game.rules import Rules
from ninetynine.rooms.run_sheet import Step


class TableRules(NamedTuple):
    """The rules of every table. Equal rules are one object in a room, so `is` compares them."""

    usual: Rules
    special: dict[int, Rules]
    """The tables that have rules of their own, with the latest change last."""
    taught: tuple[Rules, ...] = ()
    """Secret rule sets, which go to tables 1, 2, 3 and so on in turn, in place of `usual`."""

    def at(self, table: int | None) -> Rules:
        if table is None:
            return self.usual
        usual = self.taught[(table - 1) % len(self.taught)] if self.taught else self.usual
        return self.special.get(table, usual)

    def is_secret(self, rules: Rules | None) -> bool:
        return any(rules is it for it in self.taught)

    def after(self, step: Step) -> "TableRules":
        """The rules once this step has begun."""
        if step.rules is None:
            return self
        if not step.tables:
            return TableRules(step.rules, {}, step.secret_sets)
        kept = {table: it for table, it in self.special.items() if table not in step.tables}
        return TableRules(self.usual, kept | dict.fromkeys(step.tables, step.rules), self.taught)

    def latest(self, tables: Collection[int]) -> tuple[Rules, tuple[int, ...]]:
        """The newest rules at any of these tables, and the tables that have them, or () for all."""
        numbers = tables or self.special
        differing = (table for table in reversed(self.special) if self.at(table) is not self.usual)
        rules = self.at(next((table for table in differing if table in numbers), None))
        having = tuple(sorted(table for table in numbers if self.at(table) is rules))
        is_everywhere = rules is self.usual or len(having) == len(tables)
        return rules, () if is_everywhere else having


class RulesInForce(NamedTuple):
    played: TableRules
    announced: TableRules
    """The rules that the room has been told of, which leave out silent changes."""

    @classmethod
    def after(cls, chosen: Rules, steps: Iterable[Step] = ()) -> "RulesInForce":
        """Work the rules out from the first step, so that going back or editing leaves no trace."""
        played = announced = TableRules(chosen, {})
        for step in steps:
            played = played.after(step)
            announced = announced if step.silent else announced.after(step)
        return cls(played, announced)


class RulesPlayed(Struct, frozen=True):
    """Rules that a person or a table played by in a step. A warm-up does not count."""

    step: int
    rules: Rules


def rules_before(history: Sequence[RulesPlayed], now: RulesPlayed) -> Rules | None:
    """The latest rules in `history` that have another name than those of `now`.

    An edit of house rules keeps their name, and so is not a change. A later step, from which the
    host has come back, does not count.
    """
    for earlier in reversed(history):
        if earlier.step <= now.step and earlier.rules.name != now.rules.name:
            return earlier.rules
    return None
