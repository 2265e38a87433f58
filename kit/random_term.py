"""Plays a random term through the app, and keeps its own record of what really happened.

Lessons are simulated at speed and stored while still open, so that the app takes them up live.
Everything else is done through the app's own pages: moves, corrections, merges and practice.
"""

import json
import re
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from random import Random

from msgspec.structs import replace

from kit import lesson as lessons
from kit import simulated_class
from kit.editing import save_edit
from kit.growing_pupils import growing_pupils
from kit.oracle import LEVELS, Sum
from kit.players import right_move, rules_on
from kit.simulated_pupils import GUESSES, HABITS, mixed_pupils
from kit.simulated_real_cards import RealCardsLesson
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.creatures import CREATURES
from ninetynine.store.classes import classes
from ninetynine.store.database.database import open_database
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.report_rows import calls_of
from ninetynine.store.rooms.rooms import room_by_code

CHILDREN = ("Ada", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Ivy")
NEVER_COMES, SECOND_NAME = "Hal", "Addy"
"""The class's list has Ada twice, as Ada and as Addy."""
FIRST_NOON = datetime(2060, 9, 6, 12)
EVENTS = frozenset({
    "quick sums", "wrong name", "correction", "correction undone", "merge", "merge undone",
    "erased lesson", "restart", "move", "class moved", "practice",
    "proposal accepted", "proposal ignored", "proposal undone",
})  # fmt: skip
"""All that can happen in a term."""
_MINUTES = (0, 0.2, 3, 5, 5, 8, 8, 8, 10, 10, 12, 12)
"""The lengths of lessons. Some are broken off at once."""
_EQUIPMENT = (
    None,
    *({"devices": it} for it in (0, 0, 1, 2, 2, 2)),
    {"devices": 1, "plan": "stations"},
)
"""The devices of a lesson with two decks, or None for a lesson on screens."""
_FIRST_TRIES = ("play", "opening", "check", "own", "quick")


class Child:
    """A simulated pupil with one trait, which may come and go from lesson to lesson."""

    TRAITS = ("habit", "passing habit", "slow", "guesses", "counts", "grows", "mistypes", "asks")

    def __init__(self, trait, rng):
        self.trait = trait
        self.pupil = (
            rng.choice(growing_pupils(3, rng)) if trait == "grows" else mixed_pupils(1, rng)[0]
        )
        self.pupil.seconds = self._seconds = rng.uniform(3, 6)
        self._habit = rng.choice([*HABITS, "forgets the carry"])
        self._turns_at = rng.randint(1, 3)
        self.asks_for_help = False

    def __getattr__(self, name):
        return getattr(self.pupil, name)

    def before_lesson(self, number, rng):
        pupil, trait, is_early = self.pupil, self.trait, number < self._turns_at
        has_habit = (trait == "habit" and rng.random() < 0.8) or (
            trait == "passing habit" and is_early
        )
        pupil.habit, pupil.habit_rate = self._habit if has_habit else None, rng.uniform(0.5, 1)
        guesses = rng.random() < (0.5 if trait == "guesses" else 0.02)
        pupil.guess, pupil.guess_rate = rng.choice(list(GUESSES)) if guesses else None, 0.95
        pupil.fingers = 0.8 if trait == "counts" and is_early else 0
        pupil.seconds = 9 if pupil.fingers else self._seconds
        self.asks_for_help = trait == "asks" and rng.random() < 0.4
        if trait == "slow":
            pupil.seconds = rng.uniform(20, 45)

    def answer(self, count, amount, right, rng):
        call = abs(self.pupil.answer(count, amount, right, rng))
        if self.trait == "mistypes" and rng.random() < 0.12:
            return int(rng.choice([str(call)[-1], str(call) + str(call)[-1]]))
        return call


class _Lesson(simulated_class.Lesson):
    """A simulated lesson in which a child may open the hundred chart on her turns."""

    def _send(self, batch, device):
        if device.pupil.asks_for_help and isinstance(device.command, cmd.Call):
            device.command = replace(device.command, helped=True)
        super()._send(batch, device)


class _RealCardsLesson(RealCardsLesson):
    """A simulated lesson in which nobody types a number that the device would hand back."""

    def _attempt(self, person, count, amount):
        call, seconds = super()._attempt(person, count, amount)
        return min(call, 99), seconds


@dataclass
class Call:
    number: int
    kind: str
    sum: Sum
    really: str
    """The name of the child who made the call."""
    under: str
    """The name on the class's list for which it counts."""


@dataclass
class Room:
    number: int
    code: str
    day: str
    is_practice: bool = False
    calls: list[Call] = field(default_factory=list)
    seats: dict[str, int] = field(default_factory=dict)
    has_real_cards: bool = False
    corrections: int = 0

    @property
    def path(self):
        return f"/r/{self.code}"


@dataclass
class Move:
    child: str
    was: str
    to: str
    rooms: int
    """How many rooms had been opened by then."""


class Term:
    """`play` yields whenever there is something new to read, with the name of what happened.

    With `real_cards`, most lessons have two decks, and table devices, stations or neither.
    """

    def __init__(self, app, crowd, seed, real_cards=False):
        self.real_cards = real_cards
        self.app, self.crowd, self.rng = app, crowd, Random(seed)
        self._sleep_until(max(FIRST_NOON, self._next_noon))
        self.host = app.local_device().follow(app.owners_link())
        self.class_id = self.host.make_class([*CHILDREN, NEVER_COMES, SECOND_NAME], f"C{seed}")
        self.path = f"/host/classes/{self.class_id}"
        self.ids = {it.name: it.id for it in self._read(classes.pupils_of, self.class_id)}
        for name, creature in zip(CHILDREN, CREATURES, strict=False):
            form = f"/host/pupils/{self.ids[name]}/supports"
            save_edit(self.host, form, creature=creature, own_sums="on")
        traits = self.rng.sample(Child.TRAITS, len(CHILDREN))
        self.children = {
            name: Child(it, self.rng) for name, it in zip(CHILDREN, traits, strict=True)
        }
        self.rooms, self.moves, self.is_merged, self._opened = [], [], False, 0
        self.class_level, self._own_levels = "classroom", {}
        self._inherits = False
        self.console = None
        """The console of the lesson that is open, if any."""
        self.devices = {}
        """By name, the devices of the children in the latest room."""
        self.events = set()

    # The record.

    @property
    def names(self):
        return [it for it in self.ids if self.listed_as(it) == it]

    def listed_as(self, name):
        return "Ada" if name == SECOND_NAME and self.is_merged else name

    def level_of(self, name):
        return self._own_levels.get(name) or self.class_level

    def calls_of(self, name, rooms):
        return [it for room in rooms for it in room.calls if self.listed_as(it.under) == name]

    def sums_of(self, name, rooms, helped=False):
        first = (it.sum for it in self.calls_of(name, rooms) if it.kind in _FIRST_TRIES)
        return [it for it in first if it.helped == helped]

    def check_the_export(self):
        """Assert that the export by call gives each child exactly the calls that are hers."""
        stored, recorded = {}, {}
        for row in lessons.exported(self.host, self.path):
            facts = [row[it] for it in ("kind", "count", "amount", "call", "helped", "source")]
            stored.setdefault(row["name"], []).append(facts)
        for name in self.names:
            for call in self.calls_of(name, self.rooms):
                it = call.sum
                facts = (call.kind, it.count, it.amount, it.call, int(it.helped), it.source)
                recorded.setdefault(name, []).append(
                    ["" if it is None else str(it) for it in facts]
                )
        assert stored == recorded

    # The term.

    def play(self, lessons=6):
        rng = self.rng
        if rng.random() < 0.3:
            self._move_the_class(rng.choice(LEVELS))
        self.host.post(f"{self.path}/alone", allowed="yes")
        for number in range(lessons):
            room = self._open_lesson(number, rng.choice(_MINUTES))
            if rng.random() < 0.3:
                self._restart()
            self._connect(room)
            self._by_chance(
                (self._put_mix_ups_right, 0.5),
                (self._move_someone, 0.2),
                (self._erase_a_lesson, 0.05),
            )
            yield "lesson"
            self.console.do("end")
            self.console.close()
            self.console = None
            yield "ending"
            self.app.clock.sleep(3600)
            self._follow_proposals()
            self.devices = {}
            self._by_chance(
                *[(self._move_someone, 0.4)] * 3,
                (self._move_the_class, 0.2),
                (self._put_mix_ups_right, 0.5),
                (self._merge_or_part, 0.4),
                (self._erase_a_lesson, 0.1),
                (self._practise, 0.4),
            )
            if self.devices or number == lessons - 1 or rng.random() < 0.2:
                yield "evening"
            self._sleep_until(self._next_noon)

    @property
    def _now(self):
        return datetime.fromtimestamp(self.app.clock.wall_ms() / 1000)

    @property
    def _next_noon(self):
        return self._now.replace(hour=12, minute=0) + timedelta(days=1)

    def _sleep_until(self, moment):
        self.app.clock.sleep(moment.timestamp() - self._now.timestamp())

    def _by_chance(self, *chances):
        for happen, chance in chances:
            if self.rng.random() < chance:
                happen()

    def _read(self, query, *arguments):
        with self.app.services.db.reading() as c:
            return query(c, *arguments)

    def _new_room(self, code, **fields):
        self._opened += 1
        day = self._now.date().isoformat()
        self.rooms.append(Room(self._opened, code, day, **fields))
        return self.rooms[-1]

    def _record(self, room, row, really, under):
        seconds, turn = (it and it / 1000 for it in (row.ms, row.turn_ms))
        how = (row.helped, room.number, row.card, row.source, turn, row.fingers)
        done = Sum(row.count, row.amount, row.call, seconds, *how)
        room.calls.append(Call(row.number, row.kind, done, really, under))

    def _open_lesson(self, number, minutes):
        rng, quick_sums = self.rng, number == 0 and self.rng.random() < 0.5
        equipment = rng.choice(_EQUIPMENT) if self.real_cards else None
        if equipment:
            quick_sums, minutes = False, 3 * minutes
        here = rng.sample(CHILDREN, len(CHILDREN) - rng.choice((0, 1, 1, 2)))
        playing = {name: name for name in sorted(here)}
        away = [it for it in CHILDREN if it not in here]
        if away and not quick_sums and rng.random() < 0.6:
            playing[away[0]] = playing.pop(here[0])
            self.events.add("wrong name")
        if playing.get("Ada") == "Ada" and not self.is_merged and rng.random() < 0.4:
            playing[SECOND_NAME] = playing.pop("Ada")
        for child in self.children.values():
            child.before_lesson(number, rng)
        listed = self._read(classes.class_list, self.class_id)
        pupils = [it for it in listed.pupils if it.name in playing]
        if equipment:
            # With real cards nobody signs in, so whoever is on the list is seated.
            listed = listed._replace(pupils=tuple(pupils))
        with closing(open_database(self.app.data)) as database:
            kind = partial(_RealCardsLesson, decks=2, **equipment) if equipment else _Lesson
            lesson = kind(
                pupils,
                rng,
                self.app.clock.wall_ms(),
                [self.children[playing[it.name]] for it in pupils],
                simulated_class.earlier_sums(database, self.class_id),
                listed=listed,
                quick_sums=quick_sums,
                stand_in_after=0,
                own_sums=rng.random() < 0.85,
            ).play(minutes, ends=False)
            self.app.clock.sleep(60 * minutes + 1)
            room = self._new_room(lesson.store(database).code)
        names = {pupil: name for name, pupil in self.ids.items()}
        room.seats = {names[it]: seat for it, seat in lesson.directory.seats_of_pupils.items()}
        seated = {seat: name for name, seat in room.seats.items()}
        room.has_real_cards = bool(equipment)
        taken_back = {it for moved in lesson.changes.moved for it in moved.calls}
        for row in (it for it in lesson.changes.calls if it.number not in taken_back):
            self._record(room, row, playing[seated[row.person]], seated[row.person])
        for pupil, mark in lesson.marks:
            self._own_levels[names[pupil]] = mark.level
            self.events.add("quick sums")
        return room

    def _connect(self, room):
        self.console = self.host.connect(room.code, "console")
        invitation = self.host.invitation(room.code)
        self.devices = {
            name: self.crowd.device(self.app).join(room.code, name, invitation)
            for name in sorted({it.under for it in room.calls})
            if not room.has_real_cards
        }

    def _restart(self):
        self.app.restart()
        self.events.add("restart")

    def _post(self, path, **fields):
        response = self.host.post(path, **fields)
        assert response.status_code == 303, response.text

    def _put_right(self, room):
        """Give the calls made under a wrong name to their maker: all, some, or only for a while."""
        wrong = [it for it in room.calls if it.under not in (it.really, SECOND_NAME)]
        if not wrong:
            return
        way = self.rng.choice(("all", "all", "some", "undone"))
        some = wrong[len(wrong) // 2 :] if way == "some" else wrong
        under, really = some[0].under, some[0].really
        stretch = {"first": some[0].number, "last": some[-1].number}
        to = room.seats.get(really) or f"pupil-{self.ids[really]}"
        self._post(f"{room.path}/who", person=room.seats[under], to=to, **stretch)
        seats = self._read(read_directory, self._read(room_by_code, room.code).id).seats_of_pupils
        room.seats.setdefault(really, seats.get(self.ids[really]))
        room.corrections += 1
        for call in some:
            call.under = really
        self.check_the_export()
        if way == "undone":
            self._post(f"{room.path}/who", undo=room.corrections - 1)
            for call in some:
                call.under = under
            self.check_the_export()
        self.events.add("correction undone" if way == "undone" else "correction")

    def _put_mix_ups_right(self):
        for room in self.rooms:
            if not room.is_practice:
                self._put_right(room)

    def _merge_or_part(self):
        """Ada takes her second name's level if she has none, and gives it back when they part."""
        levels = self._own_levels
        if self.is_merged:
            self._post(f"{self.path}/merge", undo=self.ids[SECOND_NAME])
            if self._inherits and levels.get("Ada") == levels.get(SECOND_NAME):
                levels["Ada"] = None
        else:
            self._post(f"{self.path}/merge", pupil=self.ids[SECOND_NAME], remains=self.ids["Ada"])
            self._inherits = not levels.get("Ada")
            levels["Ada"] = levels.get("Ada") or levels.get(SECOND_NAME)
        self.is_merged = not self.is_merged
        self.events.add("merge" if self.is_merged else "merge undone")
        self.check_the_export()

    def _erase_a_lesson(self):
        """Erase any lesson but the latest."""
        older = [it for it in self.rooms if not it.is_practice][:-1]
        if not older:
            return
        room = self.rng.choice(older)
        self._post(f"{room.path}/erase")
        self.rooms.remove(room)
        self.events.add("erased lesson")
        self.check_the_export()

    def _move(self, name, to):
        was, pupil = self.level_of(name), self.ids[name]
        self._post(f"{self.path}/moves", moves=f"{pupil}:{to}", had=json.dumps({pupil: was}))
        if to != was:
            self._own_levels[name] = None if to == self.class_level else to
            self.moves.append(Move(name, was, to, self._opened))

    def _follow_proposals(self):
        page, names = self.host.get(f"{self.path}/report").text, list(self.ids)
        ids = list(self.ids.values())
        for pupil, to in re.findall(r'value="(\d+):([\w-]+)" aria-label="Move', page):
            name = names[ids.index(int(pupil))]
            way, was = (
                self.rng.choice(("accepted", "accepted", "ignored", "undone")),
                self.level_of(name),
            )
            if way != "ignored":
                self._move(name, to)
            if way == "undone":
                self._move(name, was)
                del self.moves[-2:]
            self.events.add(f"proposal {way}")

    def _move_someone(self):
        self._move(self.rng.choice(self.names), self.rng.choice(LEVELS))
        self.events.add("move")

    def _move_the_class(self, to=None):
        to = to or self.rng.choice(LEVELS[1:])
        assert save_edit(self.host, f"{self.path}/level", level=to).status_code == 303
        for name in self.ids:
            if not self._own_levels.get(name) and to != self.class_level:
                self.moves.append(Move(name, self.class_level, to, self._opened))
        self.class_level = to
        self.events.add("class moved")

    def _practise(self, turns=8):
        """One child plays alone with bots, from her personal card."""
        name, rng = self.rng.choice(CHILDREN), self.rng
        cards = self.host.get(f"{self.path}/cards").text
        digits = re.search(rf'{name}<.*?class="code">([\d ]+)<', cards, re.S)[1].replace(" ", "")
        device, child = self.crowd.device(self.app), self.children[name]
        code = lessons.code_in(device.post(f"/p/{digits}", practise=""))
        screen = device.connect(code)
        while turns:
            view = screen.until(lambda view: _move_due(view, screen), 120)
            move = _move_due(view, screen)
            if "call" in move:
                count = view["table"]["count"] or 0
                amount = move["call"] - count
                move["call"] = child.answer(count, amount, move["call"], rng)
                move["ms"] = round(1000 * child.time_for(count, amount, rng))
                turns -= 1
            screen.do(**move)
        screen.do("finish", person=screen.view["person"])
        screen.close()
        room = self._new_room(code, is_practice=True)
        for row in self._read(calls_of, self._read(room_by_code, code).id):
            self._record(room, row, name, name)
        self.devices = {name: device}
        self.events.add("practice")


def _move_due(view, screen):
    """A right move, unless it is only a deal, which comes by itself."""
    move = right_move(view, rules_on(screen.rules))
    return move if move and move["do"] != "deal-next" else None
