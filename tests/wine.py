"""Python for Windows, under Wine, running a copy of this checkout with kernels that zig built."""

import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import psutil

from tests.building import SOURCES, copy_checkout, cross_compile, import_roots
from tests.installing import conda_install
from tests.support import ROOT

# Later pydantics need a DLL that Wine 8 lacks. pip would not see that click needs colorama there.
FOR_WINE = ["pydantic==2.7.1", "colorama"]


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """All that it installs is in `home`, and is used again if it is there."""

    def __init__(self, home):
        self.home = home
        self.python = windows_path(home / "py" / "python.exe")
        self.checkout = home / "checkout"
        roots = [home / "site", *import_roots(self.checkout)]
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "DISPLAY"))
        } | {
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(home / "prefix"),
            "WINEDEBUG": "-all",
            # NumPy crashes on Wine's own C library, and a debugger would hold a crashed engine.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b;winedbg.exe,winemenubuilder.exe=d",
            "PYTHONPATH": ";".join(map(windows_path, roots)),
            "PYTHONPYCACHEPREFIX": windows_path(home / "bytecode"),
            "ALAK_CACHE": windows_path(home / "cache"),
        }

    def install(self):
        if not (python := self.home / "py").exists():
            conda_install(python, "--platform=win-64", "python=3.11")
        if not (site := self.home / "site").exists():
            needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
            flags = "-q --no-compile --platform win_amd64 --python-version 3.11 --only-binary :all:"
            pip = [sys.executable, "-m", "pip", "install", *flags.split(), "--target", site]
            subprocess.run([*pip, *needed, *FOR_WINE], check=True)
        self._compile(python)

    def _compile(self, python):
        """Zig for Windows does not run under Wine, so zig for Linux stands in."""
        for name in SOURCES:
            shutil.rmtree(self.checkout / name, ignore_errors=True)
        cross_compile(
            copy_checkout(self.checkout),
            *("--include-dirs", python / "include"),
            *("--library-dirs", python / "libs", "--libraries", "python311"),
            target="x86_64-windows-gnu",
            platform="win-amd64",
            suffix=".cp311-win_amd64.pyd",
        )

    @contextmanager
    def running(self):
        """Wine's services inherit the first program's streams, so that one must have no pipes."""
        (self.home / "prefix").mkdir(exist_ok=True)
        self._unpiped("wineserver", "--persistent=300")
        try:
            self._unpiped("wine", "winecfg", "-v", "win10")
            yield self
        finally:
            self._unpiped("wineserver", "--kill")

    @contextmanager
    def started(self, *words, cwd=None):
        """Python fails to start unless all three streams are pipes."""
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = ["wine", self.python, *map(str, words)]
        cwd = cwd or self.checkout  # Python would else import the original from the current folder.
        with subprocess.Popen(
            command, cwd=cwd, env=self.environment, encoding="utf-8", **pipes
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *words, cwd=None, status=0, with_stderr=False):
        with self.started(*words, cwd=cwd) as process:
            output, errors = process.communicate(timeout=240)
        assert process.returncode == status, output + errors
        assert "Traceback" not in errors, errors
        return output + errors if status or with_stderr else output

    def pythons(self):
        """The command lines of this Python's processes."""
        lines = (each.info["cmdline"] for each in psutil.process_iter(["cmdline"]))
        return [words for words in lines if words and words[0].startswith(self.python[:-4])]

    def _unpiped(self, *command):
        nowhere = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        subprocess.run(command, env=self.environment, check=True, timeout=240, **nowhere)
