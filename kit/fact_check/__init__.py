"""Checks each statement that a page makes against the oracle, and against the other pages.

A method is named for the kind of statement that it checks. It asserts what must be so for the
statement to be true, and `_leaves_out_nothing_blatant` asserts what a page must not be silent on.
"""

from collections import defaultdict
from dataclasses import dataclass

from kit.fact_check.child import NOT_NEEDS, WAYS_OF_WORKING
from kit.fact_check.levels import Levels, WhatIsSet
from kit.fact_check.praise import Praise
from kit.fact_check.totals import Marks, Totals
from kit.statements import SKILLS


class _Check(Totals, Marks, Praise, Levels, WhatIsSet):
    """Has a method for every kind of statement."""


@dataclass
class Page:
    kind: str
    address: str
    said: list
    judged: list
    """The rooms on which its verdicts rest."""
    counted: list
    """The rooms that its totals count."""
    children: list
    """The children on whom it gives every verdict, so that its silence says something too."""
    proposes: bool = False

    @property
    def scope(self):
        return tuple(room.number for room in self.judged)


def faults_in(term, pages):
    """A description of each false statement on these pages, and of each disagreement."""
    faults, verdicts = [], defaultdict(dict)
    for page in pages:
        for child in page.children:
            for name, value in _verdicts_on(term, page, child).items():
                first, where = verdicts[page.scope, child].setdefault(name, (value, page.address))
                if first != value:
                    faults.append(f"{child}, {name}: {where} has {first}, {page.address} {value}")
    for page in pages:
        by_child = defaultdict(list, {child: [] for child in page.children})
        for said in page.said:
            by_child[said.child].append(said)
        for child, hers in by_child.items():
            agreed = {name: it for name, (it, _) in verdicts[page.scope, child].items()}
            faults += _Check(term, page, child, hers, agreed).faults()
    return faults


def _verdicts_on(term, page, child):
    """The verdicts that a page gives on a child, in a form that other pages can be held to."""
    hers = [it for it in page.said if it.child == child]

    def of(*kinds):
        return [it for it in hers if it.kind in kinds]

    found = {}
    if page.kind == "console":
        groups = {(it.topic, it.within) for it in hers}
        found = {it: (it, 99) in groups for it in ("guessing", "fingers", "slow-turns")}
        found["slow"] = ("slow", 99) in groups or found["slow-turns"]
        found["in the counting group"] = ("counting", 99) in groups
        found["needs"] = {it for it in groups if it[0] not in NOT_NEEDS}
    elif page.kind in ("report", "pupil", "diagnose"):
        found = {it: bool(of(it)) for it in ("guessing", "fingers", "stopped counting")}
        found |= {"slow": bool(of("slow", "slow turns")), "slow-turns": bool(of("slow turns"))}
        found["needs"] = {(it.topic, it.within) for it in of("need")}
        found["figures"] = {
            (it.kind, it.topic, it.within, it.wrong, it.of) for it in of("need")
        } | {(it.topic, it.wrong, it.of, it.right, it.total) for it in of("learned")}
        if page.kind == "report":
            found["in the counting group"] = bool(of("counting"))
        else:
            found["counting"] = bool(of("counting", "fingers"))
        if page.kind != "diagnose":
            found["later needs"] = bool(of("later need", "has later need"))
            found["asks for help"] = bool(of("asks for help"))
            cells = (it for it in hers if it.kind.startswith("cell") and it.total)
            found |= {f"mark in {it.skill}": it.kind for it in cells if it.skill in SKILLS.values()}
    elif page.kind == "export":
        row = hers[0].row
        found = {it: row[it] == "1" for it in ("guessing", "slow")}
        found |= {"counting": row["still counting"] == "1"}
        found["needed skills"] = set(row["needs help with"].split())
    elif page.kind == "json":
        row = hers[0].row
        found = {it: row[it] for it in WAYS_OF_WORKING}
        found["needed skills"] = {it["skill"] for it in row["needs"]}
    elif page.kind in ("parents", "ending"):
        if page.kind == "parents":
            found["guessing"] = bool(of("take time"))
        for it in of("practise", "get quicker", "take time"):
            found["to practise"] = (it.kind, it.skill if it.kind != "take time" else None)
    if "needs" in found or "needed skills" in found:
        found["has a need"] = bool(found.get("needs") or found.get("needed skills"))
    if page.proposes:
        found["move"] = [(it.kind, it.to, it.right, it.total) for it in of("move up", "move down")]
    if page.kind in ("diagnose", "json"):
        # A table of calls has no levels, no latest lesson for the pace, and coarser times.
        sums = term.sums_of(child, page.judged)
        is_alike = all(it.suits(term.level_of(child)) for it in sums) and len(sums) <= 400
        kept = ("guessing", "needs", "needed skills", "figures", "has a need", "fingers")
        found = {name: it for name, it in found.items() if is_alike and name in kept}
    return found
