"""A game's position for people to look at: as text, and as a picture."""

from collections.abc import Mapping

from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, COLUMNS, PASS, WHITE, format_number

_STEP = 32  # Pixels from point to point.
_MIDDLE = 24
_WOOD, _INK = "#dcb56e", "#3a2c14"
_SHADES = {"x": "#1b1b1b", "o": "#fbfbf7"}


def as_text(game: Game, marks: Mapping[int, str] | None = None) -> str:
    """Draws the game in three lines. `marks` has a character to show on each of some points."""
    width = len(COLUMNS[game.size - 1])
    cells = [(marks or {}).get(point, cell) for point, cell in enumerate(game.board)]
    rows = [" ".join(f"{cell:>{width}}" for cell in row[: game.size]) for row in (COLUMNS, cells)]
    return "\n".join([*rows, " ".join(_caption(game))])


def as_svg(game: Game) -> str:
    """Draws the game on its own background, so that it suits a light page and a dark one."""
    caption = _caption(game)
    width = max(_STEP * (game.size + 1), 7 * max(map(len, caption)) + _STEP)
    board = game.board
    parts = [
        f'<rect width="{width}" height="108" rx="6" fill="{_WOOD}"/>',
        f'<path d="M{_x(0)} {_MIDDLE}H{_x(game.size - 1)}" stroke="{_INK}"/>',
    ]
    for point, mark in enumerate(board):
        parts += [
            _disc(point, 2.5, _INK, "none") if mark == "." else _disc(point, 14, _SHADES[mark]),
            f'<text x="{_x(point)}" y="56" text-anchor="middle">{COLUMNS[point]}</text>',
        ]
    for colour, mark in ((BLACK, "x"), (WHITE, "o")):
        parts += [_square(move.point, 10, _SHADES[mark], "none") for move in game.territory(colour)]
    parts += [_square(move.point, 20, "none", "#a3190f") for move in game.ko_points]
    for last in game.moves[-1:]:
        if last != PASS:
            parts.append(_disc(last.point, 6, "none", _SHADES["xo"[board[last.point] == "x"]]))
    parts += [f'<text x="16" y="{80 + 17 * n}">{line}</text>' for n, line in enumerate(caption)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 108" width="{width}" '
        f'style="max-width:100%" role="img" font-family="sans-serif" font-size="12" fill="{_INK}" '
        f'stroke-width="1.5"><title>{game.to_text()}</title>{"".join(parts)}</svg>'
    )


def _caption(game: Game) -> tuple[str, str]:
    state = f"Over ({game.ending})" if game.ending else f"{game.to_move.title()} to move"
    if game.ko_points and not game.ending:
        state += ", ko at " + " ".join(map(str, game.ko_points))
    black, white = game.prisoners
    score = f"Score {game.result}, komi {format_number(game.komi)}"
    return f"{state}.", f"{score}, prisoners B {black} W {white}."


def _x(point: int) -> int:
    return _STEP * (point + 1)


def _disc(point: int, radius: float, fill: str, stroke: str = _INK) -> str:
    return f'<circle cx="{_x(point)}" cy="{_MIDDLE}" r="{radius}" fill="{fill}" stroke="{stroke}"/>'


def _square(point: int, side: int, fill: str, stroke: str) -> str:
    corner = f'x="{_x(point) - side // 2}" y="{_MIDDLE - side // 2}"'
    return f'<rect {corner} width="{side}" height="{side}" fill="{fill}" stroke="{stroke}"/>'
