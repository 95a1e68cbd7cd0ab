"""What the searching engines share: their options, their threads and when to stop."""

import math
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Thread

from alak_engines.search.finishing import can_afford, is_overdue, should_concede
from alak_gtp import PASS, Candidate, Choice, Game, Limits, Option
from alak_gtp.engine.interface import DEFAULT_SECONDS, Report
from alak_gtp.engine.shared import SharedEngine

Poll = Callable[[], bool]

_REPLY_SHARE = 0.05  # Of a time limit, kept for stopping and answering,
_REPLY_SECONDS = 0.001  # up to this.
# A pass that might end the game gets one node in so many, and at most these numbers.
_PASS_SHARE, _PASS_NODES, _PASS_NODES_PER_SECOND = 4, 20_000, 200_000


def search_options(memory: int, hope: float) -> dict[str, Option]:
    return {
        "threads": Option(1, "search threads", minimum=1, maximum=256),
        "memory": Option(memory, "MB for what the search remembers", minimum=1, maximum=16384),
        "weights": Option("", "a file from `alak train`, in place of the built-in networks"),
        "hope": Option(hope, "the share of a lead that counts where repetition would draw", 0, 1),
    }


class SearchEngine(SharedEngine):
    """An engine whose `choose` and `analyse` are one search, told whether anyone is watching."""

    finishes = True  # Whether it gives up margin to end a long game that it has won.

    @abstractmethod
    def search(
        self, game: Game, limits: Limits, should_stop: Poll, report: Report | None
    ) -> Choice:
        """Searches until `should_stop`, which covers the time limit and `limits.stop`."""

    def choose(self, game: Game, limits: Limits) -> Choice:
        with self._search_turn(game, limits) as (game, limits):
            return self.appraised(game, self.think(game, limits, None))

    def analyse(self, game: Game, limits: Limits, report: Report) -> Choice:
        with self._search_turn(game, limits) as (game, limits):
            choice = self.think(game, limits, lambda each: report(self.appraised(game, each)))
            choice = self.appraised(game, choice)
        report(choice)
        return choice

    def appraised(self, game: Game, choice: Choice) -> Choice:
        """Returns a search's choice with its scores turned into margins and chances."""
        return choice

    def think(self, game: Game, limits: Limits, report: Report | None) -> Choice:
        """Searches, and reports all but the choice that it returns. Margins are still scores.

        The caller must have this engine to itself.
        """
        limits, should_stop = start_thinking(limits)
        is_due = self.finishes and is_overdue(game)
        passing = self._weigh_pass(game, limits, should_stop) if is_due else Choice(PASS)
        passes = any(can_afford(game, each) for each in passing.candidates)
        if passes and not report:
            return passing
        limits = limits._replace(nodes=limits.nodes and max(limits.nodes - passing.nodes, 1))
        choice = self.search(game, limits, should_stop, report)
        passes = passes or should_concede(game, choice.candidates[0])
        return choice._replace(
            move=PASS if passes else choice.move, nodes=choice.nodes + passing.nodes
        )

    def _weigh_pass(self, game: Game, limits: Limits, should_stop: Poll) -> Choice:
        """Searches a pass alone, with a small share of the limits."""
        after = game.copy()
        after.play(PASS)
        if after.is_over:
            margin = after.margin(game.to_move)
            result = 0.5 if margin == 0 else float(margin > 0)
            return Choice(PASS, (Candidate(PASS, margin, result, 0, (PASS,), True),))
        nodes = min(expected_nodes(limits, _PASS_NODES_PER_SECOND), _PASS_NODES)
        if limits.nodes:
            nodes = min(nodes, limits.nodes // _PASS_SHARE)
        answer = self.search(after, limits._replace(nodes=max(int(nodes), 1)), should_stop, None)
        _, margin, win_rate, visits, line, proven = answer.candidates[0]
        passing = Candidate(PASS, -margin, 1 - win_rate, visits, (PASS, *line), proven)
        return Choice(PASS, (passing,), answer.nodes, answer.depth + 1)


def start_thinking(limits: Limits) -> tuple[Limits, Poll]:
    """Returns the limits in force, and a poll for their `stop` and their time, counted from now."""
    if limits == Limits():
        limits = Limits(seconds=DEFAULT_SECONDS)
    seconds = math.inf if limits.seconds is None else limits.seconds
    deadline = time.monotonic() + seconds - min(_REPLY_SHARE * seconds, _REPLY_SECONDS)
    return limits, lambda: time.monotonic() >= deadline or limits.stop()


@contextmanager
def helping(tasks: Sequence[Callable[[Poll], object]]) -> Iterator[None]:
    """Runs each task in a thread. A task's argument tells it when the block has ended."""
    done = Event()
    threads = [Thread(target=task, args=[done.is_set], daemon=True) for task in tasks]
    try:
        for thread in threads:
            thread.start()
        yield
    finally:
        done.set()
        for thread in threads:
            if thread.ident:
                thread.join()


def expected_nodes(limits: Limits, per_second: float) -> float:
    """Returns the most nodes that a search of this speed could reach within the limits."""
    timed = math.inf if limits.seconds is None else limits.seconds * per_second
    return min(timed, limits.nodes or math.inf)


def node_share(limits: Limits, threads: int) -> int | None:
    return None if limits.nodes is None else max(limits.nodes // threads, 1)
