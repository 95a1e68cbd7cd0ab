"""Upgrades results of format 1, which kept some data as sentences and had a fixed field."""

import re
from dataclasses import replace
from typing import Any

from alak_tournament.records import GameRecord

_STDERR_HEADING = " Its stderr ended:\n"


def upgraded_record(record: GameRecord) -> GameRecord:
    """Splits the stderr from `detail`. A resumed folder mixes old records with new ones."""
    if record.stderr or _STDERR_HEADING not in record.detail:
        return record
    detail, _, stderr = record.detail.partition(_STDERR_HEADING)
    return replace(record, detail=detail, stderr=stderr)


def upgraded_manifest(old: dict[str, Any]) -> dict[str, Any]:
    """Converts to format 2. A value that it cannot read is left for validation to refuse."""
    new = old | {"format": 2, "schedule": [], "runs": []}
    if found := re.fullmatch(r"generated, version (\d+)", str(old.get("openings"))):
        new["openings"] = {"generator": found[1]}
    if found := re.fullmatch(r"a list of (\d+), digest (\w+)", str(old.get("openings"))):
        new["openings"] = {"count": found[1], "digest": found[2]}
    if isinstance(engines := old.get("engines"), list):
        new["engines"] = [
            each | {"time": _time(each.get("time"))} if isinstance(each, dict) else each
            for each in engines
        ]
    return new


def _time(sentence: object) -> object:
    if found := re.fullmatch(r"(\S+) s a move", str(sentence)):
        return {"period": found[1], "periods": 1}
    if found := re.fullmatch(r"([^+]+)\+(\S+) s", str(sentence)):
        return {"main": found[1], "increment": found[2]}
    return sentence
