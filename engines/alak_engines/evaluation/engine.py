"""A searching engine whose threads each ask a network."""

from alak_engines.evaluation.kernels.network import Network
from alak_engines.evaluation.weights import WeightSource
from alak_engines.search.engine import SearchEngine
from alak_engines.search.kernels.stack import Stack
from alak_gtp import Game
from alak_gtp.game.rules import line_for


class NetworkEngine(SearchEngine):
    """Its `OPTIONS` must include `search_options`."""

    def __init__(self, seed: int | None = None, **options: object) -> None:
        super().__init__(seed, **options)
        self._weights = WeightSource(self.options["weights"])

    def _new_networks(self, game: Game) -> list[Network]:
        """One for each thread, on a stack of its own."""
        line, weights = line_for(game.size, game.rules), self._weights.for_rules(game.rules)
        hope = self.options["hope"]
        return [Network(Stack(line), weights, hope) for _ in range(self.options["threads"])]
