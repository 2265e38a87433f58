"""A ticket carries the class's switch for reading aloud, and gives its table a goal to fill."""

import pytest


@pytest.mark.parametrize("is_on", [True, False])
def test_every_ticket_of_a_class_that_is_read_to_is_read_aloud(is_on, teacher, tablet):
    links = teacher.start(decks=2, devices=3, read_aloud=is_on).links()
    assert {it.terms.job for it in teacher.tickets()} == {"real-cards", "station"}
    for link in links:
        assert tablet.scan(link).view["options"]["spoken"] == is_on
    results = tablet.scan(links[0]).deal().add_twos(1).leads_to("/tickets/hand-in")
    assert ("data-at-once" in tablet.text(results)) == is_on


def test_a_table_fills_a_goal_of_its_own_unless_the_class_has_none(teacher, tablet):
    tablet.scan(teacher.start(minutes=1).links()[0]).deal()
    assert tablet.view["room"]["goal_percent"] == 0
    assert tablet.add_twos(3).view["room"]["goal_percent"] == 30
    assert "goal_percent" not in tablet.scan(teacher.configure(goal=0).links()[0]).view["room"]
