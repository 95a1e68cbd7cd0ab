"""What the person sees and types. Without colour, the output is plain ASCII."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import import_module

from rich.console import Console
from rich.text import Text

from alak_gtp.explanations import score_line
from alak_gtp.game.game import Game
from alak_gtp.game.notation import COLUMNS, STONES, Colour
from alak_gtp.gtp.lines import InputLine, input_lines
from alak_gtp.text import visible

_CELL_WIDTH = 3
_WOOD = "on #d7af5f"
_INK = {"X": "#000000", "O": "#ffffff", "*": "bold #d70000", ".": "#875f00"}
_GLYPHS = {"X": "●", "O": "●", ".": "┼"}


class Screen:
    def __init__(self) -> None:
        plain = bool(os.environ.get("NO_COLOR"))
        self._console = Console(color_system=None if plain else "auto", highlight=False)
        self._coloured = self._console.color_system is not None
        self._glyphs = _GLYPHS if self._coloured and "utf" in self._console.encoding else {}
        self._script: Iterator[InputLine] | None = None
        if sys.stdin and sys.stdin.isatty():
            with suppress(ImportError):  # It gives `input` line editing; Windows has its own.
                import_module("readline")
        else:
            chunks = iter(lambda: os.read(0, 65536), b"") if sys.stdin else ()
            self._script = input_lines(chunks)

    @property
    def legend(self) -> str:
        return "" if self._glyphs else "X is Black, O is White."

    def say(self, text: str = "", style: str = "") -> None:
        for line in text.split("\n"):
            self._console.print(Text(visible(line), style), soft_wrap=not self._console.is_terminal)

    def complain(self, text: str) -> None:
        self.say(text, "red")

    def thinking(self, name: str) -> AbstractContextManager[object]:
        if not (self._coloured and self._console.is_terminal):
            return nullcontext()
        return self._console.status(Text(f"{visible(name)} is thinking"), spinner="line")

    def ask(self, prompt: str) -> str | None:
        """The next line, or None at the end of input."""
        if self._script is None:
            try:
                return input(f"{prompt}> ").strip()
            except UnicodeDecodeError:
                self.complain("That is not text in this terminal's encoding.")
                return ""
            except EOFError:
                self.say()
                return None
        print(f"{prompt}> ", end="", flush=True)
        line = next(self._script, None)
        text = line.text.strip() if line else ""
        print(visible(text), flush=True)  # Nothing else echoes a script.
        if line and line.fault:
            self.complain(f"Skipped, since {line.fault}.")
            return ""
        return text if line else None

    def show(self, game: Game) -> None:
        """The board, folded if the window is narrow, then the ko points and the score."""
        marks = list(game.board.upper())
        ko = [] if game.is_over else game.ko_points
        for move in ko:
            marks[move.point] = "*"
        last = game.moves[-1].point if game.moves else None
        per_row = max((self._console.width - 2) // _CELL_WIDTH, 1)
        for start in range(0, game.size, per_row):
            points = [move.point for move in STONES[start : min(start + per_row, game.size)]]
            self.say()
            self.say(
                "  " + "".join(f"{COLUMNS[p]:^{_CELL_WIDTH}}" for p in points).rstrip(), "bold"
            )
            self._console.print(
                Text.assemble("  ", *(self._cell(marks[p], p == last) for p in points))
            )
        self.say()
        if ko:
            points_text = " ".join(map(str, ko))
            self.say(f"Ko (*): {game.to_move.title()} may not play {points_text} this turn.")
        for colour in Colour:
            self.say(score_line(game, colour))

    def _cell(self, mark: str, is_last: bool) -> Text:
        left, right = "()" if is_last else "──" if self._glyphs else "  "
        line = f"{_INK['.']} {_WOOD}"
        stone = (self._glyphs.get(mark, mark), f"{_INK[mark]} {_WOOD}")
        return Text.assemble((left, line), stone, (right, line))
