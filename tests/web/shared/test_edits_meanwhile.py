"""Two people have one form open, and both save."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from kit.forms import form_in, forms_in
from ninetynine.game.rulebook import shipped_rules
from ninetynine.web.forms import rules_form


class Form:
    def __init__(self, host, page, action):
        self.host, self.page, self.action = host, page, action
        self.fields = self.now()

    def now(self):
        return form_in(self.host.get(self.page).text, self.action)

    def send(self, fields):
        return self.host.http.post(self.action, data=fields, headers={"accept": "text/html"})

    def save(self, **changes):
        """A keyword such as `title_2` is the field `title-2`."""
        answer = self.send(self._with(changes))
        assert answer.status_code == 303, answer.text

    def press(self, do):
        self.fields = form_in(self.send(self.fields | {"do": do}).text, self.action)
        return self

    def clash(self, **changes):
        """The page's text, and its forms to keep their version and to save mine."""
        before, answer = self.now(), self.send(self._with(changes))
        assert (answer.status_code, self.now()) == (409, before)
        return html.unescape(answer.text), *forms_in(answer.text)

    def _with(self, changes):
        named = {k if k in self.fields else k.replace("_", "-"): it for k, it in changes.items()}
        return self.fields | named

    def values(self, *names):
        now = self.now()
        return tuple(now.get(name, "") for name in names)


@pytest.fixture
def of_class(host):
    here = f"/host/classes/{host.make_class(['Ada'])}"
    own = re.search(r"/host/pupils/\d+", host.get(here).text)[0]

    def form(action):
        page = f"{own}/edit" if action.startswith("{pupil}") else here
        return Form(host, page, action.format(here=here, pupil=own))

    return form


@pytest.fixture
def facilitator(app, crowd):
    return crowd.device(app).follow(app.host_link)


class Workshop:
    def __init__(self, host):
        self.host, self.code = host, host.open_room("workshop")
        self.room = f"/r/{self.code}"

    def sheet(self, query=""):
        return Form(self.host, f"{self.room}/run-sheet{query}", f"{self.room}/run-sheet")

    def wording(self):
        return Form(self.host, f"{self.room}/handout/wording", f"{self.room}/handout")

    def title(self):
        return Form(self.host, f"{self.room}/handout", f"{self.room}/handout")


@pytest.fixture
def workshop(facilitator):
    return Workshop(facilitator)


def test_saving_a_school_id_does_not_undo_a_rename(of_class):
    one, other = of_class("{pupil}"), of_class("{pupil}")
    one.save(name="Ada Byron")
    other.save(school_id="17")
    assert one.values("name", "school_id") == ("Ada Byron", "17")


@pytest.mark.parametrize(("choice", "name"), [(0, "Ada <B>"), (1, "Ada King")])
def test_two_names_for_one_pupil_are_shown_and_either_choice_keeps_the_rest(of_class, choice, name):
    one, other = of_class("{pupil}"), of_class("{pupil}")
    one.save(name="Ada <B>")
    text, *versions = other.clash(name="Ada King", school_id="17")
    assert ("<bdi>Ada <B>’s name</bdi>" in text, "<bdi>Ada <B></bdi>" in text) == (True, True)
    other.send(versions[choice])
    assert one.values("name", "school_id") == (name, "17")


def test_a_change_made_while_the_question_is_open_is_asked_about_too(of_class):
    one, other = of_class("{here}/rename"), of_class("{here}/rename")
    one.save(name="3C")
    _, _, mine = other.clash(name="3D")
    of_class("{here}/rename").save(name="3E")
    assert other.send(mine).status_code == 409


def test_a_form_that_is_sent_twice_does_not_clash_with_itself(of_class, workshop):
    for form in (of_class("{pupil}"), workshop.sheet().press("down-0")):
        for _ in range(2):
            form.save(name="Bea", title="Bea")


@pytest.mark.parametrize(
    ("action", "name", "value"),
    [
        ("{here}/rename", "name", "3C"),
        ("{here}/level", "level", "ten"),
        ("{pupil}/supports", "level", "ten"),
        ("{pupil}/supports", "spoken", "on"),
    ],
)
def test_an_untouched_form_changes_nothing(of_class, action, name, value):
    one, other = of_class(action), of_class(action)
    one.save(**{name: value})
    other.save()
    assert one.values(name) == (value,)


@pytest.mark.parametrize(
    ("action", "whose"), [("{here}/level", "The level of "), ("{pupil}/supports", "Ada’s level")]
)
def test_two_levels_are_asked_about_by_their_titles_and_owner(of_class, action, whose):
    one, other = of_class(action), of_class(action)
    one.save(level="ten")
    text = other.clash(level="twenty")[0]
    assert ("<bdi>Within 10</bdi>" in text, whose in text) == (True, True)


def test_a_reports_proposal_does_not_move_a_pupil_who_has_been_moved_since(host, of_class):
    supports = of_class("{pupil}/supports")
    pupil = supports.action.split("/")[3]
    supports.save(level="ten")
    had = f'{{"{pupil}": "classroom"}}'
    answer = host.post(
        f"{of_class('{here}/level').page}/moves", moves=f"{pupil}:take-away", had=had
    )
    assert (answer.status_code, supports.values("level")) == (409, ("ten",))
    assert "Ada’s level is now “Within 10”" in answer.text


@pytest.mark.parametrize("had", ["", "{", "[]", '{"name": 1}', "[" * 2_000])
def test_a_form_whose_hidden_field_is_missing_or_damaged_saves_nothing(of_class, had):
    form = of_class("{pupil}")
    assert form.send({"name": "Bea", "had": had}).status_code == 400
    assert form.values("name") == ("Ada",)


def test_run_sheet_editors_who_save_at_once_all_keep_their_changes(workshop):
    changes = {"title": "Acme", "minutes-2": "7", "title-2": "Old", "question-0": "Why?"}
    changes |= {"quiet-3": "yes", "question-9": "And?"}
    forms = [workshop.sheet() for _ in changes]
    with ThreadPoolExecutor(len(changes)) as apart:
        list(apart.map(lambda form, it: form.save(**{it: changes[it]}), forms, changes))
    assert workshop.sheet().values(*list(changes)[:-1]) == tuple(changes.values())[:-1]
    assert "And?" in workshop.sheet().fields.values()


def test_moving_steps_and_rewording_a_question_are_both_kept(workshop):
    one, other = workshop.sheet(), workshop.sheet()
    one.press("insert-0").save(title_1="Warm up")
    other.save(question_0="Why?")
    assert one.values("title-1", "question-0") == ("Warm up", "Why?")


def test_an_edit_never_lands_on_the_step_or_question_that_has_taken_its_place(workshop):
    one, other = workshop.sheet(), workshop.sheet()
    one.press("insert-0").save(title_1="Warm up", question_0="")
    text, theirs, _ = other.clash(minutes_2="7", question_1="Why?", title="Acme")
    assert ("Warm up · 5 min" in text, "The questions" in text) == (True, True)
    other.send(theirs)
    assert one.values("title", "title-1") == ("Acme", "Warm up")


@pytest.mark.parametrize("edits_steps", [False, True])
def test_the_step_in_hand_stays_so_when_a_stale_form_is_saved(workshop, app, edits_steps):
    app.local_device().post("/", code=workshop.code, name="Mia")
    console = workshop.host.connect(workshop.code, "console")
    console.do("seat-players")
    console.do("go-to-step", step=3)
    one, other = workshop.sheet(), workshop.sheet()
    one.save(kind_0="")
    console.until(lambda view: len(view["steps"]) == 4)
    if edits_steps:
        assert other.send(other.clash(minutes_4="33")[2]).status_code == 303
    else:
        other.save(minutes_4=other.fields["minutes-4"], title="Acme")
    console.do("add-time", seconds=60)
    view = console.until(lambda view: len(view["steps"]) == 4 + edits_steps)
    assert view["steps"][view["step"]]["title"] == "New rules"


def test_sheets_of_two_themes_are_never_mixed(workshop):
    form = workshop.sheet()
    workshop.host.connect(workshop.code, "console").do("choose-run-sheet", theme="merger")
    form.send(form.clash(minutes_2="7")[2])
    assert form.values("theme", "minutes-2") == ("change", "7")


def test_the_handouts_forms_and_the_run_sheet_keep_each_others_changes(workshop):
    sheet, title, one, other = (
        workshop.sheet(),
        workshop.title(),
        *(workshop.wording() for _ in "ab"),
    )
    one.save(title="Away day", lead="Ours")
    other.save(text_1="Second")
    title.save(download="")
    sheet.save(title="Acme")
    assert one.values("title", "lead", "text-1") == ("Away day", "Ours", "Second")
    assert "Ours" in other.clash(lead="Mine")[0]


def test_an_edit_never_lands_on_the_lesson_that_has_taken_its_place(workshop):
    one, other = workshop.wording(), workshop.wording()
    one.save(title_0="", text_0="", question_0="")
    assert "The lessons" in other.clash(text_1="Second")[0]


def test_an_older_room_changes_only_what_was_edited_in_the_saved_sheet(workshop):
    older, oldest = Workshop(workshop.host), Workshop(workshop.host)
    workshop.wording().save(lead="Ours")
    older.sheet().save(minutes_2="7")
    oldest.title().save(download="")
    oldest.title().save(title="Away day")
    following = Workshop(workshop.host)
    assert following.wording().values("title", "lead") == ("Away day", "Ours")
    assert following.sheet().values("minutes-2") == ("7",)


@pytest.mark.parametrize("title", [{}, {"title": "Acme"}])
def test_the_ready_sheet_keeps_the_facilitators_own_wording(workshop, title):
    ready = workshop.sheet().values("minutes-2")
    workshop.sheet().save(minutes_2="7", **title)
    workshop.wording().save(title="Away day", lead="Ours")
    workshop.sheet("?from=").save()
    for room in (workshop, Workshop(workshop.host)):
        assert room.wording().values("title", "lead") == ("Away day", "Ours")
        assert room.sheet().values("minutes-2") == ready


def test_edits_from_two_rooms_both_reach_the_saved_sheet_and_its_wording(workshop):
    other = Workshop(workshop.host)
    workshop.sheet().save(question_0="Why?")
    workshop.wording().save(lead="Ours")
    other.sheet().save(minutes_2="9")
    other.wording().save(title_0="A heading")
    following = Workshop(workshop.host)
    assert following.sheet().values("question-0", "minutes-2") == ("Why?", "9")
    assert following.wording().values("lead", "title-0") == ("Ours", "A heading")


@pytest.mark.parametrize(("choice", "kept"), [(0, "7"), (1, "12")])
@pytest.mark.parametrize(
    ("form", "name"), [(Workshop.sheet, "minutes-2"), (Workshop.wording, "lead")]
)
def test_two_rooms_versions_of_one_field_are_asked_about(workshop, form, name, choice, kept):
    other = Workshop(workshop.host)
    form(workshop).save(**{name: "6"})
    stale = form(other).clash(**{name: "12"})[1 + choice]
    form(workshop).save(**{name: "7"})
    asked_again = form(other).send(stale)
    assert "Your saved run sheet" in asked_again.text
    form(other).send(forms_in(asked_again.text)[choice])
    rooms = workshop, other, Workshop(workshop.host)
    assert [form(it).fields[name] for it in rooms] == ["7", "12", kept]


def test_an_edit_never_lands_on_another_step_of_the_saved_sheet(workshop):
    other = Workshop(workshop.host)
    workshop.sheet().press("insert-0").save(title_1="Warm up")
    other.sheet().send(other.sheet().clash(minutes_1="33", question_0="Why?")[1])
    saved = Workshop(workshop.host).sheet()
    assert saved.values("title-1", "minutes-1", "question-0") == ("Warm up", "5", "Why?")


def test_two_rooms_edits_that_cannot_be_played_together_are_asked_about(workshop):
    other = Workshop(workshop.host)
    workshop.sheet().save(kind_1="briefing")
    assert "The run sheet" in other.sheet().clash(silent_2="yes")[0]


def test_taking_the_title_of_a_saved_sheet_asks_before_replacing_its_steps(workshop):
    workshop.sheet().save(title="Acme", minutes_2="7")
    workshop.sheet().save(title="Beta", minutes_2="9")
    workshop.sheet().send(workshop.sheet().clash(title="Acme")[1])
    assert workshop.sheet().values("title", "minutes-2") == ("Acme", "9")
    assert workshop.sheet("?from=Acme").values("minutes-2") == ("7",)


def test_the_ready_sheet_leaves_the_wording_of_its_saved_namesake(workshop):
    workshop.wording().save(lead="For all")
    workshop.sheet().save(title="Acme")
    workshop.wording().save(lead="For Acme")
    workshop.sheet("?from=").save()
    rooms = workshop, Workshop(workshop.host)
    assert [it.wording().fields["lead"] for it in rooms] == ["For Acme", "For all"]


def test_starting_from_a_saved_sheet_keeps_what_was_saved_meanwhile_in_it_and_in_the_room(workshop):
    workshop.sheet().save(title="Acme")
    at_acme = Workshop(workshop.host)
    workshop.sheet().save(title="Beta", minutes_3="11")
    form = workshop.sheet("?from=Acme")
    workshop.wording().save(lead="Meanwhile")
    at_acme.sheet().save(minutes_2="7")
    form.save(minutes_4="33")
    assert workshop.wording().values("lead") == ("Meanwhile",)
    assert Workshop(workshop.host).sheet().values("minutes-2", "minutes-4") == ("7", "33")


def test_a_saved_sheet_says_that_it_brings_its_own_handout(workshop):
    workshop.sheet().save(title="Acme")
    workshop.wording().save(lead="For Acme")
    workshop.sheet().save(title="Beta")
    workshop.wording().save(lead="For Beta")
    form = workshop.sheet("?from=Acme")
    assert "Saving also gives this room the handout" in workshop.host.get(form.page).text
    form.save()
    assert workshop.wording().values("lead") == ("For Acme",)


def test_a_new_title_for_the_sheet_leaves_the_handouts_own(workshop):
    workshop.title().save(title="What we learnt")
    workshop.sheet().save(title="Acme")
    for room in (workshop, Workshop(workshop.host)):
        assert room.title().values("title") == ("What we learnt",)


def test_two_edits_of_house_rules_are_merged_or_asked_about(facilitator):
    fields = rules_form.fields_of(shipped_rules("classroom")) | {"title": "Mine"}
    facilitator.post("/host/rules/edit", **fields)
    one, other, third = (
        Form(facilitator, "/host/rules/edit?name=mine", "/host/rules/edit") for _ in range(3)
    )
    one.save(hand_size="4", amount_5="6", card_one_1="AS", amount_one_1="3")
    other.save(summary="Ours")
    assert one.values("hand_size", "summary", "card-one-1") == ("4", "Ours", "AS")
    text, _, mine = third.clash(amount_5="7")
    assert "Adds 6" in text
    third.send(mine)
    assert one.values("hand_size", "amount-5") == ("4", "7")


def test_a_console_that_was_out_of_touch_changes_only_the_setting_that_was_tapped(host):
    console = host.connect(host.open_room("lesson"), "console")
    stale = console.view["settings"]
    console.configure(table_size=6)
    console.do("configure", settings=stale | {"language": "fr"}, only=["language"])
    view = console.until(lambda view: view["settings"]["language"] == "fr")
    assert view["settings"]["table_size"] == 6
