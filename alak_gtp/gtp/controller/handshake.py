"""Tells an engine the board, the rules and the starting position, in commands that it lists."""

from collections.abc import Callable, Container

from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, PASS, STONES, WHITE, Colour, format_number, shown
from alak_gtp.game.rules import DEFAULT_RULES, rules_named
from alak_gtp.gtp.controller.replies import Reply
from alak_gtp.process.errors import EngineRefusalError

Ask = Callable[[str], Reply]

PLAY = {
    colour: {move: f"play {colour.letter} {move}" for move in (*STONES, PASS)} for colour in Colour
}
# Refusing these is no fault, since it can only harm the engine itself.
_REFUSABLE = ("set_random_seed", "time_left")
_REFUSAL_SHOWN = 200  # Characters. The text may be the only clue to the engine's fault.


def accepted(command: str, reply: Reply, meaning: str = "") -> str:
    """Returns the text of a reply that had to be a success."""
    if not (reply.success or command.startswith(_REFUSABLE)):
        legal = "the legal move " if command.startswith("play ") else ""
        message = f"{meaning}refused {legal}`{command}` with {shown(reply.text, _REFUSAL_SHOWN)}"
        raise EngineRefusalError(message, command)
    return reply.text


def listed_commands(ask: Ask) -> frozenset[str]:
    return frozenset(accepted("list_commands", ask("list_commands")).split())


def set_board(ask: Ask, listed: Container[str], size: int, rules: str, assume_rules: bool) -> None:
    command = f"alak-rules {rules}"
    if "alak-rules" in listed:
        accepted(command, ask(command), f"cannot play the rules {rules}: it ")
    elif rules != DEFAULT_RULES and not assume_rules:
        raise EngineRefusalError(
            f"cannot be told to play the rules {rules}: it does not list `alak-rules`. "
            "If it plays them anyway, add --assume-rules, or assume_rules in a config or Python",
            command,
        )
    command = f"boardsize {size}"
    accepted(command, ask(command), f"cannot play on size {size}: it ")


def start_commands(start: Game, listed: Container[str], seed: int | None = None) -> list[str]:
    """Returns the commands that begin a game from the position of `start`, which has no moves."""
    commands = ["clear_board", f"komi {format_number(start.komi)}"]
    if seed is not None and "set_random_seed" in listed:
        commands.append(f"set_random_seed {seed}")
    if not (start.position.own or start.position.foe):
        return commands
    stones = [
        (BLACK if mark == "x" else WHITE, move)
        for mark, move in zip(start.board, STONES, strict=False)
        if mark != "."
    ]
    if "set_position" in listed:
        return [*commands, "set_position " + " ".join(f"{c} {move}" for c, move in stones)]
    # Without suicide every run has an empty neighbour, so playing the stones captures nothing.
    if rules_named(start.rules).suicide:
        message = "cannot be given setup stones, since it does not list `set_position`"
        raise EngineRefusalError(message, "set_position")
    return commands + [PLAY[colour][move] for colour, move in stones]
