"""The game loop of `ninety-nine play`: rounds between people at one keyboard and bots."""

from random import Random

from rich.console import Group, RenderableType
from rich.text import Text

from ninetynine.bots.strategies import Bot, careful
from ninetynine.cli.terminal import news
from ninetynine.cli.terminal.screen import Display
from ninetynine.cli.terminal.seats import Player
from ninetynine.cli.terminal.table import rules_picture, score_of, scoreboard, table_picture
from ninetynine.cli.terminal.turn import ask_call, ask_move
from ninetynine.game.cards import Card
from ninetynine.game.match import Match
from ninetynine.game.moves import Draw, Play
from ninetynine.game.round import Round
from ninetynine.game.rulebook.trials import MOST_PLAYS
from ninetynine.game.rules import Rules
from ninetynine.sums.narration import Narrator

BEATS_FOR_A_CORRECTION = 3


class Game:
    def __init__(
        self, rules: Rules, players: list[Player], rng: Random, screen: Display, bot: Bot = careful
    ) -> None:
        self.bot = bot
        self.rules = rules
        self.players = players
        self.rng = rng
        self.screen = screen
        self.match = Match()
        self._keyboard_is_shared = sum(not player.is_bot for player in players) > 1
        self._round_number = 0
        self._playing: list[int] = []
        """The index in `players` of whoever is in each seat of this round."""
        self._at_keyboard: Player | None = None

    def run(self) -> None:
        """Play rounds until the players stop, however they do it, and leave the scores behind."""
        try:
            with self.screen.opened():
                while self._play_again(self._play_round()):
                    pass
        except (EOFError, KeyboardInterrupt):
            self.screen.console.line()
        self.screen.console.print(scoreboard(self.players, self.match, self.rules))
        self.screen.console.print("Thanks for playing.")

    def _play_round(self) -> Round:
        self._playing, dealer = self.match.line_up(range(len(self.players)), self.rules)
        self.match.begin(self._playing, self.rules)
        self._round_number += 1
        self._at_keyboard = None
        round = Round.deal(self.rules, len(self._playing), self.rng, dealer)
        self.screen.forget()
        self._start_count(round)
        narrator, bot_turns = Narrator(round), 0
        # Under some house rules, bots left to themselves can keep a round going for ever.
        while (seat := round.turn) is not None and bot_turns < MOST_PLAYS:
            bot_turns = bot_turns + 1 if self._player(seat).is_bot else 0
            self._take_turn(round, narrator, seat)
        if round.outcome is not None:
            self.match.score(self._playing, round)
        return round

    def _start_count(self, round: Round) -> None:
        """Announce the deal and any turned-up card, which the dealer may have to call."""
        dealer = self._player(round.dealer)
        if self._round_number == 1:
            self._introduce()
        if not round.discards:
            self.screen.tell(Text.assemble((dealer.name, "bold"), " dealt. The count starts at 0."))
            return
        card, call = round.discards[0], round.count
        if self.rules.opening_call and not dealer.is_bot:
            asking = Text(f"{dealer.name} dealt. Call the count of the turned-up card.")
            self.screen.show(self._table(round, count_known=False), asking)
            call = ask_call(self.screen, self.rules, 0, card)
            self._count_call(dealer, call == round.count)
        if self.rules.opening_call:
            self.screen.tell(news.called(dealer.name, "turned up", card, call))
        else:
            self.screen.tell(news.started(dealer.name, card, call))
        self._correct(round, call, 0, card, None)

    def _introduce(self) -> None:
        self.screen.show(rules_picture(self.rules, self.screen.console.width), news=False)
        if self.screen.live:
            self.screen.ask("Press Enter to deal.")

    def _take_turn(self, round: Round, narrator: Narrator, seat: int) -> None:
        player = self._player(seat)
        if player.is_bot:
            watching = all(self._player(other).is_bot for other in self._still_in(round))
            self.screen.linger(self._table(round), 0.4 if watching else 1)
            move = self.bot(round.view(seat), self.rng)
        else:
            self._hand_over(round, player)
            greeting = f"{player.name}," if self._keyboard_is_shared else "Your turn:"
            move = ask_move(self.screen, round, seat, self._table(round), greeting, self._names())
        narrated = narrator.make(move)
        if not isinstance(move, Play):
            self.screen.tell(news.stuck(player.name, self.rules))
            return
        if round.drawer is not None:
            narrator.make(Draw(seat))
        call = narrated.after if move.call is None else move.call
        self._count_call(player, right=not narrated.slips)
        line = news.called(player.name, "played", move.card, call)
        if not player.is_bot and not narrated.slips:
            line.append(" Right!", "green")
        self.screen.tell(line + news.order_of_play(narrated, self._names()))
        self._correct(round, call, narrated.before, move.card, move.choice)

    def _correct(
        self, round: Round, call: int, before: int, card: Card, choice: int | None
    ) -> None:
        """Explain the sum if the call was wrong, and give time to read it before a bot moves."""
        if call != round.count:
            self.screen.tell(news.correction(self.rules, before, card, choice))
            if round.turn is not None and self._player(round.turn).is_bot:
                self.screen.linger(self._table(round), BEATS_FOR_A_CORRECTION)

    def _hand_over(self, round: Round, player: Player) -> None:
        """Show no hand until its owner has the keyboard."""
        if self._keyboard_is_shared and player is not self._at_keyboard:
            self.screen.hand_over(self._table(round), player.name)
        self._at_keyboard = player

    def _play_again(self, round: Round) -> bool:
        """Show the round's result, and ask whether to play another."""
        lines = [news.result(round, self._names())]
        question = "Another round?"
        if self.rules.tokens and round.outcome and round.out:
            loser = self._playing[round.out[0]]
            last = "" if self.match.tokens(loser, self.rules) else ", the last one"
            lines.append(Text(f"{self.players[loser].name} gave up a token{last}."))
        if self.match.champion is not None:
            champion = self.players[self.match.champion].name
            lines.append(Text(f"{champion} won the match!", "bold green"))
            question = "Another match?"
        self.screen.show(self._table(round), Group(*lines))
        while (answer := self.screen.ask(f"{question} (Y/n)")) not in ("", "y", "yes"):
            if answer in ("n", "no", "q"):
                return False
            self.screen.warn("Type y to play on, or n to stop.")
        return True

    def _table(self, round: Round, count_known: bool = True) -> RenderableType:
        seats = [
            (self.players[number], score_of(self.match, number, self.rules))
            for number in self._playing
        ]
        return table_picture(
            round, self._round_number, seats, count_known, self.screen.console.width
        )

    def _player(self, seat: int) -> Player:
        return self.players[self._playing[seat]]

    def _names(self) -> list[str]:
        return [self.players[number].name for number in self._playing]

    @staticmethod
    def _still_in(round: Round) -> list[int]:
        return [seat for seat in range(len(round.hands)) if seat not in round.out]

    @staticmethod
    def _count_call(player: Player, right: bool) -> None:
        player.calls += 1
        player.right_calls += right
