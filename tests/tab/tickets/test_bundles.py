"""A device hands in all its runs of a lesson as one whole."""

import re

from kit.ticket_lesson import MONDAY, links_in
from ninetynine.rooms import commands as cmd
from ninetynine.tab.tickets.bundles import bundled
from ninetynine.tab.tickets.kept import KeptFile, KeptResults


def finish(tablet):
    tablet.submit(f"{tablet.hand_in()[0]}/finish")
    return tablet


def kept_rows(tablet):
    return re.findall(r"<li><a.*?<b>(.*?)</b>.*?Sums: (\d+)", tablet.text("/tickets"))


def run_of(number, characters, lesson="a"):
    return KeptResults(number, "real-cards", 1, 10, MONDAY, "A" * characters, lesson=lesson)


def test_the_same_ticket_after_finish_hands_in_both_runs(teacher, tablet):
    link = teacher.start().links()[0]
    finish(tablet.scan(link).deal().add_twos(8))
    page, results = tablet.scan(link).deal().add_twos(2).hand_in()
    assert "Sums: 10" in tablet.text(page)
    assert tablet.text(f"{page}/file").split() == [results]
    assert teacher.take(results) == ["Table 1: 8 new sums.", "Table 1: 2 new sums."]
    assert kept_rows(tablet) == kept_rows(finish(tablet)) == [("Table 1", "10")]
    assert links_in(tablet.text(page), "results") == [results]


def test_another_ticket_of_the_lesson_brings_only_what_is_new(teacher, tablet):
    first, second = teacher.start().links()
    teacher.take(tablet.scan(first).deal().add_twos(3).hand_in()[1])
    page, results = tablet.scan(second).deal().add_twos(2).hand_in()
    assert "<h1>Table 2 <small>+ Table 1</small></h1>" in tablet.text(page)
    assert teacher.take(results) == ["Table 1: already taken in.", "Table 2: 2 new sums."]
    assert kept_rows(finish(tablet)) == [("Table 2 + Table 1", "5")]


def test_another_lesson_is_handed_in_by_itself(teacher, tablet):
    tablet.scan(teacher.start().links()[0]).deal().add_twos(3)
    _, results = tablet.scan(teacher.start().links()[0]).deal().add_twos(2).hand_in()
    assert teacher.take(results) == ["Table 1: 2 new sums."]
    assert kept_rows(finish(tablet)) == [("Table 1", "2"), ("Table 1", "3")]


def test_a_bundle_has_as_many_of_the_newest_runs_as_fit_and_no_other_practice():
    runs = [run_of(6, 20_000), run_of(5, 9, None), run_of(4, 9, None), run_of(3, 19_999)]
    bundles = bundled([*runs, run_of(2, 1), run_of(1, 1)])
    assert [[it.run for it in each.runs] for each in bundles] == [[6, 3], [5], [4], [2, 1]]
    assert len(bundles[0].data) == 40_000
    assert [len(it.runs) for it in bundled(run_of(it, 9) for it in range(101))] == [100, 1]


def test_results_lead_on_to_the_runs_that_did_not_fit(tablet, monkeypatch):
    monkeypatch.setattr("ninetynine.tab.tickets.bundles.MOST_IN_A_MESSAGE", 1)
    KeptFile(None, [run_of(2, 9), run_of(1, 9)]).write(tablet.folder)
    assert re.search(r'/tickets/results/1">.*Then show the rest', tablet.text("/tickets/results/2"))
    assert "Then show the rest" not in tablet.text("/tickets/results/1")
    assert kept_rows(tablet) == [("Table 1", "10")] * 2


def test_a_tablet_calls_its_ticket_what_the_teachers_pages_do(teacher, tablet):
    teacher.start(deals=False).do(cmd.OfferQuickSums())
    assert [it["title"] for it in teacher.console["tickets"]] == ["Levels 1", "Levels 2"]
    tablet.scan(teacher.links()[1])
    assert "<h2>Levels 2</h2>" in tablet.text("/tickets")
    teacher.start(decks=2, devices=1, plan="stations")
    assert [it["title"] for it in teacher.console["tickets"]] == ["Station 1"]
    page, _ = tablet.scan(teacher.links()[0]).do(cmd.TakeStation(1)).answer().hand_in()
    assert "<h1>Station 1</h1>" in tablet.text(page)
    assert kept_rows(finish(tablet)) == [("Station 1", "1")]
