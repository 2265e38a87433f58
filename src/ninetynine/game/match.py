"""A match: the series of rounds at one table, with its scores and whose deal is next.

Under some rules each player starts with tokens, which are lives. The first player to be stuck in a
round gives one up, and the last player who has one wins the match.
"""

from collections import Counter
from collections.abc import Sequence

from ninetynine.game.round import Round
from ninetynine.game.rules import Rules


class Match:
    """The scores at one table.

    A player is any number that the caller likes. Players may come and go between rounds.
    """

    def __init__(self) -> None:
        self.wins: Counter[int] = Counter()
        """The rounds that each player has won, or the matches if rounds have no winner."""
        self.losses: Counter[int] = Counter()
        self.champion: int | None = None
        """The last player with a token.

        It is set when the match ends, and cleared at the next deal.
        """
        self._spent: Counter[int] = Counter()
        self._dealers: tuple[int, ...] = ()

    def tokens(self, player: int, rules: Rules) -> int:
        """The number of tokens that the player has left."""
        return max(0, rules.tokens - self._spent[player])

    def line_up(self, players: Sequence[int], rules: Rules) -> tuple[list[int], int]:
        """The players of the next round, clockwise, and the dealer's seat among them."""
        playing = [player for player in players if self.tokens(player, rules)]
        if self.champion is not None or len(playing) < 2:
            playing = list(players)
        dealer = next((player for player in self._dealers if player in playing), playing[0])
        return playing, playing.index(dealer)

    def begin(self, playing: Sequence[int], rules: Rules) -> None:
        """Note a deal. If it includes a player who has no token, everyone's tokens start afresh."""
        if self.champion is not None or not all(self.tokens(player, rules) for player in playing):
            self._spent.clear()
        self.champion = None

    def score(self, playing: Sequence[int], round: Round) -> None:
        """Score a round whose seats held the players in `playing`.

        Raises ValueError if the round is not over.
        """
        outcome = round.outcome
        if outcome is None:
            raise ValueError("the round is not over")
        if outcome.winner is not None:
            self.wins[playing[outcome.winner]] += 1
        if outcome.loser is not None:
            self.losses[playing[outcome.loser]] += 1
        self._dealers = (*playing[outcome.next_dealer :], *playing[: outcome.next_dealer])
        if round.rules.tokens and round.out:
            self._spent[playing[round.out[0]]] += 1
            left = [player for player in playing if self.tokens(player, round.rules)]
            if len(left) == 1:
                self.champion = left[0]
                if round.rules.winner == "nobody":
                    self.wins[self.champion] += 1
