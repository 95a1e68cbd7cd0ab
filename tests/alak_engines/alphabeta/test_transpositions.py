from alak_engines.search.kernels.stack import Stack
from alak_gtp import (
    Game,
)
from alak_gtp.game.rules import line_for
from tests.support import rows


def test_two_positions_that_were_each_held_twice_do_not_share_a_key():
    row = next(row for row in rows("games.jsonl") if row["ending"] == "repetition")
    game, keys = Game(row["size"]), set()
    moves = iter(row["moves"].split())
    while 2 not in game.occurrences.values():
        game.play(next(moves))
    stack = Stack(line_for(game.size, game.rules))
    for each in (game, game.mirrored()):
        stack.start(each, None, lambda: False)
        keys.update(stack.keys_of([each.position]))
    assert len(keys) == 2
