"""Our own extensions to GTP."""

import math

from alak_gtp.engine.interface import Limits, seed_global_generators
from alak_gtp.errors import InputError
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


def last_search(request: Request) -> str:
    if (choice := request.session.last_search) is None:
        return ""
    # An engine that is lost may pass, so its move need not be the first candidate.
    best = next((each for each in choice.candidates if each.move == choice.move), None)
    margins = [each.margin for each in ([best] if best else choice.candidates[:1])]
    words = [f"margin {round(margin, 2) + 0.0}" for margin in margins if math.isfinite(margin)]
    words += [f"{key} {n}" for key, n in (("depth", choice.depth), ("nodes", choice.nodes)) if n]
    if best and best.line:
        words += ["pv", *map(str, best.line)]
    return " ".join(words)


def limits(request: Request, *words: str) -> None:
    """Replaces all the command line's limits, time included. With no arguments, restores them."""
    counts = dict(zip(words[::2], map(parse_integer, words[1::2]), strict=False))
    if 2 * len(counts) != len(words) or counts.keys() - {"nodes", "depth"}:
        raise InputError("write [nodes N] [depth D]")
    if any(count < 1 for count in counts.values()):
        raise InputError("a limit must be 1 or more")
    given = Limits(nodes=counts.get("nodes"), depth=counts.get("depth"))
    request.session.limits = given if counts else request.session.default_limits


def set_random_seed(request: Request, seed: str) -> None:
    seed_global_generators(number := parse_integer(seed))
    request.session.engine.reseed(number)


HANDLERS: dict[str, Handler] = {
    "alak-rules": rules,
    "alak-board": board,
    "alak-legal_moves": legal_moves,
    "alak-last_search": last_search,
    "alak-limits": limits,
    "set_random_seed": set_random_seed,
}
