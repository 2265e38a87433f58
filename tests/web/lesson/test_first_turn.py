"""A child is guided through one turn, whichever lesson, device or name it comes under."""

from kit.players import right_move, rules_on


def guides(lesson, *children):
    """The guide that each is given for her next turn, which she then takes."""
    lesson.console.do("seat-players", method="random")
    found, number = {}, lesson.console.number
    for _ in children:
        for child in children:
            child.until(lambda _, child=child, number=number: child.number >= number)
        child = next(it for it in children if "task" in it.view)
        found[child.view["name"]] = child.view.get("guide")
        child.do(**right_move(child.view, rules_on(child.rules)))
        number = child.number
    return found


def test_only_a_child_who_has_never_played_is_guided_in_the_next_lesson(lesson):
    first = lesson("Ada", "Bo", "Cy")
    children = first.enter("Ada"), first.enter("Bo")
    assert guides(first, *children) == {"Ada": "full", "Bo": "full"}
    assert guides(first, *children) == {"Ada": None, "Bo": None}
    now = first.next()
    assert guides(now, now.enter("Ada"), now.enter("Cy")) == {"Ada": None, "Cy": "full"}


def test_a_turn_under_a_wrong_name_was_her_own_first_turn(lesson):
    now = lesson("Ada", "Bo", "Cy")
    ada, cy = now.enter("Bo"), now.enter("Cy")
    guides(now, ada, cy)
    right_name = {"person": now.id_of("Ada"), "pupil": now.pupil("Ada")}
    ada.device.post(now.room, wrong=ada.view["person"], **right_name)
    ada.until(lambda view: view.get("name") == "Ada")
    assert guides(now, ada, now.enter("Bo"), cy) == {"Ada": None, "Bo": "full", "Cy": None}
