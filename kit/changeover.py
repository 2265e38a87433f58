"""Changes the question on a child's screen while she types. Bo plays only when he is told to."""

from playwright.sync_api import expect

from kit.audit import stored
from kit.browser import PHONE
from kit.players import right_move, rules_on
from kit.table_page import OwnSumPanel, join
from kit.waiting import eventually


class ChangeoverLesson:
    """Mia is in a browser, and has an own sum with an answer of two digits on her screen."""

    def __init__(self, server, host, pages, crowd):
        self.server, self.code = server, host.open_room("lesson")
        self.control = host.connect(self.code, "console")
        self.control.configure(draws="automatic", stand_in_after=0, nudge_after=0)
        self.mia = join(pages(PHONE), server.url, self.code, "Mia")
        self.page, self.own = self.mia.page, OwnSumPanel(self.mia.page)
        self.control.until(lambda view: view["people"])
        [self.bo] = crowd.connected(server, self.code, ["Bo"])
        self.control.do("seat-players")
        for _ in range(3):
            if "task" in self.bo.until(lambda view: view.get("table", {}).get("turn")):
                self.bo_plays()
            self.mia.until_choosing()
            self.mia.step()
            self.bo.until(lambda view: "task" in view)
        while not 20 < self.own.right_answer() < 90:
            self.own.answer(self.own.right_answer())
        self.answer = self.own.right_answer()
        self.start_counting()

    def start_counting(self):
        self.earlier = len(self._hers())

    def bo_plays(self):
        move = right_move(self.bo.until(lambda view: "task" in view), rules_on(self.bo.rules))
        self.bo.do(**move)
        return move["call"]

    def asked_to_check(self):
        self.control.configure(everyone_checks=True, check_seconds=0)
        count = self.bo_plays()
        self.mia.until(lambda screen: "Check it" in screen["prompt"])
        return count

    def _hers(self):
        return [call for call in stored(self.server.data, self.code)[1] if call.person == 1]

    def expect_stored(self, *calls):
        eventually(lambda: len(self._hers()) >= self.earlier + len(calls))
        assert tuple((it.kind, it.call) for it in self._hers()[self.earlier :]) == calls

    def wrong_for_both(self, count):
        return next(it for it in (self.answer + 1, self.answer + 2) if it != count)

    @property
    def which(self):
        return self.page.get_by_role("group", name="Which sum is that for?")


def changeover_screens(server, host, pages, crowd):
    """A part of `kit.tour`."""
    lesson = ChangeoverLesson(server, host, pages, crowd)
    lesson.page.keyboard.type(f"{lesson.wrong_for_both(lesson.asked_to_check())}\n")
    expect(lesson.which).to_be_visible()
    yield "which-sum", lesson.page
    lesson.control.configure(check_seconds=1)
    lesson.mia.until_choosing()
    lesson.page.keyboard.type(str(lesson.answer))
    expect(lesson.page.locator(".unfinished-sum")).to_be_visible()
    yield "unfinished-sum", lesson.page
