"""Practice at home on the site, and its tickets after a teacher moves to or from a server."""

from contextlib import closing

from kit.clients import Device
from kit.in_process import App
from kit.ticket_lesson import MONDAY, links_in, ticket_in
from kit.tickets import Tablet
from ninetynine.rooms.commands import Mark
from ninetynine.store.backups import copying
from ninetynine.store.classes.class_settings import mark_pupil
from ninetynine.store.database.database import open_database

SITE = "https://school.test/%C3%A9cole/maths%20games/"
PARENTS = "/host/classes/1/parents"


def restore(file, folder):
    with closing(open_database(folder)) as database:
        copying.restore(database, file, replace=True, keep_as=file.with_name("replaced"))


def results_on(link):
    return f"results={Tablet(ticket_in(link), MONDAY).play(1).results}"


def test_the_site_knows_its_own_address(teacher):
    page = teacher.text(PARENTS)
    assert [it.partition("#")[0] for it in links_in(page, "ticket")] == [SITE] * 8
    assert "site-address" not in page


def test_a_sites_backup_gives_a_server_its_tickets_and_its_address(teacher, tmp_path):
    link = links_in(teacher.text(PARENTS), "ticket")[0]
    (file := tmp_path / "site.backup").write_bytes(teacher.ask("GET", "/host/backup/new").body)
    restore(file, tmp_path / "laptop")
    with App(tmp_path / "laptop") as laptop:
        host = Device.of_host(laptop)
        assert "new sums" in host.http.post("/host/results", content=results_on(link)).text
        assert links_in(host.get(PARENTS).text, "ticket")[0].startswith(f"{SITE}#")


def test_a_servers_backup_gives_the_site_its_tickets(app, teacher, tmp_path):
    host = Device.of_host(app)
    host.make_class(["Zoë Clark"])
    host.post("/host/site-address", address=SITE)
    [link] = links_in(host.get(PARENTS).text, "ticket")
    assert "another teacher" in teacher.take(results_on(link), at="/host/results")[0]
    (file := tmp_path / "laptop.backup").write_bytes(host.get("/host/backup/new").content)
    teacher.close()
    restore(file, teacher.folder)
    teacher.open()
    assert "Zoë Clark’s practice" in teacher.take(results_on(link), at="/host/results")[0]


def test_her_results_are_in_the_language_of_her_page_for_parents(teacher, tablet):
    teacher.write(mark_pupil, 1, Mark(0, language="ar"), MONDAY)
    [link] = links_in(teacher.text("/host/pupils/1/parents"), "ticket")
    results, _ = tablet.scan(link).hand_in()
    for path in (results, "/tickets"):
        assert '<html lang="ar"' in tablet.text(path)
