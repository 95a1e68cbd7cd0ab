"""Lists the files of a folder, a zip or a git revision in one form, without reading them yet."""

import os
import stat
import subprocess
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from alak_gtp.engine.debris import holds_results, is_debris_name
from alak_gtp.errors import InputError

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # Flags of a zip's member.
# Files that mark a folder as generated: by venv, Cargo and CMake.
GENERATED_MARKS = ("pyvenv.cfg", "CACHEDIR.TAG", "CMakeCache.txt")


class Member(NamedTuple):
    name: str  # Its path, with forward slashes.
    size: int
    read: Callable[[], bytes]  # For a link, this returns the target's path.
    is_link: bool = False


def file_member(path: Path, name: str) -> Member:
    if not path.is_file():
        raise InputError(f"{name} is not a plain file")
    return Member(name, path.stat().st_size, path.read_bytes)


def folder_members(folder: Path, prefix: str = "") -> Iterator[Member]:
    """Yields the folder's files and links. It skips generated folders, which can be huge."""
    for path in sorted(folder.iterdir()):
        name = prefix + path.name
        if is_debris_name(path.name):
            continue
        if path.is_symlink():
            yield Member(name, 0, partial(os.readlink, os.fsencode(path)), is_link=True)
        elif path.is_file():
            yield file_member(path, name)
        elif path.is_dir() and not _is_generated(path):
            yield from folder_members(path, f"{name}/")


def _is_generated(folder: Path) -> bool:
    return holds_results(folder) or any((folder / mark).exists() for mark in GENERATED_MARKS)


@contextmanager
def zip_members(file: str | IO[bytes]) -> Iterator[list[Member]]:
    """Yields the zip's files, which can be read until the block ends."""
    try:
        with ZipFile(file) as archive:
            found = [_zip_member(archive, info) for info in archive.infolist()]
            yield [member for member in found if not member.name.endswith("/")]
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError) as error:
        raise InputError(f"it is not a zip, or it is damaged ({error})") from None


def _zip_member(archive: ZipFile, info: ZipInfo) -> Member:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8, and does not say so.
            name = name.encode("cp437").decode()
    name = normalize("NFC", name).replace("\\", "/")

    def read() -> bytes:
        if info.flag_bits & _ENCRYPTED:
            raise InputError(f"{name} needs a password: zip it without one")
        # Python unpacks the other methods with no limit, so a small zip could fill the memory.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(f"{name} uses an unusual compression method: zip it with Deflate")
        with archive.open(info) as file:
            return file.read(info.file_size + 1)

    return Member(name, info.file_size, read, stat.S_ISLNK(info.external_attr >> 16))


def commit_of(folder: Path, revision: str) -> str:
    """Returns the id of the commit that `revision` names in the folder's repository."""
    _git(folder, "rev-parse", "--git-dir")
    try:
        found = _git(folder, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except InputError:
        raise InputError(
            f"its git repository has no commit, branch or tag {revision!r}. "
            "Check the name, or make a first commit"
        ) from None
    return found.decode().strip()


@contextmanager
def git_members(folder: Path, commit: str, only: str = ".") -> Iterator[list[Member]]:
    """Yields the files that the folder had at a commit, which can be read until the block ends."""
    listing = _git(folder, "--literal-pathspecs", "ls-tree", "-rlz", commit, "--", only)
    pipe = subprocess.PIPE
    with subprocess.Popen(
        ["git", "cat-file", "--batch"], cwd=folder, stdin=pipe, stdout=pipe
    ) as git:

        def read(blob: bytes, size: int) -> bytes:
            assert git.stdin
            assert git.stdout
            git.stdin.write(blob + b"\n")
            git.stdin.flush()
            git.stdout.readline()
            return git.stdout.read(size + 1)[:-1]

        members = []
        for line in filter(None, listing.split(b"\0")):
            details, _, name = line.partition(b"\t")
            mode, kind, blob, size = details.split()
            if kind == b"blob":
                reader = partial(read, blob, int(size))
                members.append(Member(os.fsdecode(name), int(size), reader, mode == b"120000"))
        yield members


def _git(folder: Path, *words: str) -> bytes:
    try:
        done = subprocess.run(
            ["git", *words], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True
        )
    except FileNotFoundError:
        raise InputError("a revision needs git, which is not installed") from None
    said = done.stderr.decode(errors="replace").strip()
    if done.returncode and "not a git repository" in said:
        raise InputError("it is not in a git repository. Run `git init` there, and commit it")
    if done.returncode:
        raise InputError(f"git failed: {said}")
    return done.stdout
