"""The compilers and interpreters that engines need, and what a confined one sees of them."""

import os
import shutil
import site
import subprocess
import sys
from contextlib import suppress
from functools import cache
from glob import escape, glob
from pathlib import Path

from alak_gtp.errors import InputError
from alak_gtp.process.confinement import SYSTEM_PATH, Sandbox, check_confinement, is_system_file
from alak_gtp.system.machine import cache_folder

_TOOLS = {
    "cc": "a C compiler",
    "gcc": "a C compiler",
    "c++": "a C++ compiler",
    "g++": "a C++ compiler",
    "make": "make",
    "rustc": "the Rust compiler",
    "cargo": "Rust's Cargo",
    "javac": "a Java development kit",
    "java": "Java",
    "node": "Node.js",
}
# The parts of an installation that are shown. A user may keep private files beside them.
_PARTS = ("bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg")
_HIDDEN_PACKAGES = ("alak_engines", "alak_tournament")
_PACKAGE = Path(__file__).parents[2]


def find_program(word: str, sandbox: Sandbox | None) -> str:
    """Returns the path of a command's program. `python` means the interpreter that runs Alak."""
    if word in ("python", "python3"):
        return sys.executable
    if os.path.dirname(word):
        return word
    if found := shutil.which(word, path=sandbox.environment["PATH"] if sandbox else None):
        return found
    needed = f"{_TOOLS[word]}, `{word}`" if word in _TOOLS else f"`{word}`"
    if sandbox and shutil.which(word):
        raise InputError(f"it needs {needed}, installed system-wide so that a sandbox can see it")
    raise InputError(f"it needs {needed}, which is not installed on this machine")


def sandbox_for(folder: str, *, builds: bool = False) -> Sandbox:
    """Returns the sandbox for an engine or its build. It hides `folder`, the tournament's own."""
    check_confinement()
    tools = [tool for word in _TOOLS if (tool := _private_tool(word, builds))]
    prefixes = [sys.prefix, sys.base_prefix, *filter(None, map(_prefix_of, tools))]
    libraries = site.getsitepackages()
    imported = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    shown = [os.path.join(prefix, part) for prefix in prefixes for part in _PARTS]
    shown += [*tools, *libraries, *imported, str(_PACKAGE), os.path.realpath(sys.executable)]
    if str(_PACKAGE.parent) not in (*libraries, *imported):
        imported.append(str(_PACKAGE.parent))  # Of a checkout, only the package itself is shown.
    # Any other Python that it can see may hold a copy of Alak too.
    for prefix in (*prefixes, "/usr", "/usr/local"):
        libraries += glob(os.path.join(escape(prefix), "lib*", "python3*", "*-packages"))
    hidden = [os.path.join(at, name) for at in libraries + imported for name in _HIDDEN_PACKAGES]
    path = [os.path.dirname(program) for program in (sys.executable, *tools)]
    environment = {
        "PATH": os.pathsep.join(dict.fromkeys([*path, *SYSTEM_PATH])),
        "PYTHONPATH": os.pathsep.join(imported),
    }
    if interpreted := os.environ.get("ALAK_INTERPRETED"):
        environment["ALAK_INTERPRETED"] = interpreted
    return Sandbox(tuple(shown), (*hidden, cache_folder(), os.path.abspath(folder)), environment)


def _private_tool(word: str, builds: bool) -> str | None:
    """Returns a tool that is installed outside the system's folders, as by rustup, nvm or conda."""
    if not (found := shutil.which(word)) or not (builds or word in ("java", "node")):
        return None
    if word in ("rustc", "cargo") and (root := _rust_root(found.removesuffix(word) + "rustc")):
        found = os.path.join(root, "bin", word)
    return None if is_system_file(path := os.path.realpath(found)) else path


def _prefix_of(tool: str) -> str | None:
    prefix = Path(tool).parent.parent
    is_shared = prefix in (Path("/"), Path.home(), Path.home() / ".local")
    return None if is_shared or Path(tool).parent.name != "bin" else str(prefix)


@cache
def _rust_root(rustc: str) -> str:
    """Returns the toolchain behind `rustc`, which under rustup is only a proxy."""
    with suppress(OSError):
        words = [rustc, "--print", "sysroot"]
        return subprocess.run(words, cwd="/", capture_output=True, text=True).stdout.strip()
    return ""
