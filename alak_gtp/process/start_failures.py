"""Why a program could not be run: where we looked, and the likely fix."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from alak_gtp.process.locating import locate
from alak_gtp.system.shell import quoted


def start_failure(program: str, folder: str | None, error: OSError | ValueError) -> str:
    if not isinstance(error, OSError):
        return str(error)
    where = os.path.abspath(folder or ".")
    if not os.path.isdir(where):
        return f"there is no folder {where} for it to run in"
    hint = _hint(program, where, error)
    cause = str(error.strerror).replace("%1", "it")  # Windows leaves a gap for the name.
    return f"{program}: {cause}" + (f" ({hint})" if hint else "")


def _hint(program: str, where: str, error: OSError) -> str:
    is_path = bool(os.path.dirname(program))
    path = locate(program, where) or (os.path.join(where, program) if is_path else "")
    if os.path.isdir(path):
        return "it is a folder: name the program inside it"
    if os.name == "nt" and error.errno == errno.ENOEXEC:
        return "a script needs its interpreter first, and a binary must be built for Windows"
    if isinstance(error, PermissionError):
        return "make it executable, or put its interpreter first"
    if error.errno == errno.ENOEXEC:
        return (
            "a script needs a #! line or its interpreter first, "
            "and a binary must be built for this system"
        )
    if not isinstance(error, FileNotFoundError):
        return ""
    if os.path.isfile(path):
        return _missing_interpreter(path)
    if os.path.isabs(program):
        return "check the path, and that it has been built"
    return f"looked {f'in {where}' if is_path else 'on the PATH'}; {_fix(program, where)}"


def _fix(program: str, where: str) -> str:
    for folder in (Path(where), *Path(where).parents, Path.cwd()):
        if os.path.isfile(found := os.path.join(folder, program)):
            path = os.path.relpath(found, where)
            path = path if os.path.dirname(path) else os.path.join(os.curdir, path)
            return f"it is in {folder}, so write {quoted(path)}"
    if " " in program:
        return "give the program and each argument as a word of its own"
    return "build it, or correct the path" if os.path.dirname(program) else "install it"


def _missing_interpreter(path: str) -> str:
    first = b""
    with suppress(OSError), open(path, "rb") as file:
        first = file.readline(200)
    if not first.startswith(b"#!"):
        return "the file is there, but was built for another system"
    if first.endswith(b"\r\n"):
        return "its #! line ends in CRLF: save it with LF line ends"
    return f"its #! line names {first[2:].decode(errors='replace').strip()}, which is not installed"
