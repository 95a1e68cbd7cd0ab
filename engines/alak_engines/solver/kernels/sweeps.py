"""Iterates the two bounds of every state towards their fixed point (docs/internals/solver.md).

A sweep first `evaluate`s the boards that are due, from the last sweep's bounds, and then `commit`s
the changes. So threads may share out the boards in any way, and a sweep's number counts moves.

Where prisoners score, bounds are stored plus the mover's lead in stones. Every stone placed then
costs exactly 1, whatever it captures. A pass costs nothing, so the states after one are stored less
1. Any move then takes its successor's bounds from the same `flip`, and is only that state's number.

Moves are worked out afresh each time, since storing them would take more memory than the table.
They are listed for a whole batch of boards, while the bounds that they lead to are being fetched.
"""

from collections.abc import Sequence

import cython
from cython.cimports.alak_engines.solver.kernels.index import StateIndex
from cython.cimports.alak_gtp.native.intrinsics import (
    Bits,
    BitsArray,
    Int8Array,
    Int16Array,
    Int32Array,
    count,
)
from cython.cimports.alak_gtp.native.prefetching import prefetch_16, prefetch_64

from alak_gtp.native.buffers import zeros

UNBOUNDED = 127
"""As a high bound, and taken from `flip` as a low one: that side cannot force the game to end."""

BLOCK = 16
"""Boards are also flagged in blocks, which a quiet sweep skips. A range is whole blocks."""

_UNBOUNDED = cython.declare(cython.int, UNBOUNDED)
_NEVER = cython.declare(cython.int, -128)  # A threshold that nothing is below.
_DUE = cython.declare(cython.int, -127 * 256)  # Thresholds that no board has, and nothing is below.
_BATCH = cython.declare(cython.int, 64)


class Agenda:
    """The boards that are due, since a successor has changed enough. All threads share it."""

    def __init__(self, boards: int) -> None:
        self.blocks = zeros("b", boards // BLOCK + 1)
        # By board, as a pair. A successor matters only if the low that it leaves or the high that
        # it reaches is below these: it then gave an open state its high, or beats one's low.
        # `_DUE` in their place marks the board, on a cache line that has just been read.
        self.thresholds = zeros("h", len(self.blocks) * BLOCK)


class Sweeper:
    """One thread's part in the sweeps, on ranges of at most `length` boards.

    `arrays` are the words of `StateIndex.lay_out`, each state's bounds as a `_pair`, and the sweep
    in which each state's high last changed.
    """

    def __init__(
        self,
        index: StateIndex,
        agenda: Agenda,
        arrays: Sequence["memoryview[int]"],
        length: int,
    ) -> None:
        self.index = index
        self.line = index.line
        self.agenda = agenda
        self.ko_starts, self.bounds, self.settled = arrays
        self.flip = -self.line.gain(1)
        room = (self.line.size + 3) * (_BATCH + BLOCK)  # A board has no more moves, or slots.
        self.due = zeros("i", _BATCH + BLOCK)  # The boards of this batch.
        self.shapes = zeros("Q", room)
        self.scratch = zeros("Q", room)
        self.fetched = zeros("i", room)  # Numbers of states, and then their bounds.
        self.least = zeros("i", 4 * (self.line.size + 1))
        # From the top: new bounds (16 bits), a board's offset in its range (18), ko (22), slot (8).
        self.changes = zeros("Q", (self.line.size + 3) * length, gradual=True)
        self.predecessors = zeros("Q", room)
        self.offers = zeros("i", 2 * _BATCH)  # By change: the low that went, the high that came.

    def open(self, start: cython.longlong, stop: cython.longlong) -> None:
        """Marks the legal boards as unbounded and due. No mover will choose to reach the others."""
        wide: cython.int = _pair(self.flip - _UNBOUNDED, _UNBOUNDED)
        at: cython.longlong
        with cython.nogil:
            for at in range(start, stop):
                legal: cython.bint = self.index.is_legal(at)
                self.bounds[at] = wide if legal else _pair(_UNBOUNDED, _UNBOUNDED)
                self.bounds[self.line.passing * self.index.boards + at] = self.bounds[at]
                self.agenda.thresholds[at] = _DUE if legal else _pair(_NEVER, _NEVER)
                self.agenda.blocks[at >> 4] = 1
            end: cython.longlong = self.ko_starts[(stop + 3) >> 2] >> 32
            for at in range(self.ko_starts[start >> 2] >> 32, end):
                self.bounds[at] = wide

    def evaluate(
        self, start: cython.longlong, stop: cython.longlong, first: cython.bint
    ) -> memoryview:
        """Returns the changes to the due boards, until the next call. `first` scores endings."""
        blocks: Int8Array = self.agenda.blocks
        thresholds: Int16Array = self.agenda.thresholds
        due: Int32Array = self.due
        boards: cython.longlong = 0
        block: cython.longlong
        board: cython.longlong
        self.changed = 0
        with cython.nogil:
            for block in range(start >> 4, (stop + 15) >> 4):
                if not blocks[block]:
                    continue
                blocks[block] = 0
                for board in range(16 * block, 16 * block + 16):
                    due[boards] = board
                    boards += thresholds[board] == _DUE
                if boards >= _BATCH:
                    self.evaluate_batch(boards, start, first)
                    boards = 0
            self.evaluate_batch(boards, start, first)
        return memoryview(self.changes)[: self.changed]

    def evaluate_batch(
        self, boards: cython.longlong, start: cython.longlong, first: cython.bint
    ) -> None:
        at: cython.longlong
        for at in range(boards):
            prefetch_64(self.ko_starts, self.due[at] >> 2)
        listed: cython.longlong = self.index.list_successors(
            self.due, boards, self.ko_starts, self.bounds, self.shapes, self.scratch, self.fetched
        )
        for at in range(listed):
            self.fetched[at] = self.bounds[self.fetched[at]]
        listed = 0
        shape: cython.longlong = 0
        for at in range(boards):
            board: cython.longlong = self.due[at]
            own: Bits = self.shapes[shape] & self.line.points
            foe: Bits = self.shapes[shape] >> 32
            state: cython.longlong = self.shapes[shape + 1]
            empty: Bits = self.line.points & ~(own | foe)
            moves: cython.longlong = count(empty)
            self.find_least(listed, moves)
            listed += moves + self.line.passing
            slot: Bits = (board - start) << 30
            new: cython.int = self.outside(0, 0)
            if not empty and not self.line.passing:
                new = self.score(own, foe)
            self.propose(slot, board, new)
            low: cython.int = _open(_low(new), new)
            high: cython.int = _open(_high(new), new)
            if self.line.passing:
                new = self.after_pass(board, own, foe, moves, first)
                low, high = min(low, _open(_low(new), new)), min(high, _open(_high(new), new))
                self.propose(slot + 1, self.index.boards + board, self.cheaper(new))
            slot += self.index.without_ko
            shape += 2
            while self.shapes[shape]:
                ko: Bits = self.shapes[shape]
                begin: cython.longlong = count(empty & (ko - 1) & ~ko)
                new = self.outside(begin, begin + count(ko))
                if not self.line.passing and ko == empty:
                    new = self.score(own, foe)
                self.propose(slot | ko << 8, state, new)
                low, high = min(low, _open(_low(new), new)), min(high, _open(_high(new), new))
                slot += 1
                state += 1
                shape += 1
            shape += 1
            self.agenda.thresholds[board] = _pair(
                max(self.flip - high + 1, _NEVER), max(self.flip - low, _NEVER)
            )

    def find_least(self, at: cython.longlong, moves: cython.longlong) -> None:
        """Finds the least before and after each move, since ko forbids only consecutive moves.

        A pass comes after all. Whole pairs are ordered by their high, and last bytes by their low.
        """
        high_before: cython.int = _pair(_UNBOUNDED, _UNBOUNDED)
        high_after: cython.int = self.fetched[at + moves] if self.line.passing else high_before
        low_before: cython.int = high_before & 255
        low_after: cython.int = high_after & 255
        self.least[0], self.least[1] = low_before, high_before
        self.least[4 * moves + 2], self.least[4 * moves + 3] = low_after, high_after
        move: cython.longlong
        for move in range(moves):
            back: cython.longlong = moves - 1 - move
            low_before = min(low_before, self.fetched[at + move] & 255)
            high_before = min(high_before, self.fetched[at + move])
            low_after = min(low_after, self.fetched[at + back] & 255)
            high_after = min(high_after, self.fetched[at + back])
            self.least[4 * move + 4], self.least[4 * move + 5] = low_before, high_before
            self.least[4 * back + 2], self.least[4 * back + 3] = low_after, high_after

    def outside(self, begin: cython.longlong, end: cython.longlong) -> cython.int:
        """Returns the mover's bounds, without the moves from `begin` to `end`."""
        low: cython.int = min(self.least[4 * begin], self.least[4 * end + 2]) - 128
        high: cython.int = _high(min(self.least[4 * begin + 1], self.least[4 * end + 3]))
        return _pair(self.flip - high, self.flip - low)

    def after_pass(
        self,
        board: cython.longlong,
        own: Bits,
        foe: Bits,
        moves: cython.longlong,
        first: cython.bint,
    ) -> cython.int:
        if self.line.three_passes and not self.line.scored_by_passes(own, foe, 2):
            return self.outside(0, 0)
        # The score lives on in the low bound, so only the first sweep need count the board.
        low: cython.int = _low(self.bounds[self.index.boards + board]) - self.flip
        if first:
            low = _low(self.score(own, foe))
        low = max(low, self.flip - _high(self.least[4 * moves + 1]))
        return _pair(low, max(low, self.flip - _low(self.least[4 * moves])))

    def cheaper(self, pair: cython.int) -> cython.int:
        """Returns the cheaper of two, in the form that the states after a pass are stored in."""
        high: cython.int = _high(pair) + (_high(pair) != _UNBOUNDED) * self.flip
        return _pair(max(_low(pair) + self.flip, self.flip - _UNBOUNDED), high)

    def score(self, own: Bits, foe: Bits) -> cython.int:
        score: cython.int = self.line.margin(own, foe) + self.line.gain(own) - self.line.gain(foe)
        return _pair(score, score)

    def propose(self, slot: Bits, state: cython.longlong, new: cython.int) -> None:
        self.changes[self.changed] = slot | cython.cast(Bits, new & 0xFFFF) << 48
        self.changed += new != self.bounds[state]

    def commit(self, changes: BitsArray, start: cython.longlong, sweep: cython.int) -> None:
        """Adopts what `evaluate` found from `start`, and marks the boards it affects as due."""
        length: cython.longlong = len(changes)
        at: cython.longlong = 0
        with cython.nogil:
            while at < length:
                self.commit_batch(changes, at, min(_BATCH, length - at), start, sweep)
                at += _BATCH

    def commit_batch(
        self,
        changes: BitsArray,
        taken: cython.longlong,
        length: cython.longlong,
        start: cython.longlong,
        sweep: cython.int,
    ) -> None:
        at: cython.longlong
        for at in range(length):
            change: Bits = changes[taken + at]
            board: cython.longlong = start + (change >> 30 & 0x3FFFF)
            self.shapes[at] = board << 32 | (change & 0x3FFFFFFF)
        self.index.number(self.shapes, length, self.ko_starts, self.fetched)
        for at in range(length):
            prefetch_16(self.bounds, self.fetched[at])
            prefetch_16(self.settled, self.fetched[at])
        listed: cython.longlong = self.index.list_predecessors(
            self.shapes, length, self.agenda.thresholds, self.scratch, self.predecessors
        )
        for at in range(length):
            change = changes[taken + at]
            state: cython.longlong = self.fetched[at]
            old: cython.int = self.bounds[state]
            new: cython.int = (change >> 48 ^ 0x8000) - 0x8000
            self.bounds[state] = new
            fell: cython.int = _high(new) != _high(old)
            self.settled[state] += -fell & (sweep - self.settled[state])
            self.offers[2 * at] = _low(old) + 256 * (_low(new) == _low(old))
            self.offers[2 * at + 1] = _high(new) + 256 * (1 - fell)
        kept: cython.longlong = 0
        for at in range(listed):
            board = self.predecessors[at] & 0x7FFFFFFF
            offer: cython.longlong = 2 * (self.predecessors[at] >> 32)
            threshold: cython.int = self.agenda.thresholds[board]
            self.fetched[kept] = board
            kept += (self.offers[offer] < _low(threshold)) | (
                self.offers[offer + 1] < _high(threshold)
            )
        for at in range(kept):  # Threads may race here, but all write the same.
            board = self.fetched[at]
            self.agenda.thresholds[board] = _DUE
            self.agenda.blocks[board >> 4] = 1


def _pair(low: cython.int, high: cython.int) -> cython.int:
    return 256 * high + low + 128


def _low(pair: cython.int) -> cython.int:
    return (pair & 255) - 128


def _high(pair: cython.int) -> cython.int:
    return pair >> 8


def _open(bound: cython.int, pair: cython.int) -> cython.int:
    """Returns one of a pair's bounds, or more than any if they have met."""
    return bound + 256 * (_low(pair) == _high(pair))
