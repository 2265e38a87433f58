"""Visits every screen in a browser, for the accessibility test and the screenshots.

Each tour is a generator that yields a screen's name and its page. A new screen goes into one of
them.
"""

from contextlib import closing
from random import Random

from playwright.sync_api import expect

from kit.browser import LAPTOP, PHONE, TABLET, button, link
from kit.changeover import changeover_screens
from kit.class_round import class_round_screens
from kit.clients import Device
from kit.clock import DAY
from kit.console_tour import real_cards_console_screens
from kit.guide_tour import guide_screens
from kit.in_process import App
from kit.lesson import Lesson as LiveLesson
from kit.moments import moments
from kit.quick_sums_tour import quick_sums_screens
from kit.real_cards_tour import table_device_screens
from kit.rooms import Hall, rehearsed
from kit.server import Server
from kit.stored_classes import a_class_with_results
from kit.table_page import OwnSumPanel, TablePage, join, play_until
from kit.table_phones_tour import table_phone_screens
from kit.term import term_screens
from kit.timing_tour import timing_screens
from kit.tomorrow_tour import tomorrow_screens
from kit.who_was_here_tour import who_was_here_screens
from kit.workshop import groups_of
from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.live.clock import wall_ms
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.rehearsal import NAMES, mixed_profiles
from ninetynine.store.database.database import open_database

LONG_NAME = "Maximiliana-Wolkenstein von Hohenzollern"


def a_played_workshop(server):
    hall = Hall("workshop", "workshop", 0, usual_run_sheet(), wall=wall_ms() - 1_300_000)
    for profile in mixed_profiles(24, Random(2)):
        hall.join(role="simulated", profile=profile)
    hall.do(cmd.Seat())
    for step in (2, 3):
        hall.do(cmd.GoToStep(step)).wait(600)
    with closing(open_database(server.data)) as database:
        return hall.do(cmd.GoToStep(4)).store(database)


def host_pages(server, host, pages, crowd):
    klass, pupils, room = a_class_with_results(server)
    page = pages.as_device(host, "/host")
    yield "home", page
    for name, path in {
        "classes": "/host/classes",
        "class": f"/host/classes/{klass.id}",
        "personal-cards": f"/host/classes/{klass.id}/cards",
        "class-report": f"/host/classes/{klass.id}/report",
        "lesson-report": f"/r/{room.code}/report",
        "practice": f"/host/pupils/{pupils[2].id}/practice",
        "room-data": f"/r/{room.code}/data",
        "ended-console": f"/r/{room.code}/console",
        "rooms": "/host/rooms",
        "hosts": "/host/hosts",
        "devices": "/host/devices",
        "backup": "/host/backup",
        "take-in-results": "/host/results",
        "who-practises": "/host/practise",
        "test-a-device": "/host/test",
        "house-rules": "/host/rules",
        "print": "/host/print",
        "deck": "/host/print/deck?rules=twenty",
        "mat": "/host/print/mat?rules=classroom",
        "score-sheet": "/host/print/score-sheet?rules=classroom",
        "reminders": "/host/print/reminders?rules=workshop&rules=new-99",
        "rules-sheet": "/host/print/rules?rules=workshop",
        "handout": "/host/print/handout",
        "not-found": "/host/classes/999999",
        "pupil": f"/host/pupils/{pupils[2].id}",
    }.items():
        page.goto(server.url + path)
        yield name, page
    page.get_by_role("link", name="Round 1").first.click()
    yield "round", page
    page.goto(f"{server.url}/host/rules/edit?name=taiwan")
    expect(page.get_by_text("A round for four")).to_be_visible()
    yield "rules-form", page
    backup = {
        "name": "Monday.backup",
        "mimeType": "",
        "buffer": host.get("/host/backup/new").content,
    }
    host.post(f"/host/pupils/{pupils[-1].id}/erase")
    host.open_room("lesson", class_id=host.make_class(["Mia", "Bo"], "Robins"))
    page.goto(f"{server.url}/host/backup")
    page.get_by_label("The backup").set_input_files(backup)
    button(page, "Check the backup").click()
    expect(page.get_by_role("heading", name="Will be lost")).to_be_visible()
    yield "backup-check", page
    button(page, "Cancel").click()
    expect(button(page, "Check the backup")).to_be_visible()
    page.goto(f"{server.url}/host/classes/new")
    page.get_by_label("Paste the names").fill("First name,Last name,Class\nMia,Ng,2A\nBo,Li,2B")
    page.get_by_text("What each column holds").click()
    yield "import", page
    listed = "Ana Muñoz\nJosé Peña\nBo Li".encode("cp1252")
    file = {"name": "2B.csv", "mimeType": "text/csv", "buffer": listed}
    page.get_by_label("Or choose a file").set_input_files(file)
    expect(page.get_by_text("Which spelling is right?")).to_be_visible()
    yield "import-alphabets", page


def lesson_screens(server, host, pages, crowd):
    class_id = host.make_class([*NAMES[:25], "Mia Okafor", LONG_NAME])
    code = host.open_room("lesson", class_id=class_id)
    control = host.connect(code, "console")
    console = pages.as_device(host, f"/r/{code}/console")
    projector = pages.as_device(host, f"/r/{code}/projector")
    phone = pages(PHONE, server.url)
    yield "front-door", phone
    join(phone, server.url, "1", "Ada")
    yield "wrong-code", phone
    phone.goto(f"{server.url}/r/{code}")
    expect(phone.get_by_text("until your teacher lets you in")).to_be_visible()
    yield "at-the-door", phone
    expect(button(console, "Let it in")).to_be_visible()
    yield "door-console", console
    button(console, "Let it in").click()
    expect(link(phone, "Ada")).to_be_visible()
    yield "names", phone
    link(phone, "Ada").click()
    yield "confirm", phone
    button(phone, "Yes", exact=False).click()
    expect(phone.get_by_role("heading", name="You are in")).to_be_visible()
    yield "waiting", phone
    names, invitation = [*NAMES[1:22], LONG_NAME], host.invitation(code)
    others = crowd.playing(server, code, names, invitation, pause=0.2, deals=False)
    second = join(pages(PHONE, server.url + invitation), server.url, code, "Ada").page
    expect(second.get_by_role("heading", name="Help is coming")).to_be_visible()
    yield "claiming", second
    yield "lobby", console
    yield "projector-join", projector
    button(console, "Turn the second device away").click()
    control.configure(stand_in_after=0, draw_grace=0, deal_after=0, check_seconds=0)
    button(console, "Seat players and deal").click()
    table = TablePage(phone)
    screen = table.until_choosing()
    yield "first-turn", phone
    for player in others:
        player.resting = True
    table.tap_card(screen, table.plays(screen)[0][0])
    yield "sum", phone
    table.step(off_by=1)
    button(phone, "Help me").click()
    yield "hundred-chart", phone
    phone.get_by_role("textbox", name="New count").focus()
    table.step(off_by=2)
    table.until(lambda screen: screen["mayDraw"])
    table.step()
    expect(phone.get_by_role("group", name="Your own sum")).to_be_visible()
    yield "steps", phone
    for name in ("Rules", "Options"):
        button(phone, name).click()
        yield name.lower(), phone
    phone.keyboard.press("Escape")
    control.configure(own_sums=False)
    expect(button(phone, "Got it")).to_be_visible()
    yield "number-line", phone
    button(phone, "Got it").click()
    control.configure(own_sums=True)
    yield "console", console
    yield "console-on-a-phone", pages.as_device(host, f"/r/{code}/console", PHONE)
    yield "projector-play", projector
    for fold in ("People (", "Groups", "Settings"):
        console.locator("summary", has_text=fold).click()
    console.get_by_text("All settings").click()
    button(console, "Move to my phone").click()
    yield "console-unfolded", console
    button(console, "Pause everyone").click()
    table.until(lambda screen: "paused" in screen["prompt"])
    yield "paused", phone
    button(console, "Resume").click()
    for player in others:
        player.resting, player.pause = False, 0
    play_until([table], lambda: table.read()["outcome"])
    yield "round-over", phone
    for player in others:
        player.resting = True
    yield from own_sum_screens(phone, control)
    button(console, "End the lesson").click()
    expect(phone.get_by_role("heading", name="Thanks for playing")).to_be_visible()
    yield "ended", phone
    yield "projector-ended", projector


def own_sum_screens(phone, control):
    own, table = OwnSumPanel(phone), TablePage(phone)
    control.do("redeal")
    table.until(lambda screen: not screen["outcome"])
    play_until([table], own.do_any_steps)
    yield "own-sum", phone
    own.answer(own.right_answer() + 1)
    yield "own-second-try", phone


def workshop_screens(server, host, pages, crowd):
    code = host.open_room("workshop")
    console = pages.as_device(host, f"/r/{code}/run-sheet")
    yield "run-sheet", console
    link(console, "Cancel").click()
    control = host.connect(code, "console")
    control.configure(table_size=8, stand_in_after=0, draw_grace=0)
    table = join(pages(PHONE), server.url, code, "Robin")
    crowd.playing(server, code, [*NAMES[:6], LONG_NAME], deals=False)
    yield "workshop-lobby", console
    projector = pages.as_device(host, f"/r/{code}/projector")
    expect(projector.get_by_text("The count becomes 99")).to_be_visible()
    yield "projector-briefing", projector
    control.do("seat-players", deal=False)
    control.do("go-to-step", step=2)
    table.until(lambda screen: screen["asked"])
    yield "workshop-table-of-eight", table.page
    yield "workshop-console", console
    table.page.goto(table.page.url + "&lang=ar")
    table.until(lambda screen: screen["prompt"])
    yield "arabic", table.page

    code = a_played_workshop(server).code
    console.goto(f"{server.url}/r/{code}/console")
    projector = pages.as_device(host, f"/r/{code}/projector", LAPTOP)
    phone = join(pages(PHONE), server.url, code, "Sam").page
    slides = host.get(f"/r/{code}/debrief").json()
    for at, slide in enumerate(slides):
        button(console, "Next slide" if at else "Show the first slide").click()
        expect(projector.get_by_role("heading", name=slide["title"])).to_be_visible()
        yield f"slide-{slide['id']}", projector
    console.get_by_label("Open on phones").check()
    for answer in ("Say the number aloud in our stand-up.", "Ask which rules have changed."):
        phone.get_by_role("textbox").fill(answer)
        button(phone, "Send").click()
        console.get_by_label(answer).check()
        expect(projector.get_by_text(answer)).to_be_visible()
    yield "question", phone
    yield "debrief-console", console
    yield "slide-answers", projector
    for name, path in (("all-slides", "slides"), ("room-handout", "handout")):
        console.goto(f"{server.url}/r/{code}/{path}")
        yield name, console


def merger_screens(server, host, pages, crowd):
    code = host.open_room("workshop")
    control = host.connect(code, "console")
    control.do("choose-run-sheet", theme="merger")
    control.configure(draws="automatic", deal_after=0, stand_in_after=0, vote_seconds=0)
    players = crowd.connected(server, code, [*NAMES[:6], LONG_NAME, "Robin"])
    console, projector = (
        pages.as_device(host, f"/r/{code}/{it}") for it in ("console", "projector")
    )
    expect(projector.get_by_text("says what each card does")).to_be_visible()
    yield "merger-lobby", console
    yield "merger-briefing", projector
    control.do("seat-players")
    control.do("go-to-step", step=3)
    console.get_by_text("Breakout rooms").click()
    yield "moving-console", console
    yield "moving-projector", projector
    control.do("go-to-step", step=4)
    group = groups_of(control, players, 4)[0]
    caller = group.next_player()
    group.call(caller, caller.view["hand"][0]["card"], 55)
    challenger, voter, _ = (it for it in group.players if it is not caller)
    phone = pages.as_device(crowd.devices[players.index(voter) - 8], f"/r/{code}/play", PHONE)
    expect(button(phone, "Challenge")).to_be_enabled()
    yield "no-referee", phone
    turn = group.table["call"]["turn"]
    group.do(challenger, "challenge", turn=turn, count=104)
    expect(phone.get_by_role("group", name="The vote")).to_be_visible()
    yield "vote", phone
    for path in ("run-sheet", "reminders"):
        console.goto(f"{server.url}/r/{code}/{path}")
        yield f"merger-{path}", console


def debrief_screens(server, host, pages, crowd):
    for theme in ("speaking-up", "together", "merger"):
        with closing(open_database(server.data)) as database:
            code = rehearsed(theme, people=12).store(database, rehearsing=True).code
        console = pages.as_device(host, f"/r/{code}/slides")
        yield f"{theme}-slides", console
        console.goto(f"{server.url}/r/{code}/summary")
        yield f"{theme}-summary", console
        console.goto(f"{server.url}/r/{code}/handout")
        yield f"{theme}-handout", console
    # It was stored long ago, and so is asleep.
    host.get(f"/r/{code}/console")
    link(console, "Your logo and wording").click()
    yield "handout-wording", console
    phone, control = join(pages(PHONE), server.url, code, "Sam").page, host.connect(code, "console")
    control.do("show", slide="guess:newcomers")
    phone.get_by_label("Your guess").fill("40")
    button(phone, "Send").click()
    expect(phone.get_by_text("Sent. Thank you!")).to_be_visible()
    yield "guess", phone
    control.do("show", slide="newcomers")
    expect(phone.get_by_text("Our middle guess")).to_be_visible()
    yield "guess-and-truth", phone


def casual_screens(server, host, pages, crowd):
    page = pages.as_device(host, "/host")
    button(page, "Play now").click()
    table = TablePage(page)
    for _ in range(2):
        table.until_choosing()
        table.step()
    screen = table.until_choosing()
    table.tap_card(screen, table.plays(screen)[0][0])
    yield "table", page
    button(page, "Rules").click()
    yield "other-rules", page
    page.goto(f"{server.url}/host")
    button(page, "Play with friends").click()
    expect(button(page, "Add a bot")).to_be_visible()
    yield "empty-lobby", page

    code = host.open_room("lesson")
    control = host.connect(code, "console")
    control.configure(devices="table")
    control.do("add-names", names=NAMES[:8])
    control.do("seat-players")
    tablet = pages(PHONE, f"{server.url}/r/{code}")
    button(tablet, "This device is for a whole table").click()
    expect(button(tablet, "Table 2", exact=False)).to_be_visible()
    yield "choose-table", tablet
    button(tablet, "Table 2", exact=False).click()
    seated = control.until(lambda view: view["tables"])["tables"][1]["members"]
    for name in (*(NAMES[it - 1] for it in seated), "That is everyone"):
        button(tablet, name).click()
    expect(button(tablet, "I am", exact=False)).to_be_visible()
    yield "covered", tablet
    control.configure(devices="none")
    page.goto(f"{server.url}/r/{code}/console")
    expect(button(page, "Round finished: table 1")).to_be_visible()
    yield "real-cards", page
    control.do("add-names", names=[*NAMES[8:25], "Muhammad Ali", "Muhammad Khan"])
    yield "projector-real-cards", pages.as_device(host, f"/r/{code}/projector")


def mix_ups(server, host, pages, crowd):
    lesson = LiveLesson(server, host, crowd, ["Ada", "Ben Carter", "Bo", "Cy", "Di", "Typed Name"])
    wrong, cy = lesson.enter("Bo"), lesson.enter("Cy")
    lesson.play(wrong, cy, lesson.enter("Di"))
    phone = pages.as_device(wrong.device, f"{lesson.room}?person={lesson.id_of('Ada')}", PHONE)
    yield "wrong-name", phone
    phone.goto(f"{server.url}{lesson.room}?another")
    phone.get_by_label("Not on the list?").fill("Ben")
    button(phone, "Join").click()
    yield "namesake", phone
    phone = pages(PHONE, server.url + lesson.card("Bo"))
    yield "card", phone
    button(phone, "Join").click()
    lesson.enter("Cy")
    lesson.enter("Ben", unlisted="", different="")
    lesson.unlisted("Ann").close()
    lesson.unlisted("Ann")
    page = pages.as_device(host, f"{lesson.room}/console", PHONE)
    expect(button(page, "Two people")).to_be_visible()
    yield "questions", page
    page.locator("summary", has_text="People (").click()
    button(page, "Rename: Di").click()
    expect(page.get_by_role("alertdialog")).to_be_visible()
    yield "rename", page
    lesson.correct(person=lesson.id_of("Di"), to=lesson.id_of("Ada"))
    page = pages.as_device(host, f"/host/classes/{lesson.class_id}")
    button(page, "Start a lesson").click()
    yield "still-running", page
    phone_link = host.http.post(f"{lesson.room}/links", json={"kind": "phone"}).json()["url"]
    yield "phone-link", pages(PHONE, phone_link)
    host.http.post(f"{lesson.room}/links", json={"kind": "co-host"})
    for name, path in {
        "home-with-a-lesson": "/host",
        "report-with-questions": f"{lesson.room}/report",
        "who": f"{lesson.room}/who",
        "who-stretch": f"{lesson.room}/who?person={cy.view['person']}",
        "newcomers": f"{lesson.room}/data",
        "merge": f"/host/classes/{lesson.class_id}/merge",
    }.items():
        page.goto(server.url + path)
        yield name, page
    page.goto(f"{server.url}/host/classes/{lesson.class_id}/import")
    page.get_by_label("Paste the names").fill("Ada Ng\nBen Carder\nBo")
    expect(page.get_by_label("Rename Ada to")).to_be_visible()
    yield "renames", page
    lesson.console.do("end")
    yield from in_clear(server, host, pages, crowd)
    yield from wrong_clock(server, pages, crowd)
    yield from who_was_here_screens(server, host, pages, crowd)
    yield from changeover_screens(server, host, pages, crowd)


def in_clear(server, host, pages, crowd):
    """As on a tablet that reaches the laptop by plain HTTP."""
    lesson = LiveLesson(server, host, crowd)
    lesson.play(lesson.enter("Ada"), lesson.enter("Bo"))
    lesson.enter("Cy")
    page = pages.as_device(
        host, "/host", TABLET, extra_http_headers={"x-forwarded-for": "192.0.2.7"}
    )
    yield "home-in-clear", page
    page.goto(f"{server.url}{lesson.room}/console")
    expect(page.get_by_text("Names for the projector")).to_be_visible()
    yield "names-for-the-projector", page
    page.goto(f"{server.url}/host/classes")
    yield "not-in-clear", page
    lesson.console.do("end")


def wrong_clock(server, pages, crowd):
    restarted = Server(server.folder / "wrong-clock", "--keep-days", 400)
    with App(restarted.data) as long_ago:
        long_ago.clock.set_wrong(-730 * DAY)
        owner = Device.of_host(long_ago)
        owner.open_room("lesson", class_id=owner.make_class(NAMES[:4]))
    with restarted:
        owner = crowd.device(restarted).follow(restarted.host_link)
        yield "held-expiry", pages.as_device(owner, "/host")


TOURS = (
    merger_screens,
    timing_screens,
    debrief_screens,
    table_phone_screens,
    host_pages,
    lesson_screens,
    workshop_screens,
    casual_screens,
    mix_ups,
    moments,
    guide_screens,
    term_screens,
    tomorrow_screens,
    quick_sums_screens,
    class_round_screens,
    table_device_screens,
    real_cards_console_screens,
)
