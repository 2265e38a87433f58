"""A host's list of rooms counts the people who came."""


def line_of(lesson):
    return lesson.host.get("/host").text.split(f"room {lesson.code}")[1].split("</small>")[0]


def test_a_pupil_who_never_joined_is_not_counted_and_one_who_played_and_left_is(lesson):
    lesson = lesson("Ada", "Bo", "Cy", "Di")
    assert line_of(lesson) == ""
    lesson.play(lesson.enter("Ada"), lesson.enter("Bo"))
    lesson.console.do("remove", person=lesson.id_of("Bo"), absent=True)
    assert line_of(lesson) == " · 2 people"


def test_with_real_cards_those_who_were_seated_and_not_marked_absent_are_counted(lesson):
    lesson = lesson("Ada", "Bo", "Cy", "Di", "Ed")
    lesson.console.configure(decks=1, device_count=0)
    lesson.console.do("remove", person=lesson.id_of("Bo"), absent=True)
    lesson.console.do("seat-players")
    lesson.console.do("remove", person=lesson.id_of("Cy"), absent=True)
    lesson.console.do("end")
    assert line_of(lesson) == " · 3 people"


def test_two_seats_that_are_merged_after_the_lesson_count_once(lesson):
    lesson = lesson("Ada", "Bo", "Cy")
    lesson.play(lesson.enter("Ada"), lesson.enter("Bo"), lesson.enter("Cy"))
    lesson.console.do("end")
    lesson.correct(person=lesson.id_of("Cy"), to=lesson.id_of("Bo"))
    assert line_of(lesson) == " · 2 people"
