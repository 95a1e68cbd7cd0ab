"""GTP 2's required and standard commands, except those for clocks and files."""

from itertools import groupby

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import STONES, Colour, Move, parse_integer, parse_number, shown
from alak_gtp.gtp.framing import CommandError
from alak_gtp.gtp.server.request import Handler, Request
from alak_gtp.version import version_text


def protocol_version(request: Request) -> str:
    return "2"


def name(request: Request) -> str:
    return f"Alak {request.session.name}"


def version(request: Request) -> str:
    return version_text()


def quit_(request: Request) -> None:
    request.session.finished = True


def boardsize(request: Request, size: str, height: str | None = None) -> None:
    # KataGo's controllers write a rectangle as `N 1` or `N:1`.
    if height is None and ":" in size:
        size, height = size.split(":", 1)
    points = parse_integer(size)
    if height is not None and parse_integer(height) != 1:
        raise CommandError("unacceptable size", "Alak's board is a line: its height is 1")
    old = request.session.game
    try:
        game = Game(points, old.rules, old.komi)
    except InputError as error:
        raise CommandError("unacceptable size", error) from None
    request.session.start(game)


def clear_board(request: Request) -> None:
    old = request.session.game
    request.session.start(Game(old.size, old.rules, old.komi))


def komi(request: Request, value: str) -> None:
    request.session.set_komi(parse_number(value))


def play(request: Request, colour: str, move: str) -> None:
    request.session.game.play_as(Colour.parse(colour), Move.parse(move))


def genmove(request: Request, colour: str) -> str:
    return str(request.session.play_best_move(Colour.parse(colour), request.controller.interrupted))


def reg_genmove(request: Request, colour: str) -> str:
    return str(request.session.best_move(Colour.parse(colour), request.controller.interrupted))


def undo(request: Request) -> None:
    try:
        request.session.game.undo()
    except InputError as error:
        raise CommandError("cannot undo", error) from None


def showboard(request: Request) -> str:
    return f"\n{request.session.game}"


def final_score(request: Request) -> str:
    return request.session.game.result


def final_status_list(request: Request, status: str) -> str:
    """Lists a line for each run as alive, since no stone on the board is ever dead."""
    if status.lower() in ("dead", "seki"):
        return ""
    if status.lower() != "alive":
        raise InputError(f"{shown(status)} is not alive, dead or seki")
    board = request.session.game.board
    runs = groupby(STONES[: len(board)], key=lambda move: board[move.point])
    return "\n".join(" ".join(map(str, run)) for mark, run in runs if mark != ".")


HANDLERS: dict[str, Handler] = {
    "protocol_version": protocol_version,
    "name": name,
    "version": version,
    "quit": quit_,
    "boardsize": boardsize,
    "clear_board": clear_board,
    "komi": komi,
    "play": play,
    "genmove": genmove,
    "reg_genmove": reg_genmove,
    "undo": undo,
    "showboard": showboard,
    "final_score": final_score,
    "final_status_list": final_status_list,
}
