"""The rule sets that a host can choose from."""

from sqlalchemy import Connection

from ninetynine.game.rulebook import SHIPPED, shipped_rules
from ninetynine.game.rules import Rules
from ninetynine.store.hosts.saved import saved


def rule_choices(c: Connection, host: int) -> dict[str, Rules]:
    """The shipped rule sets and then the host's own, by name.

    A host's own set wins over a set of the same name that was shipped later.
    """
    return {name: shipped_rules(name) for name in SHIPPED} | saved(c, host, Rules)
