"""A real deck of cards on a table, which a script deals. The app is told only what is tapped."""

from ninetynine.game.cards import RANKS

MISTAPS = 0.03
"""The share of cards for which a simulated child, or teacher, taps the key beside the right one."""
NOTICED = 0.5
"""The share of those that she takes back."""


class RealDeck:
    """Ranks alone, since no shipped level cares about suits."""

    def __init__(self, rules, players, rng):
        self.rules, self.rng = rules, rng
        self.pile = list(rules.cards) * 4
        rng.shuffle(self.pile)
        self.hands = {it: [self.pile.pop() for _ in range(rules.hand_size)] for it in players}
        self.turned_up = self.pile.pop() if rules.turn_up else None
        self._played = []

    def play(self, player, count):
        """Put down a card that fits and draw another, or return None if she has none."""
        hand, rules = self.hands[player], self.rules
        fitting = [it for it in hand if rules.count_after(count, it) <= rules.limit]
        if not fitting:
            return None
        card = self.rng.choice(fitting)
        hand.remove(card)
        self._played.append(card)
        if not self.pile:
            self.pile, self._played = self.rng.sample(self._played, len(self._played)), []
        hand.append(self.pile.pop())
        return card

    def key_tapped_for(self, card):
        """The card's own key, or now and then the one beside it."""
        if self.rng.random() >= MISTAPS:
            return card
        keys = [it for it in RANKS if it in self.rules.cards]
        at = keys.index(card)
        return self.rng.choice([*keys[max(0, at - 1) : at], *keys[at + 1 : at + 2]])
