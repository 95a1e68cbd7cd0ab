"""Hashes the contents of an engine's code. A file's date makes no difference."""

import hashlib
import re
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from alak_gtp.engine.code.imports import script_language
from alak_gtp.engine.code.patterns import watched_files
from alak_gtp.engine.code.sources import code_files, yardstick
from alak_gtp.engine.source import Sources, read_sources
from alak_gtp.engine.spec import EngineSpec

_ARCHIVES = (".jar", ".pyz", ".zip")
_JAR_METADATA = re.compile(r"META-INF/(MANIFEST\.MF|.*\.properties)")
_BUILD_STAMP = re.compile(rb"(?im)^(#|Created-By|Buil[dt]-|Bnd-LastModified).*\n?")
_MAX_METADATA_BYTES = 2**20


def fingerprint(spec: EngineSpec, sources: Sources | None = None) -> str:
    """Returns a hash of the engine's code. Give `sources` if they have been read already."""
    if spec.source_text:
        return _source_fingerprint(spec, sources or read_sources(spec))
    files = code_files(spec)
    digest = hashlib.sha256(yardstick(spec).encode())
    # A stored fingerprint is also compared with release 2's kind, which ignores imports. This mark
    # keeps the two kinds apart, or else a module that a script later gains could go unnoticed.
    if any(map(script_language, files)):
        digest.update(b"with its imports")
    for file in files:
        digest.update(_archive_digest(file) or file_digest(file))
    return digest.hexdigest()


def _source_fingerprint(spec: EngineSpec, sources: Sources) -> str:
    digest, folder = sources.digest, Path(spec.working_folder)
    files = [file for pattern in spec.watch for file in watched_files(folder, pattern)]
    watched = b"".join(map(file_digest, files))
    return hashlib.sha256(digest.encode() + watched).hexdigest() if watched else digest


def file_digest(path: Path) -> bytes:
    """Returns the file's SHA-256, or nothing if it cannot be read."""
    with suppress(OSError), open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
    return b""


def _archive_digest(path: Path) -> bytes:
    """Returns a digest that ignores how and when it was packed, or nothing if it is no archive."""
    if path.suffix.lower() not in _ARCHIVES:
        return b""
    try:
        with ZipFile(path) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            listing = sorted((each.filename, _contents(archive, each)) for each in members)
    except (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        return b""
    return hashlib.sha256(repr(listing).encode()).digest()


def _contents(archive: ZipFile, member: ZipInfo) -> bytes:
    """Returns the member's stored checksum, or a JAR's metadata without the stamps of its build."""
    if member.file_size > _MAX_METADATA_BYTES or not _JAR_METADATA.fullmatch(member.filename):
        return b"%d %d" % (member.CRC, member.file_size)
    return _BUILD_STAMP.sub(b"", archive.read(member))
