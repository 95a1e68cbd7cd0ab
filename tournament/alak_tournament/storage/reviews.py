"""reviews.jsonl: what `alak review` found in a folder's games. It is a cache, safe to delete."""

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from pydantic import FiniteFloat, TypeAdapter

from alak_gtp.errors import InputError, RunError
from alak_gtp.game.notation import Colour, Move, parse_moves
from alak_gtp.study.explanations import listed
from alak_gtp.study.review.findings import Finding
from alak_gtp.study.review.games import PlayedGame
from alak_tournament.records import GameRecord
from alak_tournament.statistics.digests import digest

FILE_NAME = "reviews.jsonl"
EXACT = "exact"  # The key for findings from the solver's table, whichever judge gave them.

_MOVES = TypeAdapter(list[tuple[FiniteFloat, FiniteFloat, str, bool]])
_MISTAKES = TypeAdapter(dict[int, tuple[str, str, str]])  # By number: good, refutation and why.


class Reviews:
    """The stored findings. They are keyed by a game's moves, since a replay reuses its id."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lines: dict[str, dict[str, bytes]] = {}  # By game, then by judge, the latest last.
        self._whole_bytes = 0
        self.read_new_lines()

    def read_new_lines(self) -> None:
        with suppress(OSError), open(self.path, "rb") as file:
            file.seek(self._whole_bytes)
            for line in file:
                self._index(line)
                self._whole_bytes += len(line) if line.endswith(b"\n") else 0

    def findings(self, record: GameRecord, judge: str | None = None) -> list[Finding] | None:
        """Returns a judge's findings. Without `judge`, the exact ones, or else the latest."""
        lines = self._lines.get(game_key(record), {})
        if judge is None:
            judge = EXACT if EXACT in lines else next(reversed(lines), "")
        try:
            entry = json.loads(lines[judge])
            rows = _MOVES.validate_python(entry["moves"])
            mistakes = _MISTAKES.validate_python(entry.get("mistakes", {}))
            findings = []
            turns = zip(cycle(Colour), map(Move.parse, record.moves))
            for number, (turn, row) in enumerate(zip(turns, rows, strict=True), start=1):
                before, after, best, exact = row
                is_given = number <= record.opening
                finding = Finding(number, *turn, before, after, Move.parse(best), exact, is_given)
                findings.append(_explained(finding, mistakes.get(number)))
        except (KeyError, ValueError):  # A damaged line is reviewed again.
            return None
        return findings

    def add(self, record: GameRecord, judge: str, findings: Sequence[Finding]) -> None:
        moves = [(each.before, each.after, str(each.best), each.exact) for each in findings]
        mistakes = {
            each.number: (listed(each.good), listed(each.refutation), each.why)
            for each in findings
            if each.good
        }
        entry = {"game": game_key(record), "judge": judge, "moves": moves, "mistakes": mistakes}
        line = json.dumps(entry, separators=(",", ":")).encode() + b"\n"
        self._index(line)
        try:
            with open(self.path, "a+b", buffering=0) as file:
                file.seek(max(file.tell() - 1, 0))
                is_torn = file.read(1) not in (b"", b"\n")
                file.write(b"\n" * is_torn + line)
        except OSError as error:
            raise RunError(f"cannot write {self.path}: {error.strerror}") from None

    def _index(self, line: bytes) -> None:
        with suppress(KeyError, TypeError, ValueError, RecursionError):
            entry = json.loads(line)
            lines = self._lines.setdefault(entry["game"], {})
            lines.pop(entry["judge"], None)
            lines[entry["judge"]] = line


def _explained(finding: Finding, kept: tuple[str, str, str] | None) -> Finding:
    # Two games may have the same moves, and what is a mistake in one be the other's given opening.
    if not (kept and finding.is_mistake):
        return finding
    good, refutation = (tuple(parse_moves(text)) for text in kept[:2])
    return finding._replace(good=good, refutation=refutation, why=kept[2])


def played_game(record: GameRecord) -> PlayedGame:
    try:
        played = PlayedGame.recorded(record.game, record.result, record.opening)
    except InputError as error:
        raise InputError(f"game {record.id} cannot be replayed: {error}") from None
    return played._replace(
        id=record.id, black=record.black, white=record.white, reason=record.reason
    )


def game_key(record: GameRecord) -> str:
    return digest(f"{record.rules} {record.size} {record.komi + 0.0} {record.moves}").hex()
