"""The base of the engines that search with a neural network."""

from typing import Any, ClassVar

from alak_engines.evaluation.calibration import CALIBRATIONS
from alak_engines.evaluation.kernels.network import Network
from alak_engines.evaluation.weights import BUILT_IN, WeightSource
from alak_engines.search.engine import SearchEngine
from alak_engines.search.kernels.stack import Stack
from alak_gtp import WHITE, Candidate, Choice, Game
from alak_gtp.game.rules import line_for

_PLIES_AVERAGED = 16


class NetworkEngine(SearchEngine):
    """Gives each search thread a network. Its `OPTIONS` must include `search_options`."""

    NAME: ClassVar[str]  # Its name among the calibrations.
    NETWORKS: ClassVar[str] = BUILT_IN  # The folder of its built-in networks.
    _appraiser: tuple[tuple[int, str], Network] | None  # With the board that it is for.

    def __init__(self, seed: int | None = None, **options: object) -> None:
        super().__init__(seed, **options)
        self._weights = WeightSource(self.options["weights"], self.NETWORKS)

    def appraised(self, game: Game, choice: Choice) -> Choice:
        calibration = CALIBRATIONS[self.NAME, game.rules]
        # One radius serves every move, so that a better score is always a better margin.
        radius = self.radius_along(game, choice.candidates[0])
        komi = game.komi if game.to_move == WHITE else -game.komi

        def forecast(each: Candidate) -> Candidate:
            margin, chances = calibration.forecast(
                each.margin, radius, self._settings["hope"], komi
            )
            return each._replace(margin=margin).with_chances(chances)

        candidates = (each if each.proven else forecast(each) for each in choice.candidates)
        return choice._replace(candidates=tuple(candidates))

    def radius_along(self, game: Game, candidate: Candidate) -> float:
        """Returns the network's mean radius on a move's line. It is safe to call in mid-search."""
        if not self._appraiser or self._appraiser[0] != (game.size, game.rules):
            self._appraiser = (game.size, game.rules), self._new_network(game)
        network = self._appraiser[1]
        network.stack.start(game, None, lambda: False)
        return network.mean_radius([move.point for move in candidate.line[:_PLIES_AVERAGED]])

    def _start_afresh(self) -> None:
        self._appraiser = None

    def _apply_settings(self, settings: dict[str, Any]) -> None:
        if settings["weights"] != self._settings["weights"]:
            self._weights = WeightSource(settings["weights"], self.NETWORKS)
        super()._apply_settings(settings)

    def _new_network(self, game: Game) -> Network:
        """Returns a network on a stack of its own."""
        line, weights = line_for(game.size, game.rules), self._weights.for_rules(game.rules)
        return Network(Stack(line), weights, self._settings["hope"])
