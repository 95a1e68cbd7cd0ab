"""Reads the stderr that is shown on an entrant's private page."""

from contextlib import suppress

from alak_tournament.storage.folder import Folder
from alak_tournament.storage.log_files import log_name
from alak_tournament.storage.manifest import Manifest

MAX_SHOWN_BYTES = 200_000


def own_stderr(folder: Folder, manifest: Manifest | None, name: str) -> str:
    """Returns the end of the engine's log, or nothing if the log may hold another's output."""
    if not manifest or not (number := manifest.log_numbers.get(name)):
        return ""
    file, data = log_name("stderr", name, number), b""
    if _writers_in_release_2(manifest, file) <= {name}:
        with suppress(OSError):
            data = (folder.path / file).read_bytes()
    cut = "[Its beginning has been left out.]\n" if len(data) > MAX_SHOWN_BYTES else ""
    return cut + data[-MAX_SHOWN_BYTES:].decode(errors="replace").strip("\n")


def _writers_in_release_2(manifest: Manifest, file: str) -> set[str]:
    """Release 2 numbered the logs anew in each run, so two similar names could share a file."""
    return {
        name
        for run in manifest.runs
        if run.alak.startswith("0.2.")
        for number, name in enumerate(run.engines, start=1)
        if log_name("stderr", name, number).casefold() == file.casefold()
    }
