"""A results folder's games, for `alak review`. The folder keeps what was found."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeGuard

from alak_gtp.engine.code.fingerprints import fingerprint
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.errors import InputError, RunError, warn, warn_once
from alak_gtp.study.review.collection import GameCollection
from alak_gtp.study.review.findings import Finding
from alak_gtp.study.review.games import GameReview, PlayedGame
from alak_gtp.study.review.judge import DEFAULT_JUDGE, DEFAULT_MOVE_SECONDS, Judge
from alak_gtp.system.progress import Show
from alak_tournament.reports.outputs import rebuild
from alak_tournament.statistics.digests import digest
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.reviews import EXACT, Reviews, played_game


class FolderGames(GameCollection):
    """The games with these `ids`, or all of them."""

    def __init__(self, path: Path, ids: Iterable[int] | None = None) -> None:
        self._folder = Folder.existing(path)
        self._records = {}
        known, wanted = set(), None if ids is None else set(ids)
        for record in self._folder.games():
            known.add(record.id)
            if wanted is None or record.id in wanted:
                self._records[record.id] = record
        if not known:
            raise InputError(f"{path} has no games yet")
        chosen = sorted(known if wanted is None else wanted)
        if missing := [id for id in chosen if id not in known]:
            raise InputError(
                f"{path} has no game {missing[0]}: its games are numbered "
                f"from {min(known)} to {max(known)}"
            )
        super().__init__([played_game(self._records[id]) for id in chosen])

    def review(self, spec: EngineSpec, seconds: float, show: Show) -> list[GameReview]:
        """Reviews the games, keeps the findings, and writes report.html again to show them."""
        reviews = self.review_and_keep(spec, seconds, show)
        try:
            rebuild(self._folder)
        except (InputError, RunError) as error:  # The findings do not depend on it.
            warn(f"report.html was not rebuilt: {error}")
        return reviews

    def review_and_keep(
        self,
        spec: EngineSpec = DEFAULT_JUDGE,
        seconds: float = DEFAULT_MOVE_SECONDS,
        show: Show = lambda stage, done: None,
    ) -> list[GameReview]:
        """Reviews the games that reviews.jsonl lacks, and adds them to it."""
        self._kept = Reviews(self._folder.path)
        # Findings are kept for each judge and build. The default judge needs no tag.
        is_default = spec == DEFAULT_JUDGE
        self._judge_tag = "" if is_default else digest(f"{spec} {fingerprint(spec)}").hex()
        return super().review(spec, seconds, show)

    def _review_game(
        self, played: PlayedGame, judge: Judge, on_finding: Callable[[Finding], None]
    ) -> GameReview:
        record, key = self._records[played.id], EXACT
        findings = None if self._judge_tag else self._kept.findings(record, key)
        if not _is_explained(findings):
            if not judge.is_exact(record.size, record.rules):
                key = f"{judge.effort} {self._judge_tag}".strip()
            findings = self._kept.findings(record, key)
        if _is_explained(findings):
            return GameReview(played, findings, judge.effort)
        review = judge.review(played, on_finding)
        try:
            self._kept.add(record, key, review.findings)
        except RunError as error:  # The review is still worth showing.
            warn_once(f"the findings are not kept: {error}")
        return review


def _is_explained(findings: list[Finding] | None) -> TypeGuard[list[Finding]]:
    """Returns whether there are findings, with every mistake explained. Release 2's lack that."""
    return findings is not None and all(each.good for each in findings if each.is_mistake)
