"""Finds the files that a `watch` pattern names, without the debris that gathers beside code."""

import re
from functools import cache
from glob import glob
from itertools import takewhile
from pathlib import Path

from alak_gtp.engine.code.imports import start_of
from alak_gtp.engine.debris import (
    MAX_CONFIG_BYTES,
    holds_results,
    is_debris_name,
    is_tournament_config,
)

_RESULT = re.compile(r"games\.(jsonl|sgf)|settings\.json|report\.html|reviews\.jsonl|tuning\.\w+")


def matched_files(folder: Path, pattern: str) -> list[Path]:
    """Returns all that the pattern matches, with each folder's contents in its place."""
    found = [folder / name for name in sorted(glob(pattern, root_dir=folder, recursive=True))]
    return [file for path in found for file in (sorted(path.rglob("*")) or [path])]


def watched_files(folder: Path, pattern: str) -> list[Path]:
    """Returns the matches that are not debris. A name that the pattern gives in full is kept."""
    literal = takewhile(lambda part: not re.search(r"[*?[]", part), Path(pattern).parts)
    depth = len(folder.joinpath(*literal).parts)

    @cache
    def is_watched(path: Path) -> bool:
        return len(path.parts) <= depth or (is_watched(path.parent) and not _is_debris(path))

    return list(filter(is_watched, matched_files(folder, pattern)))


def _is_debris(path: Path) -> bool:
    toml = start_of(path, MAX_CONFIG_BYTES) if path.suffix.lower() == ".toml" else b""
    return bool(
        is_debris_name(path.name)
        or holds_results(path)
        or (_RESULT.fullmatch(path.name) and holds_results(path.parent))
        or is_tournament_config(path.name, toml)
    )
