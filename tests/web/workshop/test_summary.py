"""The client's summary, the answers that reach it, and the paragraphs of a host's own words."""

import json
import re
import secrets
from contextlib import closing
from html import unescape

import pytest

from kit.forms import forms_in
from kit.rooms import Hall, rehearsed
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.rehearsal import NAMES
from ninetynine.store.database.database import open_database
from ninetynine.store.erasing.erasing import erase_room
from ninetynine.store.rooms.rooms import room_by_code
from ninetynine.store.rooms.summaries import comment_of


class Workshop:
    def __init__(self, server, host, hall):
        with closing(open_database(server.data)) as database:
            self.code = hall.store(database).code
        self.host, self.path = host, f"/r/{self.code}"
        # It was stored long ago, and so is asleep.
        self.html("console")

    def html(self, page="summary"):
        response = self.host.get(f"{self.path}/{page}")
        assert response.status_code == 200
        return response.text

    def words(self, page="summary"):
        return " ".join(unescape(re.sub("<.*?>", " ", self.html(page), flags=re.S)).split())

    def findings(self):
        return re.findall(r'<section class="slide ([\w-]+)"', self.html())

    def type_answer(self, question, text, id=None):
        answer = {"id": id or secrets.token_hex(8), "question": question, "text": text}
        return self.host.http.post(f"{self.path}/answers/typed", json=answer)

    def comment(self, text, had=""):
        fields = {"comment": text, "had": json.dumps({"comment": had})}
        return self.host.http.post(f"{self.path}/summary/comment", data=fields)


def with_no_phones(theme="change"):
    hall = Hall("workshop", "workshop", 0, ready_run_sheet(theme), devices="none")
    return hall.do(cmd.Seat(tables=2))


@pytest.fixture
def workshop(server, host):
    return lambda hall: Workshop(server, host, hall)


def test_the_summary_says_what_was_done_and_has_the_three_clearest_findings(workshop):
    hall = rehearsed("change", people=24)
    room = workshop(hall)
    rounds = sum(it.finished and not it.warm_up for it in hall.rounds)
    words = room.words()
    assert f"24 people at 6 tables played {rounds} rounds of the card game" in words
    assert "the rules changed" in words
    assert "no referee" not in words
    # The rise in wrong calls passed its test. One person's slip, replayed, is never a finding.
    assert room.findings() == ["pace", "old-rules", "habits"]
    assert "Table " not in words
    assert not set(NAMES) & set(re.findall(r"\w+", words))


def test_a_difference_that_play_cannot_show_comes_after_what_it_can(workshop):
    room = workshop(rehearsed("together", people=8))
    assert room.findings() == ["spared", "longest", "round-length"]
    assert "Too little play to tell if they really differ" in room.words()


def test_the_summary_claims_nothing_that_was_only_planned(workshop):
    hall = with_no_phones("together").do(cmd.GoToStep(2))
    hall.wait(60)
    words = workshop(hall.do(cmd.GoToStep(5))).words()
    assert "What we did 2 tables played the card game Ninety-Nine." in words
    assert "There was too little play for any figures." in words
    assert "together" not in words


def test_with_no_phones_typed_answers_reach_the_slides_the_handout_and_the_summary(workshop):
    room = workshop(with_no_phones().do(cmd.GoToStep(4)))
    for text, id in (("Ask <why>", "a" * 12), ("Ask <why>", "a" * 12), ("ask <why>!", None)):
        room.type_answer(5, text, id).raise_for_status()
    room.type_answer(0, "Rushed").raise_for_status()
    for page in ("slides", "handout", "summary"):
        assert "<bdi>Ask &lt;why&gt;</bdi>" in room.html(page)
        assert "×2" in room.html(page)
        assert ("Rushed" in room.html(page)) == (page != "summary")
    assert "What people said they will do" in room.words()
    assert [room.type_answer(*it).status_code for it in ((6, "A"), (0, " "))] == [409, 400]


@pytest.mark.parametrize("page", ["slides", "handout", "summary"])
def test_with_no_phones_tapped_and_typed_rounds_reach_each_printed_page(workshop, page):
    hall = with_no_phones("together")
    for step, seconds in ((2, 45), (4, 80)):
        hall.do(cmd.GoToStep(step))
        for _ in range(2):
            hall.wait(seconds)
            for table in hall.room.tables.values():
                hall.do(cmd.TapRound(table.number, rounds=table.rounds))
    hall.do(cmd.TypeLongest(1, 22)).do(cmd.TypeLongest(2, 31)).do(cmd.GoToStep(5))
    words = workshop(hall).words(page)
    assert "A round took 45 s when competing, and 1 min 20 s when working together" in words
    assert "the best table kept a round going for 31 cards" in words


def test_an_answer_that_is_not_ticked_is_not_printed_and_she_is_told(workshop, server, crowd):
    room = workshop(rehearsed("change", people=4))
    phone = crowd.device(server).join(room.code, "Kit")
    room.host.connect(room.code, "console").do("show", slide="question-5", question=5)
    answer = {"id": "b" * 12, "question": 5, "text": "Sack Kim"}
    phone.http.post(f"{room.path}/answers", json=answer).raise_for_status()
    assert "Sack Kim" not in room.words()
    assert "Not ticked: 1." in room.words()


def test_a_late_tick_or_typed_answer_reaches_the_phones_and_leaves_the_vote_open(
    workshop, server, crowd
):
    room = workshop(rehearsed("change", people=4))
    phone = crowd.device(server).join(room.code, "Kit")
    room.type_answer(5, "Ask why").raise_for_status()
    room.host.connect(room.code, "console").do("show", slide="question-5", voting=True)

    def on_the_ballot():
        ballot = phone.get(f"{room.path}/phone-slide").json()["ballot"]
        return {it["text"]: it["key"] for it in ballot["answers"]}

    [key] = on_the_ballot().values()
    room.type_answer(5, "Listen").raise_for_status()
    assert set(on_the_ballot()) == {"Ask why", "Listen"}
    hidden = {"question": 5, "keys": [key], "shown": False}
    room.host.http.post(f"{room.path}/answers/show-gathered", json=hidden).raise_for_status()
    assert set(on_the_ballot()) == {"Listen"}


def test_her_comments_keep_their_paragraphs_and_stay_with_their_room(workshop, server):
    room, other = workshop(with_no_phones()), workshop(with_no_phones())
    room.comment("A <lively> room.\r\n\r\nCall me.").raise_for_status()
    assert "A &lt;lively&gt; room.\nCall me.</p>" in room.html("summary?download")
    assert "<textarea" not in room.html("summary?download")
    assert "lively" not in other.html()
    clash = room.comment("A co-host’s words")
    assert (clash.status_code, clash.text) == (409, "A <lively> room.\nCall me.")
    assert "4 paragraphs" in room.comment("a\nb\nc\nd\ne").text
    assert "600 characters" in room.comment("a" * 601).text
    with closing(open_database(server.data)) as database, database.writing() as c:
        id = room_by_code(c, room.code).id
        erase_room(c, id)
        assert comment_of(c, id) == ""


def test_paragraphs_in_the_handouts_wording_are_kept_even_as_the_only_change(app, crowd):
    host = crowd.device(app).follow(app.host_link)
    path = f"/r/{host.open_room('workshop')}/handout"
    for gap, between in ((" ", " "), ("\r\n\r\n", "</p><p")):
        words = {"lead": f"One.{gap}Two.", "text-0": f"Three.{gap}Four."}
        [form] = forms_in(host.get(f"{path}/wording").text, path)
        host.post(path, **form | words)
        page = host.get(path).text
        assert f"One.{between}" in page
        assert f"Three.{between}" in page
    assert "One.\nTwo.</textarea>" in host.get(f"{path}/wording").text


def test_what_the_network_held_up_counts_once_even_after_its_slide(workshop, server, crowd):
    room = workshop(rehearsed("speaking-up", people=8))
    phone = crowd.device(server).join(room.code, "Kit")
    control = room.host.connect(room.code, "console")
    asked = ready_run_sheet("speaking-up").questions[1].text

    def send(what, **fields):
        return phone.http.post(f"{room.path}/{what}", json=fields).status_code

    def sent_in(slide):
        control.do("show", slide=slide)
        found = room.host.get(f"{room.path}/sent-in").json()
        control.do("show", slide=None)
        return found

    # The question had another number when it was answered.
    answer = {"id": "c" * 12, "question": 3, "asked": asked, "text": "Too late"}
    assert [send("answers", **answer, delayed=it) for it in (False, True)] == [409, 200]
    [key] = [it["key"] for it in sent_in("question-1")["answers"]]
    ticked = {"question": 1, "keys": [key], "shown": True}
    room.host.http.post(f"{room.path}/answers/show-gathered", json=ticked)
    for delayed, status in ((False, 409), (True, 200), (True, 200)):
        assert send("votes", question=1, key=key, delayed=delayed) == status
        assert send("guesses", slide="unchallenged", value=40, delayed=delayed) == status
        assert send("answers", **answer, delayed=delayed) == status
    [gathered] = sent_in("question-1")["answers"]
    assert (gathered["times"], gathered["votes"], gathered["shown"]) == (1, 1, True)
    assert sent_in("guess:unchallenged")["guesses"] == 1
    assert send("guesses", slide="no-such", value=40, delayed=True) == 409
