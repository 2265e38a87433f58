"""A plain oracle of what a child's sums show, with its own arithmetic.

It imports nothing from the product, and has no statistical model. It says only what must be so for
a verdict to be fair, and which cases are too blatant to be missed.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from statistics import median

LEVELS = ("ten", "twenty", "classroom", "take-away")
HIGHEST = {"ten": 10, "twenty": 20, "classroom": 99, "take-away": 99}
SECURE = 0.85


@dataclass(frozen=True, eq=False)
class Sum:
    """A first attempt at a sum. `amount` is None for a card that keeps the count."""

    count: int
    amount: int | None
    call: int | None = None
    seconds: float | None = None
    helped: bool = False
    lesson: int = 0
    card: str = ""
    source: str = "screen"
    turn_seconds: float | None = None
    """The time of the whole turn, on a screen or with real cards."""
    fingers: bool = False

    @cached_property
    def answer(self):
        return max(0, self.count + (self.amount or 0))

    @cached_property
    def is_right(self):
        return self.call == self.answer

    @cached_property
    def skill(self):
        if not self.amount or self.count + self.amount < 0:
            return "card-rule"
        if abs(self.amount) == 10:
            return "add-ten" if self.amount > 0 else "subtract-ten"
        if self.amount < 0:
            return "subtract-digit"
        ones = self.count % 10 + self.amount
        return "add-within-ten" if ones < 10 else "make-ten" if ones == 10 else "cross-ten"

    @cached_property
    def within(self):
        return next((it for it in (10, 20) if max(self.count, self.answer) <= it), 99)

    @cached_property
    def carries(self):
        is_digit = self.skill != "card-rule" and abs(self.amount) < 10
        return is_digit and self.count // 10 != self.answer // 10

    @cached_property
    def level(self):
        """The lowest level at which a child meets this sum."""
        if self.within == 99:
            return "take-away" if self.skill == "subtract-digit" else "classroom"
        return "ten" if self.within == 10 else "twenty"

    @property
    def kind(self):
        return self.skill, self.within, self.carries

    @property
    def is_far_out(self):
        return abs(self.call - self.answer) not in (0, 1, 2, 10)

    @property
    def is_mistyped(self):
        """True if the call is the answer with one digit left out or typed twice."""
        digits = str(self.answer)
        places = range(len(digits))
        left_out = [digits[:at] + digits[at + 1 :] for at in places]
        return str(self.call) in left_out + [digits[: at + 1] + digits[at:] for at in places]

    def suits(self, level):
        return level is None or LEVELS.index(self.level) <= LEVELS.index(level)

    def is_as_hard_as(self, other):
        is_as_large = self.within >= other.within
        return self.skill == other.skill and is_as_large and self.carries >= other.carries

    def shows(self, topic):
        """True if this is a mistake of the sort that a topic names: a slip, or any in a skill."""
        out, amount = self.call - self.answer, self.amount or 0
        slips = {
            "missed-carry": self.carries and out == (-10 if amount > 0 else 10),
            "missed-borrow": self.carries and amount < 0 and out == 10,
            "off-by-one": abs(out) == 1,
            "two-out": abs(out) == 2,
            "wrong-operation": self.call == self.count - amount,
            "swapped-digits": self.answer > 9 and self.call == int(str(self.answer)[::-1]),
            "another-rule": self.skill in ("card-rule", "add-ten", "subtract-ten"),
        }
        return out != 0 and slips.get(topic, self.skill == topic)


def card_played(card, count, level):
    """The sum that a card makes under a level's rules, or None if that level has no such card."""
    amounts = {"A": 1, "9": None, "10": -10, "J": 10, "Q": 10, "K": 10}
    if level == "take-away":
        amounts |= {"3": -3, "7": -7, "9": 9}
    elif level != "classroom":
        amounts |= dict.fromkeys("JQK", -3)
    rank = card.rstrip("CDHS")
    if level == "ten" and rank in ("7", "8", "9", "10"):
        return None
    return Sum(count, amounts[rank] if rank in amounts else int(rank))


def by_whole_turns(sums):
    """The arithmetic that was played at a table device, each sum timed by its whole turn."""
    turns = (it for it in sums if it.source == "table-device" and it.skill != "card-rule")
    return [replace(it, seconds=it.turn_seconds) for it in turns if it.turn_seconds]


def score(sums):
    return sum(it.is_right for it in sums), len(sums)


def share(sums):
    return score(sums)[0] / len(sums) if sums else 0


def usual_seconds(sums):
    """The median time of the right answers, or None if none was timed."""
    times = [it.seconds for it in sums if it.is_right and it.seconds]
    return median(times) if times else None


def rounds_to(seconds, shown):
    return seconds is not None and abs(max(1, seconds) - max(1, shown)) <= 0.551


def of_skill_at_its_hardest(sums, skill):
    hers = [it for it in sums if it.skill == skill]
    hardest = max((it.within for it in hers), default=None)
    return [it for it in hers if it.within == hardest]


def looks_like_guessing(sums):
    """True of at least eight answers in several skills, mostly wrong, with some far out."""
    skills = {it.skill for it in sums if not it.is_right}
    far_out = sum(it.is_far_out for it in sums)
    return len(sums) >= 8 and share(sums) < 0.4 and far_out >= 2 and len(skills) > 1


def may_have_guessed(sums):
    """True if some run of her answers could be taken for guesses, and left out of a figure."""
    right = [0, *accumulate(it.is_right for it in sums)]
    far_out = [0, *accumulate(it.is_far_out for it in sums)]
    return any(
        right[end] - right[start] < 0.4 * (end - start) and far_out[end] - far_out[start] >= 2
        for start in range(len(sums))
        for end in range(start + 8, min(start + 60, len(sums)) + 1)
    )


def earns_a_prize(sums):
    """True if her latest 30 sums of a kind have at least 12 right, and are nine tenths right."""
    return score(sums[-30:])[0] >= 12 and share(sums[-30:]) >= 0.9


def was_made_good(missed, later):
    return sum(it.is_right and it.is_as_hard_as(missed) for it in later) >= 3


def is_blatantly_guessing(sums):
    latest = sums[-16:]
    far_out = (it for it in latest if it.is_far_out and not it.is_mistyped)
    wild = [it for it in far_out if not (it.shows("swapped-digits") or it.shows("wrong-operation"))]
    return share(latest) < 0.2 and len(wild) >= 11 and len({it.skill for it in wild}) > 2


def is_blatantly_slow(sums):
    latest = [it for it in sums if it.seconds and it.skill != "card-rule"][-40:]
    ranges = [[it for it in latest if it.within == within] for within in (10, 20, 99)]
    most = max(map(len, ranges))
    commonest = [some for some in ranges if len(some) == most]
    return most >= 8 and all(share(it) >= 0.8 and usual_seconds(it) >= 30 for it in commonest)


def is_blatantly_on_fingers(sums):
    return sum(it.fingers for it in sums[-5:]) >= 2


def blatant_needs(sums):
    """The skills in which she missed seven of her last ten sums of some range by arithmetic."""
    found = set()
    for skill, within in {(it.skill, it.within) for it in sums}:
        latest = [it for it in sums if it.skill == skill and it.within >= within][-10:]
        if sum(it.within == within and not (it.is_right or it.is_mistyped) for it in latest) >= 7:
            found.add(skill)
    return found


def repeated(values):
    return {value for value, times in Counter(values).items() if times > 1}
