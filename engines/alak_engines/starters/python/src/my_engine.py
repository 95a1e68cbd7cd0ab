"""An Alak engine. `alak gtp src/my_engine.py` gives it the protocol and the clocks."""

from alak_gtp import BLACK, Candidate, Choice, Engine, Game, Limits, Move, Option


class MyEngine(Engine):
    """The move that leaves the best score."""

    # `alak tune` can set these.
    OPTIONS = {"ends": Option(0.0, "what a stone beside an empty end point is worth")}  # noqa: RUF012

    def choose(self, game: Game, limits: Limits) -> Choice:
        """REPLACE THIS: return a legal move within `limits.seconds`, which may be None."""
        moves = game.legal_moves()
        self.random.shuffle(moves)
        values = {move: self.value_of(game, move) for move in moves}
        best = max(values, key=values.__getitem__)
        # All but the move is optional. A tournament records it.
        return Choice(best, (Candidate(best, values[best], win_rate=0.5),), len(moves), depth=1)

    def value_of(self, game: Game, move: Move) -> float:
        """The mover's likely margin after `move`. A first improvement: allow for the best reply."""
        mover = game.to_move
        game.play(move)
        value = game.margin(mover)
        if not game.is_over:
            ends = [game.board[:2], game.board[::-1][:2]]
            black_lead = ends.count(".x") - ends.count(".o")
            value += self.options["ends"] * (black_lead if mover == BLACK else -black_lead)
        game.undo()
        return value
