"""Many games to review: those of an SGF file, or of a tournament's results folder."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from alak_gtp.engine.spec import EngineSpec
from alak_gtp.errors import InputError, unknown_name
from alak_gtp.game.rules import DEFAULT_RULES
from alak_gtp.sgf.files import read_trees
from alak_gtp.sgf.reader import tree_at
from alak_gtp.study.review.findings import Finding
from alak_gtp.study.review.games import GameReview, PlayedGame
from alak_gtp.study.review.judge import Judge, open_judge
from alak_gtp.system.progress import Show
from alak_gtp.system.text import printable

_RESULTS_FOLDERS = "alak_tournament.reviewing"  # Found by name, since it imports this package.
_MOST_NAMES_LISTED = 100


class GameCollection:
    def __init__(self, games: Sequence[PlayedGame]) -> None:
        self.games = games

    def review(self, spec: EngineSpec, seconds: float, show: Show) -> list[GameReview]:
        """Has the engine judge every game, with `seconds` for each position."""
        total, done = sum(len(each.game.moves) for each in self.games), 0
        reviews: list[GameReview] = []

        def on_finding(finding: Finding) -> None:
            show(
                f"game {len(reviews) + 1:,} of {len(self.games):,}", (done + finding.number) / total
            )

        show("looking for the solver's table", 0)
        with open_judge(spec, seconds) as judge:
            for played in self.games:
                reviews.append(self._review_game(played, judge, on_finding))
                done += len(played.game.moves)
        return reviews

    def _review_game(
        self, played: PlayedGame, judge: Judge, on_finding: Callable[[Finding], None]
    ) -> GameReview:
        return judge.review(played, on_finding)


def read_collection(
    path: Path,
    rules: str = DEFAULT_RULES,
    only: int | None = None,
    *,
    player: str | None = None,
    losses: bool = False,
) -> GameCollection:
    """Reads the games in order of id. `rules` is for SGF that names none.

    `only` keeps the game with that id, `player` that player's games, and `losses` those it lost.
    """
    if path.is_dir() or path.name == "games.jsonl":
        ids = None if only is None else [only]
        collection: GameCollection = import_module(_RESULTS_FOLDERS).FolderGames(path, ids)
    else:
        trees = read_trees(path, rules=rules)
        chosen = enumerate(trees) if only is None else [(only, tree_at(trees, only, str(path)))]
        collection = GameCollection([PlayedGame.from_tree(tree, id) for id, tree in chosen])
    if player is not None:
        collection.games = _games_of(player, collection.games, losses)
    return collection


def _games_of(player: str, games: Sequence[PlayedGame], losses: bool) -> list[PlayedGame]:
    if not (own := [each for each in games if each.colours_of(player)]):
        names = dict.fromkeys(name for each in games for name in (each.black, each.white))
        raise unknown_name("player", player, [*map(printable, names)][:_MOST_NAMES_LISTED])
    if losses and not (own := [each for each in own if each.loser in each.colours_of(player)]):
        raise InputError(f"{printable(player)} lost none of these games")
    return own
