"""Our own extensions to GTP."""

from alak_gtp.game.game import Game
from alak_gtp.game.notation import parse_integer
from alak_gtp.gtp.server.request import Handler, Request


def rules(request: Request, name: str | None = None) -> str:
    session = request.session
    if name is not None:
        session.start(Game(session.game.size, name, session.game.komi))
    return session.game.rules


def board(request: Request) -> str:
    return request.session.game.board


def legal_moves(request: Request) -> str:
    return " ".join(map(str, request.session.game.legal_moves()))


def set_random_seed(request: Request, seed: str) -> None:
    request.session.engine.reseed(parse_integer(seed))


HANDLERS: dict[str, Handler] = {
    "alak-rules": rules,
    "alak-board": board,
    "alak-legal_moves": legal_moves,
    "set_random_seed": set_random_seed,
}
