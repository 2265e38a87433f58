"""Workshop players who follow only their own reminder card, and move when a test tells them to."""

from kit.waiting import eventually


def reading(card, count, played):
    """What the reminder `card` makes of the card that is played."""
    label = card["labels"][played[:-1]].replace("−", "-")
    if label.startswith("="):
        return int(label[1:])
    amount = int(label) if label[0] in "+-" else 0
    bounces = count + amount > 99 and any("take it away" in line for line in card["lines"])
    return max(0, count - amount if bounces else count + amount)


def fits(player, count):
    """Each card that fits, with its count, the lowest first."""
    cards = [it["card"] for it in player.view.get("hand", ())]
    counts = [(reading(player.rules, count, card), card) for card in cards]
    return sorted(it for it in counts if it[0] <= 99)


class Group:
    """Those at one table. Draws must be automatic, and deals by hand."""

    def __init__(self, number, players):
        self.number, self.players = number, players

    @property
    def table(self):
        return self.players[0].view["table"]

    def do(self, player, do, **fields):
        player.do(do, person=player.view["person"], **fields)
        for it in self.players:
            with it.changed:
                assert it.changed.wait_for(lambda it=it: it.number >= player.number, 30)

    @property
    def is_closing(self):
        return any(it.view["table"]["phase"] == "closing" for it in self.players)

    def next_player(self):
        """Deals first, if the round is over."""
        eventually(lambda: not self.is_closing)
        if self.table["phase"] == "over":
            self.do(self.players[0], "deal-next", round=self.table["round"])
        player = eventually(lambda: next((it for it in self.players if "task" in it.view), None))
        if player.view["task"] == "opening":
            count = reading(player.rules, 0, self.table["top"])
            self.do(player, "call-opening", turn=self.table["turn"], call=count)
            return self.next_player()
        return player

    def call(self, player, card, count):
        self.do(player, "call", turn=self.table["turn"], card=card, call=count, ms=900)

    def give_up(self, player):
        self.do(player, "cant-play", turn=self.table["turn"])

    def challenge(self, challenger, count, vote):
        """Returns the voters, who all vote alike."""
        turn = self.table["call"]["turn"]
        self.do(challenger, "challenge", turn=turn, count=count)
        voters = [it for it in self.players if it.view.get("task") == "vote"]
        for voter in voters:
            self.do(voter, "vote", turn=turn, count=vote)
        return voters


def by_turns(groups, play, is_done):
    """Each table plays until it is done. One whose round is closing holds no other up."""
    while waiting := [group for group in groups if not is_done(group)]:
        play(next((group for group in waiting if not group.is_closing), waiting[0]))


def groups_of(control, players, step):
    """Once that step has been dealt, and every player has heard of it."""
    rows = control.until(lambda view: view["step"] == step)["tables"]
    control.do("show", slide=None)
    eventually(lambda: all(it.number >= control.number for it in players))
    by_id = {it.view["person"]: it for it in players}
    return [Group(row["number"], [by_id[id] for id in sorted(row["members"])]) for row in rows]
