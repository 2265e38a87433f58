"""How bots, stand-ins and simulated players call, challenge and vote, by the rules they know.

A call is the running count as a player announces it. A stand-in is a bot that plays for someone who
is offline. Only a simulated player, who fills a rehearsal, has a `profile`, which makes her err and
hesitate as a person would.
"""

from ninetynine.game.cards import rank_of
from ninetynine.game.round import Round
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.measuring import old_result, old_rules
from ninetynine.rooms.deciding.challenges import challengers
from ninetynine.rooms.deciding.decision import Decision
from ninetynine.rooms.rehearsal import simulated_call
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.table import OpenCall, Sum, Table


def work_out(decision: Decision, table: Table, round: Round, person: Person, sum: Sum) -> int:
    """The count that this player makes of the sum, with any mistake. It may be over the limit."""
    rules = table.rules_of(person.id, round)
    if person.profile is None:
        return rules.count_after(sum.count, sum.card, sum.choice)
    voted_in = person.workshop.voted_in.get(rank_of(sum.card)) if table.taught else None
    if (
        voted_in
        and decision.chance.at(table, "own way", person.id).random() > person.profile.speaks_up
    ):
        # The less outspoken she is, the more often she goes along with the table's last vote.
        rules = voted_in
    return simulated_call(
        person.profile,
        decision.chance.at(table, "call", person.id),
        rules,
        sum.count,
        sum.card,
        sum.choice,
        old_result(old_rules(table, person), sum),
        table.calls_since_change,
    )


def plan_challenge(decision: Decision, table: Table, round: Round, call: OpenCall) -> None:
    """Pick a bot or simulated player, if any, who disagrees with the call and dares to say so."""
    people = [decision.room.people[it] for it in challengers(decision.room, table)]
    decision.chance.at(table, "doubters").shuffle(people)
    for person in (it for it in people if not it.is_human):
        count = above_the_floor(round, work_out(decision, table, round, person, call.sum))
        boldness = person.profile.speaks_up if person.profile else 1
        if count != call.call and decision.chance.at(table, "doubt", person.id).random() < boldness:
            decision.emit(ev.ChallengePlanned(table.number, person.id, count))
            return


def above_the_floor(round: Round, count: int) -> int:
    return count if round.rules.floor is None else max(count, round.rules.floor)


def vote_of(
    decision: Decision, table: Table, round: Round, person: Person, call: OpenCall, other: int
) -> int:
    """The count that this player votes for: the call, or the challenger's `other`.

    She votes for `other` if it is her own count too. A simulated player sometimes gives way, and
    votes the opposite. Where her secret rules give neither count, she tosses a coin.
    """
    own = work_out(decision, table, round, person, call.sum)
    agrees = own == other
    if table.taught and own not in (call.call, other):
        agrees = decision.chance.at(table, "neither", person.id).random() < 0.5
    is_second = table.challenge is not None and table.challenge.tied is not None
    luck = decision.chance.at(table, "second vote" if is_second else "vote", person.id).random()
    gives_way = person.profile is not None and luck < person.profile.gives_way
    return other if agrees != gives_way else call.call
