"""Plays at a table in a browser, finding each control by its name on screen."""

import re
from collections import Counter

from kit.browser import across_navigation, button
from kit.players import fitting
from kit.waiting import eventually, step_until
from ninetynine.game.rulebook import shipped_rules

READ_THE_SCREEN = """() => {
    const named = (name) => document.querySelector(`[aria-label="${name}"]`);
    const held = [...(named("Your hand")?.querySelectorAll("button") ?? [])];
    return {
        count: named("Count")?.textContent ?? null,
        hand: held.map((card) => card.getAttribute("aria-label")),
        top: document.querySelector(".discard")?.getAttribute("aria-label") ?? null,
        mayDraw: named("Draw a card")?.disabled === false,
        prompt: document.querySelector(".prompt")?.textContent ?? "",
        asked: document.querySelector(".prompt.act, .prompt.again") !== null,
        outcome: document.querySelector("#outcome")?.textContent ?? null,
    };
}"""
SMALLEST = ((320, 568), (568, 320), (740, 280))
OUT_OF_VIEW = """() => {
    const faults = [];
    const wanted = ".count, .question, .number-box, .held, .game button:not(.pile)";
    for (const it of document.querySelectorAll(wanted)) {
        const { left, top, right, bottom, width, height } = it.getBoundingClientRect();
        const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
        const isOff = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        if (isOff || !it.contains(onTop)) faults.push(`${it.className} is out of view`);
        if (Math.min(width, height) < 24) faults.push(`${it.className} is small`);
    }
    for (const it of document.querySelectorAll(".name, .prompt, .specials, .key")) {
        const size = parseFloat(getComputedStyle(it).fontSize);
        if (size < 12) faults.push(`${it.className} is illegible`);
    }
    if (document.documentElement.scrollHeight > innerHeight) faults.push("it scrolls");
    return faults;
}"""
_CHOOSING = re.compile("Your turn|still your turn|Try another|Look again|Say the new")
_OF_THE_TOP_CARD = re.compile("first count|another try|Check it")


def card_named(name):
    rank, suit = re.match(r"(\w+) of (\w)", name).groups()
    return (rank if rank.isdigit() else rank[0]) + suit.upper()


def join(page, url, code, name):
    page.goto(url)
    page.get_by_role("textbox", name="Room code").fill(code)
    page.get_by_role("textbox", name="Your name").fill(name)
    button(page, "Join").click()
    return TablePage(page)


class TablePage:
    def __init__(self, page, rules="classroom"):
        self.page, self.rules = page, shipped_rules(rules)

    def read(self):
        return across_navigation(self.page, READ_THE_SCREEN)

    def until(self, check):
        return eventually(lambda: check(screen := self.read()) and screen, 60)

    def until_choosing(self):
        return self.until(self.is_choosing)

    @staticmethod
    def is_choosing(screen):
        return bool(_CHOOSING.search(screen["prompt"]))

    def plays(self, screen):
        return fitting(self.rules, int(screen["count"]), map(card_named, screen["hand"]))

    def tap_card(self, screen, card):
        name = next(name for name in screen["hand"] if card_named(name) == card)
        button(self.page.get_by_role("group", name="Your hand"), name).first.click()

    def call(self, count):
        self.page.keyboard.type(f"{count}\n")
        self.until(
            lambda screen: (
                "Sending" not in screen["prompt"] and "Waiting for" not in screen["prompt"]
            )
        )

    def step(self, off_by=0, draw=True, screen=None):
        """Do the one thing that the screen asks for, and say what it was.

        A caller that has read the screen passes it in, since it may have changed by a second read.
        """
        screen = screen or self.read()
        if screen["prompt"].endswith(".") and "Pass the device" in screen["prompt"]:
            button(self.page, "I am", exact=False).click()
            return "uncovered"
        if screen["mayDraw"] and draw:
            self.page.keyboard.press("Enter")
            self.until(lambda now: now != screen)
            return "drew"
        if _OF_THE_TOP_CARD.search(screen["prompt"]):
            self.call(
                self.rules.count_after(int(screen["count"] or 0), card_named(screen["top"]))
                + off_by
            )
            return "answered"
        if not self.is_choosing(screen):
            return None
        if not (plays := self.plays(screen)):
            button(self.page, "I can't play").click()
            self.until(lambda now: now != screen and "Sending" not in now["prompt"])
            return "stuck"
        self.tap_card(screen, plays[0][0])
        self.call(plays[0][2] + off_by)
        return "played"


class OwnSumPanel:
    def __init__(self, page):
        self.page = page
        self.group = page.get_by_role("group", name="Your own sum")
        self.box = self.group.get_by_role("textbox", name="Answer")

    def read(self):
        """Its question, with a ? for the box, and its words. None if it is not there."""
        self.page.locator(".own-sum.solved").wait_for(state="detached")
        return self.page.evaluate("""() => {
            const panel = document.querySelector('[aria-label="Your own sum"]');
            const parts = [...(panel?.querySelectorAll(".question, input") ?? [])];
            return panel && {
                question: parts.map((it) => it.textContent || "?").join(" "),
                words: panel.querySelector(".own-words").textContent,
                inSteps: panel.querySelector(".number-line") !== null,
            };
        }""")

    def right_answer(self):
        question = eventually(self.read)["question"]
        first, sign, second, result = question.replace("= ", "").split()
        if second == "?":
            return abs(int(result) - int(first))
        return int(first) + int(second) * (1 if sign == "+" else -1)

    def answer(self, number):
        """And waits for the server's word on it."""
        self.box.fill(str(number))
        self.box.press("Enter")
        self.page.wait_for_function("() => !document.querySelector('.own-sum input')?.value")

    def do_any_steps(self):
        """One of them, if it is in steps. Says whether a plain sum is on offer."""
        shown = self.read()
        if shown and shown["inSteps"]:
            self.answer(self.right_answer())
        return bool(shown and not shown["inSteps"])


def play_until(tables, done):
    """Each takes a step in turn. Returns how many there were of each kind."""
    steps = Counter()

    def each_takes_a_step():
        taken = [step for table in tables if (step := table.step())]
        steps.update(taken)
        return taken

    step_until(each_takes_a_step, done)
    return steps
