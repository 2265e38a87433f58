"""Words the title of each slide of figures in a workshop's debrief, or says why it is left out.

There is one function for each slide in `figures.FIGURES`. It takes the workshop's figures, `found`,
and `_`, which translates a phrase. A slide is left out if it has too few cases, needs to see hands
that were real cards, or would be about one person.
"""

from ninetynine.game.reminder import numeral
from ninetynine.insight.workshop.claims import (
    FEWEST_CALLS,
    FEWEST_CASES,
    Finding,
    Guess,
    NothingToSay,
    Share,
    too_few,
)
from ninetynine.insight.workshop.debrief import FEWEST_PEOPLE, Debrief
from ninetynine.insight.workshop.merger import Side
from ninetynine.words.phrases import Translate

_FEWEST_ROUNDS = 2
_ABOUT_ONE_PERSON = NothingToSay("It would be a figure about one person.")
_NEEDS_HANDS = NothingToSay("It needs to see people’s hands, and they held real cards.")
_CHAIRS_CHANGED = NothingToSay("It counts people, and some changed chairs and would count twice.")


def duration(seconds: int, _: Translate) -> str:
    minutes, seconds = divmod(seconds, 60)
    if not minutes:
        return _("{seconds} s").format(seconds=seconds)
    return _("{minutes} min {seconds} s").format(minutes=minutes, seconds=seconds)


def round_time(found: Debrief, _: Translate) -> Finding | NothingToSay:
    times = found.tapped
    if times.rounds < _FEWEST_ROUNDS:
        return too_few("rounds were tapped", times.rounds, _FEWEST_ROUNDS)
    before, after = (duration(it.seconds, _) for it in (times.before, times.after))
    if times.turn is None:
        return Finding(_("A round took {time} on average").format(time=before))
    titles = {
        "new-rules": _("A round took {before} under the old rules, and {after} under the new"),
        "together": _("A round took {before} when competing, and {after} when working together"),
        "mixed": _("A round took {before} at first, and {after} once the tables had mixed"),
    }
    title = titles[times.turn].format(before=before, after=after)
    return Finding.of_comparison(times.outcome, title, None, _)


def pace(found: Debrief, _: Translate) -> Finding | NothingToSay:
    if found.calls < FEWEST_CALLS:
        return too_few("calls", found.calls, FEWEST_CALLS)
    if found.callers < FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    before, after = (Share(it.wrong, it.calls) for it in (found.before, found.after))
    if min(before.whole, after.whole) < FEWEST_CALLS:
        return Finding.of_share(
            _("People called the wrong count {how_often}"),
            Share(before.part + after.part, found.calls),
            _("What percentage of our calls were wrong?"),
            _,
        )
    outcome = found.wrong_after_change
    if before.percent == after.percent and outcome != "too-little-play":
        outcome = "alike"
    titles = {
        "higher": _("After the change, wrong calls rose from {before}% to {after}%"),
        "lower": _("After the change, wrong calls fell from {before}% to {after}%"),
        "alike": _("After the change, wrong calls stayed about the same: {before}%, then {after}%"),
        "too-little-play": _("{before}% of calls were wrong before the change, and {after}% after"),
    }
    title = titles[outcome].format(before=before.percent, after=after.percent)
    guess = Guess(_("Under the new rules, what percentage of our calls were wrong?"), after.percent)
    return Finding.of_comparison(outcome, title, guess, _)


def old_rules(found: Debrief, _: Translate) -> Finding | NothingToSay:
    if found.traps < FEWEST_CASES:
        return too_few("cards were played whose rule had changed", found.traps)
    if found.trap_callers < FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    return Finding.of_share(
        _("After the change, people used the old rule {how_often}")
        if found.old_calls
        else _("After the change, nobody used the old rule"),
        Share(found.old_calls, found.traps),
        _("When a card’s rule had changed, what percentage of the time did we use the old one?"),
        _,
    )


def habits(found: Debrief, _: Translate) -> Finding | NothingToSay:
    if found.since_change < FEWEST_CALLS:
        return too_few("calls under the new rules", found.since_change, FEWEST_CALLS)
    if not found.saw_hands_since_change:
        return _NEEDS_HANDS
    if found.wins_missed and found.winning_hands >= FEWEST_CASES:
        if found.winning_holders < FEWEST_PEOPLE:
            return _ABOUT_ONE_PERSON
        return Finding.of_share(
            _("People who held a winning card missed it {how_often}"),
            Share(found.wins_missed, found.winning_hands),
            _("What percentage of our chances to win did we miss?"),
            _,
        )
    if found.gave_up >= FEWEST_PEOPLE:
        title = _("People gave up {times} times while they still had a card to play")
        return Finding(title.format(times=found.cant_play))
    return NothingToSay("Hardly anyone missed a win, or gave up with a card to play.")


def moment(found: Debrief, _: Translate) -> Finding | NothingToSay:
    if not found.moment:
        return NothingToSay("Nobody called by the old rules.")
    if found.trap_callers < FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    last = found.moment[-1]
    title = _("How it happened: the old rule gave {call}, and the new one {result}")
    worded = title.format(call=numeral(last.call or 0), result=numeral(last.result))
    return Finding(worded, clarity=None)


def draws(found: Debrief, _: Translate) -> Finding | NothingToSay:
    before, after = found.draws_before, found.draws_after
    forgotten = Share(before.forgotten + after.forgotten, before.due + after.due)
    if found.calls and not found.saw_hands:
        return _NEEDS_HANDS
    if forgotten.whole < FEWEST_CALLS:
        return too_few("draws to remember", forgotten.whole, FEWEST_CALLS)
    if found.callers < FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    if not forgotten.part:
        return NothingToSay("Nobody forgot to draw.")
    question = _("What percentage of our draws did we forget?")
    return Finding.of_share(_("People forgot to draw a card {how_often}"), forgotten, question, _)


def unchallenged(found: Debrief, _: Translate) -> Finding | NothingToSay:
    wrong = found.speaking.wrong
    if wrong.made < FEWEST_CASES:
        return too_few("wrong calls with no referee", wrong.made)
    if found.speaking.wrong_callers < FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    return Finding.of_share(
        _("A wrong call went unchallenged {how_often}")
        if wrong.challenged < wrong.made
        else _("Every wrong call was challenged"),
        Share(wrong.made - wrong.challenged, wrong.made),
        _("What percentage of the wrong calls went unchallenged?"),
        _,
    )


def built_on(found: Debrief, _: Translate) -> Finding | NothingToSay:
    turns = found.speaking.built_on
    if turns.whole < FEWEST_CALLS:
        return too_few("turns with no referee", turns.whole, FEWEST_CALLS)
    if not turns.part:
        return NothingToSay("No turn was played on a wrong count.")
    if found.callers < FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    title = _("People built on a count that was already wrong {how_often}")
    question = _("What percentage of our turns built on a wrong count?")
    return Finding.of_share(title, turns, question, _)


def outvoted(found: Debrief, _: Translate) -> Finding | NothingToSay:
    votes = found.speaking.outvoted
    if votes.whole < 2:
        return too_few("right calls were challenged", votes.whole, 2)
    if found.speaking.challenged_right_callers < FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    return Finding.of_share(
        _("When a right call was challenged, the table voted it down {how_often}")
        if votes.part
        else _("No table voted a right call down"),
        votes,
        _("When a right call was challenged, in what percentage of votes did it lose?"),
        _,
    )


def same_few(found: Debrief, _: Translate) -> Finding | NothingToSay:
    who = found.speaking.challengers
    if found.activity.chairs_changed:
        return _CHAIRS_CHANGED
    if who.by_the_few.whole < FEWEST_CASES:
        return too_few("challenges", who.by_the_few.whole)
    if who.few < FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    if not who.lopsided:
        title = _("{part} of the {whole} people challenged a call at least once")
        guess = Guess(_("What percentage of us ever challenged a call?"), who.spoke.percent)
        return Finding(title.format(part=who.spoke.part, whole=who.spoke.whole), guess)
    title = _("The same {few} people made {percent}% of the challenges")
    question = _("What percentage of the challenges came from the {few} who made most?")
    percent = who.by_the_few.percent
    guess = Guess(question.format(few=who.few), percent)
    return Finding.of_comparison("higher", title.format(few=who.few, percent=percent), guess, _)


def round_length(found: Debrief, _: Translate) -> Finding | NothingToSay:
    competing, together = found.together.competing, found.together.together
    for what, rounds in (("competing", competing), ("together", together)):
        if rounds.rounds < _FEWEST_ROUNDS:
            return too_few(f"rounds were finished {what}", rounds.rounds, _FEWEST_ROUNDS)
    if found.callers < FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    title = _(
        "A round lasted {competing} cards when competing, and {together} when working together"
    )
    question = _("Competing, a round lasted {competing} cards. How many when working together?")
    return Finding.of_comparison(
        found.together.longer_together,
        title.format(together=together.plays, competing=competing.plays),
        Guess(question.format(competing=competing.plays), together.plays, unit=""),
        _,
    )


def longest(found: Debrief, _: Translate) -> Finding | NothingToSay:
    tables = found.together.longest
    if len(tables) < 2:
        return too_few("tables played a card together", len(tables), 2)
    title = _("Working together, the best table kept a round going for {plays} cards")
    return Finding(title.format(plays=tables[0][1]))


def spared(found: Debrief, _: Translate) -> Finding | NothingToSay:
    stuck = found.together.competing.spared
    if found.calls and not found.saw_hands:
        return _NEEDS_HANDS
    if stuck.whole < FEWEST_CASES:
        return too_few("competing players were stuck", stuck.whole)
    if found.callers < FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    return Finding.of_share(
        _("When a rival got stuck, the player before could have prevented it {how_often}"),
        stuck,
        _("When a rival got stuck, what percentage of the time could we have prevented it?"),
        _,
    )


def newcomers(found: Debrief, _: Translate) -> Finding | NothingToSay:
    new, old = found.merger.challenged
    if min(new.whole, old.whole) < FEWEST_CALLS:
        fewest = min(new.whole, old.whole)
        return too_few("calls by newcomers, or by those who stayed", fewest, FEWEST_CALLS)
    guess = Guess(_("What percentage of the newcomers’ calls were challenged?"), new.percent)
    if not new.part + old.part:
        return Finding(_("Nobody was challenged once the tables had mixed"), guess)
    titles = {
        "higher": _("Newcomers were challenged more: on {new}% of their calls, against {old}%"),
        "lower": _("Newcomers were challenged less: on {new}% of their calls, against {old}%"),
        "alike": _("Newcomers were challenged about as often as those who stayed"),
        "too-little-play": _("Newcomers had {new}% of their calls challenged, and others {old}%"),
    }
    outcome = found.merger.newcomers_challenged
    if new.percent == old.percent and outcome != "too-little-play":
        outcome = "alike"
    title = titles[outcome].format(new=new.percent, old=old.percent)
    return Finding.of_comparison(outcome, title, guess, _)


def reveal(found: Debrief, _: Translate) -> Finding | NothingToSay:
    sets = found.merger.sets
    if len(sets) < 2:
        return NothingToSay("No two tables were taught different rules.")
    title = _("We were taught {sets} different sets of rules")
    return Finding(title.format(sets=len(sets)), clarity=None)


def whose_rules(found: Debrief, _: Translate) -> Finding | NothingToSay:
    tables = found.merger.ended_with
    if len(tables) < 2:
        return too_few("tables where both sides played a disputed card", len(tables), 2)
    titles: dict[Side, str] = {
        "residents": _("{part} of {whole} tables kept their own rules"),
        "newcomers": _("{part} of {whole} tables took up the newcomers’ rules"),
        "both": _("{part} of {whole} tables never settled whose rules to use"),
    }
    shares = {side: Share(len(found.merger.tables_with(side)), len(tables)) for side in titles}
    commonest = max(shares, key=shares.__getitem__)
    return Finding(
        titles[commonest].format(part=shares[commonest].part, whole=len(tables)),
        Guess(
            _("What percentage of the tables kept their own rules?"), shares["residents"].percent
        ),
        shares[commonest].at_least,
    )


def gave_way(found: Debrief, _: Translate) -> Finding | NothingToSay:
    new, old = found.merger.gave_way
    if found.activity.chairs_changed:
        return _CHAIRS_CHANGED
    if (fewest := min(new.whole, old.whole)) < FEWEST_PEOPLE:
        return too_few("people on each side had to choose whose count", fewest, FEWEST_PEOPLE)
    title = _("{new} of {newcomers} newcomers gave way, and {old} of the {residents} who stayed")
    return Finding(
        title.format(new=new.part, newcomers=new.whole, old=old.part, residents=old.whole),
        Guess(_("What percentage of the newcomers gave way?"), new.percent),
        Share(new.part + old.part, new.whole + old.whole).at_least,
    )
