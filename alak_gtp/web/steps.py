"""A step of a game as the one word that a page holds and an address shows.

`C1` is a move, and `w:C1` one out of turn or after the end. `set:..x.o white` sets up a position,
`turn:white` gives a side the turn, and `-` changes nothing. A slash joins the parts of one step.
"""

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import Colour, Move, shown
from alak_gtp.sgf.replay import Step

NO_STEP = "-"


def position_text(game: Game) -> str:
    """Returns the position's text without the rules and komi, which a page holds beside it."""
    words = game.to_text().split()
    return " ".join(word for word in words if not word.startswith(("rules=", "komi=")))


def step_text(step: Step, game: Game) -> str:
    """Returns the word for a step that is about to be taken in `game`."""
    parts = []
    if step.setup:
        game = step.setup
        parts.append(f"set:{position_text(game).replace(',', ';')}")  # Commas separate steps.
    turn = game.to_move
    if step.move:
        colour, move = step.move
        is_plain = colour == turn and not game.is_over
        parts.append(str(move) if is_plain else f"{colour.letter.lower()}:{move}")
        turn = colour.opponent
    if step.turn not in (None, turn):
        parts.append(f"turn:{step.turn}")
    return "/".join(parts) or NO_STEP


def parse_step(text: str, game: Game) -> Step:
    """Reads a step that is about to be taken in `game`. Its move may still be illegal."""
    setup = move = turn = None
    for part in () if text == NO_STEP else text.split("/"):
        kind, _, value = part.rpartition(":")
        if turn or (move and kind != "turn"):
            raise InputError(f"{shown(text)} is more than one move")
        if kind == "set":
            setup = Game.from_text(value.replace(";", ","), game.rules, game.komi)
            if (setup.size, setup.rules, setup.komi) != (game.size, game.rules, game.komi):
                raise InputError("setup stones cannot change a game's size, rules or komi")
        elif kind == "turn":
            turn = Colour.parse(value)
        else:
            move = Colour.parse(kind) if kind else (setup or game).to_move, Move.parse(value)
    return Step(setup, move, turn)


def take_step(game: Game, step: Step) -> Game:
    """Returns the game after a step. A plain move changes `game` in place."""
    game = step.setup.copy() if step.setup else game
    if step.move:
        game.play_as(*step.move)
    return game.with_turn(step.turn) if step.turn and step.turn != game.to_move else game
