"""The network in floating point, as PyTorch trains it. `evaluation.layout` names its rows."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array
from torch.nn import functional

from alak_engines.evaluation import layout
from alak_engines.evaluation.kernels.features import Features, window_numbers
from alak_engines.evaluation.layout import HIDDEN
from alak_engines.evaluation.vectors import MOST_ACTIVE
from alak_engines.training.examples import Examples
from alak_engines.training.kernels.batches import list_inputs, list_moves
from alak_gtp.game.rules import MAX_SIZE, line_for

BATCH = 4096

Selection: TypeAlias = "csr_array[np.float32]"

_MAX_ACTIVATION = MOST_ACTIVE / layout.ACTIVATION_UNIT
_MAX_LAYER_WEIGHT = 32767 / layout.LAYER_UNIT
_POLICY_STRIDE = 4  # Moves are learned from one board in so many: they cost more, and matter less.
_POLICY_WEIGHT = 0.7
_HUBER_POINTS = 0.5  # Beyond this, an error counts by its size and not by its square.
_WARM_UP = 0.03
_WEIGHT_DECAY = 0.02
_VALUE_SCALE = 4.0  # Margins are several points, and Adam's steps are all about one size.
_BOUND_UNITS = torch.tensor([[_VALUE_SCALE], [1]]) * layout.OUTPUT_UNIT
_BIAS_UNIT = 2 * layout.ACTIVATION_UNIT


class _Rows:
    """A table of weights, factorised so that a rare window borrows from the commoner ones.

    Each row is the sum of its own weights and two shared rows. Windows of one kind share one if
    their middle five points match, and one if their middle three.
    """

    def __init__(self, length: int, width: int, windows: dict[int, int]) -> None:
        """`windows` gives the first row and the number of rows of each kind of window."""
        self._factors = _factors(length, windows)
        self.shared = 0.03 * torch.randn(self._factors.shape[1], width)
        self.own = torch.zeros(length, width)

    def whole(self) -> torch.Tensor:
        return self.own + _summed(self._factors, self.shared)

    def load(self, rows: torch.Tensor) -> None:
        """Sets the first lanes of each row."""
        self.own[:, : rows.shape[1]] = rows
        self.shared[:, : rows.shape[1]] = 0


class Model:
    def __init__(self, rules: str, width: int, seed: int) -> None:
        torch.manual_seed(seed)
        self._features = [Features(line_for(size or 1, rules)) for size in range(MAX_SIZE + 1)]
        kinds = {0: layout.WINDOWS, layout.KO_ROWS: layout.OPEN_WINDOWS}
        self._inputs = _Rows(layout.INPUT_ROWS, width, kinds)
        self._input_scales = torch.tensor([_VALUE_SCALE] + [1] * (width - 1))
        self._layer = torch.randn(width, HIDDEN) / width**0.5
        self._biases = torch.full((HIDDEN,), 0.1)
        self._bounds = 0.1 * torch.randn(2, HIDDEN)  # The value and the radius.
        self._moves = _Rows(layout.VALUE_ROW, HIDDEN, {0: layout.OPEN_WINDOWS})
        self._patterns = torch.zeros(layout.PATTERNS + 1)  # The last is for a pass, and stays 0.
        self.parameters = [self._layer, self._biases, self._bounds, self._patterns]
        for rows in (self._inputs, self._moves):
            self.parameters += [rows.shared, rows.own]
        for parameter in self.parameters:
            parameter.requires_grad_()

    def fit(
        self,
        sources: Sequence[Examples],
        steps: int,
        rate: float,
        random: np.random.Generator,
    ) -> tuple[float, float]:
        """Trains on batches drawn equally from the sources.

        Returns the last batches' mean error in points, and their policy loss in nats.
        """
        optimiser = torch.optim.AdamW(
            self.parameters, rate, betas=(0.9, 0.99), weight_decay=_WEIGHT_DECAY, fused=True
        )
        recent = np.zeros(2)
        for step in range(steps):
            done = (step + 0.5) / steps
            optimiser.param_groups[0]["lr"] = rate * min(done / _WARM_UP, 1 - done)
            boards, bounds = _batch(sources, random)
            estimates, hidden = self._forward(boards)
            # An unknown bound is taken to be right. A board counts once, with one bound or two.
            errors = (estimates - torch.from_numpy(bounds)).nan_to_num()
            shares = torch.from_numpy(1 / np.isfinite(bounds).sum(1, np.float32, keepdims=True))
            losses = functional.smooth_l1_loss(
                errors, torch.zeros_like(errors), reduction="none", beta=_HUBER_POINTS
            )
            error = (losses * shares).sum(1).mean()
            policy_loss = self._policy_loss(boards[::_POLICY_STRIDE], hidden[::_POLICY_STRIDE])
            optimiser.zero_grad()
            (error + _POLICY_WEIGHT * policy_loss).backward()
            optimiser.step()
            with torch.no_grad():
                self._layer.clamp_(-_MAX_LAYER_WEIGHT, _MAX_LAYER_WEIGHT)
                latest = np.array(
                    [(errors.abs() * shares).sum(1).mean().item(), policy_loss.item()]
                )
            recent += (latest - recent) / min(step + 1, 50)
        return recent[0], recent[1]

    def estimates(self, boards: NDArray[np.uint64]) -> NDArray[np.float32]:
        with torch.no_grad():
            return np.asarray(self._forward(boards)[0])

    def weights(self) -> "memoryview[int]":
        """Returns the weights quantised to 16 bits, as the searches use them."""
        with torch.no_grad():
            parts = [
                self._inputs.whole() * self._input_scales * layout.ACTIVATION_UNIT,
                self._moves.whole() * layout.OUTPUT_UNIT,
                self._bounds * _BOUND_UNITS,
                self._layer * layout.LAYER_UNIT,
                self._biases * _BIAS_UNIT,
                self._patterns[:-1] * layout.LOGIT_UNIT,
            ]
            whole = torch.cat([part.ravel() for part in parts])
        return memoryview(whole.round().clamp(-32767, 32767).to(torch.int16).numpy())

    def load(self, weights: "memoryview[int]") -> None:
        """Undoes `weights`, for a network no wider than this.

        If it is narrower, the extra lanes have no effect on the output until they are trained.
        """
        inputs, outputs, patterns = (
            torch.from_numpy(np.array(table, np.float32)) for table in layout.tables_of(weights)
        )
        inputs, outputs = inputs.view(layout.INPUT_ROWS, -1), outputs.view(-1, HIDDEN)
        width = inputs.shape[1]
        with torch.no_grad():
            self._inputs.load(inputs / self._input_scales[:width] / layout.ACTIVATION_UNIT)
            self._moves.load(outputs[: layout.VALUE_ROW] / layout.OUTPUT_UNIT)
            self._bounds[:] = outputs[layout.VALUE_ROW : layout.LAYER_ROWS] / _BOUND_UNITS
            self._layer[:width] = outputs[layout.LAYER_ROWS : -1] / layout.LAYER_UNIT
            self._layer[width:] = 0
            self._biases[:] = outputs[-1] / _BIAS_UNIT
            self._patterns[:-1] = patterns / layout.LOGIT_UNIT

    def _forward(self, boards: NDArray[np.uint64]) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns each board's two bounds, and its hidden layer."""
        inputs = np.empty(4 * MAX_SIZE * len(boards), np.int32)
        ends = np.zeros(len(boards) + 1, np.int32)
        list_inputs(self._features, boards.ravel().data, inputs.data, ends.data)
        selection = _selection(inputs[: ends[-1]], ends, layout.INPUT_ROWS)
        first = _summed(selection, self._inputs.whole() * self._input_scales)
        hidden = _clipped_relu(torch.addmm(self._biases, _clipped_relu(first), self._layer))
        value, radius = self._bounds @ hidden.T
        middle = first[:, 0] + _VALUE_SCALE * value
        return torch.stack([middle - radius, middle + radius], 1), hidden

    def _policy_loss(self, boards: NDArray[np.uint64], hidden: torch.Tensor) -> torch.Tensor:
        """Returns minus the log of the probability given to the best moves."""
        moves = np.empty(((MAX_SIZE + 1) * len(boards), 5), np.int32)
        moves = moves[: list_moves(self._features, boards.ravel().data, moves.ravel().data)]
        board, window, capture, pattern, is_best = torch.from_numpy(moves.T.astype(np.int64))
        takers = capture.nonzero()[:, 0]
        rows = self._moves.whole()
        vectors = rows.index_select(0, window)
        vectors = vectors.index_add(0, takers, rows.index_select(0, capture[takers]))
        logits = (vectors * hidden.index_select(0, board)).sum(1)
        logits += self._patterns.index_select(0, pattern) * (pattern < layout.PATTERNS)
        odds = logits.clamp(-30, 30).exp()
        totals = torch.zeros(len(boards)).index_add(0, board, odds)
        of_best = torch.zeros(len(boards)).index_add(0, board, odds * is_best)
        # The last term keeps the odds near 1, where the searches can hold them.
        return (totals.log() - of_best.log() + 0.002 * totals.log() ** 2).mean()


class _SumOfRows(torch.autograd.Function):  # type: ignore[misc]
    """`embedding_bag`, with a much faster gradient: the same operation, transposed."""

    @staticmethod
    def forward(context: Any, selection: Selection, rows: torch.Tensor) -> torch.Tensor:
        context.selection = selection
        return _bag(selection, rows.detach())

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> tuple[None, torch.Tensor]:
        return None, _bag(context.selection.T.tocsr(), gradients[0].contiguous())


_summed: Callable[[Selection, torch.Tensor], torch.Tensor] = _SumOfRows.apply


def _bag(selection: Selection, rows: torch.Tensor) -> torch.Tensor:
    """Returns `selection @ rows`, several times as fast as SciPy does."""
    chosen, starts = torch.from_numpy(selection.indices), torch.from_numpy(selection.indptr[:-1])
    return functional.embedding_bag(chosen, rows, starts, mode="sum")


def _selection(rows: NDArray[np.int32], ends: NDArray[np.int32], width: int) -> Selection:
    """Returns the sparse matrix whose row i selects `rows[ends[i] : ends[i + 1]]`."""
    return csr_array((np.ones(len(rows), np.float32), rows, ends), (len(ends) - 1, width))


def _clipped_relu(inputs: torch.Tensor) -> torch.Tensor:
    return functional.hardtanh(inputs, 0, _MAX_ACTIVATION)


def _batch(sources: Sequence[Examples], random: np.random.Generator) -> Examples:
    picks = [random.integers(len(each.boards), size=BATCH // len(sources)) for each in sources]
    pairs = list(zip(sources, picks, strict=True))
    return Examples(
        np.concatenate([source.boards.take(pick, axis=0) for source, pick in pairs]),
        np.concatenate([source.bounds.take(pick, axis=0) for source, pick in pairs]),
    )


def _factors(length: int, windows: dict[int, int]) -> Selection:
    """Returns the matrix that selects the two shared rows for each of `_Rows`."""
    numbers = np.asarray(window_numbers())
    codes = np.unique(numbers, return_index=True)[1]
    width = 2 * layout.REACH + 1
    cores = np.tile(np.arange(length), (2, 1))
    for level, core in enumerate(cores, 1):
        kept = (1 << width - level) - (1 << level)
        middles = numbers[codes & (kept | kept << width)]
        for first, count in windows.items():
            core[first : first + count] = first + middles[:count]
        core += level * length
    distinct, numbered = np.unique(cores.T.ravel(), return_inverse=True)
    ends = np.arange(0, len(numbered) + 1, len(cores), dtype=np.int32)
    return _selection(numbered.astype(np.int32), ends, len(distinct))
