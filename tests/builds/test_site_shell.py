"""The site's first page, its tabs and versions, and its saving."""

import gzip
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kit.browser import SCHOOL_HOST, button, link
from kit.site import (
    SUB_PATH,
    FileServer,
    Inside,
    chromium,
    opened,
    paste_class,
    pythons_worker,
    visit,
)
from kit.waiting import eventually
from scripts.building.site import download_bytes
from scripts.building.site_python import PYODIDE

ROOT = Path(__file__).parents[2]


def heading(pages):
    return pages.get_by_role("heading", level=1)


def listed_files(folder):
    return json.loads(re.search(r"\{.*?\n\}", (folder / "service-worker.js").read_text(), re.S)[0])


@pytest.fixture
def own_copy(site, tmp_path):
    return shutil.copytree(site, tmp_path / "host") / SUB_PATH


def test_the_download_is_within_its_limit(site):
    assert 5e6 < download_bytes(site / SUB_PATH) < 10.93e6


def test_what_only_a_shared_installation_needs_is_not_shipped(site):
    digest = listed_files(site / SUB_PATH)["python/app"]["digest"]
    pack = gzip.decompress((site / SUB_PATH / "files" / f"{digest}.pack").read_bytes())
    index = json.JSONDecoder().raw_decode(pack[4:].decode(errors="replace"))[0]
    assert "store/hosts/keys" in str(index)
    assert re.findall(r"sign_in|nightly|admitting", str(index)) == []


def test_pythons_webassembly_is_shipped_as_published(site):
    digest = listed_files(site / SUB_PATH)["python/pyodide.asm.wasm"]["digest"]
    module = gzip.decompress((site / SUB_PATH / "files" / f"{digest}.pack").read_bytes())
    assert module == (PYODIDE / "pyodide.asm.wasm").read_bytes()


def test_the_build_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "files").write_text("mine")
    built = subprocess.run([ROOT / "scripts/build-site", tmp_path], capture_output=True, text=True)
    assert (built.returncode, "holds other files" in built.stderr) == (1, True)
    assert (tmp_path / "files").read_text() == "mine"


def test_play_now_is_there_before_python_is_and_deals_once_it_has_come(files, context):
    files.may_send_packs.clear()
    tab = context.new_page()
    tab.goto(files.url)
    expect(tab.get_by_role("progressbar", name="Downloading")).to_be_visible()
    expect(link(tab, "the laptop program")).to_have_attribute("href", "https://example.test/?a&b")
    button(tab, "Play now").dblclick()
    expect(tab.get_by_role("status")).to_contain_text("It will open by itself")
    files.may_send_packs.set()
    pages = Inside(tab)
    expect(tab).to_have_url(re.compile("/play"), timeout=120_000)
    pages.table().until_choosing()
    visit(tab, "/host")
    expect(link(pages, "Console")).to_have_count(1)


def test_scan_a_ticket_opens_the_tickets_page_and_going_on_leads_back_to_it(files, context):
    tab, _ = opened(context, files.url)
    expect(tab.get_by_role("button")).to_have_text(["Play now", "Scan a ticket"])
    button(tab, "Scan a ticket").click()
    expect(tab).to_have_url(f"{files.url}#/tickets")
    visit(tab, "/host")
    visit(tab, "/tickets/run/r/123456/play")
    tab.goto(files.url)
    expect(link(tab, "Go on where you were")).to_have_attribute("href", f"{files.url}app/tickets")


def test_a_links_ticket_or_results_leave_the_address_and_reach_their_page_once(files, context):
    # Each page notes the address that it was loaded at, before its own scripts can change that.
    context.add_init_script("""if (location.href.includes("/app/"))
        (top.loaded ??= []).push(location.href.split("/app")[1])""")
    files.may_send_packs.clear()
    tab = context.new_page()
    tab.goto(f"{files.url}#ticket=A-1")
    expect(tab.get_by_role("status")).to_contain_text("It will open by itself")
    expect(tab).to_have_url(files.url)
    tab.reload()
    files.may_send_packs.set()
    expect(tab).to_have_url(f"{files.url}#/tickets", timeout=120_000)
    for fragment, path in (
        ("#ticket=A-1", "/tickets"),
        ("#results=B", "/host/results"),
        ("#results=C", "/host/results"),
    ):
        tab.evaluate("(it) => { location.hash = it }", fragment)
        expect(tab).to_have_url(f"{files.url}#{path}")
    assert tab.evaluate("loaded") == [
        "/tickets#ticket=A-1",
        "/tickets#ticket=A-1",
        "/host/results#results=B",
        "/host/results#results=C",
    ]
    assert "results=" not in tab.evaluate("JSON.stringify(sessionStorage)")


def test_it_can_be_added_to_the_home_screen(files, context):
    tab, _ = opened(context, files.url)
    manifest = context.new_cdp_session(tab).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == manifest["manifest"]["scope"] == files.url
    icons = [it["url"] for it in manifest["manifest"]["icons"]]
    icons.append(tab.locator("[rel=apple-touch-icon]").get_attribute("href"))
    width = """async (src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        return image.width;
    }"""
    assert [tab.evaluate(width, icon) for icon in icons] == [192, 512, 180]


def test_back_forward_and_reload_work(files, context):
    tab, pages = opened(context, files.url)
    link(tab, "Friends, lessons and workshops").click()
    link(pages, "Classes").click()
    expect(tab).to_have_title("Classes · Ninety-Nine")
    tab.reload()
    expect(heading(pages)).to_have_text("Classes")
    tab.evaluate("history.back()")
    expect(heading(pages)).to_have_text("What shall we play?")
    expect(tab).to_have_url(f"{files.url}#/host")
    tab.evaluate("history.back()")
    expect(button(tab, "Play now")).to_be_visible()
    expect(tab).to_have_url(files.url)
    tab.evaluate("history.forward()")
    expect(tab).to_have_url(f"{files.url}#/host")

    with tab.expect_navigation():
        context.new_cdp_session(tab).send("Page.reload", {"ignoreCache": True})
    expect(heading(pages)).to_have_text("What shall we play?")


def test_a_second_tab_is_told_so_and_may_take_over(files, context):
    first, pages = opened(context, files.url)
    paste_class(first, "Wrens", ["Bo Li"])
    second = context.new_page()
    second.goto(files.url)
    expect(second.get_by_role("alert")).to_contain_text("already open in another tab")
    expect(button(second, "Play now")).to_be_hidden()
    link(pages, "Classes").click()
    expect(link(pages, "Wrens")).to_be_visible()

    button(second, "Use it here").click()
    expect(first.get_by_role("alert")).to_contain_text("already open in another tab")
    expect(second.locator("body.is-ready")).to_be_attached()
    paste_class(second, "Robins", ["Al Ray"])
    button(first, "Use it here").click()
    expect(pages.locator(".listing b")).to_have_text(["Robins", "Wrens"])


def test_a_tab_that_is_taken_over_while_it_downloads_stays_out(files, context):
    files.may_send_packs.clear()
    first, second = context.new_page(), context.new_page()
    first.goto(files.url)
    expect(first.get_by_role("progressbar", name="Downloading")).to_be_visible()
    second.goto(files.url)
    button(second, "Use it here").click()
    files.may_send_packs.set()
    expect(second.locator("body.is-ready")).to_be_attached(timeout=120_000)
    expect(button(first, "Use it here")).to_be_visible()
    assert first.workers == []


def fill_the_disk(tab):
    pythons_worker(tab).evaluate("""() => {
        self.realPut = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (block, key) {
            realPut.call(this, block, key).onsuccess = () => this.transaction.abort();
        };
    }""")


def free_the_disk(tab):
    pythons_worker(tab).evaluate("() => { IDBObjectStore.prototype.put = realPut }")


def test_a_form_that_cannot_be_saved_waits_and_is_done_once(files, context):
    tab, pages = opened(context, files.url)
    visit(tab, "/host/classes/new")
    pages.get_by_label("The class’s name").fill("Jays")
    pages.get_by_label("Paste the names").fill("Bo Li")
    expect(button(pages, "Save the class")).to_be_visible()
    fill_the_disk(tab)
    button(pages, "Save the class").click()
    expect(tab.get_by_role("alert")).to_contain_text("cannot save just now")
    expect(heading(pages)).to_have_text("Make a class")
    free_the_disk(tab)
    expect(heading(pages)).to_have_text("Jays")
    expect(tab.get_by_role("alert")).to_be_hidden()
    link(pages, "Classes").click()
    expect(pages.locator(".listing b")).to_have_text(["Jays"])


def test_a_move_is_answered_only_once_it_is_saved(playwright, files, tmp_path):
    with chromium(playwright, tmp_path) as context:
        tab, pages = opened(context, files.url)
        button(tab, "Play now").click()
        table = pages.table()
        screen = table.until_choosing()
        card, _, count = table.plays(screen)[0]
        table.tap_card(screen, card)
        fill_the_disk(tab)
        tab.keyboard.type(f"{count}\n")
        expect(tab.get_by_role("alert")).to_contain_text("cannot save just now")
        assert (table.read()["count"], table.read()["top"]) == (screen["count"], screen["top"])
        with tab.expect_download():
            link(tab, "download a backup").click()

        free_the_disk(tab)
        after = table.until(lambda now: now["hand"] != screen["hand"] and len(now["hand"]) == 3)
        expect(tab.get_by_role("alert")).to_be_hidden()
        address = tab.url
        with pytest.raises(Exception, match="crash"):
            tab.goto("chrome://crash")
    with chromium(playwright, tmp_path) as context:
        tab, pages = opened(context, address)
        assert pages.table().until_choosing()["hand"] == after["hand"]


def test_a_tab_that_has_lost_the_data_to_another_writes_nothing_more(files, context):
    """As one that slept while it was taken over would find."""
    tab, pages = opened(context, files.url)
    paste_class(tab, "Wrens", ["Bo Li"])
    pythons_worker(tab).evaluate(
        "import('./saving.js').then((it) => it.SavedFolder.open(`data ${new URL('.', location)}`))"
        ".then(() => null)"
    )
    pages.get_by_label("A new pupil’s name").fill("Late")
    button(pages, "Add").click()
    button(tab, "Use it here").click()
    expect(pages.get_by_role("heading", name="1 pupil", exact=True)).to_be_visible()


def test_a_new_version_keeps_the_data_and_fetches_only_what_changed(own_copy, context):
    with FileServer(own_copy.parents[1]) as files:
        tab, pages = opened(context, files.url)
        paste_class(tab, "Wrens", ["Bo Li"])
        caches = tab.evaluate("caches.keys()")
        subprocess.run([ROOT / "scripts/build-site", own_copy, "--seed", "2"], check=True)
        files.asked.clear()
        registration = "navigator.serviceWorker.getRegistration()"
        tab.evaluate(f"{registration}.then((it) => it.update()).then(() => null)")
        eventually(lambda: tab.evaluate(f"{registration}.then((it) => Boolean(it.waiting))"))
        link(pages, "Classes").click()
        expect(link(pages, "Wrens")).to_be_visible()
        expect(tab.locator("#first a[href^=https]")).to_have_count(1)

        tab.reload()
        expect(tab.locator("#first a[href^=https]")).to_have_count(0)
        expect(link(pages, "Wrens")).to_be_visible()
        assert len(tab.evaluate("caches.keys()")) == len(caches)
    fetched = {Path(path).stem for _, path, _ in files.asked}
    changed = [name for name, it in listed_files(own_copy).items() if it["digest"] in fetched]
    assert changed == ["index.html", "settings.json"]


def test_a_download_that_a_filter_spoils_is_said_and_can_be_tried_again(own_copy, context):
    pack = own_copy / "files" / f"{listed_files(own_copy)['python/app']['digest']}.pack"
    whole = pack.read_bytes()
    pack.write_text("<h1>Sign in to the guest network</h1>")
    # A browser may keep a page with an old date, and use it again without asking.
    os.utime(pack, (1e9, 1e9))
    with FileServer(own_copy.parents[1]) as files:
        tab = context.new_page()
        tab.goto(files.url)
        expect(tab.get_by_role("alert")).to_contain_text("The download stopped")
        pack.write_bytes(whole)
        button(tab, "Try again").click()
        expect(tab.locator("body.is-ready")).to_be_attached(timeout=120_000)


def test_another_sites_form_changes_nothing(files, context):
    tab, pages = opened(context, files.url)
    paste_class(tab, "Wrens", ["Bo Li"])
    other = context.new_page()
    other.goto(f"http://{SCHOOL_HOST}:{files.server_port}/")
    other.set_content(f'<form method=post action="{files.url}app/host/classes/1/erase"><button>Go')
    button(other, "Go").click()
    expect(other.get_by_role("alert")).to_contain_text("came from another site")
    link(pages, "Classes").click()
    expect(link(pages, "Wrens")).to_be_visible()


@pytest.mark.parametrize(
    ("lacking", "said"),
    [
        ("delete window.WebAssembly", "too old"),
        ("WebAssembly.validate = () => false", "too old"),
        ("delete Navigator.prototype.locks", "too old"),
        ("delete Navigator.prototype.serviceWorker", "ordinary window"),
    ],
)
def test_an_old_browser_is_told_so(lacking, said, files, pages):
    page = pages()
    page.add_init_script(lacking)
    page.goto(files.url)
    expect(page.get_by_role("alert")).to_contain_text(said)
    expect(button(page, "Play now")).to_be_hidden()


def test_without_https_it_says_so(site, files, pages):
    for url in (
        files.url.replace("127.0.0.1", SCHOOL_HOST),
        (site / SUB_PATH / "index.html").as_uri(),
    ):
        expect(pages(url=url).get_by_role("alert")).to_contain_text("begins with https://")
