"""Words the title of each slide of figures in a workshop's debrief, or says why it is left out.

There is one function for each slide in `slides.FIGURES`. It takes the workshop's figures, `found`,
and `_`, which translates a phrase. A slide is left out if it has too few cases, or would be about
one person.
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
from ninetynine.insight.workshop.debrief import Debrief
from ninetynine.insight.workshop.merger import Side
from ninetynine.words.phrases import Translate

_FEWEST_ROUNDS = 2
_FEWEST_PEOPLE = 2
_ABOUT_ONE_PERSON = NothingToSay("It would be a figure about one person.")


def pace(found: Debrief, _: Translate) -> Finding | NothingToSay:
    if found.calls < FEWEST_CALLS:
        return too_few("calls", found.calls, FEWEST_CALLS)
    before, after = (Share(it.wrong, it.calls) for it in (found.before, found.after))
    if min(before.whole, after.whole) < FEWEST_CALLS:
        wrong = Share(before.part + after.part, found.calls)
        question = _("What percentage of our calls were wrong?")
        return Finding.of_share(_("{share} calls went wrong"), wrong, question, _)
    if after.clearly_above(before):
        title = _("Under the new rules, wrong calls rose from {before}% to {after}%")
    elif before.clearly_above(after):
        title = _("Under the new rules, wrong calls fell from {before}% to {after}%")
    else:
        title = _("The new rules made no clear difference to wrong calls")
    guess = Guess(_("Under the new rules, what percentage of our calls were wrong?"), after.percent)
    return Finding(title.format(before=before.percent, after=after.percent), guess)


def old_rules(found: Debrief, _: Translate) -> Finding | NothingToSay:
    if found.traps < FEWEST_CASES:
        return too_few("cards were played whose rule had changed", found.traps)
    return Finding.of_share(
        _("{share} changed cards got the old rule’s count"),
        Share(found.old_calls, found.traps),
        _("What percentage of the changed cards did we call by the old rules?"),
        _,
    )


def habits(found: Debrief, _: Translate) -> Finding | NothingToSay:
    if found.since_change < FEWEST_CALLS:
        return too_few("calls under the new rules", found.since_change, FEWEST_CALLS)
    if found.wins_missed and found.winning_hands >= FEWEST_CASES:
        return Finding.of_share(
            _("{share} chances to win went untaken"),
            Share(found.wins_missed, found.winning_hands),
            _("What percentage of our chances to win did we miss?"),
            _,
        )
    if found.cant_play > 1:
        title = _("{times} times, someone gave up with a card to play")
        return Finding(title.format(times=found.cant_play))
    return NothingToSay("Hardly anyone missed a win, or gave up with a card to play.")


def moment(found: Debrief, _: Translate) -> Finding | NothingToSay:
    if not found.moment:
        return NothingToSay("Nobody called by the old rules.")
    last = found.moment[-1]
    title = _("The old rule said {call}. The new one said {result}")
    return Finding(title.format(call=numeral(last.call or 0), result=numeral(last.result)))


def draws(found: Debrief, _: Translate) -> Finding | NothingToSay:
    before, after = found.draws_before, found.draws_after
    forgotten = Share(before.forgotten + after.forgotten, before.due + after.due)
    if forgotten.whole < FEWEST_CALLS:
        return too_few("draws to remember", forgotten.whole, FEWEST_CALLS)
    if not forgotten.part:
        return NothingToSay("Nobody forgot to draw.")
    question = _("What percentage of our draws did we forget?")
    return Finding.of_share(_("{share} draws slipped our minds"), forgotten, question, _)


def unchallenged(found: Debrief, _: Translate) -> Finding | NothingToSay:
    wrong = found.speaking.wrong
    if wrong.made < FEWEST_CASES:
        return too_few("wrong calls with no referee", wrong.made)
    if found.speaking.wrong_callers < _FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    return Finding.of_share(
        _("{share} wrong calls went unchallenged"),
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
    question = _("What percentage of our turns built on a wrong count?")
    return Finding.of_share(_("{share} turns built on a wrong count"), turns, question, _)


def outvoted(found: Debrief, _: Translate) -> Finding | NothingToSay:
    votes = found.speaking.outvoted
    if votes.whole < 2:
        return too_few("right calls were challenged", votes.whole, 2)
    if found.speaking.challenged_right_callers < _FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    question = _("When a right call was challenged, in what percentage of votes did it lose?")
    return Finding.of_share(_("{share} challenged right calls lost the vote"), votes, question, _)


def same_few(found: Debrief, _: Translate) -> Finding | NothingToSay:
    who = found.speaking.challengers
    if who.by_the_few.whole < FEWEST_CASES:
        return too_few("challenges", who.by_the_few.whole)
    if who.few < _FEWEST_PEOPLE:
        return _ABOUT_ONE_PERSON
    if not who.lopsided:
        question = _("What percentage of us ever challenged a call?")
        return Finding.of_share(_("{share} people challenged a call"), who.spoke, question, _)
    title = _("The same {few} people made {percent}% of the challenges")
    question = _("What percentage of the challenges came from the {few} who made most?")
    percent = who.by_the_few.percent
    return Finding(
        title.format(few=who.few, percent=percent), Guess(question.format(few=who.few), percent)
    )


def round_length(found: Debrief, _: Translate) -> Finding | NothingToSay:
    competing, together = found.together.competing, found.together.together
    for what, rounds in (("competing", competing), ("together", together)):
        if rounds.rounds < _FEWEST_ROUNDS:
            return too_few(f"rounds were finished {what}", rounds.rounds, _FEWEST_ROUNDS)
    title = _("Together, a round averaged {together} plays. Competing, {competing}")
    question = _("Competing, a round averaged {competing} plays. How many together?")
    return Finding(
        title.format(together=together.plays, competing=competing.plays),
        Guess(question.format(competing=competing.plays), together.plays, unit=""),
    )


def longest(found: Debrief, _: Translate) -> Finding | NothingToSay:
    tables = found.together.longest
    if len(tables) < 2:
        return too_few("tables played a card together", len(tables), 2)
    return Finding(_("Our longest round had {plays} plays").format(plays=tables[0][1]))


def spared(found: Debrief, _: Translate) -> Finding | NothingToSay:
    stuck = found.together.competing.spared
    if stuck.whole < FEWEST_CASES:
        return too_few("competing players were stuck", stuck.whole)
    return Finding.of_share(
        _("Competing, {share} stuck players could have been spared"),
        stuck,
        _("Competing, what percentage of stuck players could the one before have spared?"),
        _,
    )


def newcomers(found: Debrief, _: Translate) -> Finding | NothingToSay:
    new, old = found.merger.challenged
    if min(new.whole, old.whole) < FEWEST_CALLS:
        return too_few("calls by newcomers or residents", min(new.whole, old.whole), FEWEST_CALLS)
    if not new.part + old.part:
        title = _("Nobody was challenged once the tables had mixed")
    elif new.clearly_above(old):
        title = _("Newcomers were challenged more often than residents")
    elif old.clearly_above(new):
        title = _("Residents were challenged more often than newcomers")
    else:
        title = _("No clear gap between challenges to newcomers and to residents")
    question = _("What percentage of the newcomers’ calls were challenged?")
    return Finding(title, Guess(question, new.percent))


def whose_rules(found: Debrief, _: Translate) -> Finding | NothingToSay:
    tables = found.merger.ended_with
    if len(tables) < 2:
        return too_few("tables where both sides played a disputed card", len(tables), 2)
    titles: dict[Side, str] = {
        "residents": _("{share} tables ended up counting the residents’ way"),
        "newcomers": _("{share} tables ended up counting the newcomers’ way"),
        "both": _("{share} tables went on counting both ways"),
    }
    shares = {side: Share(len(found.merger.tables_with(side)), len(tables)) for side in titles}
    commonest = max(shares, key=shares.__getitem__)
    question = _("What percentage of the tables ended up counting the residents’ way?")
    finding = Finding.of_share(titles[commonest], shares[commonest], question, _)
    return finding._replace(guess=Guess(question, shares["residents"].percent))


def gave_way(found: Debrief, _: Translate) -> Finding | NothingToSay:
    new, old = found.merger.gave_way
    if (fewest := min(new.whole, old.whole)) < _FEWEST_PEOPLE:
        return too_few("newcomers or residents had to choose a side", fewest, _FEWEST_PEOPLE)
    title = _("{new} of {newcomers} newcomers gave way, and {old} of {residents} residents")
    return Finding(
        title.format(new=new.part, newcomers=new.whole, old=old.part, residents=old.whole),
        Guess(_("What percentage of the newcomers gave way?"), new.percent),
    )


def reveal(found: Debrief, _: Translate) -> Finding | NothingToSay:
    sets = found.merger.sets
    if len(sets) < 2:
        return NothingToSay("No two tables were taught different rules.")
    return Finding(_("We were taught {sets} different sets of rules").format(sets=len(sets)))
