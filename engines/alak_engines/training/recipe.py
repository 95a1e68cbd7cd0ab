"""The training schedule: exact values first, then rounds of self-play on larger boards."""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from alak_engines.training import TEST_SIZES
from alak_engines.training.exact import corrected, exact_examples
from alak_engines.training.examples import Examples, joined
from alak_engines.training.model import Model
from alak_engines.training.self_play import self_play_examples

SELF_PLAY_SIZES = (19, 19, 20, 21, 23, 26, 29, 32, 34, 35, 38, 41, 44, 48, 52)

_SMALLEST_SOLVED = 3
_EXACT_POSITIONS = 5_000_000  # On the largest solved board. Each point less halves it.
_EXACT_STEPS, _EXACT_RATE = 4000, 0.008
_ROUNDS, _ROUNDS_KEPT, _ROUND_POSITIONS = 16, 12, 200_000
_CORRECTED_POSITIONS = 12_000  # In each round, on the largest solved board.
_STEPS_PER_ROUND_KEPT, _LAST_STEPS, _ROUND_RATE = 110, 22_000, 0.004


class Recipe(NamedTuple):
    rules: str
    width: int
    solved: int  # The largest board whose exact values are used.
    effort: float  # Multiplies every count of positions and steps.
    seed: int
    start: "memoryview[int] | None" = None  # The network to go on from.


class Generation(NamedTuple):
    round: int  # Of self-play. Round 0 has only exact values.
    positions: int
    error: float  # The mean, in points.
    policy_loss: float  # In nats.
    weights: "memoryview[int]"


def train(recipe: Recipe) -> Iterator[Generation]:
    """Yields each generation of the network as it is trained."""
    rules, width, solved, effort, seed, start = recipe
    model, random, player = Model(rules, width, seed), np.random.default_rng(seed), Random(seed)

    def scaled(amount: int) -> int:
        return max(round(effort * amount), 1)

    def generation(number: int, sources: list[Examples], steps: int, rate: float) -> Generation:
        error, policy_loss = model.fit(sources, scaled(steps), rate, random)
        positions = sum(len(source.boards) for source in sources)
        return Generation(number, positions, error, policy_loss, model.weights())

    def self_play(sizes: tuple[int, ...], positions: int) -> Examples:
        return self_play_examples(sizes, rules, model.weights(), scaled(positions), player)

    exact = joined(
        [
            exact_examples(size, rules, scaled(_EXACT_POSITIONS >> solved - size), random)
            for size in range(_SMALLEST_SOLVED, solved + 1)
            if size not in TEST_SIZES
        ]
    )
    if start:
        model.load(start)
    else:
        yield generation(0, [exact], _EXACT_STEPS, _EXACT_RATE)
    played: deque[Examples] = deque(maxlen=_ROUNDS_KEPT)
    for number in range(1, _ROUNDS + 1):
        # A search steers for the positions that its network overrates, so the solver labels some.
        corrections = corrected(self_play((solved,), _CORRECTED_POSITIONS), rules, random)
        played.append(joined([corrections, self_play(SELF_PLAY_SIZES, _ROUND_POSITIONS)]))
        steps = _STEPS_PER_ROUND_KEPT * len(played) if number < _ROUNDS else _LAST_STEPS
        yield generation(number, [exact, joined(played)], steps, _ROUND_RATE)
