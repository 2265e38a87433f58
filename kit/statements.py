"""Reads the statements about children off a page, as a person would, sentence by sentence.

Every line must match one of its page's patterns. So new wording fails a test until it is added
here, and `fact_check` is taught what makes it true.
"""

# A pattern is easier to compare with its sentence on one line.
# ruff: noqa: E501

import json
import re
from html.parser import HTMLParser
from types import SimpleNamespace
from typing import NamedTuple

SKILLS = {
    "adding within a ten": "add-within-ten", "adding a small number": "add-within-ten",
    "making a ten": "make-ten", "crossing a ten": "cross-ten", "adding past a ten": "cross-ten",
    "adding ten": "add-ten", "taking away ten": "subtract-ten",
    "taking away ones": "subtract-digit", "taking away a small number": "subtract-digit",
    "special cards": "card-rule", "knowing what the cards do": "card-rule",
}  # fmt: skip
TOPICS = SKILLS | {
    "missing the carry": "missed-carry", "missing the borrow": "missed-borrow",
    "one out": "off-by-one", "two out": "two-out", "going the wrong way": "wrong-operation",
    "swapping the digits": "swapped-digits", "what the cards do": "another-rule",
    "right, but still counting": "counting", "still counting": "counting",
    "seen counting on fingers": "fingers", "right, but slow with real cards": "slow-turns",
    "right, but slow": "slow", "seems to be guessing": "guessing",
    "digits missing or doubled": "mistyped",
}  # fmt: skip
LEVELS = {
    "within 10": "ten", "within 20": "twenty", "within 99": "classroom",
    "within 99, taking away ones": "take-away",
    "sums up to 10": "ten", "sums up to 20": "twenty", "sums up to 99": "classroom",
    "adding and taking away up to 99": "take-away",
}  # fmt: skip
_CAUSES = (
    "The ones are right, but the ten was not carried", "The ones are right, but no ten was taken",
    "Probably counting on in ones, and starting or stopping in the wrong place",
    "Probably losing count, or recalling a neighbouring fact",
    "Added instead of taking away, or the other way round",
    "The digits are the right ones, in the wrong order",
    "The trouble is a card's rule, and not the sum",
    "The larger the number added, the longer they take",
    "They take a long time over a sum",
    "This was noted while listening in at their table",
    "Their whole turns are long, which includes choosing, playing and tapping a card",
    "Most answers are wrong, and many are far out, so they show no one thing to teach",
    "It may be the keypad, or they may be leaving out the tens",
    "No one slip explains these, so ask them to work one aloud",
)  # fmt: skip
_TIPS = (
    "Start from the larger number and count on. Then try it without counting",
    "Say a number, and ask how many more make the next ten",
    "Go to the next ten first, then add the rest",
    "Say a number, and ask for ten (?:more|less). Only the tens change",
    "Take real things away, such as buttons. Then try it without them",
    "Sort some cards together by what each one does",
)


def _any_of(words):
    return "(?i:" + "|".join(sorted(words, key=len, reverse=True)) + ")"


_PARTS = {
    "child": r"(?P<child>[A-Z][a-z]+)",
    "names": r"(?P<names>[A-Z][a-z]+(?:, [A-Z][a-z]+)*)",
    "topic": rf"(?P<topic>{_any_of(TOPICS)})(?: within (?P<within>[12]0))?",
    "skill": rf"(?P<skill>{_any_of(SKILLS)})",
    "level": rf"(?P<level>{_any_of(LEVELS)})",
    "to": rf"(?P<to>{_any_of(LEVELS)})",
    "quoted": r" ?(?P<quoted>(?:\[[^\]]+\] ?)*)",
    "score": r"(?P<right>[\d,]+) of (?P<total>[\d,]+)",
    "missed": r"missed (?P<wrong>\d+) of (?P<of>\d+)(?: this way)?",
    "times": r"(?P<small>\d+) s with 1 to 4, (?:and )?(?P<large>\d+) s with 5 to 9",
    "day": r"\d+ \w+ \d{4}",
    "number": r"(?P<number>\d+)",
}
_ADVICE = ("advice", rf"{_any_of(_CAUSES)}\. Teach\. (?P<teach>.+)")
_GUESSING = r"<child> missed (?P<wrong>\d+) of the last (?P<of>\d+)"
_SLOW = (
    r"<child> got <score> right, at (?P<seconds>\d+) s a sum"
    r"(?:\. The class takes (?P<of_class>\d+) s)?\."
)
_SLOW_TURNS = (
    r"<child> got <score> right, at (?P<seconds>\d+) s a whole turn with real cards"
    r"\. The class takes (?P<of_class>\d+) s\."
)
_MISTYPING = (
    "mistyping",
    r"<child> missed (?P<wrong>\d+) of the last (?P<of>\d+) this way<quoted>",
)
_NOTED = r"in <number> of the last (?P<of>\d+) noted calls"
_SOURCES = ("sources", r"Where the sums came from: (?P<sources>.+)\.")
_GOT_PAST = r"got past “<topic>”: <missed>, and then got <score> such sums right\."
_HELP = (
    "asks for help",
    r"<child> often asks for help with [a-z ,]+ \(<number> helped sums lately\)\.",
)
_KEY = (None, r"Right first calls out of all\. A mark goes by .* are counted apart\.")
_FIGURES = r"(\d+ of \d+ right(?: Seconds a sum: \d+)?|–)"

# A kind of None says nothing of a child. A "heading" gives its fields to the lines under it.
_PATTERNS = {
    "report": [
        (None, r"99|\w+: (class report|lesson report|practice done alone)|See these children next"),
        ("class total", r"<day>(?: to <day>)? · <number> pupils? · <score> sums? right first time"),
        (None, r"<day>(?: to <day>)?|No lessons (?:in these dates|yet)"),
        ("no sums at all", r"No sums were recorded, so this report says nothing about any one child\."),
        ("heading", "<topic>"),
        _ADVICE,
        ("need", "<child> <missed><quoted>"),
        ("guessing", _GUESSING + "<quoted>"),
        _MISTYPING,
        ("slow", _SLOW),
        ("slow turns", _SLOW_TURNS),
        ("fingers", rf"<child> was seen counting on fingers {_NOTED}\."),
        _SOURCES,
        ("pupils with few", r"<number> pupils? (?:is|are) judged on fewer than (?P<of>\d+) sums: too few to rule out a need\."),
        (None, r"A table with no device is timed only if you tap the end of its rounds\."),
        ("counting", "<child> <times>"),
        ("no needs", r"Nobody shows a clear need (yet|at their present level)\.( More sums will tell a habit from chance\.)?"),
        _HELP,
        ("has later need", r"Kept for later, since they need help with sums above their present level: <names>\."),
        ("learned", "<child> has " + _GOT_PAST),
        ("stopped counting", r"<child> no longer counts on\."),
        (None, r"These children have learned|Pace( in the last lesson)?|Tables on pace: .*|Pupils by skill"),
        (None, r"No round has been timed to its end yet\.|Stray wrong sums, with what they said"),
        ("heading", r"\| Pupil (?P<columns>\|.*)"),
        ("row", r"\| <child>(?: (?:within|past) \d+)? (?P<cells>\|.*)"),
        _KEY,
        ("stray", "<child><quoted>"),
        ("no sums", r"No sums yet: <names>\."),
        (None, "These sums give evidence towards .*|Who should change level.*"),
        ("move up", r"<child> ↑ <to> <score> right <level>(?:, (?P<seconds>\d+) s a sum)?(?:, (?P<alone>\d+) done alone)?\. (?:Tried the next level: (?P<tried_right>\d+) of the last (?P<tried>\d+) right|Has not tried the next level, which needs own sums)\. Move up"),
        ("move down", r"<child> ↓ <to> <score> right <level>(?:, (?P<seconds>\d+) s a sum)?(?:, (?P<alone>\d+) done alone)?\.<quoted>Move down"),
        ("moved", "<child> [↑↓] <to> Undo ?✓ Moved (?P<way>up|down)"),
        ("level changes", r"(?P<is_done>✓ Moved|Level changes): (?:(?P<up>\d+) up)?(?:, )?(?:(?P<down>\d+) down)?\."),
        (None, r"(Certificates)? ?(Accept all|Undo all)?"),
    ],
    "pupil": [
        (None, r"99|By skill|Has learned|No longer counts on|Rounds to step through|\| Skill \| Right \|.*"),
        ("heading", "(?:Needs help: |Kept for later: )?<topic>"),
        ("heading", "<child>"),
        ("total", r"(?:<day>(?: to <day>)?|No lessons (?:in these dates|yet)) · <score> sums? right first time(?: · (?P<alone>\d+) done alone)?(?: · Level: <level>)?"),
        _ADVICE,
        ("guessing", _GUESSING + r"\. The latest:<quoted>"),
        ("need", r"<child> <missed>(?:\. The latest)?:<quoted>"),
        ("counting", r"The usual time is <times>\. The latest:<quoted>"),
        _MISTYPING,
        ("slow", _SLOW + " The latest:<quoted>"),
        ("slow turns", _SLOW_TURNS + " The latest:<quoted>"),
        ("fingers", f"<child> was seen counting on fingers {_NOTED}:<quoted>"),
        _SOURCES,
        ("few sums", r"<child> is judged on only <number> sums?: too few to rule out a need\."),
        ("thin chart", r"A point here rests on as few as <number> sums?, so a rise or a fall may be chance\."),
        ("no sums", r"(?:<day>(?: to <day>)?|No lessons (?:in these dates|yet)) · No sums yet(?: · Level: <level>)?"),
        _HELP,
        ("later need", r"In sums above the present level, <child> <missed>\. The last were:<quoted>"),
        ("learned", "Has " + _GOT_PAST + " The last misses were:<quoted>"),
        ("stopped counting", "The usual time was <times>, as in:<quoted>"),
        ("skill row", r"\| <skill> [^|]+ \| (?P<cell>[^|]+) \|(?: <score> (?:within (?P<up_to>[12]0)|past 20))? \|[^|]*\|<quoted>"),
        ("changed range", r"The sums were easier on some days than on others, so .* only that\."),
        _KEY,
        ("mistyped", "Probably typing errors, with a digit missing or doubled:<quoted>"),
        ("earlier guesses", r"Left out of the verdicts, as a spell of guessing: <number> earlier answers\."),
        ("with help", r"With help: <score> right\.<quoted>"),
        ("second tries", r"Second tries: <score> right\."),
        ("misfits", r"Tried a card that did not fit: <number> times?\."),
        ("not stuck", r"Said “I can't play” when a card fitted: <number> times?\."),
    ],
    "parents": [
        (None, "99|Pages for parents|Then and now|One thing to practise|Play it at home"),
        (None, r"In class we play Ninety-Nine, a card game for doing sums in your head\.|\| \| At first \| Now"),
        (None, r"Take the cards below from an ordinary deck\. .* with no hurry\."),
        (None, r"Practise on a phone or tablet|Point your phone’s camera at this code, .* again every day\."),
        ("heading", "<child>"),
        ("prizes", "Prizes won so far: (?P<titles>.+)"),
        ("sums done", "Sums done (?:from <day> to|on) <day>: <number>"),
        ("working on", r"Working on: <level>\. Your child is (?P<meaning>.+)\."),
        (None, r"From the teacher|Your comment for the parents of \w+"),
        ("level then", r"\| Working on \| <level> \| <to>"),
        ("then and now", rf"\| <skill><quoted>\| (?P<then>{_FIGURES}) \| (?P<gained>↑ )?(?P<now>{_FIGURES})"),
        ("too early", r"It is too early to compare then and now\."),
        ("take time", r"Taking time over each sum\. Many of the latest answers look like guesses\. Do a few easy sums together, aloud and with no hurry\."),
        ("get quicker", r"<skill>\. These are mostly right, so the next step is to get quicker\."),
        ("practise", rf"<skill>\. {_any_of(_TIPS)}\."),
        ("try these", "Try these:<quoted>"),
    ],
    "ending": [
        ("ending total", "<number> sums? done"),
        ("prize", "Your creature has a prize for: <skill><quoted>"),
        ("got better", "↑ You got better at: <skill><quoted>"),
        ("got quicker", "↑ You got quicker at: <skill><quoted>"),
        ("did well", "✓ You did well at: <skill><quoted>"),
        ("take time", r"✎ Next time, take your time over each sum\."),
        ("practise", "✎ Practise next: <skill><quoted>"),
        ("get quicker", "✎ Next, get quicker at: <skill><quoted>"),
    ],
    "certificates": [
        (None, r"99|Certificates?|<day> ?Teacher|No certificate is due yet\."),
        ("nobody moved up", r"Nobody has moved up a level since that date\."),
        ("withheld", r"No certificate for <names>: they moved up, but their sums do not show that they have mastered the level below\."),
        ("heading", "<child>"),
        ("certificate", "Well done! You have learned: ?<level> <score> right"),
        ("working on", "Now you are working on: ?<level>"),
    ],
    "sheets": [
        (None, r"99|Practice sheets|Answer key|Work each one out in your head, then write it in the box\."),
        (None, r"The first one is done for you\. Use the pictures, and then try without\."),
        (None, r"Where there is a card, say what it does\. Then write the answer in the box\."),
        (None, r"Nobody has done a sum yet\."),
        ("heading", "(?:Sums for )?<child>"),
        ("exercise", r"(?P<question>\d+ [+−] \d+(?= =)|\S+ on \d+(?= makes)) (?:=|makes)(?P<answer>\d+)?"),
        ("answer key", r"(?P<answers>(?:\d+\. \d+ ?)+)"),
    ],
    "diagnose": [
        ("total", "<child>: <score> right"),
        (None, r"No need shows\.|The table has no calls\."),
        ("guessing", r"Seems to be guessing: missed (?P<wrong>\d+) of the last (?P<of>\d+), such as (?P<listed>.+)"),
        ("need", r"Needs help\. <topic>(?: \([a-z ,]+\))?: <missed>, such as (?P<listed>.+)"),
        ("counting", "(?:Right, but still|Still) counting: <times>"),
        ("slow", r"Right, but slow: (?P<seconds>\d+) s a sum(?:, where the class takes (?P<of_class>\d+) s)?"),
        ("slow turns", r"Right, but slow with real cards: (?P<seconds>\d+) s a whole turn, where the class takes (?P<of_class>\d+) s"),
        ("mistyping", r"Digits missing or doubled: missed (?P<wrong>\d+) of the last (?P<of>\d+) this way, such as (?P<listed>.+)"),
        ("fingers", f"Seen counting on fingers: {_NOTED}"),
        ("learned", r"Has learned\. <topic>(?: \([a-z ,]+\))?: <missed>, and then got <score> such sums right"),
        ("stopped counting", r"Has learned\. No longer counts on\."),
    ],
}  # fmt: skip
_COMPILED = {
    page: [
        (kind, re.compile(re.sub(r"(?<!\?P)<(\w+)>", lambda it: _PARTS[it[1]], pattern)))
        for kind, pattern in patterns
    ]
    for page, patterns in _PATTERNS.items()
}
KINDS = frozenset(
    {kind for patterns in _PATTERNS.values() for kind, _ in patterns}
    - {None, "heading", "row", "skill row"}
    | {
        "cell",
        *(f"cell {mark}" for mark in "▲?◔◷✓…"),
        "behind a mark",
        "in group",
        "teach next",
        "export row",
        "json",
    }
)
"""Every kind of statement that can be read."""
_QUOTE = re.compile(
    r"(?:(?P<count>\d+) (?P<amount>[-+−] \d+)|(?P<card>\S+) on (?P<on>\d+))"
    r"(?:: (?:(?P<seconds>\d+) s|(?:said )?(?P<call>\d+)(?:, not (?P<answer>\d+))?))?"
)


class Statement(SimpleNamespace):
    """One thing that a page says. A field that its sentence does not have is None."""

    def __getattr__(self, name):
        return None


class Quote(NamedTuple):
    """A sum as a page shows it. What the page leaves out is None."""

    count: int
    amount: int | None
    card: str | None
    call: int | None
    answer: int | None
    seconds: int | None


def quote_in(text):
    found = _QUOTE.fullmatch(text)
    assert found, f"This is no sum: {text}"
    amount = found["amount"] and int(found["amount"].replace("−", "-").replace(" ", ""))
    card = found["card"] and found["card"].translate(str.maketrans("♣♦♥♠", "CDHS"))
    numbers = (found[name] and int(found[name]) for name in ("call", "answer", "seconds"))
    return Quote(int(found["count"] or found["on"]), amount, card, *numbers)


class _Lines(HTMLParser):
    """A page's text in lines. A quoted sum is in brackets, and a table's cell follows a bar."""

    _BLOCKS = ("p", "li", "h1", "h2", "h3", "tr", "div", "section", "summary", "footer", "header")
    _UNREAD = frozenset({"pace", "side-by-side", "round-links", "charts", "svg", "script"})
    _VOID = ("input", "br", "img", "meta", "link", "hr")

    def __init__(self):
        super().__init__()
        self.text, self._open = [], []

    def handle_starttag(self, tag, attrs):
        if tag in self._VOID:
            return
        names = {tag, *(dict(attrs).get("class") or "").split()}
        before, after = "", ""
        if tag in self._BLOCKS:
            before = after = "\n"
        elif tag in ("td", "th"):
            before = " | ↑ " if "gained" in names else " | "
        elif names & {"wrong-sum", "example"}:
            before, after = " [", "] "
        elif tag in ("small", "button"):
            before = " "
        self.handle_data(before, is_markup=True)
        self._open.append((after, bool(names & self._UNREAD)))

    def handle_endtag(self, tag):
        if tag not in self._VOID:
            self.handle_data(self._open.pop()[0], is_markup=True)

    def handle_data(self, data, is_markup=False):
        if not any(is_unread for _, is_unread in self._open):
            self.text.append(data if is_markup else data.replace("\n", " ").replace("\ufe0e", ""))


def lines_of(html):
    """The lines of a fragment, or of a whole page without its toolbar."""
    if "<main" in html:
        parts = r'<p class="[^"]*withheld.*?</p>|<section class="[^"]*moving.*?</section>|<main.*</main>'
        html = "".join(re.findall(parts, html, re.S))
    parser = _Lines()
    parser.feed(html)
    return [line for it in "".join(parser.text).split("\n") if (line := " ".join(it.split()))]


def _fields(found):
    fields = {}
    for name, text in found.groupdict().items():
        if text is None:
            continue
        if name == "quoted":
            fields["quotes"] = list(map(quote_in, re.findall(r"\[ ?(.*?) ?\]", text)))
        elif name == "listed":
            fields["quotes"] = [quote_in(it) for it in text.split(", ") if " for " not in it]
        elif words := {"topic": TOPICS, "skill": SKILLS, "level": LEVELS, "to": LEVELS}.get(name):
            fields[name] = words[text.lower()]
        else:
            fields[name] = int(text.replace(",", "")) if re.fullmatch(r"[\d,]+", text) else text
    return {"within": 99} | fields if "topic" in fields else fields


def statements_in(page, lines, child=None):
    """What these lines of a kind of page say. `child` is whose page it is, if it names nobody."""
    said, heading = [], {}
    for line in lines:
        matches = ((kind, pattern.fullmatch(line)) for kind, pattern in _COMPILED[page])
        kind, found = next((it for it in matches if it[1]), (None, None))
        assert found, f"The {page} page has a sentence that is not known: {line}"
        fields = _fields(found)
        if kind in ("heading", "total"):
            child = fields.get("child", child)
        if kind == "heading":
            heading = fields
        elif kind:
            fields = {"child": child, "line": line} | heading | fields
            for name in fields.pop("names").split(", ") if "names" in fields else [fields["child"]]:
                said += _in_parts(Statement(**fields | {"kind": kind, "child": name}))
    return said


def _in_parts(said):
    """A table's row as a statement for each cell. Any other statement is left whole."""
    about = {"child": said.child, "line": said.line}
    if said.kind == "skill row":
        stray = Statement(kind="stray", quotes=said.quotes, **about)
        facts = {it: getattr(said, it) for it in ("skill", "right", "total")}
        latest = Statement(kind="behind a mark", within=int(said.up_to or 99), **facts, **about)
        cell = _cell(said.skill, said.cell, about)
        return [cell, *[stray] * bool(said.quotes), *[latest] * bool(said.total)]
    if said.kind != "row":
        return [said]
    columns, cells = (it.split("|")[1:] for it in (said.columns, said.cells))
    titles = (re.match(r"[A-Za-z ]+?(?= \d| a \d|$)", it.strip())[0].lower() for it in columns)
    skills = [SKILLS.get(it, it) for it in titles]
    return [_cell(skill, cell.strip(), about) for skill, cell in zip(skills, cells, strict=True)]


def _cell(skill, text, about):
    found = re.fullmatch(r"–|(\d+)/(\d+)(?: ([▲?◔◷✓…]))?(?: (within 10|within 20|past 20))?", text)
    assert found, f"This cell is not known: {text}"
    right, total = int(found[1] or 0), int(found[2] or 0)
    within = {"within 10": 10, "within 20": 20, "past 20": 99}.get(found[4])
    kind = f"cell {found[3] or ''}".strip()
    return Statement(kind=kind, skill=skill, right=right, total=total, within=within, **about)


def statements_on_console(needs, names):
    """What the console's "Who needs what" says. `names` gives each person's name."""
    said = []
    for row in needs:
        fields = _fields(re.fullmatch(_PARTS["topic"], row["title"]))
        for person in row["people"]:
            about = {"child": names[person], "line": row["title"]}
            said.append(Statement(kind="in group", teach=row["teach"], **fields, **about))
    return said


def statements_on_tomorrow(groups):
    """What the teaching groups say, as `kit.tomorrow` reads them."""
    return [
        Statement(kind="teach next", child=name, line=group.title, **fields)
        for group in groups
        for fields in [_fields(re.fullmatch(_PARTS["topic"], group.title))]
        for name in group.names
    ]


def statements_in_export(rows):
    return [Statement(kind="export row", child=it["name"], row=it, line=str(it)) for it in rows]


def statements_in_json(text):
    """What `diagnose --json` says."""
    pupils = json.loads(text)["pupils"]
    return [Statement(kind="json", child=it["name"], row=it, line=str(it)) for it in pupils]
