"""Cheap guesses at whether an opening is fair. `own` is the side to move.

Where territory scores, an early position's exact value depends mostly on who holds the two ends.
The weights are rounded from a least-squares fit to solved boards of 9 to 12 points.
"""

from collections.abc import Callable
from functools import lru_cache

from alak_gtp.game.kernels.bitboard import Line

Screen = Callable[[Line, int, int], bool]

# What the outermost stone is worth to its owner, by the number of empty points outside it.
_END_VALUE = (-5, 4, -2, 1)
_MAX_SEARCHED_SIZE = 12  # Larger boards have enough calm openings, and cost too much.
_SEARCH_MOVES = 4
_CAPTURES_PAST_THE_SEARCH = 2


def screens(line: Line) -> list[Screen]:
    """The strictest first. Each is used once the one before has no opening left."""
    if not line.scores_territory:
        return [_leaves_the_edges, _anything]
    searches = [_searches_even, _searches_close] if line.size <= _MAX_SEARCHED_SIZE else []
    return [_is_calm_and_even, *searches, _looks_even, _anything]


def _leaves_the_edges(line: Line, own: int, foe: int) -> bool:
    """Without territory most openings are fair, but an edge stone may be beyond capture."""
    return not (own | foe) & (1 | 1 << line.size - 1)


def _is_calm_and_even(line: Line, own: int, foe: int) -> bool:
    return not line.capturing_points(own, foe) and _looks_even(line, own, foe)


def _looks_even(line: Line, own: int, foe: int) -> bool:
    black_moves = own.bit_count() == foe.bit_count()
    return abs(_ends(line.size, own, foe) + (2 if black_moves else -1)) <= 2


def _searches_even(line: Line, own: int, foe: int) -> bool:
    return abs(_searched_margin(line, own, foe)) <= 1


def _searches_close(line: Line, own: int, foe: int) -> bool:
    return abs(_searched_margin(line, own, foe)) <= 2


def _anything(line: Line, own: int, foe: int) -> bool:
    return True


def _ends(size: int, own: int, foe: int) -> int:
    stones = own | foe
    low, high = (stones & -stones).bit_length() - 1, stones.bit_length() - 1
    margin = 0
    for point, outside in ((low, low), (high, size - 1 - high)):
        if outside < len(_END_VALUE):
            margin += _END_VALUE[outside] if own >> point & 1 else -_END_VALUE[outside]
    return margin


@lru_cache(maxsize=2**15)
def _searched_margin(line: Line, own: int, foe: int) -> int:
    """Alpha-beta, exact between -3 and 3."""

    def search(own: int, foe: int, ko: int, depth: int, alpha: int, beta: int) -> int:
        stones = line.legal_stones(own, foe, ko)
        if depth > 0:
            best = -search(foe, own, 0, depth - 1, -beta, -alpha)
        else:
            best = _ends(line.size, own, foe) + own.bit_count() - foe.bit_count()
            stones &= line.capturing_points(own, foe) if depth > -_CAPTURES_PAST_THE_SEARCH else 0
        while stones and best < beta:
            stone = stones & -stones
            stones ^= stone
            taken = line.captures(own, foe, stone)
            gain = taken.bit_count()
            window = gain - beta, gain - max(alpha, best)
            best = max(best, gain - search(foe ^ taken, own | stone, taken, depth - 1, *window))
        return best

    return search(own, foe, 0, _SEARCH_MOVES, -3, 3)
