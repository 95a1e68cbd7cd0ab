"""The details that the page shows for an open game: its fault, review, times and margins."""

from collections.abc import Callable, Sequence

from alak_gtp.study.review.games import GameReview
from alak_gtp.system.text import printable
from alak_gtp.web.messages import mistake_of
from alak_tournament.names import slug
from alak_tournament.records import GameRecord
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.reviews import Reviews, played_game

TICKS_PER_SECOND = 10_000

FindReview = Callable[[GameRecord], GameReview | None]


class Details:
    """Describes games for the page. A fault names its engine's log, if one is in `folders`."""

    def __init__(
        self, folders: Sequence[Folder] = (), find_review: FindReview = lambda _: None
    ) -> None:
        self._folders = folders
        self._find_review = find_review
        self._logs: dict[str, list[str]] = {}

    @classmethod
    def from_folders(cls, folders: Sequence[Folder]) -> "Details":
        """Returns one that shows the reviews which these folders keep."""
        kept = [each for folder in folders if (each := Reviews(folder.path)).path.exists()]
        return cls(folders, lambda record: kept_review(kept, record))

    def of(self, record: GameRecord, is_abridged: bool = False) -> dict[str, object]:
        details: dict[str, object] = {}
        if record.detail or record.stderr:
            details["detail"] = printable(record.detail, keep="\n\t")
            details["stderr"] = printable_log(record.stderr)
            details["logs"] = self._logs_of(record.guilty) if record.guilty else []
        if review := self._find_review(record):
            details["review"] = _review(review)
        if is_abridged:
            return details | {"isAbridged": bool(record.move_seconds)}
        if record.move_seconds:
            details["ticks"] = [round(each * TICKS_PER_SECOND) for each in record.move_seconds]
        if record.searches:
            margins = (each.get("margin") if each else None for each in record.searches)
            details["margins"] = [each and round(each, 1) for each in margins]
        return details

    def _logs_of(self, name: str) -> list[str]:
        # Any number matches, since earlier releases numbered the logs anew in each run.
        if name not in self._logs:
            self._logs[name] = sorted(
                path.name
                for folder in self._folders
                for path in folder.path.glob("stderr-*-*.log")
                if path.stem.split("-", 2)[2] == slug(name)
            )
        return self._logs[name]


def kept_review(kept: Sequence[Reviews], record: GameRecord) -> GameReview | None:
    findings = next(filter(None, (each.findings(record) for each in kept)), None)
    return GameReview(played_game(record), findings) if findings else None


def printable_log(text: str) -> str:
    return printable(text.replace("\r\n", "\n"), keep="\n\t")


def _review(review: GameReview) -> dict[str, object]:
    findings, decisive = review.findings, review.decisive
    mistakes = [each for each in findings if each.is_mistake]
    return {
        "isExact": review.exact,
        "margins": [findings[0].before, *(each.after for each in findings)],
        "mistakes": {each.number: mistake_of(each, each == decisive) for each in mistakes},
        "explanations": {each.number: each.why for each in mistakes},
    }
