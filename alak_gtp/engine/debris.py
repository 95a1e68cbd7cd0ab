"""Recognises debris: backups, caches, logs and results that collect beside an engine's code."""

import os
import re
from pathlib import Path

MAX_CONFIG_BYTES = 2**20

_DEBRIS = re.compile(
    r"\..*|#.*#|.*~|.*\.(py[co]|sw[op]|bak|orig|rej|tmp|log|egg-info)"
    r"|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini|nohup\.out|alak-results",
    re.IGNORECASE,
)
_ENGINES_IN_A_CONFIG = re.compile(rb"(?i)\[\[ *engines? *\]\]|\bengines? *= *\[")


def is_debris_name(name: str) -> bool:
    return bool(_DEBRIS.fullmatch(name))


def holds_results(folder: Path) -> bool:
    return all(os.path.isfile(folder / name) for name in ("settings.json", "games.jsonl"))


def is_tournament_config(name: str, data: bytes) -> bool:
    """Returns whether the file lists engines. Editing one must not count as changing an engine."""
    is_toml = name.lower().endswith(".toml")
    return is_toml and bool(_ENGINES_IN_A_CONFIG.search(data, 0, MAX_CONFIG_BYTES))
