"""The zip for Windows, built here and double-clicked under Wine."""

import io
import re
import shutil
import socket
import subprocess
import sys
import zipfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path, PurePosixPath

import pytest
import xlsxwriter
from playwright.sync_api import expect

from kit import wine as wines
from kit.browser import button
from kit.forms import form_in
from kit.players import Autoplayer, right_move, rules_on
from kit.waiting import eventually
from ninetynine import __version__
from ninetynine.words.catalogues import LANGUAGES
from scripts.building.licences import LicenceError, licences_of_wheels

ROOT = Path(__file__).parents[2]
NAMES = ["Zoë Clark", "Jürgen Müller", "ليلى حسن"]

pytestmark = pytest.mark.skipif(not wines.is_installed(), reason=wines.MISSING)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    subprocess.run([ROOT / "scripts/build-windows", "new folder"], cwd=folder, check=True)
    with zipfile.ZipFile(folder / "new folder/Ninety-Nine-windows.zip") as built:
        yield built


@pytest.fixture(scope="module")
def as_shipped(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    archive.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def unzipped(as_shipped, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unzipped") / "École de Zoë" / "Ninety-Nine"
    wines.adapt_to_wine(shutil.copytree(as_shipped, folder))
    return folder


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    with closing(wines.Wine(tmp_path_factory.mktemp("wine"))) as started:
        started.set_up()
        yield started


@pytest.fixture
def desktop(wine, unzipped, tmp_path):
    folder = tmp_path / "Données de Zoë"
    folder.mkdir()
    with closing(wines.WindowsDesktop(folder, wine, unzipped / "Ninety-Nine.exe")) as it:
        yield it


def headers_of(binary):
    return subprocess.check_output([wines.OBJDUMP, "-p", binary], text=True)


def binaries_in(folder):
    return [it for it in folder.rglob("*") if it.suffix in (".exe", ".dll", ".pyd")]


def stop(process, host):
    assert "has stopped" in host.post("/host/stop").text
    assert process.wait(60) == 0


def test_the_zip_opens_on_the_program_with_little_to_choose_from(archive):
    on_top = {PurePosixPath(it).parts[0] for it in archive.namelist()}
    assert on_top == {"Ninety-Nine.exe", "Read me.txt", "Licences.txt", "program"}
    assert Path(archive.filename).stat().st_size < 35_000_000


def test_its_paths_suit_windows_and_leave_140_of_260_characters_for_the_users_own(archive):
    names = archive.namelist()
    assert max(map(len, names)) <= 118
    assert len({it.lower() for it in names}) == len(names)
    forbidden = re.compile(r'[<>:"|?*\\]|[. ](/|$)|/(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)', re.I)
    assert [it for it in names if forbidden.search(it) or not it.isascii()] == []


def test_the_read_me_is_short_and_warns_of_the_zip_the_signature_and_the_firewall(as_shipped):
    lines = (as_shipped / "Read me.txt").read_bytes().decode("utf-8-sig").split("\r\n")
    assert len(lines) < 40
    assert [it for it in lines if "\n" in it or len(it) > 78] == []
    for words in ("Extract All", "not signed", "firewall", "Stop Ninety-Nine", "Wine"):
        assert words in " ".join(lines)


def test_every_package_and_binary_has_its_licence(as_shipped):
    text = (as_shipped / "Licences.txt").read_text("utf-8-sig")
    parts = re.split(r"^={78}\n(.+)\nLicence: .+\n={78}$", text, flags=re.MULTILINE)
    licences = dict(zip(parts[1::2], parts[2::2], strict=True))
    assert [title.split()[0] for title, it in licences.items() if len(it) < 400] == ["libsqlite"]

    wheels = [it.read_text("utf-8") for it in as_shipped.glob("program/packages/*/METADATA")]
    assert len(wheels) > 20
    for wheel in wheels:
        name, version = (re.search(rf"^{it}: (.+)", wheel, re.M)[1] for it in ("Name", "Version"))
        assert f"{name} {version}" in licences

    makers = {
        r"python.*|.*\.pyd": "python",
        r"ninety-nine\.exe": "distlib",
        r"vcruntime.*": "vc14_runtime",
        r"lib(ssl|crypto).*": "openssl",
        r"sqlite3.*": "libsqlite",
        r"ffi.*": "libffi",
        r"zlib.*": "libzlib",
        r"libbz2.*": "bzip2",
        r"liblzma.*": "liblzma",
        r"libexpat.*": "libexpat",
        r"libmpdec.*": "libmpdec",
    }
    covered = "|".join(
        files for files, maker in makers.items() if any(it.startswith(maker) for it in licences)
    )
    names = [it.name for it in binaries_in(as_shipped)]
    assert [it for it in names if not re.fullmatch(covered, it, re.IGNORECASE)] == []
    assert "UNICODE" in next(it for title, it in licences.items() if title.startswith("babel "))


def test_a_wheel_without_a_licence_stops_a_build(tmp_path):
    (tmp_path / "bare-1.0.dist-info").mkdir()
    (tmp_path / "bare-1.0.dist-info/METADATA").write_text("Name: bare\nVersion: 1.0\n")
    with pytest.raises(LicenceError, match=r"bare 1\.0 has no licence file"):
        licences_of_wheels(tmp_path)


def test_every_wheel_has_the_version_that_the_checks_are_run_with(as_shipped):
    pinned = (ROOT / "constraints.txt").read_text().lower().replace("-", "_").split()
    shipped = [it.stem.lower() for it in as_shipped.glob("program/packages/*.dist-info")]
    unpinned = [it for it in shipped if it.replace("-", "==") not in pinned]
    assert unpinned == [f"ninety_nine-{__version__}"]


def test_every_dll_that_is_imported_is_in_the_zip_or_in_windows_10(as_shipped):
    """Wine has a C++ runtime of its own, so running there would not show that one is missing."""
    in_windows = re.compile(
        r"api-ms-win-(core|crt)-.*|(advapi32|bcrypt|bcryptprimitives|crypt32|iphlpapi|kernel32"
        r"|ntdll|ole32|oleaut32|propsys|rpcrt4|shlwapi|user32|version|ws2_32)\.dll"
    )
    imported = {
        name.lower()
        for binary in binaries_in(as_shipped)
        for name in re.findall(r"DLL Name: (\S+)", headers_of(binary))
    }
    beside_python = {it.name.lower() for it in as_shipped.glob("program/*.dll")}
    assert {it for it in imported if not in_windows.fullmatch(it)} <= beside_python
    assert "vcruntime140.dll" in imported


def test_the_zip_has_none_of_wines_workarounds_and_nothing_of_this_machine(archive):
    names = [PurePosixPath(it).name for it in archive.namelist()]
    assert "_wmi.pyd" in names
    assert "bcryptprimitives.dll" not in names
    assert [it for it in names if it.endswith(".so")] == []
    traces = (bytes(ROOT) + b"/", b"ninety-nine-windows-")
    assert [it for it in archive.namelist() if any(map(archive.read(it).count, traces))] == []


def test_every_extension_loads_and_every_language_has_its_dates(wine, unzipped):
    program = unzipped / "program"
    extensions = [
        str(it.relative_to(program)).removeprefix("packages/").split(".")[0].replace("/", ".")
        for it in program.rglob("*.pyd")
    ]
    code = f"""
import datetime, importlib, zoneinfo
from ninetynine.printouts.lesson.take_home import _long_date
from ninetynine.words.catalogues import for_scripts
for name in {extensions}: importlib.import_module(name)
zoneinfo.ZoneInfo("Europe/Paris")
for it in {list(LANGUAGES)}:
    for_scripts(it)
    print(ascii(_long_date(datetime.date(2026, 3, 2), it)))
"""
    dates = wine.run(program / "python.exe", "-c", code).splitlines()
    assert (len(set(dates)), dates[0]) == (len(LANGUAGES), "'2 March 2026'")


def test_it_can_list_the_adapters_and_stay_awake(wine, unzipped):
    """A server on loopback does not need the first, and a failure of the second is silent."""
    code = """
from wakepy import keep
from ninetynine.server.interfaces import ifaddr, own_addresses
own_addresses()
print(any(it.ip == "127.0.0.1" for adapter in ifaddr.get_adapters() for it in adapter.ips))
with keep.presenting(on_fail="error") as mode:
    print(mode.active)
"""
    assert wine.run(unzipped / "program/python.exe", "-c", code).split() == ["True", "True"]


def test_a_double_click_opens_the_browser_and_a_second_opens_it_again(desktop):
    first, host = desktop.start()
    assert "What shall we play?" in host.get("/host").text
    second, again = desktop.start()
    assert second.wait(60) == 0
    assert (again.url, again.get("/host/hosts").status_code) == (host.url, 200)
    assert (first.poll(), len(desktop.opened)) == (None, 2)


def test_two_double_clicks_at_once_start_one_server_and_both_open_the_browser(desktop):
    both = [desktop.double_click(), desktop.double_click()]
    eventually(lambda: len(desktop.opened) == 2, 180)
    hosts = [desktop.browser_at(link) for link in desktop.opened]
    assert [it.get("/host/hosts").status_code for it in hosts] == [200, 200]
    eventually(lambda: {it.poll() for it in both} == {0, None}, 60)
    assert desktop.log.count("started") == 1


def test_the_home_page_stops_it(desktop, pages):
    process, host = desktop.start()
    page = pages.as_device(host, "/host")
    button(page, "Stop Ninety-Nine").click()
    expect(page.get_by_role("heading")).to_have_text("Ninety-Nine has stopped")
    assert process.wait(60) == 0
    eventually(lambda: not desktop.running())
    assert desktop.log.endswith("stopped; everything is saved\n")


def test_a_round_is_played_over_websockets_and_resumes_after_a_kill(desktop, crowd):
    _, host = desktop.start()
    code = host.open_room()
    console = host.connect(code, "console")
    console.configure(draws="automatic", stand_in_after=0)
    players = crowd.connected(host.url, code, NAMES)
    console.do("seat-players", method="random")

    def all_hear_of(connection):
        number = connection.number
        eventually(lambda: all(it.number >= number for it in players))

    all_hear_of(console)
    for _ in range(2):
        mover = next(it for it in players if "task" in it.view)
        mover.do(**right_move(mover.view, rules_on(mover.rules)))
        all_hear_of(mover)

    def state_of(view):
        return view["hand"], view["table"]["count"], view["table"]["turn"]

    before = [state_of(it.view) for it in players]
    desktop.kill()
    _, host = desktop.start()
    assert "stopped" not in desktop.log
    assert [state_of(it.connect(code).view) for it in crowd.devices] == before

    for device in crowd.devices:
        Autoplayer(device.connections[-1], deals=False)
    eventually(lambda: any(it.connections[-1].view.get("may_deal") for it in crowd.devices), 300)
    calls = host.get(f"/r/{code}/export/calls.csv").raise_for_status().text
    assert [name for name in NAMES if name not in calls] == []
    assert NAMES[0] in host.get(f"/r/{code}/report").text
    assert "ERROR" not in desktop.log


def test_a_class_is_imported_from_xlsx_by_a_python_that_has_no_console(desktop, unzipped):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["Name", *NAMES])
    _, host = desktop.start()
    made = host.http.post("/host/classes/new", params={"name": "2B"}, content=file.getvalue())
    page = host.get(made.raise_for_status().json()).text
    assert [name for name in NAMES if name not in page] == []
    # The workbook's process is another of the server's own executable.
    assert len(desktop.wine.processes("pythonw.exe")) == 1
    for program in ("Ninety-Nine.exe", "program/pythonw.exe"):
        assert "(Windows GUI)" in headers_of(unzipped / program)


def test_a_backup_is_made_and_restored_while_a_scanner_has_the_file_open(desktop, wine, unzipped):
    _, host = desktop.start()
    backup = host.get("/host/backup/new").content
    host.make_class(["Al Ray"], "Robins")
    host.http.post("/host/backup/piece", content=backup).raise_for_status()
    [upload] = desktop.data.glob("passing-in*")
    hold = "import sys; file = open(sys.argv[1]); print(flush=True); sys.stdin.read()"
    python = unzipped / "program/python.exe"
    command = [*wines.WINE, python, "-c", hold, wines.windows_path(upload)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=wine.env, **pipes) as scanner:
        scanner.stdout.readline()
        review = form_in(host.get("/host/backup/check").text, "/host/backup/restore")
        assert host.post("/host/backup/restore", **review).status_code == 303
        assert upload.exists()
    assert "Robins" not in host.get("/host/classes").text


def test_it_writes_nothing_in_its_folder_and_the_command_finds_its_data(desktop, unzipped, wine):
    desktop.variables["DATA"] = None
    before = set(unzipped.rglob("*"))
    process, host = desktop.start()
    assert host.post("/host/hosts", name="Ms Okafor").status_code < 400
    stop(process, host)
    assert len(list(wine.drive.glob("users/*/AppData/Local/ninety-nine/log.txt"))) == 1
    assert "Ms Okafor" in wine.run(unzipped / "program/ninety-nine.exe", "host", "list")
    assert set(unzipped.rglob("*")) == before


def test_the_command_simulates_in_several_processes(wine, unzipped):
    arguments = ["simulate", "--rounds", "200", "--seed", "1", "--json"]
    here = subprocess.check_output([sys.executable, "-m", "ninetynine", *arguments], text=True)
    assert wine.run(unzipped / "program/ninety-nine.exe", *arguments, "--jobs", "2") == here


def test_it_takes_another_port_if_9999_is_taken_and_keeps_to_it(desktop):
    desktop.variables["PORT"] = None
    with ExitStack() as other_program:
        # If this fails, another program has it already.
        with suppress(OSError):
            other_program.enter_context(socket.create_server(("127.0.0.1", 9999)))
        process, host = desktop.start()
        stop(process, host)
    assert not host.url.endswith(":9999")
    assert desktop.start()[1].url == host.url


def test_damaged_data_gets_a_message_box(desktop):
    desktop.data.mkdir()
    (desktop.data / "ninety-nine.sqlite").write_text("This is no database. " * 100)
    said = desktop.refusal()
    assert said.startswith("Ninety-Nine cannot start.")
    assert "Données de Zoë" in said
    assert "damaged" in said


def test_a_missing_file_gets_a_message_box(desktop, unzipped, tmp_path):
    lost = (unzipped / "program/sqlite3.dll").rename(tmp_path / "lost")
    try:
        assert "extract the whole zip again" in desktop.refusal()
    finally:
        lost.rename(unzipped / "program/sqlite3.dll")


def test_started_from_inside_the_zip_it_says_what_the_read_me_quotes(desktop, unzipped, tmp_path):
    desktop.program = shutil.copy(desktop.program, tmp_path)
    assert "Unable to create process" in desktop.refusal()
    assert "Unable to create process" in (unzipped / "Read me.txt").read_text("utf-8")


def test_building_without_micromamba_gets_one_sentence(tmp_path):
    command = [sys.executable, "-m", "scripts.building.windows", tmp_path]
    done = subprocess.run(command, cwd=ROOT, env={"PATH": ""}, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "needs micromamba" in done.stderr
