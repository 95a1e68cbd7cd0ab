"""A record as SGF, with each move's time and search as its comment."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import cycle, repeat

from alak_gtp.errors import InputError, unknown_name
from alak_gtp.game.game import Game
from alak_gtp.game.notation import PASS, STONES, Colour
from alak_gtp.process.errors import with_stderr
from alak_gtp.sgf.grid import Grid
from alak_gtp.sgf.tree import OPENING_PROPERTY, GameTree
from alak_gtp.sgf.values import escaped
from alak_gtp.sgf.writer import line_text, node_text
from alak_gtp.system.text import printable
from alak_tournament.names import composed
from alak_tournament.records import GameRecord, Search


def chosen_games(
    records: Iterable[GameRecord], engine: str | None, game: int | None
) -> Iterator[GameRecord]:
    """Yields the games that match `engine` and the id `game`. It raises if one matches nothing.

    With `engine`, other engines' faults are redacted, so the games can be handed to its author.
    """
    names: set[str] = set()
    is_found, wanted = False, composed(engine)
    for record in records:
        names.update(players := (composed(record.black), composed(record.white)))
        if wanted in (None, *players) and game in (None, record.id):
            is_found = True
            yield record if wanted in (None, composed(record.guilty)) else redacted(record)
    if engine is not None and wanted not in names:
        raise unknown_name("engine", wanted, sorted(names))
    if game is not None and not is_found:
        raise InputError(f"{f'{engine} played' if engine else 'there is'} no game {game}")


def redacted(record: GameRecord) -> GameRecord:
    """Returns the record without its stderr and `detail`, which may quote replies and paths."""
    detail = f"{record.guilty} forfeited." if record.guilty and record.is_fault else ""
    return replace(record, detail=detail, stderr="")


def record_to_sgf(record: GameRecord, square: bool = False) -> str:
    """Returns a record as SGF. It builds no game tree, since a run may have millions of moves."""
    comment = f"Opening moves given: {record.opening}. Ending: {record.reason}. {record.detail}"
    root = _board_properties(record.size, record.rules, record.komi, square) | {
        "GN": [f"game {record.id}"],
        "PB": [_value(record.black)],
        "PW": [_value(record.white)],
        "RE": [record.result],
        OPENING_PROPERTY: [str(record.opening)],
        "C": [_value(with_stderr(comment.strip(), record.stderr), keep="\n")],
    }
    by_colour = cycle(_move_nodes(Grid(record.size, record.size if square else 1)))
    nodes = [of_colour[move] for of_colour, move in zip(by_colour, record.moves, strict=False)]
    played = range(record.opening, len(nodes))
    times = map(_time_text, record.move_seconds or ())
    for index, time, search in zip(played, times, record.searches or repeat(None), strict=False):
        nodes[index] += f"C[{time}{_search_text(search) if search else ''}]"
    return f"({node_text(root)}{line_text(nodes)})\n"


# These are cached since, with instant engines, writing the games is a good part of a run's time.
@lru_cache(maxsize=1024)
def _value(text: str, keep: str = "") -> str:
    return escaped(printable(text, keep))


@lru_cache(maxsize=1024)
def _time_text(seconds: float) -> str:
    return f"{seconds:.4f} s"


@lru_cache
def _board_properties(size: int, rules: str, komi: float, square: bool) -> dict[str, list[str]]:
    return GameTree.from_game(Game(size, rules, komi), square=square).root.raw


@cache
def _move_nodes(grid: Grid) -> list[dict[str, str]]:
    """Returns the node of each move by its vertex, first for Black and then for White."""
    moves = (*STONES, PASS)
    return [{str(m): node_text({each.letter: [grid.text(m)]}) for m in moves} for each in Colour]


def _search_text(search: Search) -> str:
    return "".join(
        [f", {key} {search[key]}" for key in ("margin", "depth", "nodes") if key in search]
    )
