"""Decides deals, and where people sit when they come and go between deals.

A filler is a bot that sits in only while a table has too few players. A workshop may change the
rules silently, without telling the players, or teach each table secret rules, and a deal must give
neither away. A room keeps one copy of each rule set, so rules are compared with `is`.
"""

from collections.abc import Sequence

from ninetynine.game.cards import Card
from ninetynine.game.round import Round
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from ninetynine.learning.levels import LADDER
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.decision import Decision
from ninetynine.rooms.state.person import Person, Status
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table


def may_deal(room: Room, table: Table) -> bool:
    """True if the table is between rounds, and the room wants another round from it."""
    if (
        table.in_play
        or room.play.stage != "playing"
        or not table.way.is_dealt_here
        or is_done(room, table)
        or must_sit_in_order(room, table)
    ):
        return False
    return not has_warmed_up(room, table)


def has_warmed_up(room: Room, table: Table) -> bool:
    """True if the step is a workshop's warm-up, and the table has played its single round."""
    return bool(room.workshop.step and room.workshop.step.is_warm_up and table.rounds_in_step)


def sitters(room: Room, table: Table) -> list[Person]:
    """The people at a table who have a chair: all but the bots."""
    return [room.people[it] for it in table.members if room.people[it].role != "bot"]


def must_sit_in_order(room: Room, table: Table) -> bool:
    """True if a lesson's children have yet to tell their shared device where they sit.

    Two can pass a device either way. With real cards they still say who has come, and so does a
    child who is left alone, since no bot can play with her. A workshop's table device tells people
    where to sit, and so needs only to know how many they are.
    """
    if not (table.way.shared_device and room.settings.is_lesson):
        return table.way.table_device and len(sitters(room, table)) < FEWEST_PLAYERS
    people = sitters(room, table)
    if table.way.real_cards:
        return not table.order or len(people) < FEWEST_PLAYERS
    return not table.order and sum(it.role == "player" for it in people) > FEWEST_PLAYERS


def dealt_in(room: Room, table: Table) -> tuple[list[int], int]:
    """The people in the next round with real cards, clockwise, and the dealer's seat."""
    people, rules = [it.id for it in sitters(room, table)], room.rules_for(table)
    playing, dealer = table.match.line_up(people, rules)
    # New rules begin a fresh match, in which everyone has her tokens again.
    goes_on = not (_is_a_fresh_match(room, table) or room.workshop.plays_together)
    return (playing, dealer) if goes_on else (people, people.index(playing[dealer]))


def is_done(room: Room, table: Table) -> bool:
    """True if the room ends by itself, and this table has played its last round."""
    limit_ms = room.settings.ends_after * 1000
    return table.phase == "over" and 0 < limit_ms <= table.since - (room.play.started_at or 0)


def may_ask_for_deal(room: Room, table: Table, person: int) -> bool:
    """True if the person has the button to deal.

    The next dealer has it. Everyone has it if that is not a human, or if no deal is automatic.
    """
    if not may_deal(room, table) or table.round is None or table.round.outcome is None:
        return False
    if not room.settings.deal_after:
        return True
    dealer = room.people[table.playing[table.round.outcome.next_dealer]]
    return dealer.id == person or not dealer.is_human


def deal(decision: Decision, table: Table) -> None:
    """Deal at a table that is between rounds, or close it if its last player can join another."""
    room = decision.room
    _make_up_numbers(decision, table)
    if not table.members:
        decision.emit(ev.TableClosed(table.number))
        return
    rules = room.rules_for(table)
    fresh_match = _is_a_fresh_match(room, table)
    playing, dealer = table.match.line_up(table.members, rules)
    people = {member for member in table.members if room.people[member].role != "bot"}
    # Nobody waits while bots play out a match.
    if fresh_match or room.workshop.plays_together or (people and people.isdisjoint(playing)):
        playing, dealer = list(table.members), table.members.index(playing[dealer])
    rng = decision.chance.of("deal", table.number, table.deals)
    round = Round.deal(rules, len(playing), rng, dealer)
    pile, played = round.dealt_pile, room.play.rules.played
    if played.is_secret(rules):
        pile = _with_an_agreed_card_on_top(pile, played.taught)
    decision.emit(dealt(room, table, playing, dealer, round.dealt_hands, pile))


def _is_silent(room: Room, table: Table) -> bool:
    """True if the table must not be told of any change of rules at its next deal."""
    step = room.workshop.step
    return room.rules_for(table) is not room.announced_for(table) or bool(step and step.silent)


def _is_a_fresh_match(room: Room, table: Table) -> bool:
    """True if the next deal begins another game. That would give a silent change away."""
    is_the_same = table.rules is room.rules_for(table)
    is_the_same &= table.together == room.workshop.plays_together
    return table.rules is not None and not is_the_same and not _is_silent(room, table)


def dealt(
    room: Room,
    table: Table,
    playing: Sequence[int],
    dealer: int,
    hands: tuple[tuple[Card, ...], ...],
    pile: tuple[Card, ...],
) -> ev.Dealt:
    """The event of the table's next deal, with the app's cards or with real ones."""
    rules, silent = room.rules_for(table), _is_silent(room, table)
    # The rules are news if the table, or any player who has moved to it, knew other ones.
    known = (table.announced, *(room.people[person].play.dealt_under for person in playing))
    is_told = not silent and not room.play.rules.played.is_secret(rules)
    return ev.Dealt(
        table=table.number,
        rules=rules,
        people=tuple(playing),
        dealer=dealer,
        hands=hands,
        pile=pile,
        silent=silent,
        fresh_match=_is_a_fresh_match(room, table),
        news=is_told and any(it is not None and it is not rules for it in known),
        referee="table" if room.table_decides(table) else "software",
        together=room.workshop.plays_together,
        real_cards=table.way.real_cards,
    )


def is_agreed(card: Card, sets: Sequence[Rules]) -> bool:
    """True if all these rule sets start a round at the same count when this card is turned up."""
    return len({it.count_after(0, card) for it in sets}) == 1


def _with_an_agreed_card_on_top(pile: tuple[Card, ...], sets: Sequence[Rules]) -> tuple[Card, ...]:
    """Cut the pile at a card on which all the secret rule sets agree.

    Otherwise the count at which the round starts would tell a newcomer the table's rules.
    """
    cut = next((at for at, card in enumerate(pile) if is_agreed(card, sets)), 0)
    return pile[cut:] + pile[:cut]


def abandon(decision: Decision, table: Table) -> None:
    room = decision.room
    is_tapped = room.workshop.run_sheet is not None and not table.way.records_calls
    decision.emit(ev.Abandoned(table.number, is_tapped and room.play.stage == "stopped"))


def abandon_all(decision: Decision) -> None:
    for table in decision.room.tables.values():
        abandon(decision, table)


def redeal(decision: Decision, table: Table) -> None:
    abandon(decision, table)
    if table.way.is_dealt_here and not must_sit_in_order(decision.room, table):
        deal(decision, table)


def _make_up_numbers(decision: Decision, table: Table) -> None:
    """Move a lone player to another table or give her a bot, and drop bots that are not needed."""
    room = decision.room
    people = [room.people[member] for member in table.members]
    staying = [person for person in people if not person.filler]
    if len(staying) == 1 and not plays_apart(room, staying[0]):
        other = _table_with_room(room, staying[0], besides=table)
        if other is not None:
            decision.emit(ev.Placed(staying.pop().id, other.number))
    # Two or more need no filler, and nor does a table that is now empty.
    if len(staying) != 1:
        for filler in (person for person in people if person.filler):
            dismiss(decision, filler, "removed")
    elif len(table.members) < FEWEST_PLAYERS:
        decision.emit(ev.Placed(add_bot(decision, filler=True), table.number))


def add_bot(decision: Decision, filler: bool = False) -> int:
    bot = decision.room.next_person
    decision.emit(ev.Joined(bot, "bot", filler=filler))
    return bot


def dismiss(decision: Decision, person: Person, status: Status) -> None:
    if person.table is not None:
        decision.emit(ev.Placed(person.id, None))
    decision.emit(ev.StatusSet(person.id, status))


def _table_with_room(room: Room, person: Person, besides: Table | None = None) -> Table | None:
    """The table that best suits one more person, or None. It may go one over the usual size.

    It may be as large as any table can, if there is no deck or device for another.
    """

    def company(table: Table) -> list[Person]:
        return [room.people[member] for member in table.members if not room.people[member].filler]

    def rank(table: Table) -> tuple[bool, bool, bool, int, int]:
        """Prefer her teaching group's table, and then one below her level to one above it.

        A table above her level would have to come down to hers.
        """
        others = company(table)
        above = min((rung_of(room, it) for it in others if it.is_child), default=own) - own
        is_elsewhere = any(other.play.remote for other in others) != person.play.remote
        has_her_group = group and any(it.lesson.follow_up.seated_with == group for it in others)
        return is_elsewhere, not has_her_group, above > 0, abs(above), len(others)

    own, group = rung_of(room, person), person.lesson.follow_up.seated_with

    size = room.settings.table_size
    if (room.settings.stay_together and len(room.tables) == 1) or not may_open_a_table(room):
        size = MOST_PLAYERS
    most = min(size, MOST_PLAYERS - 1)
    tables = (
        table
        for table in room.tables.values()
        if table is not besides
        and 0 < len(table.members) <= most
        and room.may_sit(person.id, table.members)
        and not any(plays_apart(room, it) and rung_of(room, it) != own for it in company(table))
    )
    return min(tables, key=rank, default=None)


def rung_of(room: Room, person: Person) -> int:
    """The index of the person's level, from the easiest, or 0 unless tables play by level."""
    level = room.level_of(person)
    return LADDER.index(level) if level and room.lesson.ladder else 0


def plays_apart(room: Room, person: Person) -> bool:
    """True if the teacher has given a child a table of her own, to play at her level."""
    return person.lesson.lone_plan == "apart" and bool(room.lesson.ladder)


def may_open_a_table(room: Room) -> bool:
    """False if the teacher has no deck or device left for another table."""
    return (most := room.most_tables) is None or len(room.tables) < most


def free_table_number(room: Room) -> int:
    return next(number for number in range(1, len(room.tables) + 2) if number not in room.tables)


def seat_latecomer(decision: Decision, person: Person) -> None:
    """Give someone a place for the next deal, if the room is already at its tables."""
    room = decision.room
    is_seating = room.tables and room.play.stage != "ended"
    if is_seating and person.table is None and room.takes_part(person):
        may_open = may_open_a_table(room)
        table = None if may_open and plays_apart(room, person) else _table_with_room(room, person)
        if table or may_open:
            decision.emit(ev.Placed(person.id, table.number if table else free_table_number(room)))
