"""Cheap tests of whether an opening is fair. `own` has the stones of the side to move."""

from collections.abc import Callable
from functools import lru_cache

from alak_gtp.game.kernels.bitboard import Line
from alak_gtp.game.kernels.openings import margin_of_ends, searched_margin

Filter = Callable[[Line, int, int], bool]

_MAX_SEARCHED_SIZE = 12  # Larger boards have enough calm openings.
_searched_margin = lru_cache(maxsize=2**15)(searched_margin)


def filters(line: Line) -> list[Filter]:
    """Returns the filters, strictest first. The next is used when one finds no new opening."""
    if not line.scores_territory:
        return [_leaves_the_edges, _anything]
    searches = [_searches_even, _searches_close] if line.size <= _MAX_SEARCHED_SIZE else []
    return [_is_calm_and_even, *searches, _looks_even, _anything]


def _leaves_the_edges(line: Line, own: int, foe: int) -> bool:
    # Without territory most openings are fair, but an edge stone may be beyond capture.
    return not (own | foe) & (1 | 1 << line.size - 1)


def _is_calm_and_even(line: Line, own: int, foe: int) -> bool:
    return not line.capturing_points(own, foe) and _looks_even(line, own, foe)


def _looks_even(line: Line, own: int, foe: int) -> bool:
    black_moves = own.bit_count() == foe.bit_count()
    return abs(margin_of_ends(line, own, foe) + (2 if black_moves else -1)) <= 2


def _searches_even(line: Line, own: int, foe: int) -> bool:
    return abs(_searched_margin(line, own, foe)) <= 1


def _searches_close(line: Line, own: int, foe: int) -> bool:
    return abs(_searched_margin(line, own, foe)) <= 2


def _anything(line: Line, own: int, foe: int) -> bool:
    return True
