"""The loop of a terminal game, and the commands that the person can type."""

import os
from collections.abc import Callable

from alak_gtp.engine import DEFAULT_SECONDS, Limits
from alak_gtp.errors import IllegalMoveError, InputError, RunError
from alak_gtp.explanations import last_move, listed, rules_text
from alak_gtp.game.game import Game
from alak_gtp.game.notation import RESIGN, Colour, Move, shown
from alak_gtp.game.rules import DEFAULT_RULES
from alak_gtp.opponent import Opponent
from alak_gtp.registry import DEFAULT_ENGINE, load_engine
from alak_gtp.sgf.files import load_game, save_sgf, typed_path
from alak_gtp.sgf.writer import to_sgf
from alak_gtp.terminal.screen import Screen
from alak_gtp.terminal.teaching import teach
from alak_gtp.text import counted
from alak_gtp.wording import result_in_words, verdict

_HELP = """\
c, C1 or 3   put a stone on that point
pass         give up your turn, where the rules allow it
undo         take back your last move
hint         ask for a good move
moves        list the legal moves
go           let the engine move now, and take the other colour
resign       give up the game
new          start again
save FILE    write the game as SGF
load FILE    carry on from an SGF file
board        draw the board again
rules        read the rules
learn        learn the game in six moves
quit         leave"""

_ALIASES = {"?": "help", "exit": "quit"}


class Sitting:
    """`person` is the colour that plays against `opponent`. With no opponent, two people play."""

    def __init__(
        self, screen: Screen, game: Game, opponent: Opponent | None, person: Colour
    ) -> None:
        self._screen = screen
        self._game = game
        self._opponent = opponent
        self._person = person
        self._resigned: Colour | None = None
        self._engine_failed = False
        self._own_files: set[str] = set()  # Those that `save` may replace without asking.
        self._commands: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "hint": self._hint,
            "moves": self._moves,
            "go": self._go,
            "resign": self._resign,
            "new": lambda: self._begin(Game(self._game.size, self._game.rules, self._game.komi)),
            "board": self._show,
            "rules": lambda: screen.say(rules_text(self._game)),
            "learn": self._learn,
            "help": lambda: screen.say(_HELP),
        }

    def run(self) -> bool:
        """Play until `quit` or the end of input. False if the engine was left in failure."""
        self._screen.say("Alak is Go on a line: enclose enemy stones to capture them.", "bold")
        self._screen.say("Type a point's letter to play there. New to it? Type learn, or help.")
        self._introduce()
        self._carry_on()
        while (text := self._screen.ask(self._prompt())) is not None:
            try:
                if not self._obey(text):
                    break
            except IllegalMoveError as error:
                self._screen.complain(f"{error}.")
            except (InputError, RunError) as error:
                self._screen.complain(str(error))
        return not self._engine_failed

    def _obey(self, text: str) -> bool:
        """Whether to go on."""
        if not text or text.startswith("#"):
            return True
        word, *rest = text.split(maxsplit=1)
        name = _ALIASES.get(word.lower(), word.lower())
        if name in ("save", "load"):
            if not rest:
                raise InputError(f"Name a file, as in: {name} game.sgf")
            (self._save if name == "save" else self._load)(typed_path(rest[0]))
        elif name not in (*self._commands, "quit"):
            for move in _typed_moves(text):
                self._play(move)
        elif rest and name != "help":
            raise InputError(f"Type {name} by itself.")
        elif name != "quit":
            self._commands[name]()
        return name != "quit"

    @property
    def _is_over(self) -> bool:
        return self._game.is_over or self._resigned is not None

    def _prompt(self) -> str:
        return "Game over" if self._is_over else self._game.to_move.title()

    def _require_play(self) -> None:
        if self._is_over:
            raise InputError("The game is over. Type new, undo, save FILE or quit.")

    def _introduce(self) -> None:
        players = "Two people play."
        if self._opponent:
            players = f"You are {self._person.title()}, against {self._opponent.name}."
        board = f"{counted(self._game.size, 'point')}, {self._game.rules} rules."
        self._screen.say(f"{players} {board} {self._screen.legend}".rstrip())

    def _show(self) -> None:
        self._screen.show(self._game)
        if self._resigned:
            winner = self._resigned.opponent
            outcome = (
                f"{self._resigned.title()} resigns. {winner.title()} wins ({winner.letter}+R)."
            )
            self._screen.say(outcome, "bold")
        elif self._game.is_over:
            self._screen.say(result_in_words(self._game), "bold")
        if self._is_over:
            self._screen.say("Type new, undo, save FILE or quit.")

    def _carry_on(self) -> None:
        """Show the board, and let the engine answer if the turn is its own."""
        self._show()
        if not self._opponent or self._is_over or self._game.to_move == self._person:
            return
        colour = self._game.to_move
        try:
            with self._screen.thinking(self._opponent.name):
                move = self._opponent.choose(self._game)
        except RunError as error:
            self._engine_failed = True
            self._screen.complain(str(error))
            self._screen.say("The game is kept. Type go to try again, or undo, save FILE or quit.")
            return
        self._engine_failed = False
        if move == RESIGN:
            self._resigned = colour
        else:
            self._game.play(move)
            self._screen.say(
                "\n" + last_move(self._game, f"{colour.title()} ({self._opponent.name})")
            )
        self._show()

    def _play(self, move: Move) -> None:
        self._require_play()
        colour = self._game.to_move
        if self._opponent and colour != self._person:
            raise InputError(f"It is {self._opponent.name}'s turn. Type go to ask it again.")
        self._game.play(move)
        self._screen.say(last_move(self._game, colour.title()))
        self._carry_on()

    def _undo(self) -> None:
        """Against an engine, its answer is taken back too."""
        movers = [colour for colour, _ in self._game.history]
        if self._resigned and not (self._opponent and self._resigned != self._person):
            self._screen.say("Took back the resignation.")
        elif self._person in movers if self._opponent else movers:
            count = movers[::-1].index(self._person) + 1 if self._opponent else 1
            taken = [self._game.undo() for _ in range(count)]
            self._game = self._game.with_turn(movers[-count])
            self._screen.say(f"Took back {listed(reversed(taken))}.")
        else:
            raise InputError("You have no move to take back.")
        self._resigned = None
        self._show()

    def _hint(self) -> None:
        self._require_play()
        with self._screen.thinking(DEFAULT_ENGINE):
            choice = load_engine(DEFAULT_ENGINE).choose(self._game.copy(), Limits(DEFAULT_SECONDS))
        best = choice.candidates[0] if choice.candidates else None
        reason = f" ({verdict(best)})" if best else ""
        if best and best.proven and best.win_rate == 0:
            reason = ", though the game is lost against best play"
        self._screen.say(f"Hint: try {choice.move}{reason}.")

    def _moves(self) -> None:
        self._require_play()
        self._screen.say(f"Legal moves: {listed(self._game.legal_moves())}")

    def _go(self) -> None:
        self._require_play()
        if not self._opponent:
            raise InputError("No engine is playing. Type hint for advice.")
        self._person = self._game.to_move.opponent
        self._introduce()
        self._carry_on()

    def _resign(self) -> None:
        self._require_play()
        self._resigned = self._person if self._opponent else self._game.to_move
        self._show()

    def _learn(self) -> None:
        teach(self._screen)
        if self._game.rules != DEFAULT_RULES:
            self._screen.say(f"This game is under {self._game.rules}, which differs: type rules.")
        self._show()

    def _begin(self, game: Game) -> None:
        if self._opponent:
            self._opponent.prepare(game)
        self._game, self._resigned, self._engine_failed = game, None, False
        self._own_files.clear()
        self._introduce()
        self._carry_on()

    def _load(self, path: str) -> None:
        self._begin(load_game(path, self._game.rules))

    def _save(self, path: str) -> None:
        if os.path.isfile(path) and os.path.getsize(path) and path not in self._own_files:
            answer = self._screen.ask(f"{shown(path)} exists. Replace it? (yes or no)") or ""
            if answer.lower() not in ("y", "yes"):
                raise InputError("Not saved.")
        properties = {}
        if self._opponent:
            properties[f"P{self._person.opponent.letter}"] = self._opponent.name
        if self._resigned:
            properties["RE"] = f"{self._resigned.opponent.letter}+R"
        save_sgf(path, to_sgf(self._game, **properties))
        self._own_files.add(path)
        self._screen.say(f"Saved {path}.")


def _typed_moves(text: str) -> list[Move]:
    """One move, or several with commas between."""
    try:
        return [Move.parse(word) for word in text.split(",") if word.strip()]
    except IllegalMoveError:
        raise
    except InputError:
        raise InputError(
            f"{shown(text)} is not a point or a command. Type a letter from the board, or help."
        ) from None
