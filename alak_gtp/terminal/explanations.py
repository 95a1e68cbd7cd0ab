"""The rules, and what just happened, in words for someone who is new to the game."""

from collections.abc import Iterable

from alak_gtp.errors import IllegalMoveError
from alak_gtp.game import Game
from alak_gtp.notation import BLACK, PASS, STONES, WHITE, Colour, Move, format_number
from alak_gtp.rules import MOVES_PER_POINT, rules_named


def rules_text(game: Game) -> str:
    rules = rules_named(game.rules)
    far_end = "one of your stones, or the edge" if rules.edge_captures else "one of your stones"
    paragraphs = [
        f"The rules ({rules.name})",
        "Moves. Black and White take turns to put a stone on an empty point. Black starts.",
        "Capture. A run is an unbroken row of one colour. Your new stone captures an enemy run "
        f"that it touches if that run's far end touches {far_end}. It can do so on both sides.",
        "Ko. You may not play on a point that your opponent's last move emptied.",
    ]
    if rules.go_like:
        ending = "Two passes in a row end the game."
        if rules.three_passes:
            ending = (
                "Two passes in a row end the game if every point is a stone or territory. "
                "Otherwise play goes on, and six passes in a row are a draw."
            )
        paragraphs += [
            "Suicide. After any capture, your new stone's run must have an empty neighbour.",
            f"Passing. You may always pass. {ending}",
            "Score. You get a point for each of your stones, each prisoner that you took, and "
            "each point of your territory: empty points enclosed by your stones, or by your stone "
            "and the edge. Komi is added for White. The higher score wins.",
        ]
    else:
        paragraphs += [
            "A stone placed between enemy stones is safe. There is no passing: the game ends when "
            "the player to move has no legal move.",
            "Score. Count the stones on the board, and add komi for White. The higher score wins.",
        ]
    paragraphs.append(
        "The same position for the third time is a draw. "
        f"After {MOVES_PER_POINT * game.size} moves the game is scored as it stands."
    )
    return "\n\n".join(paragraphs)


def score_line(game: Game, colour: Colour) -> str:
    """Such as `Black 3: 2 stones + 1 territory`."""
    stones = game.board.count("x" if colour is BLACK else "o")
    territory = len(game.territory(colour))
    prisoners = game.prisoners[colour is WHITE] if rules_named(game.rules).go_like else 0
    komi = game.komi if colour is WHITE else 0
    parts = [_counted(stones, "stone")]
    if territory:
        parts.append(f"{territory} territory")
    if prisoners:
        parts.append(_counted(prisoners, "prisoner"))
    if komi:
        parts.append(f"{format_number(komi)} komi")
    total = format_number(stones + territory + prisoners + komi)
    return f"{colour.title()} {total}: {' + '.join(parts)}"


def last_move(game: Game, who: str) -> str:
    move = game.moves[-1]
    if move == PASS:
        return f"{who} passes."
    taken = f", and captures {listed(game.ko_points)}" if game.ko_points else ""
    return f"{who} plays {move}{taken}."


def why_illegal(error: IllegalMoveError, game: Game) -> str:
    move, opponent = error.args[0], game.to_move.opponent.title()
    board = f"A1 to {STONES[game.size - 1]}" if game.size > 1 else "only A1"
    return {
        "occupied": f"{move} is occupied: a stone goes on an empty point.",
        "ko": f"{move} is forbidden by ko: {opponent} has just captured there, so wait one turn.",
        "suicide": f"{move} is suicide: it captures nothing, and its run has no empty neighbour.",
        "off the board": f"{move} is off the board, which has {board}.",
        "no passing": f"There is no passing under the {game.rules} rules: place a stone.",
        "game over": "The game is over.",
    }[error.reason]


def listed(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
