"""A child who cannot read, at a browser whose pages have had every letter taken out.

She sees numerals, pictures and the pointing hand, and taps places on the screen. She can add, and
knows a tick and her own creature. She uses cards and keys only once the hand has shown them to her,
and the pile and the button for being stuck only while it points at them.
"""

import re
from collections import Counter

from kit.waiting import eventually

_WITHOUT_LETTERS = r"""
const strip = () => {
    const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentNode.nodeName !== "SCRIPT" && /\p{L}/u.test(text.data))
            text.data = text.data.replace(/\p{L}/gu, "");
    }
    for (const it of document.querySelectorAll("[aria-label]")) it.removeAttribute("aria-label");
};
const changes = { subtree: true, childList: true, characterData: true, attributes: true };
new MutationObserver(strip).observe(document, changes);
"""
_LOOK = r"""() => {
    const isShown = (it) => {
        const { width, height, top, bottom } = it.getBoundingClientRect();
        const isOnScreen = top >= 0 && bottom <= innerHeight + 1;
        const isSeen = getComputedStyle(it).visibility !== "hidden";
        return width > 8 && height > 8 && isOnScreen && isSeen;
    };
    const shown = (css, within = document) => [...within.querySelectorAll(css)].filter(isShown);
    const pointedAt = [...document.querySelectorAll("main *")].filter((it) => {
        const { backgroundImage, content, display } = getComputedStyle(it, "::after");
        return backgroundImage.includes("hand.svg") && content !== "none" && display !== "none";
    });
    const icons = (within) => shown("svg", within)
        .map((it) => it.querySelector(":scope > use")?.getAttribute("href") ?? "")
        .filter((it) => it.startsWith("#icon-") && document.querySelector(it))
        .map((it) => it.slice(6));
    const creature = (within) => shown("svg.creature", within).slice(0, 1)
        .flatMap((it) => [...it.querySelectorAll("path")])
        .map((it) => it.getAttribute("d")).join();
    const buttons = shown("main :is(button:enabled, a)").flatMap((it) => {
        const { x, y, width, height } = it.getBoundingClientRect();
        const at = [x + width / 2, y + height / 2];
        // A clear button shows whatever lies under it.
        const face = it.childNodes.length ? it : it.parentElement;
        return it.contains(document.elementFromPoint(...at)) ? [{
            at,
            text: it.innerText.trim(),
            icons: icons(face),
            creature: creature(face),
            isCard: face !== it && shown("svg.card", face).length > 0,
            isPointedAt: pointedAt.some((group) => group.contains(it)),
        }] : [];
    });
    const [box] = shown("main input[inputmode=none]");
    const parts = box && !box.readOnly ? [...box.parentElement.children] : [];
    return {
        buttons,
        letters: document.body.innerText.match(/\p{L}/gu) ?? [],
        creature: creature(document.querySelector("main")),
        icons: icons(document.querySelector("main")),
        question: parts.map((it) => (it === box ? "?" : it.innerText)).join(" "),
        typed: box?.value ?? "",
        pictures: {
            hint: shown("main s").length > 0 && shown("main s + *").length > 0,
            line: shown("main svg.number-line").length > 0,
            scores: shown("main .tally").length > 0,
        },
    };
}"""
_SUM = re.compile(r"(\d+) ([+−]) (\d+|\?) [=→] (\d+|\?)")
_CARD_SUM = re.compile(r"(\d+)\s.*→ \?", re.DOTALL)


class NonReader:
    """`done` counts what she has done and seen. She gets her next `mistakes` sums wrong."""

    def __init__(self):
        self.page, self.creature, self.mistakes = None, None, 0
        self.knows, self.done = set(), Counter()

    def opens(self, page, url):
        self.page = page
        page.add_init_script(_WITHOUT_LETTERS)
        page.goto(url)

    def look(self):
        seen = self.page.evaluate(_LOOK)
        assert seen["letters"] == []
        return seen

    def finds(self, is_wanted, seconds=30):
        """Wait for a button that she can tell from the rest."""
        return eventually(lambda: next(filter(is_wanted, self.look()["buttons"]), None), seconds)

    def tap(self, button):
        self.page.mouse.click(*button["at"])

    def follows(self, is_wanted):
        """Tap a button that leads to another page."""
        button = self.finds(is_wanted)
        with self.page.expect_navigation():
            self.tap(button)

    def picks_a_creature(self):
        button = self.finds(lambda it: it["isPointedAt"] and it["creature"])
        self.creature = button["creature"]
        self.tap(button)
        eventually(lambda: not any(it["creature"] for it in self.look()["buttons"]))

    def step(self):
        """Do the one thing that the screen shows her, and say what it was. None if nothing."""
        seen = self.look()
        self.done.update(name for name, is_shown in seen["pictures"].items() if is_shown)
        self.done.update({"wait"}.intersection(seen["icons"]))
        did = self._act(seen)
        if did:
            self.done[did] += 1
            eventually(lambda: self.look() != seen)
        return did

    def _act(self, seen):
        buttons = seen["buttons"]
        pointed = [it for it in buttons if it["isPointedAt"]]
        self.knows.update("cards" for it in pointed if it["isCard"])
        self.knows.update("keys" for it in pointed if it["text"].isdigit())
        cards = [it for it in buttons if it["isCard"] and "stuck" not in it["icons"]]
        if (answer := _answer_to(seen["question"])) is not None:
            if "keys" not in self.knows or seen["typed"]:
                return None
            self._types(answer + bool(self.mistakes))
            self.mistakes = max(0, self.mistakes - 1)
            return "sum"
        if len(pointed) == 1 and not pointed[0]["isCard"]:
            self.tap(pointed[0])
            return "stuck" if "stuck" in pointed[0]["icons"] else "pointed"
        if cards and "cards" in self.knows:
            self.tap(cards[0])
            return "card"
        return None

    def _types(self, answer):
        for digit in str(answer):
            self.tap(self.finds(lambda it, digit=digit: it["text"] == digit))
        is_new = "send" not in self.knows
        self.tap(self.finds(lambda it: it["isPointedAt"] if is_new else _sends(it)))
        self.knows.add("send")
        eventually(lambda: not self.look()["typed"])


def _sends(button):
    return bool({"call", "yes"}.intersection(button["icons"]))


def _answer_to(question):
    """The missing number. A card that shows no amount leaves the count as it is."""
    if found := _SUM.fullmatch(question):
        first, sign, second, result = found.groups()
        if second == "?":
            return abs(int(result) - int(first))
        return max(0, int(first) + int(second) * (1 if sign == "+" else -1))
    found = _CARD_SUM.fullmatch(question)
    return int(found[1]) if found and question.split()[1] != "→" else None
