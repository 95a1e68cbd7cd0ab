"""Iterates the two bounds of every state towards their fixed point. docs/solver.md has the method.

A sweep first `evaluate`s every slice from the last sweep's bounds, then `commit`s the new ones. So
threads may share out the slices in any way, and the sweep that sets a bound counts moves.

Where prisoners score, bounds are stored plus the mover's lead in stones. Every stone placed then
costs exactly 1, whatever it captures, so a move is only its successor's number.
"""

import cython
from cython.cimports.alak_engines.solver.kernels.index import StateIndex
from cython.cimports.alak_gtp.game.kernels.bitboard import Line
from cython.cimports.alak_gtp.intrinsics import Bits, Int8Array, Int16Array, Int32Array, count

from alak_gtp.buffers import zeros

UNBOUNDED = 127
"""As a high bound, and negated as a low one: that side cannot force the game to end."""

BLOCK = 32
"""Boards are also flagged in blocks, which a quiet sweep skips. A slice is whole blocks."""

_UNBOUNDED = cython.declare(cython.int, UNBOUNDED)
_BLOCK = cython.declare(cython.int, BLOCK)
_BLOCK_BITS = cython.declare(cython.int, BLOCK.bit_length() - 1)


@cython.final
@cython.cclass
class Agenda:
    """The boards that are due, since a successor has changed. All threads share it."""

    index: StateIndex
    boards: Int8Array
    blocks: Int8Array

    def __init__(self, index: StateIndex) -> None:
        self.index = index
        self.boards = zeros("b", index.boards)
        self.blocks = zeros("b", index.boards // BLOCK + 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_predecessors(self, board: cython.longlong, slots: Bits) -> cython.void:
        """`slots` has a bit for each of the board's states. Adding too many only costs time."""
        stones: Bits = self.index.stones(board)
        own: Bits = stones & self.index.line.points
        foe: Bits = stones >> 32
        if slots & 1:
            self.take_back(own, foe, foe)
        if slots & 2 and self.index.line.passing:
            self.add(foe, own)
        slots >>= self.index.without_ko
        if not slots:
            return
        enclosed: Bits = self.index.enclosed(own, foe)
        marks: Bits = self.index.ko_marks(foe, enclosed)
        while slots:
            mark: Bits = marks & ~(marks - 1)
            if slots & 1:
                ko: Bits = self.index.ko_at(mark, enclosed)
                self.take_back(own | ko, foe, mark if mark & foe else foe & (ko << 1 | ko >> 1))
            marks ^= mark
            slots >>= 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take_back(self, own: Bits, foe: Bits, stones: Bits) -> cython.void:
        while stones:
            self.add(foe ^ (stones & ~(stones - 1)), own)
            stones &= stones - 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, own: Bits, foe: Bits) -> cython.void:
        board: cython.longlong = self.index.oriented_board(own, foe) >> 1
        # Threads may race here, but all write the same.
        if board >= 0:
            self.boards[board] = 1
            self.blocks[board >> _BLOCK_BITS] = 1


@cython.final
@cython.cclass
class Slice:
    """Up to 32,768 consecutive boards, with their moves. One thread at a time may work on it."""

    index: StateIndex
    line: Line
    agenda: Agenda
    bounds: Int8Array  # Each state's low, then its high.
    settled: Int16Array  # The sweep in which each state's high last changed.
    start: cython.longlong
    stop: cython.longlong
    first_state: cython.longlong
    stone_cost: cython.int

    successors: Int32Array  # For each board: after each legal stone from A1 up, then after a pass.
    block_starts: Int32Array  # Where each block's successors begin.
    move_counts: Int8Array  # By board; inverted once all its bounds have met, and so are final.
    # At `detail`. After a pass: the score if a second pass ends the game, and otherwise UNBOUNDED.
    # With ko points: the moves that they forbid, which are consecutive, as `_span` writes them.
    details: Int8Array
    spans: Int16Array  # Undoes `_span`.

    changes: cython.int
    changed: Int16Array  # From `start`, the boards that `evaluate` left for `commit`,
    pending: Int8Array  # and their bounds.
    least: Int32Array  # Scratch: the least successors' bounds before each move, and from it on.

    def __init__(
        self, agenda: Agenda, bounds: Int8Array, settled: Int16Array, start: int, stop: int
    ) -> None:
        self.index = agenda.index
        self.line = agenda.index.line
        self.agenda = agenda
        self.bounds = bounds
        self.settled = settled
        self.start = start
        self.stop = stop
        self.first_state = self.index.first[self.start]
        self.stone_cost = self.line.gain(1)
        states = self.index.first[self.stop] - self.first_state
        self.block_starts = zeros("i", (stop - start) // BLOCK + 1)
        self.move_counts = zeros("b", stop - start)
        self.details = zeros("b", states + 1)
        self.changed = zeros("h", stop - start)
        self.pending = zeros("b", 2 * states + 1)
        self.least = zeros("i", 4 * (self.line.size + 1))
        self.spans = zeros("h", 256)
        for end in range(self.line.size + 1):
            for begin in range(end + 1):
                self.spans[_span(begin, end) + 128] = begin << 8 | end

    def link(self) -> None:
        """List the moves, score the finished games, and leave all other bounds wide open."""
        room = zeros("i", (self.stop - self.start) * (self.line.size + 1))
        self.successors = room
        used: cython.int = 0
        board: cython.longlong
        with cython.nogil:
            for board in range(self.start, self.stop):
                if board % _BLOCK == 0:
                    self.block_starts[(board - self.start) // _BLOCK] = used
                if self.index.first[board] == self.index.first[board + 1]:
                    self.move_counts[board - self.start] = ~0
                else:
                    used += self.link_board(board, used)
        self.successors = memoryview(bytearray(room[: used + 1])).cast("i")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def link_board(self, board: cython.longlong, at: cython.int) -> cython.int:
        stones: Bits = self.index.stones(board)
        own: Bits = stones & self.line.points
        foe: Bits = stones >> 32
        legal: Bits = self.line.legal_stones(own, foe, 0)
        left: Bits = legal
        while left:
            stone: Bits = left & ~(left - 1)
            taken: Bits = self.line.captures(own, foe, stone)
            self.successors[at] = self.index.state(foe ^ taken, own | stone, taken, False)
            left ^= stone
            at += 1
        score: cython.int = self.line.margin(own, foe) + self.line.gain(own) - self.line.gain(foe)
        state: cython.longlong = self.index.first[board]
        self.open(state, legal, score)
        if self.line.passing:
            self.successors[at] = self.index.state(foe, own, 0, True)
            self.open(state + 1, legal, score)
            ends: cython.bint = self.line.scored_by_passes(own, foe, 2)
            self.details[self.detail(board, state + 1)] = score if ends else _UNBOUNDED
        state += self.index.without_ko
        enclosed: Bits = self.index.enclosed(own, foe)
        marks: Bits = self.index.ko_marks(foe, enclosed)
        while marks:
            ko: Bits = self.index.ko_at(marks & ~(marks - 1), enclosed)
            begin: cython.int = count(legal & ((ko & ~(ko - 1)) - 1))
            self.details[self.detail(board, state)] = _span(begin, begin + count(legal & ko))
            self.open(state, legal & ~ko, score)
            marks &= marks - 1
            state += 1
        self.move_counts[board - self.start] = count(legal) + self.line.passing
        return count(legal) + self.line.passing

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def open(self, state: cython.longlong, legal: Bits, score: cython.int) -> cython.void:
        goes_on: cython.bint = legal != 0 or self.line.passing
        self.bounds[2 * state] = -_UNBOUNDED if goes_on else score
        self.bounds[2 * state + 1] = _UNBOUNDED if goes_on else score

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def detail(self, board: cython.longlong, state: cython.longlong) -> cython.longlong:
        """Without passes every board has one plain state, which needs no room in `details`."""
        return state - self.first_state - (0 if self.line.passing else board - self.start)

    def evaluate(self, every: cython.bint) -> int:
        """Work out new bounds for the boards that are due, or `every` one. Count the changed."""
        filled: cython.int = 0
        block: cython.longlong
        board: cython.longlong
        self.changes = 0
        with cython.nogil:
            for block in range(self.start >> _BLOCK_BITS, (self.stop + _BLOCK - 1) >> _BLOCK_BITS):
                if not (every or self.agenda.blocks[block]):
                    continue
                self.agenda.blocks[block] = 0
                at: cython.int = self.block_starts[block - (self.start >> _BLOCK_BITS)]
                for board in range(block * _BLOCK, min((block + 1) * _BLOCK, self.stop)):
                    moves: cython.int = self.move_counts[board - self.start]
                    if (moves >= 0) & (every | self.agenda.boards[board]):
                        written: cython.int = self.evaluate_board(board, at, moves, filled)
                        self.changed[self.changes] = board - self.start
                        self.changes += written != 0
                        filled += written
                    self.agenda.boards[board] = 0
                    at += max(moves, ~moves)
        return self.changes

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def evaluate_board(
        self, board: cython.longlong, at: cython.int, moves: cython.int, out: cython.int
    ) -> cython.int:
        """Write its bounds from `pending[out]` on. Say how many, or 0 if none of them is new."""
        state: cython.longlong = self.index.first[board]
        states: cython.int = self.index.first[board + 1] - state
        stones: cython.int = moves - self.line.passing
        low: cython.int = _UNBOUNDED
        high: cython.int = _UNBOUNDED
        after: cython.longlong
        move: cython.int
        for move in range(stones):
            self.least[4 * move] = low
            self.least[4 * move + 1] = high
            after = self.successors[at + move]
            low = min(low, self.bounds[2 * after])
            high = min(high, self.bounds[2 * after + 1])
        self.least[4 * stones] = low
        self.least[4 * stones + 1] = high

        news: cython.int = 0
        pass_low: cython.int = _UNBOUNDED
        pass_high: cython.int = _UNBOUNDED
        if self.line.passing:
            after = self.successors[at + stones]
            pass_low = self.bounds[2 * after]
            pass_high = self.bounds[2 * after + 1]
            score: cython.int = self.details[self.detail(board, state + 1)]
            if score == _UNBOUNDED:
                news = self.propose(state + 1, out + 2, low, high, pass_low, pass_high)
            else:
                news = self.propose(state + 1, out + 2, low, high, -score, -score)
        news |= self.propose(state, out, low, high, pass_low, pass_high)
        if states == self.index.without_ko:
            return 2 * states * (news != 0)

        low = high = _UNBOUNDED
        self.least[4 * stones + 2] = self.least[4 * stones + 3] = _UNBOUNDED
        for move in range(stones - 1, -1, -1):
            after = self.successors[at + move]
            low = min(low, self.bounds[2 * after])
            high = min(high, self.bounds[2 * after + 1])
            self.least[4 * move + 2] = low
            self.least[4 * move + 3] = high
        slot: cython.int
        for slot in range(self.index.without_ko, states):
            span: cython.int = self.spans[self.details[self.detail(board, state + slot)] + 128]
            low = min(self.least[4 * (span >> 8)], self.least[4 * (span & 255) + 2])
            high = min(self.least[4 * (span >> 8) + 1], self.least[4 * (span & 255) + 3])
            news |= self.propose(state + slot, out + 2 * slot, low, high, pass_low, pass_high)
        return 2 * states * (news != 0)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def propose(
        self,
        state: cython.longlong,
        out: cython.int,
        stone_low: cython.int,
        stone_high: cython.int,
        pass_low: cython.int,
        pass_high: cython.int,
    ) -> cython.int:
        """Turn the opponent's least bounds after a stone and a pass into ours. 0 if not new."""
        old_low: cython.int = self.bounds[2 * state]
        old_high: cython.int = self.bounds[2 * state + 1]
        cost: cython.int = self.stone_cost
        low: cython.int = max(-min(stone_high + cost, pass_high), old_low)
        high: cython.int = -min(stone_low + cost * (stone_low != -_UNBOUNDED), pass_low)
        high = max(high, low)  # This keeps the score of a finished game, which has no moves.
        self.pending[out] = low
        self.pending[out + 1] = high
        return (low ^ old_low) | (high ^ old_high)

    def commit(self, sweep: cython.int, announce: cython.bint) -> None:
        """Adopt the new bounds, and if `announce`, put the boards that read them on the agenda."""
        taken: cython.int = 0
        change: cython.int
        state: cython.longlong
        with cython.nogil:
            for change in range(self.changes):
                board: cython.longlong = self.start + self.changed[change]
                first: cython.longlong = self.index.first[board]
                slots: Bits = 0
                gaps: cython.int = 0
                for state in range(first, self.index.first[board + 1]):
                    low: cython.int = self.pending[taken]
                    high: cython.int = self.pending[taken + 1]
                    fell: cython.bint = high != self.bounds[2 * state + 1]
                    moved: Bits = fell | (low != self.bounds[2 * state])
                    slots |= moved << (state - first)
                    gaps |= high - low
                    self.settled[state] += fell * (sweep - self.settled[state])
                    self.bounds[2 * state] = low
                    self.bounds[2 * state + 1] = high
                    taken += 2
                self.move_counts[board - self.start] ^= -(gaps == 0)
                if announce:
                    self.agenda.add_predecessors(board, slots)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _span(begin: cython.int, end: cython.int) -> cython.int:
    """A range of at most 21 moves, as a signed byte."""
    return (end * (end + 1) >> 1) + begin - 128
