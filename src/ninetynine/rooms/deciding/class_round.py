"""Decides a whole-class round: one hand on the projector, which moves only when someone presses.

A beat is what is shown between two presses, and a lean is the need whose sums the round favours.
"""

from ninetynine.game.cards import Card
from ninetynine.game.rules import Rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.class_needs import LeanOnOffer, leans_on_offer, rules_for_example
from ninetynine.rooms.coming_rules import coming_rules, projected_rules
from ninetynine.rooms.deciding.class_deals import best_deal, usual_play
from ninetynine.rooms.deciding.dealing import abandon_all, dismiss
from ninetynine.rooms.deciding.decision import Decision, RefusalError, stale
from ninetynine.rooms.state.class_round import CLASS, ClassRound
from ninetynine.rooms.state.room import Room


def deal(decision: Decision, command: cmd.DealClassRound) -> None:
    room, last = decision.room, decision.room.play.class_round
    offer = _lean_asked_for(room, command)
    lean, rng = offer and offer.lean, decision.chance.of("class round", room.log.seq)
    (rules, deck), first_sum = _rules_and_deck(room), None
    if offer and command.as_example:
        rules = rules_for_example(room, offer)
        deck, first_sum = list(rules.effects), offer.lean.first_sum(rules, offer.example, rng)
    round = best_deal(rules, deck * rules.decks(2), lean, rng, first_sum)
    pauses = room.play.stage in ("playing", "stopped") and not room.play.paused
    if pauses:
        decision.emit(ev.Paused(True))
    decision.emit(
        ev.ClassRoundDealt(
            rules=rules,
            dealer=round.dealer,
            hands=round.dealt_hands,
            pile=round.dealt_pile,
            count=round.count,
            opponent=command.opponent or (last.opponent if last else "bot"),
            lean=lean,
            paused_play=pauses or bool(last and last.paused_play),
        )
    )
    if first_sum:
        decision.emit(ev.BeatShown("ask", round.hands[CLASS][0], first_sum[2]))
    else:
        decision.emit(ev.BeatShown("choose"))


def _lean_asked_for(room: Room, command: cmd.DealClassRound) -> LeanOnOffer | None:
    key, last = command.lean, room.play.class_round
    if key is None and last is not None:
        key = last.lean.key if last.lean else ""
    offers = [] if key == "" else leans_on_offer(room)
    named = next((it for it in offers if it.lean.key == key), None)
    if named is None and command.lean:
        raise RefusalError("invalid", "Nobody has that need now.")
    return named or next(iter(offers), None)


def _rules_and_deck(room: Room) -> tuple[Rules, list[Card]]:
    """The rules that everyone has been told of. Of secret ones, only the cards that agree."""
    rules, told = projected_rules(room)[0], coming_rules(room).announced
    sets = told.taught if told.is_secret(rules) else (rules,)
    deck = [
        card
        for card, effect in rules.effects.items()
        if all(it.effects[card] == effect and it.bounce == rules.bounce for it in sets)
    ]
    if len(deck) * rules.decks(2) < 2 * rules.hand_size + 2:
        raise RefusalError("invalid", "A round on the projector would give the secret rules away.")
    return rules, deck


def follow_the_rules(decision: Decision, before: Rules) -> None:
    """Deal any whole-class round again if the room's rules are no longer those of `before`."""
    room = decision.room
    if room.play.class_round and projected_rules(room)[0] is not before:
        try:
            deal(decision, cmd.DealClassRound())
        except RefusalError:
            close(decision)


def step(decision: Decision, command: cmd.StepClassRound) -> None:
    current = decision.room.play.class_round
    if current is None or current.shown != command.shown:
        raise stale()
    beat = current.beat
    if command.back and len(current.beats) > 1:
        decision.emit(ev.BeatTakenBack())
    elif command.back or beat.name == "over" or (command.card and beat.name != "choose"):
        raise stale()
    elif command.card:
        _show_chosen_card(decision, current, command.card, command.choice)
    elif beat.name == "choose":
        _show_usual_card(decision, current)
    elif beat.name == "count":
        _go_on(decision, current)
    else:
        decision.emit(ev.BeatShown("jumps" if beat.name == "ask" else "count", *beat[2:]))


def _show_chosen_card(
    decision: Decision, current: ClassRound, card: Card, choice: int | None
) -> None:
    """Ask about any card in the hand. That it does not fit is for the class to find out."""
    round = current.round
    hand = [] if round.turn is None else round.hands[round.turn]
    if card not in hand or choice not in round.rules.choices(card):
        raise RefusalError("invalid", "That card is not in the hand.")
    decision.emit(ev.BeatShown("ask", card, choice))


def _show_usual_card(decision: Decision, current: ClassRound) -> None:
    play = usual_play(current.round, current.lean)
    decision.emit(ev.BeatShown("ask", play.card, play.choice) if play else ev.BeatShown("over"))


def _go_on(decision: Decision, current: ClassRound) -> None:
    """Play the card whose count has been shown, if it fits, and begin the next turn."""
    round, (_, _, card, choice) = current.round, current.beat
    assert card is not None
    assert round.turn is not None
    if round.rules.count_after(round.count, card, choice) <= round.rules.limit:
        rng = decision.chance.of("class round", decision.room.log.seq)
        reshuffle = None if round.pile else tuple(rng.sample(round.discards, len(round.discards)))
        decision.emit(ev.ClassCardPlayed(round.turn, card, choice, reshuffle))
    if round.outcome is not None:
        decision.emit(ev.BeatShown("over"))
    elif round.turn == CLASS or current.opponent == "host":
        decision.emit(ev.BeatShown("choose"))
    else:
        _show_usual_card(decision, current)


def close(decision: Decision) -> None:
    current = decision.room.play.class_round
    if current is None:
        raise stale()
    decision.emit(ev.ClassRoundClosed())
    if current.paused_play:
        decision.emit(ev.Paused(False))


def replace_sample_game(decision: Decision) -> None:
    """Clear away the table of a stored room in the stage `sample`, and show a round instead."""
    room = decision.room
    abandon_all(decision)
    for person in list(room.people.values()):
        if person.filler and person.status == "here":
            dismiss(decision, person, "removed")
    decision.emit(ev.Seated(()))
    decision.emit(ev.Staged("lobby" if room.play.started_at is None else "stopped"))
    if not coming_rules(room).announced.taught:
        deal(decision, cmd.DealClassRound())
