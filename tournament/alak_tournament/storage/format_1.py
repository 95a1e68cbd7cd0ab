"""Results format 1, which kept some data as sentences."""

import re
from dataclasses import replace
from typing import Any

from pydantic_core import to_json

from alak_tournament.records import GameRecord

_STDERR_HEADING = " Its stderr ended:\n"
_KEYS = ("size", "rules", "komi", "seed", "gauntlet", "openings", "sprt")


def upgraded_record(record: GameRecord) -> GameRecord:
    """A resumed folder keeps its old lines, so any record may need this."""
    if record.stderr or _STDERR_HEADING not in record.detail:
        return record
    detail, _, stderr = record.detail.partition(_STDERR_HEADING)
    return replace(record, detail=detail, stderr=stderr)


def upgraded_manifest(old: dict[str, Any]) -> dict[str, Any]:
    """What is not understood is left as it is, for the caller's check to name."""
    new = old | {"format": 2}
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


def identity(manifest: dict[str, Any]) -> str:
    """What format 1 hashed to name a folder for these settings."""
    old = {"format": 1} | {key: manifest[key] for key in _KEYS}
    openings = manifest["openings"]
    old["openings"] = (
        "generated, version {generator}"
        if "generator" in openings
        else "a list of {count}, digest {digest}"
    ).format(**openings)
    old["engines"] = [
        {
            "name": engine["name"],
            "build": engine["build"],
            "time": engine["time"] and _sentence(**engine["time"]),
            "settings": engine["settings"],
        }
        for engine in manifest["engines"]
    ]
    return to_json(old).decode()


def _time(sentence: object) -> object:
    if found := re.fullmatch(r"(\S+) s a move", str(sentence)):
        return {"period": found[1], "periods": 1}
    if found := re.fullmatch(r"([^+]+)\+(\S+) s", str(sentence)):
        return {"main": found[1], "increment": found[2]}
    return sentence


def _sentence(main: float, increment: float, period: float, periods: int) -> str:
    return f"{period:.12g} s a move" if periods else f"{main:.12g}+{increment:.12g} s"
