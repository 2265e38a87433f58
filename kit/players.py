"""Simulated players with no browser, who work out right moves from their own screen's view."""

import threading
import time
from functools import cache

import msgspec

from kit.clients import Device
from kit.waiting import eventually
from ninetynine.game.reminder import reminder
from ninetynine.game.rulebook import SHIPPED, shipped_rules


@cache
def _by_wording():
    cards = {name: msgspec.to_builtins(reminder(shipped_rules(name))) for name in SHIPPED}
    return {str((card["cards"], card["lines"])): name for name, card in cards.items()}


def rules_on(card):
    """By what the reminder card says, since a silent change keeps the old title."""
    return shipped_rules(_by_wording()[str((card["cards"], card["lines"]))])


def fitting(rules, count, cards):
    """Each card and choice that fits, with its count, the highest first."""
    plays = [
        (card, choice, rules.count_after(count, card, choice))
        for card in cards
        for choice in rules.choices(card)
    ]
    return sorted((play for play in plays if play[2] <= rules.limit), key=lambda play: -play[2])


def right_move(view, rules):
    """What a faultless player would send now, if anything."""
    table, task = view.get("table"), view.get("task")
    if view["room"]["paused"] or not table:
        return None
    ask = {"person": view.get("person"), "turn": table["turn"]}
    if "draw" in view:
        return ask | {"do": "draw-card", "turn": view["draw"]["turn"]}
    if task == "choose":
        plays = fitting(rules, table["count"], [card["card"] for card in view.get("hand", ())])
        if not plays:
            return ask | {"do": "cant-play"}
        card, choice, count = plays[0]
        if rules.effects[card].choose_next:
            ask["next"] = view["may_go_next"][-1]
        return ask | {"do": "call", "card": card, "choice": choice, "call": count, "ms": 1500}
    if task:
        pending = table["pending"]
        amounts = pending.get("amounts") or [None]
        count = rules.count_after(table["count"] or 0, pending["card"], amounts[0])
        return ask | {"do": task.replace("opening", "call-opening"), "call": count, "ms": 1500}
    if view.get("may_deal"):
        return {"do": "deal-next", "person": view["person"], "round": table["round"]}
    return None


class Autoplayer(threading.Thread):
    """Plays until its connection closes. `twist(player, view, rules, move)` may change a move."""

    def __init__(self, connection, twist=None, pause=0.0, deals=True, rules=None):
        super().__init__(daemon=True)
        self.connection, self.twist, self.pause, self.deals = connection, twist, pause, deals
        self.house_rules, self.made = rules, []
        self.resting = False
        self.start()

    def run(self):
        connection = self.connection
        while not connection.closed:
            with connection.changed:
                view, card = connection.view, connection.rules
            rules = self.house_rules or rules_on(card)
            move = None if self.resting else right_move(view, rules)
            if move and self.twist:
                move = self.twist(self, view, rules, move)
            if move and (self.deals or move["do"] != "deal-next"):
                time.sleep(self.pause)
                if "refused" not in connection.ask(**move):
                    self.made.append((view, rules, move))
            with connection.changed:
                connection.changed.wait_for(lambda view=view: connection.view is not view, 0.5)


class Crowd:
    """Devices that join a room by name, and are all closed together."""

    def __init__(self):
        self.devices = []

    def device(self, server):
        """Return a new device. `server` is a `Server`, an `App`, or the URL of a proxy."""
        self.devices.append(Device(server) if isinstance(server, str) else server.local_device())
        return self.devices[-1]

    def connected(self, server, code, names, invitation=None):
        return [self.device(server).join(code, name, invitation).connect(code) for name in names]

    def playing(self, server, code, names, invitation=None, **style):
        return [Autoplayer(it, **style) for it in self.connected(server, code, names, invitation)]

    def close(self):
        for device in self.devices:
            device.close()


def seated(server, host, crowd, people=4, **settings):
    """Deal a casual game. Return its code, its console and the players' connections."""
    code = host.open_room()
    console = host.connect(code, "console")
    console.configure(**settings) if settings else None
    connections = crowd.connected(server, code, [f"P{n}" for n in range(people)])
    console.do("seat-players")
    for connection in connections:
        connection.until(lambda view: "hand" in view)
    return code, console, connections


def on_turn(connections):
    """Wait until a player is asked to move. Return her connection and a right move."""
    connection = eventually(lambda: next((it for it in connections if "task" in it.view), None))
    return connection, right_move(connection.view, rules_on(connection.rules))
