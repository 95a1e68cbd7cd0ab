"""An Alak engine as a plug-in. `alak gtp mine` gives it the protocol and the clocks."""

from alak_gtp import Choice, Engine, Game, Limits, Move


class MyEngine(Engine):
    """The move that leaves the best score."""

    def choose(self, game: Game, limits: Limits) -> Choice:
        """REPLACE THIS: return a legal move within `limits.seconds`, which may be None."""
        moves = game.legal_moves()
        self.random.shuffle(moves)
        return Choice(max(moves, key=lambda move: value_of(game, move)))


def value_of(game: Game, move: Move) -> float:
    """The mover's margin after `move`. A first improvement: allow for the best reply."""
    mover = game.to_move
    game.play(move)
    value = game.margin(mover)
    game.undo()
    return value
