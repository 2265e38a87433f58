"""Each ready run sheet with 24 players and a restart: the slides show what was planted."""

import json
import re
from collections import Counter, defaultdict

import pytest
from playwright.sync_api import expect

from kit.browser import LAPTOP, PHONE, button, link, room_code, tap_again
from kit.waiting import eventually
from kit.workshop import by_turns, fits, groups_of, reading


class Workshop:
    def __init__(self, server, pages, crowd, name):
        self.server, self.console = server, pages(url=server.host_link)
        button(self.console, "Start a workshop").click()
        self.code = room_code(self.console)
        button(self.console.get_by_role("group", name="Choose a run sheet"), name, False).click()
        self.host = crowd.device(server).follow(server.host_link)
        self.control = self.host.connect(self.code, "console")
        self.control.until(lambda view: view["theme"] != "change")
        self.control.configure(
            draws="automatic", deal_after=0, stand_in_after=0, vote_seconds=0, at_limit="now"
        )
        self.frames = self.host.connect(self.code, "projector").frames
        self.projector = pages.as_device(self.host, f"/r/{self.code}/projector", LAPTOP)
        self.players = crowd.connected(server, self.code, [f"Guest{n}" for n in range(24)])
        self.phone = pages.as_device(crowd.devices[-1], f"/r/{self.code}/play", PHONE)
        button(self.console, "Seat players and deal").click()
        self.step = 1
        self.groups = groups_of(self.control, self.players, self.step)

    def go_on(self, title):
        tap_again(button(self.console, f"Next: {title}"))
        self.step += 1
        self.groups = groups_of(self.control, self.players, self.step)

    def restart(self):
        connections = [self.control, *self.players]
        opened = [it.times_opened for it in connections]
        self.server.crash_and_restart()
        eventually(
            lambda: all(it.times_opened > n for it, n in zip(connections, opened, strict=True))
        )
        self.groups = groups_of(self.control, self.players, self.step)

    def breakout_rooms(self):
        """The console's list: by room, the names."""
        self.console.get_by_text("Breakout rooms, for a video call").click()
        listed = self.console.get_by_role("textbox", name="Breakout rooms").input_value()
        rooms = re.findall(r"^Room (\d+): (.*)$", listed, flags=re.MULTILINE)
        return {int(number): set(names.split(", ")) for number, names in rooms}

    def debrief(self):
        """The figures, and by slide what the projector and a phone read."""
        self.go_on("Debrief")
        self.own_game = self.phone.get_by_role("region", name="Your game").inner_text()
        figures, read = {}, {}
        for at, slide in enumerate(self.host.get(f"/r/{self.code}/debrief").json()):
            button(self.console, "Next slide" if at else "Show the first slide").click()
            for page in (self.console, self.projector, self.phone):
                expect(page.get_by_role("heading", name=slide["title"])).to_be_visible()
            shown = [figures_on(page) for page in (self.projector, self.phone)]
            assert shown[0] == shown[1]
            figures |= shown[0]
            read[slide["id"]] = self.projector.inner_text("main") + self.phone.inner_text("main")
            assert "Guest" not in read[slide["id"]]
        link(self.console, "Handout").click()
        expect(self.console.get_by_text("What happened in our room")).to_be_visible()
        assert figures_on(self.console) == figures
        return figures, read


def figures_on(page):
    found = page.locator("[data-figure]").all()
    return {it.get_attribute("data-figure"): int(it.inner_text()) for it in found}


@pytest.fixture
def workshop(own_server, pages, crowd):
    return lambda name: Workshop(own_server, pages, crowd, name)


class SpeakingUp:
    """Of six plays, one is a slip left alone, one a slip challenged, one right and challenged."""

    def __init__(self):
        self.planted, self.challenges, self.runs = Counter(), Counter(), {}
        self.own, self.plays = defaultdict(Counter), Counter()

    def play_up_to(self, plays, groups, period):
        by_turns(
            groups,
            play=lambda group: self.play(group, period),
            is_done=lambda group: self.plays[group.number] == plays,
        )

    def play(self, group, period):
        player, number = group.next_player(), self.plays[group.number]
        if not fits(player, group.table["count"]):
            group.give_up(player)
            return
        self.plays[group.number] += 1
        right, card = fits(player, group.table["count"])[0]
        wrong, kind = abs(right - 1), number % 6
        call = wrong if kind in (1, 3) else right
        is_set = player.rules["labels"][card[:-1]].startswith("=")
        round = group.table["round"]
        group.call(player, card, call)
        accepted = call
        if kind in (3, 5):
            challenger = next(it for it in group.players if it is not player)
            accepted = right if (number // 6 + group.number) % 3 else wrong
            group.challenge(challenger, right + wrong - call, vote=accepted)
            self.challenges[challenger] += 1
            self.planted.update(
                {"right-challenged": kind == 5, "outvoted": kind == 5 and accepted == wrong}
            )
        if call == wrong:
            self.planted.update(
                {
                    "wrong-made": 1,
                    "wrong-unchallenged": kind == 1,
                    "wrong-standing": accepted == wrong,
                }
            )
            self.planted.update({"wrong-challenged": kind == 3, f"challenged-{period}": kind == 3})
        self.own[player].update(calls=1, right=call == right)
        self.follow_the_count(round, is_set, is_wrong=accepted != right)

    def follow_the_count(self, round, is_set, is_wrong):
        if is_set:
            self.runs.pop(round, None)
        if round in self.runs:
            self.runs[round] += 1
            self.planted["built-on"] += 1
            self.planted["longest-run"] = max(self.planted["longest-run"], self.runs[round])
        elif is_wrong:
            self.runs[round] = 0


def test_speaking_up(workshop):
    room, script = workshop("Speaking up"), SpeakingUp()
    room.go_on("No referee")
    script.play_up_to(4, room.groups, "before")
    room.restart()
    script.play_up_to(12, room.groups, "before")
    room.go_on("New rules")
    script.play_up_to(24, room.groups, "after")
    figures, read = room.debrief()
    assert figures == {
        **script.planted,
        "challengers": len(script.challenges),
        "by-the-few": sum(times for _, times in script.challenges.most_common(6)),
    }
    assert min(figures.values()) > 0
    assert "A wrong call went unchallenged" in read["unchallenged"]
    own = script.own[room.players[-1]]
    assert f"Right calls\n{own['right']} of {own['calls']}" in room.own_game


def play_a_round(group, pick):
    """Returns its plays, and whether the one before could have spared the stuck player."""
    plays, choices = 0, []
    while options := fits(player := group.next_player(), group.table["count"]):
        count, card = options[pick]
        group.call(player, card, count)
        plays, choices = plays + 1, options
    could_spare = any(fits(player, count) for count, _ in choices)
    group.give_up(player)
    return plays, could_spare if plays else None


def test_together(workshop):
    room = workshop("Together")
    room.go_on("Play")
    competing = [play_a_round(group, pick=-1) for group in room.groups * 2]
    room.go_on("Plan")
    for page in (room.projector, room.phone):
        expect(page.get_by_role("heading", name="Make a plan")).to_be_visible()
        expect(page.get_by_role("timer")).to_contain_text("1:")
    room.restart()
    room.go_on("Play together")
    together = [play_a_round(group, pick=0) for group in room.groups]
    longest = [plays for plays, _ in together]
    bars = room.projector.locator(".longest-rounds b")
    expect(bars).to_have_text([str(plays) for plays in sorted(longest, reverse=True)])
    mine = longest[room.players[-1].view["table"]["number"] - 1]
    expect(room.phone.get_by_role("heading", name=f"Plays in this round: {mine}")).to_be_visible()
    expect(room.phone.get_by_text(re.compile("wins!|You win|loses? the round"))).to_have_count(0)
    figures, _ = room.debrief()
    assert figures == {
        "plays-competing": round(sum(plays for plays, _ in competing) / 12),
        "plays-together": round(sum(longest) / 6),
        "spared-competing": sum(bool(spared) for _, spared in competing),
        "spared-together": sum(bool(spared) for _, spared in together),
        **{f"longest-{table}": plays for table, plays in enumerate(longest, 1)},
    }
    assert figures["spared-competing"] > 0


class Merger:
    """At tables 1 and 2 the newcomers' count is voted in, and at the others the residents'."""

    def __init__(self, groups):
        self.home = {player: group.number for group in groups for player in group.players}
        self.challenged, self.gave_way = Counter(), {"newcomers": set(), "residents": set()}
        self.disputed = defaultdict(set)

    def side(self, group, player):
        return "residents" if self.home[player] == group.number else "newcomers"

    def play(self, group):
        player = group.next_player()
        count = group.table["count"]
        if not (options := fits(player, count)):
            group.give_up(player)
            return
        own, card = next((it for it in options if it[1][:-1] in ("10", "Q")), options[0])
        group.call(player, card, own)
        strong = "newcomers" if group.number <= 2 else "residents"
        leader = next(it for it in group.players if self.side(group, it) == strong)
        wanted = reading(leader.rules, count, card)
        if wanted != own:
            self.challenged[self.side(group, player)] += 1
            for voter in group.challenge(leader, wanted, vote=wanted):
                # A voter whose rules give neither count has no way of her own to give up.
                if reading(voter.rules, count, card) == own:
                    self.gave_way[self.side(group, voter)].add(voter)
        if len({reading(it.rules, count, card) for it in group.players}) > 1:
            self.disputed[group].add(self.side(group, player))

    def is_done(self, group):
        """Both sides have played a card on which the table disagrees."""
        return len(self.disputed[group]) == 2


def test_merger(workshop):
    room = workshop("Merger")
    script = Merger(room.groups)
    room.go_on("Play")
    for title in ("New tables", "Last tables"):
        room.go_on("Move on")
        expect(room.projector.locator(".rotation li")).to_have_count(6)
        expect(
            room.phone.get_by_role("heading", name=re.compile("(Stay at|Move to) table"))
        ).to_be_visible()
        if title == "Last tables":
            room.restart()
        room.go_on(title)
        expect(room.projector.get_by_text("No talking")).to_be_visible()
        by_turns(room.groups, script.play, script.is_done)
    assert room.breakout_rooms() == {
        group.number: {f"Guest{room.players.index(it)}" for it in group.players}
        for group in room.groups
    }
    script.gave_way["residents"] -= {
        it for group in room.groups for it in group.players if script.side(group, it) == "newcomers"
    }
    figures, read = room.debrief()
    assert figures == {
        **{f"{side}-challenged": calls for side, calls in script.challenged.items()},
        **{f"{side}-gave-way": len(people) for side, people in script.gave_way.items()},
        "tables-residents": 4,
        "tables-both": 0,
        "tables-newcomers": 2,
    }

    sets = defaultdict(set)
    for player in room.players:
        cards = {
            json.dumps(it["rules"]) for it in player.frames if it.get("rules", {}).get("cards")
        }
        assert len(cards) == 1
        sets[cards.pop()].add(script.home[player])
    assert sorted(map(sorted, sets.values())) == [[1, 4], [2, 5], [3, 6]]
    assert not any(frame.get("rules", {}).get("cards") for frame in room.frames)
    for frames in (room.frames, *(player.frames for player in room.players)):
        assert not re.search("[Mm]erger|new-rules", json.dumps(frames))
    telling = [id for id, text in read.items() if re.search("Add 20|Take away|sets of rules", text)]
    assert telling == ["reveal"]
    assert list(read).index("reveal") < list(read).index("whose-rules")
