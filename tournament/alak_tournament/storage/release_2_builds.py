"""Gives the fingerprints that releases 1 and 2 stored, so that their folders resume.

Those releases followed no imports, read archives as bytes, and counted every watched file. The
fingerprint of a `.py` engine or a plug-in also covered all of alak_gtp's sources as they were then.
To compute it again, the .sha256 file lists those sources' digests, in the format of `sha256sum`.
"""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from alak_gtp.engine.code.fingerprints import file_digest
from alak_gtp.engine.code.patterns import matched_files
from alak_gtp.engine.code.sources import command_files, plug_in_files, weights_files, yardstick
from alak_gtp.engine.debris import holds_results
from alak_tournament.settings import Entrant


def earlier_fingerprints(entrant: Entrant) -> set[str]:
    """Returns every fingerprint that those releases could have given the engine's present files."""
    if entrant.runs_from_a_copy:  # Those releases had no such engines.
        return set()
    folder, name = Path(entrant.working_folder), yardstick(entrant)
    matched = [file for pattern in entrant.watch for file in matched_files(folder, pattern)]
    # The fingerprint was taken before the first run left bytecode and results among those files.
    before_play = [
        file for file in matched if not (file.suffix == ".pyc" or holds_results(file.parent))
    ]
    own = b"" if name else _own_digests(entrant, folder)
    return {
        hashlib.sha256(name.encode() + watched + weights + own).hexdigest()
        for watched in (_digests(matched), _digests(before_play))
        for weights in (_digests(weights_files(entrant, folder)), b"")  # Release 1 left them out.
    }


def _own_digests(entrant: Entrant, folder: Path) -> bytes:
    if not entrant.engine:
        return _digests(command_files(entrant, folder))
    listing = Path(__file__).with_suffix(".sha256").read_text(encoding="ascii")
    alak_gtp = bytes.fromhex("".join(listing.split()[::2]))
    if file := entrant.file:
        return _digests([folder / file.path]) + alak_gtp
    return alak_gtp + _digests(plug_in_files(entrant.engine))


def _digests(paths: Iterable[Path]) -> bytes:
    return b"".join(file_digest(path) for path in paths if os.path.isfile(path))
