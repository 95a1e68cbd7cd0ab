"""Runs a program under bubblewrap, where it sees the system's programs and one folder."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from glob import glob
from typing import NamedTuple

from alak_gtp.errors import InputError
from alak_gtp.process.limits import MAX_TASKS, ResourceLimits

MAX_WRITTEN_BYTES = 64 * 2**20  # In each of its working copy, /tmp and /dev/shm.
MAX_FILE_BYTES = 256 * 2**20
OWN_PROCESSES = 2  # Bubblewrap's own: one outside the sandbox, and one inside.
SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
WORKING_FOLDER = "/engine"
WRITABLE_FOLDERS = (WORKING_FOLDER, "/tmp", "/dev/shm")

ORIGINAL = "/built"  # The read-only build, from which the working copy is made.
_PARTS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share")
# Not all of /usr, since containers keep their projects in /usr/src.
_SYSTEM = [f"{prefix}/{part}" for prefix in ("/usr", "/usr/local", "") for part in _PARTS]
_SETTINGS = ("alternatives", "ld.so.*", "java*", "crypto-policies", "localtime", "ssl/openssl.cnf")
_ENVIRONMENT = {"HOME": "/tmp", "USER": "engine", "LANG": "C.UTF-8"}
# --die-with-parent would kill the engine when the thread that started it ends. Instead, the guard
# process in posix.py kills it when we exit.
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
    *("--uid", "1000", "--gid", "1000", "--hostname", "alak"),
)
_ADVICE = (
    "It needs Linux and bubblewrap 0.8 or later (`apt install bubblewrap` or `dnf install "
    "bubblewrap`), with user namespaces allowed. On Windows use WSL 2, and on macOS a virtual "
    "machine. Without `confine`, engines run with all your rights."
)


class Sandbox(NamedTuple):
    shown: tuple[str, ...] = ()  # What it may read, beside the system's programs and libraries.
    hidden: tuple[str, ...] = ()  # Folders that look empty, even within those.
    environment: Mapping[str, str] = {}

    @property
    def variables(self) -> dict[str, str]:
        """All of the environment that it starts with."""
        own = {name: value for name, value in self.environment.items() if value}
        return {"PATH": os.pathsep.join(SYSTEM_PATH), **_ENVIRONMENT, **own}

    def command(
        self, words: Sequence[str], folder: str, copy_size: int | None, limits: ResourceLimits
    ) -> list[str]:
        """Returns the command that runs `words` in the folder, or with `copy_size` in a copy."""
        flags = [*_ISOLATION, "--proc", "/proc", "--dev", "/dev"]
        if copy_size is None:  # A build, whose compilers need room for their temporary files.
            flags += [*_in_memory("/tmp", MAX_FILE_BYTES), "--bind", folder, WORKING_FOLDER]
        else:
            flags += _in_memory("/tmp", MAX_WRITTEN_BYTES)
            flags += _in_memory(WORKING_FOLDER, copy_size + MAX_WRITTEN_BYTES)
            flags += ["--ro-bind", folder, ORIGINAL]
            words = ["sh", "-c", f'cp -RP {ORIGINAL}/. . && exec "$@"', "alak", *words]
        flags += [*_in_memory("/dev/shm", MAX_WRITTEN_BYTES), *self._view()]
        flags += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WORKING_FOLDER]
        # The kernel's own bound on processes is a little looser, so that the monitor can say why.
        bounds = [f"--nproc={MAX_TASKS + 8}", f"--fsize={MAX_FILE_BYTES}", "--core=0"]
        bounds += [f"--data={limits.data_bytes}"] if limits.data_bytes else []
        return [shutil.which("bwrap") or "bwrap", *flags, "--", "prlimit", *bounds, "--", *words]

    def _view(self) -> list[str]:
        """Returns the flags that show and hide folders."""
        links = [path for path in _SYSTEM if os.path.islink(path)]
        settings = [path for pattern in _SETTINGS for path in glob(f"/etc/{pattern}")]
        wanted = [*_SYSTEM, *settings, *self.shown, *map(os.path.realpath, self.shown)]
        shown: list[str] = []
        for path in sorted(set(filter(os.path.exists, wanted))):
            if not _is_within(path, [*links, *shown]):
                shown.append(path)
        flags = [word for path in links for word in ("--symlink", os.readlink(path), path)]
        flags += [word for path in shown for word in ("--ro-bind", path, path)]
        # A folder is hidden wherever it can be seen: `lib64` may show what `lib` does.
        covered: list[str] = []
        sources = {path: os.path.realpath(path) for path in shown}
        for folder in sorted({os.path.realpath(at) for at in self.hidden if os.path.isdir(at)}):
            for path, source in sources.items():
                place = path + folder.removeprefix(source)
                if _is_within(folder, [source]) and not _is_within(place, covered):
                    covered.append(place)
                    flags += ["--tmpfs", place, "--remount-ro", place]
        return flags


def is_system_file(path: str) -> bool:
    """Returns whether the path is visible in every sandbox."""
    return _is_within(path, _SYSTEM)


@cache
def check_confinement() -> None:
    """Tries out the sandbox. If it fails, raises an `InputError` that says how to get it."""
    if sys.platform != "linux":
        raise InputError(f"engines cannot be confined on this system. {_ADVICE}")
    if not shutil.which("bwrap"):
        raise InputError(f"engines cannot be confined, since bwrap is not installed. {_ADVICE}")
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        words = Sandbox().command(["true"], folder, 0, ResourceLimits())
        done = subprocess.run(
            words, env=Sandbox().variables, stdin=subprocess.DEVNULL, capture_output=True
        )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rstrip(".")
        raise InputError(f"engines cannot be confined here ({said}). {_ADVICE}")


def _in_memory(folder: str, size: int) -> list[str]:
    return ["--size", str(size), "--tmpfs", folder]


def _is_within(path: str, folders: Iterable[str]) -> bool:
    return any(path == folder or path.startswith(f"{folder}/") for folder in folders)
