"""Applies the events of a whole-class round. None of them makes a call or changes a table."""

from ninetynine.game.moves import Draw, Play, Stuck
from ninetynine.game.round import Round
from ninetynine.rooms import events as ev
from ninetynine.rooms.state.class_round import Beat, ClassRound
from ninetynine.rooms.state.room import Room


def apply_to_class_round(room: Room, event: ev.ClassRoundEvent) -> None:
    if isinstance(event, ev.ClassRoundDealt):
        round = Round(room.play.shared(event.rules), event.dealer, event.hands, event.pile)
        round.count = event.count
        room.play.class_round = ClassRound(
            round, event.count, event.opponent, event.lean, event.paused_play
        )
    current = room.play.class_round
    if current is None:
        raise ValueError("no whole-class round is being played")
    current.shown, round = room.log.seq + 1, current.round
    match event:
        case ev.ClassRoundDealt():
            pass
        case ev.BeatShown():
            if event.name == "over" and round.turn is not None:
                round.make(Stuck(round.turn))
            current.beats.append(Beat(event.name, len(round.moves), event.card, event.choice))
        case ev.ClassCardPlayed():
            round.make(Play(event.seat, event.card, event.choice))
            round.plan_reshuffles([event.reshuffle] if event.reshuffle else [])
            if round.drawer is not None:
                round.make(Draw(event.seat))
        case ev.BeatTakenBack():
            current.beats.pop()
            current.round = _as_it_was(current)
        case ev.ClassRoundClosed():
            room.play.class_round = None


def _as_it_was(current: ClassRound) -> Round:
    """The round at its present beat. It forgets later reshuffles, since other cards may follow."""
    played = current.round
    round = Round(played.rules, played.dealer, played.dealt_hands, played.dealt_pile)
    round.count = current.start
    for move in played.moves[: current.beat.moves]:
        if isinstance(move, Draw) and not round.pile:
            round.plan_reshuffles([played.reshuffles[len(round.reshuffles)]])
        round.make(move)
    return round
