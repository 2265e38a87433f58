"""Lists the slides of figures that a workshop's debrief can have, with the speaker's notes."""

from collections.abc import Callable

from msgspec import Struct

from ninetynine.insight.workshop import findings
from ninetynine.insight.workshop.claims import Finding, NothingToSay
from ninetynine.insight.workshop.debrief import Debrief
from ninetynine.insight.workshop.fitting import Priority
from ninetynine.rooms.run_sheet import Theme
from ninetynine.words.phrases import Translate


class Figure(Struct, frozen=True, kw_only=True):
    """The definition of one slide of figures."""

    id: str
    theme: Theme | None
    """None for a figure that any workshop has if the facilitator tapped its rounds."""
    name: str
    """What the host's console calls the slide when it is left out."""
    finding: Callable[[Debrief, Translate], Finding | NothingToSay]
    notes: str
    minutes: int = 2
    priority: Priority = "normal"
    """How long the slide is kept as time gets short. Each theme has one that is `essential`."""
    of_the_change: bool = False
    """True if the slide is about a change of rules, and so has no place where there is none."""


FIGURES = (
    Figure(
        id="round-time",
        theme=None,
        name="How long a round took",
        finding=findings.round_time,
        notes="These are the rounds that you tapped, with the shuffling between them. "
        "Ask what made a round quick or slow, and who set the pace.",
    ),
    Figure(
        id="pace",
        priority="high",
        theme="change",
        name="Pace and wrong calls",
        finding=findings.pace,
        notes="Did the room get faster, and at what price? "
        "Point to where each line turns, and ask what was going on then.",
    ),
    Figure(
        id="old-rules",
        priority="essential",
        theme="change",
        name="Right under the old rules",
        finding=findings.old_rules,
        minutes=3,
        notes="These were not careless: each is a correct sum under a rule that had gone. "
        "Ask the tables that stopped soonest what they did. Do not ask who made the calls.",
        of_the_change=True,
    ),
    Figure(
        id="habits",
        theme="change",
        name="Old habits of play",
        finding=findings.habits,
        notes="Knowing the new cards is the easy part. The goal changed too: people who had "
        "learned to fear 99 and hoard cards went on doing so. Which old goal does the room still "
        "serve?",
        of_the_change=True,
    ),
    Figure(
        id="moment",
        theme="change",
        name="When the old rule won",
        finding=findings.moment,
        minutes=1,
        notes="Read the plays aloud in rhythm, and let the room call each count. "
        "Some will make the same slip now. Nobody is named, and nobody need own up.",
        of_the_change=True,
    ),
    Figure(
        id="draws",
        priority="low",
        theme="change",
        name="Forgotten draws",
        finding=findings.draws,
        minutes=1,
        notes="A forgotten card costs nothing at the time, and an option on every later turn. "
        "What does the room put off restocking when it is busy?",
    ),
    Figure(
        id="unchallenged",
        priority="essential",
        theme="speaking-up",
        name="Wrong calls and challenges",
        finding=findings.unchallenged,
        minutes=3,
        notes="The software knew each time, and said nothing. It cannot tell who missed a wrong "
        "call from who saw it and kept quiet: ask the room how those divide.",
    ),
    Figure(
        id="built-on",
        priority="high",
        theme="speaking-up",
        name="Turns built on a wrong count",
        finding=findings.built_on,
        notes="Most of these turns were correct sums on a number that was not. "
        "Whose job was it to check the number that they were handed?",
    ),
    Figure(
        id="outvoted",
        priority="low",
        theme="speaking-up",
        name="Right calls outvoted",
        finding=findings.outvoted,
        notes="Speaking up is no guarantee of being right. Ask how people chose their vote: "
        "by doing the sum, or by who sounded sure?",
    ),
    Figure(
        id="same-few",
        theme="speaking-up",
        name="Who did the challenging",
        finding=findings.same_few,
        notes="Do not ask who they were. Ask what it is like to be the one who always checks, "
        "and what it is like to sit next to them.",
    ),
    Figure(
        id="round-length",
        priority="essential",
        theme="together",
        name="Plays a round",
        finding=findings.round_length,
        minutes=3,
        notes="Same people, same cards, same rules. In simulation, four who compete make about "
        "12 plays and four who help each other about 31. What did the new goal let them do?",
    ),
    Figure(
        id="longest",
        theme="together",
        name="The longest rounds",
        finding=findings.longest,
        notes="Applaud, and say that luck has a large part in any one round. Ask whether any "
        "table told another what worked, and why not.",
    ),
    Figure(
        id="spared",
        priority="high",
        theme="together",
        name="Stuck players who could have been spared",
        finding=findings.spared,
        minutes=3,
        notes="The one before held another card that would have let them play on. They could not "
        "see that hand, and the goal gave them no reason to ask. Who was called the loser?",
    ),
    Figure(
        id="newcomers",
        priority="high",
        theme="merger",
        name="Challenges to newcomers",
        finding=findings.newcomers,
        notes="A newcomer is anyone who moved to another table. Do not reveal the rules yet. "
        "Ask a newcomer, and someone who stayed, how the first challenge felt.",
    ),
    Figure(
        id="reveal",
        priority="essential",
        theme="merger",
        name="The rule sets",
        finding=findings.reveal,
        minutes=3,
        notes="Now let people compare their reminders, and give the noise a minute. Everyone was "
        "right by the rules that they had. Read back a few of the words that they used of each "
        "other.",
    ),
    Figure(
        id="whose-rules",
        theme="merger",
        name="Whose rules each table ended up using",
        finding=findings.whose_rules,
        notes="This is whose count stood for the last cards on which a table disagreed. "
        "Did anyone decide it, or did it just happen?",
    ),
    Figure(
        id="gave-way",
        theme="merger",
        name="Who gave way",
        finding=findings.gave_way,
        notes="To give way is to call, or vote for, the other side's count against your own "
        "reminder. Was it conviction, courtesy or tiredness?",
    ),
)
"""The slides of figures, in order. None before `reveal` may hint that the rules differed.

Each is drawn by `printouts/templates/workshop/slides/ID.html`.
"""
