"""The reader of tickets and results, and the codes that take turns, on pages of their own."""

import random
from contextlib import closing

import pytest
from playwright.sync_api import expect

from kit.browser import LAPTOP, PHONE, TABLET, Pages, accessibility_faults, button, launch_options
from kit.camera import Camera, film_of, film_of_texts
from kit.code_pages import code_pages, some_data
from kit.server import SEED
from kit.waiting import eventually
from ninetynine.printouts.qr import MOST_DATA, pieces

SITE = "https://school.example/maths/"
DATA = some_data(500)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    with code_pages(tmp_path_factory.mktemp("codes")) as serving:
        yield serving


@pytest.fixture
def scanning(pages, made):
    """Opens a reader, and returns its page and its camera."""

    def open_reader(kind="results", fragment="", fault=None, **how):
        page = pages(PHONE)
        camera = Camera(page.context, **how)
        camera.refuse(fault)
        page.goto(made.reader(kind) + fragment)
        return page, camera

    return open_reader


def taken(page, at_least):
    eventually(lambda: page.evaluate("taken.length") >= at_least)
    return page.evaluate("taken")


def says(page, sentence):
    expect(page.get_by_role("alert").filter(has_text=sentence)).to_be_visible()


def has_read(page, number, total):
    expect(page.get_by_role("progressbar")).to_have_js_property("value", number)
    expect(page.locator(".reader-dots i")).to_have_count(total)
    expect(page.locator(".reader-dots .is-on")).to_have_count(number)


def look_at_pictures(page, number):
    """Wait until the reader has been through so many more pictures."""
    (worker,) = page.workers
    worker.evaluate(
        "(n) => new Promise((done) => addEventListener('message', () => --n || done()))", number
    )


def test_screen_after_screen_is_taken_once_while_it_stays_in_view(scanning, pages, made):
    page, camera = scanning()
    first, second = some_data(1500, seed=SEED + 1), some_data(100)
    films = [film_of(pages(TABLET, made.codes("results", it))) for it in (first, second)]
    for number, film in enumerate(films, 1):
        camera.show(film)
        taken(page, number)
        look_at_pictures(page, 60)
    assert page.evaluate("taken") == [f"results={first}", f"results={second}"]
    camera.clear()
    look_at_pictures(page, 60)
    camera.show(films[1])
    assert taken(page, 3)[2] == f"results={second}"


def test_pieces_of_two_wholes_are_gathered_in_any_order(scanning):
    page, camera = scanning("ticket")
    other = some_data(300, seed=SEED + 1)
    texts = pieces("ticket", DATA, SITE) + pieces("ticket", other, SITE)
    random.Random(SEED).shuffle(texts)
    camera.show(film_of_texts(*texts))
    assert set(taken(page, 2)) == {f"ticket={DATA}", f"ticket={other}"}


def test_half_read_codes_say_so_and_are_finished_when_held_up_again(scanning):
    page, camera = scanning()
    film = film_of_texts(*pieces("results", DATA))
    camera.show(film.only(3, 0))
    has_read(page, 2, 4)
    camera.clear()
    says(page, "Read only 2 of 4. Hold it up again.")
    assert accessibility_faults(page) == []
    camera.show(film.only(2, 1))
    assert taken(page, 1) == [f"results={DATA}"]
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_code_that_cannot_be_taken_gets_its_cause(scanning):
    page, camera = scanning()
    page.evaluate("refusals['results=old'] = 'These are of another class.'")
    for text, sentence in {
        "https://example.test/menu": "That code does not hold results.",
        f"{SITE}#ticket=abc": "That is a ticket.",
        "results=abcd.3.2.xyz": "That code is damaged.",
        "results=abcd.1.9999.xyz": "That code holds too much",
        "results=old": "These are of another class.",
    }.items():
        camera.show(film_of_texts(text))
        says(page, sentence)
    assert page.evaluate("taken") == ["results=old"]


def test_a_refusal_stays_while_its_code_is_in_view_beside_another(scanning):
    page, camera = scanning()
    page.evaluate("refusals['results=old'] = 'These are of another class.'")
    film = film_of_texts("results=old", *pieces("results", DATA))
    camera.show(film.only(0))
    says(page, "These are of another class.")
    camera.show(film.only(0, 1, 0, 2))
    has_read(page, 2, 4)
    says(page, "These are of another class.")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("NotAllowedError", "not allowed"),
        ("NotFoundError", "No camera"),
        ("NotReadableError", "busy"),
    ],
)
def test_a_camera_that_fails_names_the_cause_and_opens_the_other_ways(scanning, fault, cause):
    page, camera = scanning(fault=fault)
    says(page, cause)
    expect(page.get_by_role("textbox")).to_be_visible()
    assert accessibility_faults(page) == []
    camera.refuse(None)
    camera.show(film_of_texts("results=abc"))
    button(page, "Try again").click()
    assert taken(page, 1) == ["results=abc"]
    expect(page.get_by_role("alert")).to_have_count(0)
    camera.unplug()
    says(page, "The camera has stopped.")


def test_a_reader_that_does_not_load_says_so_and_can_be_tried_again(pages, made):
    page = pages()
    camera = Camera(page.context)
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.goto(made.reader("results"))
    says(page, "The code reader did not start.")
    pages.faults.clear()
    page.context.unroute("**/*.wasm")
    camera.show(film_of_texts("results=abc"))
    button(page, "Try again").click()
    assert taken(page, 1) == ["results=abc"]


def test_chromiums_own_camera_is_read_from(playwright, made, tmp_path):
    file = tmp_path / "film.mjpeg"
    file.write_bytes(b"".join(it * 6 for it in film_of_texts(*pieces("results", DATA)).stills))
    options = launch_options()
    options["args"] += ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    options["args"] += [f"--use-file-for-fake-video-capture={file}"]
    with closing(playwright.chromium.launch(**options)) as browser:
        assert taken(Pages(browser)(url=made.reader("results")), 1) == [f"results={DATA}"]


@pytest.mark.parametrize(
    ("kind", "usual", "other"),
    [("ticket", "environment", "user"), ("results", "user", "environment")],
)
def test_the_choice_of_camera_is_remembered_and_a_front_one_mirrored(scanning, kind, usual, other):
    page, camera = scanning(kind, facing=("user", "environment"))
    eventually(lambda: camera.running() == [usual])
    button(page, "Switch camera").click()
    eventually(lambda: camera.running() == [other])
    page.reload()
    eventually(lambda: camera.running() == [other])
    expect(page.locator("video.is-mirrored")).to_have_count(int(other == "user"))


def test_the_camera_runs_only_while_the_page_is_visible(scanning):
    page, camera = scanning()
    hide = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    eventually(camera.running)
    page.evaluate(hide, True)
    assert camera.running() == []
    camera.show(film_of_texts("results=abc"))
    page.evaluate(hide, False)
    assert taken(page, 1) == ["results=abc"]
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    assert camera.running() == []


def test_a_fragment_is_stripped_and_the_camera_reads_the_rest(scanning):
    first, *rest = pieces("ticket", DATA, SITE)
    page, camera = scanning("ticket", first.removeprefix(SITE))
    has_read(page, 1, len(rest) + 1)
    assert page.evaluate("location.hash") == ""
    camera.show(film_of_texts(*rest))
    assert taken(page, 1) == [f"ticket={DATA}"]
    page.evaluate("location.hash = 'ticket=abc'")
    assert (taken(page, 2)[1], page.evaluate("location.hash")) == ("ticket=abc", "")


def test_with_no_camera_a_message_is_pasted_as_it_is(pages, made):
    page = pages(PHONE, made.reader("results", camera=False))
    page.evaluate("refusals.Hello = new Error('No connection.')")
    box, message = page.get_by_role("textbox"), f"Here it is:\n {SITE}#results=abc \nThanks"
    box.fill("Hello")
    button(page, "Read it").click()
    says(page, "No connection.")
    expect(box).to_have_value("Hello")
    box.fill(message)
    button(page, "Read it").click()
    expect(box).to_have_value("")
    assert (page.evaluate("taken"), page.workers) == (["Hello", message], [])
    assert accessibility_faults(page) == []


def test_each_file_is_taken_or_refused_by_name(pages, made):
    page = pages(LAPTOP, made.reader("results", camera=False))
    page.evaluate("refusals.old = 'Too old.'")
    files = {"huge.txt": b"x" * 1_000_001, "old.txt": b"old", "new.txt": b"new"}
    page.get_by_label("Choose files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": it} for name, it in files.items()]
    )
    assert taken(page, 2) == ["old", "new"]
    says(page, "huge.txt: That file is over 1 MB")
    says(page, "old.txt: Too old.")


_GATHER = """async ([kind, texts]) => {
    const { Gathering, parsePiece } = await import("/app/static/shared/codes/pieces.js");
    const gathering = new Gathering();
    return texts.map((text) => {
        const piece = parsePiece(text, kind);
        const found = typeof piece === "string" ? piece : gathering.add(piece);
        return typeof found === "string" ? `!${found}` : found.data;
    });
}"""


def test_whatever_python_cuts_the_script_joins(pages, made):
    page, chance = pages(url=made.sending("")), random.Random(SEED)
    for length in (1, MOST_DATA, MOST_DATA, *(chance.randint(1, 3000) for _ in range(40))):
        for site in ("", SITE, SITE + "é" * 200):
            data = some_data(length, seed=chance.random())
            texts = pieces("ticket", data, site)
            chance.shuffle(texts)
            assert page.evaluate(_GATHER, ["ticket", texts]) == [None] * (len(texts) - 1) + [data]


def test_mangled_pieces_never_break_the_parser_or_pass_its_limits(pages, made):
    page, chance = pages(url=made.sending("")), random.Random(SEED)
    good = [*pieces("results", DATA), *pieces("results", DATA[:200], SITE), "results=abc"]
    scraps = [*".#=0-9 \né\0", "", "..", "1e9", "9" * 400, "__proto__", "results=", "A" * 41_000]
    texts = []
    for _ in range(4000):
        text = chance.choice(good)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(min(len(text) + 1, chance.choice((20, 60, 200))))
            text = text[:at] + chance.choice(scraps) + text[at + chance.randint(0, 3) :]
        texts.append(text)
    answers = set(page.evaluate(_GATHER, ["results", texts])) - {None}
    faults = {it for it in answers if it.startswith("!")}
    assert faults == {"!foreign", "!damaged", "!too-large"}
    for data in answers - faults:
        assert len(data) <= MOST_DATA
        assert data.isascii() and data.replace("-", "a").replace("_", "a").isalnum()


def test_codes_take_turns_below_three_flashes_a_second_and_print_side_by_side(pages, made):
    page = pages(TABLET, made.codes("results", DATA))
    turns = film_of(page).turns
    assert min(ms for _, ms in turns) > 1000 / 6
    assert len({ms for _, ms in turns}) == len(turns)
    page.evaluate("document.querySelector('.codes').hidden = true")
    page.evaluate("document.querySelector('.codes').hidden = false")
    for figure in page.locator("figure").all():
        page.wait_for_function("(it) => it.offsetWidth > 0", arg=figure.element_handle())
    expect(page.locator("figure:visible")).to_have_count(1)
    assert accessibility_faults(page) == []
    page.emulate_media(media="print")
    expect(page.locator("figcaption:visible")).to_have_text(["1/4", "2/4", "3/4", "4/4"])


def test_links_are_shared_or_else_copied_or_else_shown(pages, made):
    links = "\n".join(pieces("results", DATA, SITE))
    page = pages(PHONE, made.sending(links), permissions=["clipboard-read", "clipboard-write"])
    status = page.get_by_role("status")
    page.evaluate("() => { navigator.share = async (it) => { window.shared = it } }")
    button(page, "Send").click()
    assert (page.evaluate("shared"), status.text_content()) == ({"text": links}, "")
    page.evaluate("navigator.share = undefined")
    button(page, "Send").click()
    expect(status).to_have_text("Copied. Paste it into a message.")
    assert page.evaluate("navigator.clipboard.readText()") == links
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()) }")
    button(page, "Send").click()
    expect(page.get_by_role("textbox", name="Copy this into a message.")).to_have_value(links)
    assert accessibility_faults(page) == []


def test_the_chime_plays_three_notes(pages, made):
    page = pages(url=made.sending(""))
    page.get_by_role("heading").click()
    notes = page.evaluate("""async () => {
        const notes = [];
        Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
        OscillatorNode.prototype.start = function () { notes.push(this.frequency.value) };
        OscillatorNode.prototype.stop = () => null;
        await (await import("/app/static/shared/codes/chime.js")).chime();
        return notes;
    }""")
    assert len(notes) == 3
