"""How far a run has come, and the games that it is playing now."""

import time

from alak_gtp.system.text import printable
from alak_tournament.records import LiveGame
from alak_tournament.reports.archive import encoded_moves
from alak_tournament.settings import pairings_of
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.live import read_live
from alak_tournament.storage.manifest import Manifest


def progress_of(folder: Folder, manifest: Manifest | None) -> dict[str, object]:
    """Returns the page's `Progress`. Only a running tournament says how many it has `played`."""
    if not manifest:
        return {"state": "unknown", "games": []}
    plan: dict[str, object] = {"isTest": manifest.sprt is not None}
    if not ((live := read_live(folder)) and live.is_running):
        if not manifest.is_unfinished:
            return plan | {"state": "finished", "games": []}
        return plan | {"state": "stopped", "total": _planned_games(manifest), "games": []}
    age = max(time.time() - live.updated, 0)
    games = [_shown(game, manifest, age) for game in live.games]
    return plan | {"state": "running", "played": live.played, "total": live.total, "games": games}


def _planned_games(manifest: Manifest) -> int:
    pairings = pairings_of(list(manifest.builds), manifest.gauntlet, manifest.references)
    return manifest.games * len(pairings)


def _shown(game: LiveGame, manifest: Manifest, age: float) -> dict[str, object]:
    """Returns the page's `LiveGame`. A clock has the time left, or with no limit, the time used."""
    clocks = []
    for side, (used, left) in enumerate(zip(game.seconds, game.left, strict=True)):
        thinking = game.turn_seconds + age if side == len(game.moves) % 2 else 0
        clocks.append(used + thinking if left is None else max(left - thinking, 0))
    return {
        "id": game.id,
        "black": printable(game.black),
        "white": printable(game.white),
        "size": manifest.size,
        "rules": manifest.rules,
        "komi": manifest.komi,
        "opening": game.opening,
        "moves": encoded_moves(game.moves),
        "clocks": clocks,
        "countsDown": [left is not None for left in game.left],
    }
