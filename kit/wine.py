"""Runs the Windows program under Debian's Wine, with a display and a fake browser of its own."""

import os
import shutil
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from kit.double_click import Desktop
from kit.screen import virtual_screen
from kit.waiting import eventually

COMPILER, OBJDUMP = "x86_64-w64-mingw32-gcc", "x86_64-w64-mingw32-objdump"
MISSING = (
    "This needs micromamba and, on Debian: "
    "apt-get install wine wine64 xvfb gcc-mingw-w64-x86-64-win32"
)

_FIXED_ADDRESSES = ("setarch", "--addr-no-randomize")
WINE = (*_FIXED_ADDRESSES, "wine")
"""Debian's has no preloader, so a heap placed at random can lie where Wine must put Windows' shared
data. About one process in 5,000 then ends before it has begun."""

_NO_EXTRAS = "mscoree,mshtml,winemenubuilder.exe="
"""Wine would offer to download the first two, and the last writes to the user's own menus."""
_FORWARDER = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
"""Rust asks this DLL for random bytes, and Wine 8 lacks it."""


def is_installed():
    return all(map(shutil.which, ("wine", "wineserver", "Xvfb", "micromamba", COMPILER, OBJDUMP)))


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def adapt_to_wine(unzipped):
    """Wine 8 lacks VariantToString, which this extension calls. Python does without it."""
    (unzipped / "program/_wmi.pyd").unlink()


class Wine:
    def __init__(self, folder):
        self.prefix = folder / "prefix"
        self.drive = self.prefix / "drive_c"
        self._ending = ExitStack()
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "DISPLAY": self._ending.enter_context(virtual_screen()),
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all,err+all",
            "WINEDLLOVERRIDES": _NO_EXTRAS,
        }

    def set_up(self):
        # Some containers forbid it, and then it says so here.
        subprocess.run([*_FIXED_ADDRESSES, "true"], check=True)
        self.prefix.mkdir()
        subprocess.run(["wineserver", "--persistent"], env=self.env, check=True)
        self._do("wineboot", "--init")
        self._do("winecfg", "-v", "win10")
        exports = self.prefix / "forwarder.def"
        exports.write_text(_FORWARDER)
        forwarder = self.drive / "windows/system32/bcryptprimitives.dll"
        subprocess.run([COMPILER, "-shared", exports, "-o", forwarder], check=True)
        source, program = Path(__file__).with_name("wine_desktop.c"), self.drive / "desktop.exe"
        subprocess.run([COMPILER, "-municode", "-mwindows", source, "-o", program], check=True)
        handler = r"HKCR\http\shell\open"
        self._do("reg", "delete", handler, "/f")
        self._do("reg", "add", rf"{handler}\command", "/d", r'C:\desktop.exe browse "%1"', "/f")

    def _do(self, *command):
        # Wine's own services would hold a pipe open.
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run([*WINE, *command], env=self.env, check=True, timeout=300, **quiet)

    def run(self, *command):
        """What it prints."""
        done = subprocess.run(
            [*WINE, *command], env=self.env, input=b"", capture_output=True, timeout=180
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.decode(errors="replace").replace("\r\n", "\n")

    def processes(self, *names):
        """Only this prefix's."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.name() in names and process.environ()["WINEPREFIX"] == str(self.prefix):
                    found.append(process)
        return found

    def close(self):
        subprocess.run(["wineserver", "--kill"], env=self.env)
        subprocess.run(["wineserver", "--wait"], env=self.env)
        self._ending.close()


class WindowsDesktop(Desktop):
    def __init__(self, folder, wine, program):
        super().__init__(folder)
        self.wine, self.program = wine, program
        self.variables["DATA"] = windows_path(self.data)

    def _launch(self, env):
        ours = {name: it for name, it in env.items() if name.startswith("NINETY_NINE")}
        return subprocess.Popen(
            [*WINE, r"C:\desktop.exe", "open", windows_path(self.program)],
            env=self.wine.env | ours | {"ADDRESSES": windows_path(self.addresses)},
        )

    def _message_of(self, process):
        return self.wine.run(r"C:\desktop.exe", "read")

    def running(self):
        return self.wine.processes("pythonw.exe", "Ninety-Nine.exe")

    def kill(self):
        for process in self.running():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        eventually(lambda: not self.running())
        super().kill()
