"""SGF from a page, and back to it. Only bytes and text travel: never a path."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import Colour, Move
from alak_gtp.sgf.reader import GAME_INFO, GameTree, trees_in
from alak_gtp.sgf.writer import game_tree, move_node, property_text
from alak_gtp.web.games import Json, Moves

MAX_FILE_BYTES = 16 * 2**20
MAX_GAMES = 5000
MAX_LINES = 200

_BATCH_GAMES = 50
_KEPT = GAME_INFO - {"KM", "RU"}  # Those two belong to the game itself.


def read_games(data: bytes, report: Callable[[Json], None], stop: Callable[[], bool]) -> str:
    """Reports a file's games in batches. Returns what was left out and why, if anything."""
    if len(data) > MAX_FILE_BYTES:
        return f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB."
    trees, games, reported = trees_in(data), [], 0
    shortfalls = {}
    try:
        for tree in islice(trees, MAX_GAMES):
            games.append(saved := _saved(tree))
            if saved.pop("is_cut", False):
                shortfalls["lines"] = f"only a game's first {MAX_LINES} variations are shown."
            if stop():
                return ""
            if not reported or len(games) == reported + _BATCH_GAMES:
                report({"first": reported, "games": games[reported:]})
                reported = len(games)
        if next(trees, None):
            shortfalls["games"] = f"only its first {MAX_GAMES:,} games are listed."
    except InputError as error:
        shortfalls["fault"] = f"{error}."
    if games[reported:]:
        report({"first": reported, "games": games[reported:]})
    return " Also, ".join(shortfalls.values())


def _saved(tree: GameTree) -> Json:
    properties = {name: value for name, value in tree.properties.items() if name in _KEPT}
    try:
        lines = [Moves.of(game) for game in tree.lines(MAX_LINES + 1)]
    except InputError as error:
        return {"properties": properties, "fault": str(error)}
    # Setup stones inside a variation make it another game, which cannot share these rows.
    shown = [line.model_dump() for line in lines[:MAX_LINES] if line.start == lines[0].start]
    return {
        "lines": shown,
        "properties": properties,
        "comments": tree.comments(),
        "is_cut": len(shown) < len(lines),
    }


def write_game(
    lines: Sequence[Game], properties: Mapping[str, str], comments: Mapping[int, str]
) -> str:
    """One game with its variations. `comments` are by the moves played on the main line."""
    main = lines[0]
    root = {"RE": main.result} if main.is_over else {}
    root |= {name: value for name, value in properties.items() if name in _KEPT and value}
    if 0 in comments:
        root["C"] = comments[0]
    return game_tree(main.at_start(), _nodes([line.history for line in lines], comments), root)


def _nodes(
    lines: Sequence[list[tuple[Colour, Move]]], comments: Mapping[int, str], played: int = 0
) -> list[str]:
    """What follows the first `played` moves, which these lines share."""
    nodes = []
    while True:
        branches: dict[tuple[Colour, Move], list[list[tuple[Colour, Move]]]] = {}
        for line in lines:
            if len(line) > played:
                branches.setdefault(line[played], []).append(line)
        if len(branches) != 1:
            break
        played += 1
        note = property_text("C", [comments[played]]) if played in comments else ""
        nodes.append(move_node(*next(iter(branches))) + note)
    for number, branch in enumerate(branches.values()):
        nodes += ["(", *_nodes(branch, {} if number else comments, played), ")"]
    return nodes
