"""The loop of a terminal game, and the commands that the person can type."""

import os
from collections.abc import Callable
from difflib import get_close_matches

from alak_gtp.engine.interface import Limits
from alak_gtp.engine.registry import BUILT_IN, DEFAULT_ENGINE, load_engine
from alak_gtp.errors import IllegalMoveError, InputError, RunError
from alak_gtp.game.descriptions import result_in_words
from alak_gtp.game.game import Game
from alak_gtp.game.notation import RESIGN, Colour, Move, shown
from alak_gtp.game.rules import DEFAULT_RULES
from alak_gtp.play.opponent import Opponent
from alak_gtp.sgf.files import load_game, save_sgf, typed_path
from alak_gtp.sgf.tree import to_sgf
from alak_gtp.study.explanations import last_move, listed, rules_text
from alak_gtp.study.review.games import PlayedGame
from alak_gtp.system.text import counted
from alak_gtp.terminal import study
from alak_gtp.terminal.screen import Screen
from alak_gtp.terminal.teaching import teach

_HELP = """\
c, C1 or 3   put a stone on that point
pass         give up your turn, where the rules allow it
undo, redo   take back your last move, or play it again
hint         ask for a good move
moves        list the legal moves
history      see every move so far
review       find your mistakes
retry N      go back to just before move N, and try again
answer N     see the best move in place of that mistake
level N      change the opponent: 1 is the gentlest, and 10 the strongest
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
_MISSING_ARGUMENT = {
    "save": "Name a file, as in: save game.sgf",
    "load": "Name a file, as in: load game.sgf",
    "level": "Name a level from 1 to 10, as in: level 3",
    "retry": "Name a move by its number in history, as in: retry 1",
    "answer": "Name a mistake by its number in the review, as in: answer 1",
}
_AFTERWARDS = "Type review, new, undo, save FILE or quit."


class TerminalSession:
    """A game in which `person` plays `opponent`. With no opponent, two people play."""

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
        self._undone: list[tuple[Game, Colour | None]] = []  # What `redo` restores, the next last.
        self._reviewed: study.Review | None = None  # Kept until the game goes another way.
        self._commands_with_text: dict[str, Callable[[str], None]] = {
            "save": lambda text: self._save(typed_path(text)),
            "load": lambda text: self._begin(load_game(typed_path(text), self._game.rules)),
            "level": self._level,
            "retry": self._retry,
            "answer": self._answer,
        }
        self._commands: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "redo": self._redo,
            "hint": self._hint,
            "history": lambda: study.history(screen, self._game),
            "review": self._review,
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
        """Plays until `quit` or the end of input. Returns False if the engine's last try failed."""
        self._screen.say("Alak is Go on a line: enclose enemy stones to capture them.", "bold")
        self._screen.say("Type a point's letter to play there. New to it? Type learn, or help.")
        if self._opponent and self._opponent.name == DEFAULT_ENGINE:
            self._screen.say(f"{DEFAULT_ENGINE} is very strong. For a gentle game, type level 1.")
        self._introduce()
        self._show_and_let_engine_move()
        while (text := self._screen.ask(self._prompt())) is not None:
            try:
                if not self._run_command(text):
                    break
            except IllegalMoveError as error:
                self._screen.complain(f"{error}.")
            except (InputError, RunError) as error:
                self._screen.complain(str(error))
        return not self._engine_failed

    def _run_command(self, text: str) -> bool:
        """Runs one typed command. Returns False if the player quits."""
        if not text or text.startswith("#"):
            return True
        word, *rest = text.split(maxsplit=1)
        name = _ALIASES.get(word.lower(), word.lower())
        if name in self._commands_with_text:
            if not rest:
                raise InputError(_MISSING_ARGUMENT[name])
            self._commands_with_text[name](rest[0])
        elif name not in (*self._commands, "quit"):
            for move in _typed_moves(text, [*self._commands, *_MISSING_ARGUMENT, "quit", "pass"]):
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
            raise InputError(f"The game is over. {_AFTERWARDS}")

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
            self._screen.say(_AFTERWARDS)

    def _show_and_let_engine_move(self) -> None:
        """Shows the board, and lets the engine answer if it is the engine's turn."""
        self._show()
        if not self._opponent or self._is_over or self._game.to_move == self._person:
            return
        colour = self._game.to_move
        try:
            with self._screen.busy(f"{self._opponent.name} is thinking"):
                move = self._opponent.choose(self._game)
        except RunError as error:
            self._engine_failed = True
            self._screen.complain(str(error))
            self._screen.say("The game is kept. Type go to try again, or undo, save FILE or quit.")
            return
        self._engine_failed = False
        self._undone.clear()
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
        self._judge_if_a_retry(move)
        self._game.play(move)
        self._undone.clear()
        self._screen.say(last_move(self._game, colour.title()))
        self._show_and_let_engine_move()

    def _undo(self) -> None:
        """Takes back the person's last move, and any answer to it by the engine."""
        if self._resigned and not (self._opponent and self._resigned != self._person):
            self._go_back(self._game.copy(), "the resignation")
        elif numbers := self._own_moves():
            self._take_back(numbers[-1])
        else:
            raise InputError("You have no move to take back.")

    def _retry(self, text: str) -> None:
        if self._reviewed and text in map(str, self._reviewed.mistakes):
            self._retry_mistake(self._reviewed, int(text))
            return
        numbers = {str(number): number for number in self._own_moves()}
        if text not in numbers:
            raise InputError(f"You played no move numbered {shown(text)}. Type history to see.")
        self._take_back(numbers[text])

    def _retry_mistake(self, review: study.Review, number: int) -> None:
        """Goes back in the game that was reviewed, which an earlier retry may have left."""
        mistake, before = review.mistakes[number], review.played.before(number)
        if self._game.history[: number - 1] != before.history:
            self._undone.clear()  # No moves lead from there to here, for `redo` to put back.
        elif len(self._game.moves) >= number:
            self._undone.append((self._game, self._resigned))
        self._game, self._resigned = before, None
        self._screen.say(f"Back before move {number}. Find a better move than {mistake.move}.")
        self._show()

    def _judge_if_a_retry(self, move: Move) -> None:
        """Judges the move if it is a second try at a mistake. Any other move ends the review."""
        self._game.copy().play(move)  # An illegal move changes nothing.
        review, number = self._reviewed, len(self._game.moves) + 1
        is_retry = review and review.played.game.history[: number - 1] == self._game.history
        if review and is_retry and number in review.mistakes:
            study.judge_retry(self._screen, review, number, move)
        else:
            self._reviewed = None

    def _answer(self, text: str) -> None:
        if not self._reviewed:
            raise InputError("Type review first.")
        if text not in map(str, self._reviewed.mistakes):
            raise InputError(f"The review found no mistake of yours numbered {shown(text)}.")
        study.answer(self._screen, self._reviewed, int(text))

    def _own_moves(self) -> list[int]:
        movers = enumerate((colour for colour, _ in self._game.history), start=1)
        return [number for number, colour in movers if colour == self._person or not self._opponent]

    def _take_back(self, number: int) -> None:
        self._go_back(self._played().before(number), listed(self._game.moves[number - 1 :]))

    def _go_back(self, game: Game, taken: str) -> None:
        self._undone.append((self._game, self._resigned))
        self._game, self._resigned = game, None
        self._screen.say(f"Took back {taken}.")
        self._show()

    def _redo(self) -> None:
        if not self._undone:
            raise InputError("There is nothing to redo.")
        known = len(self._game.moves)
        self._game, self._resigned = self._undone.pop()
        self._screen.say(f"Put back {listed(self._game.moves[known:]) or 'the resignation'}.")
        self._show()

    def _played(self) -> PlayedGame:
        return PlayedGame.recorded(self._game.copy(), self._properties().get("RE", ""), given=0)

    def _review(self) -> None:
        person = self._person if self._opponent else None
        self._reviewed = study.review(self._screen, self._played(), person)

    def _level(self, text: str) -> None:
        if (name := f"level-{text}") not in BUILT_IN:
            raise InputError(_MISSING_ARGUMENT["level"])
        if self._opponent:
            self._opponent.close()
        else:
            self._person, self._reviewed = self._game.to_move, None
        seed = self._opponent.engine.seed if self._opponent else None
        self._opponent = Opponent(name, load_engine(name, seed), Limits())
        self._engine_failed = False
        self._introduce()
        self._show_and_let_engine_move()

    def _hint(self) -> None:
        self._require_play()
        study.hint(self._screen, self._game)

    def _moves(self) -> None:
        self._require_play()
        self._screen.say(f"Legal moves: {listed(self._game.legal_moves())}")

    def _go(self) -> None:
        self._require_play()
        if not self._opponent:
            raise InputError("No engine is playing. Type hint for advice.")
        self._person, self._reviewed = self._game.to_move.opponent, None
        self._introduce()
        self._show_and_let_engine_move()

    def _resign(self) -> None:
        self._require_play()
        self._undone.clear()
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
        self._reviewed = None
        self._own_files.clear()
        self._undone.clear()
        self._introduce()
        self._show_and_let_engine_move()

    def _save(self, path: str) -> None:
        if os.path.isfile(path) and os.path.getsize(path) and path not in self._own_files:
            answer = self._screen.ask(f"{shown(path)} exists. Replace it? (yes or no)") or ""
            if answer.lower() not in ("y", "yes"):
                raise InputError("Not saved.")
        save_sgf(path, to_sgf(self._game, **self._properties()))
        self._own_files.add(path)
        self._screen.say(f"Saved {path}.")

    def _properties(self) -> dict[str, str]:
        properties = {}
        if self._opponent:
            properties[f"P{self._person.opponent.letter}"] = self._opponent.name
        if self._resigned:
            properties["RE"] = f"{self._resigned.opponent.letter}+R"
        return properties


def _typed_moves(text: str, commands: list[str]) -> list[Move]:
    """Reads one move, or several with commas between."""
    try:
        return [Move.parse(word) for word in text.split(",") if word.strip()]
    except IllegalMoveError:
        raise
    except InputError:
        near = get_close_matches(text[:40].lower(), commands, n=1, cutoff=0.7)
        advice = f"Did you mean {near[0]}?" if near else "Type a letter from the board, or help."
        raise InputError(f"{shown(text)} is not a point or a command. {advice}") from None
