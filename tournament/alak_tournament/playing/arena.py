"""Plays one game at a time with a roster of engines, and makes its record."""

import hashlib
import os
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from alak_gtp.errors import InputError, RunError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, PASS, STONES, WHITE, Colour, Move
from alak_tournament.events import GameBegan, Listener, MovePlayed, Warned
from alak_tournament.playing.freezes import freeze_watch
from alak_tournament.playing.player import GtpPlayer
from alak_tournament.playing.referee import Fault, Outcome, Side, double_forfeit, forfeit, referee
from alak_tournament.playing.roster import Failure, Roster
from alak_tournament.records import Forfeit, GameRecord, LiveGame
from alak_tournament.scheduling.schedule import Fixture
from alak_tournament.settings import MAX_ENGINES, Conditions, Entrant

_RESTART_PAUSES = (0, 0.2, 2)
_STARTED_TOGETHER = 16
_MAX_TRIES = 10  # At one game. A job that is frozen again and again might never finish it.
_RESIGNATION_TAIL = 200  # Some engines resign every lost game, so less of their stderr is kept.
_SPELLING = {move: str(move) for move in (*STONES, PASS)}
_WATCHABLE_SECONDS = 0.2  # Watch shows no game before this, since it may be too quick to follow.


class _GameInPlay(NamedTuple):
    fixture: Fixture
    game: Game
    players: tuple[GtpPlayer, GtpPlayer]
    sides: tuple[Side, Side]
    began: float


class Arena:
    """Plays games one after another. Each `slot` of a machine pins engines to different cores."""

    def __init__(
        self,
        conditions: Conditions,
        worker: str = "",
        inherited: Mapping[str, str] = os.environ,
        slot: int = 0,
    ) -> None:
        self.slot = slot
        self.roster = Roster(conditions, inherited, slot)
        self.absent: dict[int, Failure] = {}  # Engines that do not start, and so forfeit.
        self._conditions = conditions
        self._worker = worker
        self._freezes = freeze_watch()
        self._in_play: _GameInPlay | None = None

    def prepare(self) -> list[str]:
        """Starts every engine and returns warnings, or raises an error that names all that fail."""
        # They are built now, so that a restart runs the same build even if the sources change.
        entrants = tuple(e if e.failure else e.with_build() for e in self._conditions.entrants)
        self._conditions, warnings = replace(self._conditions, entrants=entrants), []
        _allow_open_files()
        waiting = iter(enumerate(entrants))
        while group := dict(islice(waiting, _STARTED_TOGETHER)):
            warnings += self.roster.make_room()
            self.absent |= self.roster.start(group)
            warnings += [
                f"{player.entrant.name} {player.clock.shortfall}. "
                "The limit is enforced all the same."
                for index in group
                if (player := self.roster.players.get(index)) and player.clock.shortfall
            ]
        none_started = len(self.absent) == len(entrants)
        if self.absent and (none_started or not self._conditions.keep_going):
            causes = (each.message(entrants[index].name) for index, each in self.absent.items())
            raise InputError("\n".join(causes))
        # Vetting has already warned of those that did not build.
        unexpected = (index for index in self.absent if not entrants[index].failure)
        return [*map(self._absence_warning, unexpected), *warnings]

    def play(self, fixture: Fixture, listener: Listener = lambda event: None) -> GameRecord:
        """Plays a game. It is played again, whatever its result, if this process was frozen."""
        for _ in range(_MAX_TRIES):
            self._start_players(fixture, listener)
            freezes = self._freezes.count()
            record = self._play_once(fixture, listener)
            if freezes == self._freezes.count():
                return record
            listener(Warned(f"Alak was paused or suspended, so game {fixture.id} is played again."))
        raise RunError(
            f"Alak was paused or suspended in each of {_MAX_TRIES} tries at game {fixture.id}, so "
            "its clocks cannot be trusted. Run it where it is not interrupted"
        )

    def live_game(self) -> LiveGame | None:
        """Returns the game in play. Another thread calls this, so that the moves cost no more."""
        if not (in_play := self._in_play) or time.monotonic() < in_play.began + _WATCHABLE_SECONDS:
            return None
        fixture, game, players, (black, white), began = in_play
        turn_began = max(began, *(player.turn_began for player in players))
        return LiveGame(
            fixture.id,
            players[0].entrant.name,
            players[1].entrant.name,
            [_SPELLING[move] for move in game.moves],
            len(fixture.opening),
            (black.used, white.used),
            (black.time_left, white.time_left),
            time.monotonic() - turn_began,
        )

    def close(self) -> list[str]:
        """Ends the engines, and returns warnings."""
        return self.roster.quit(list(self.roster.players))

    def _start_players(self, fixture: Fixture, listener: Listener) -> None:
        """Starts both engines as the fixture wants them, or records that they are absent."""
        players, entrant_ids = self.roster.players, (fixture.black, fixture.white)
        entrants = fixture.entrants or [self._conditions.entrants[index] for index in entrant_ids]
        wanted = {
            index: entrant
            for index, entrant in zip(entrant_ids, entrants, strict=True)
            if index not in self.absent
            and not (index in players and _is_same(players[index].entrant, entrant))
        }
        if not wanted:
            return
        outdated = wanted.keys() & players.keys()
        for warning in self.roster.quit(outdated) + self.roster.make_room(entrant_ids):
            listener(Warned(warning))
        for pause in _RESTART_PAUSES:
            time.sleep(pause)
            if not (failures := self.roster.start(wanted)):
                return
            wanted = {index: wanted[index] for index in failures}
        if not self._conditions.keep_going:
            # Forfeiting all its remaining games would only bury the real results.
            causes = "\n".join(each.message(wanted[index].name) for index, each in failures.items())
            raise RunError(f"after {len(_RESTART_PAUSES)} tries to restart it, {causes}")
        self.absent |= failures
        for index in failures:
            listener(Warned(self._absence_warning(index)))

    def _play_once(self, fixture: Fixture, listener: Listener) -> GameRecord:
        conditions, roster = self._conditions, self.roster
        entrant_ids = (fixture.black, fixture.white)
        names = [conditions.entrants[index].name for index in entrant_ids]
        game = Game(conditions.size, conditions.rules, conditions.komi)

        def report(colour: Colour, move: Move) -> None:
            listener(MovePlayed(fixture.id, colour, move))

        if conditions.reports_moves:
            listener(GameBegan(fixture.id, names[0], names[1], fixture.opening))
        if failure := self.absent.get(fixture.black) or self.absent.get(fixture.white):
            for move in fixture.opening:
                game.play(move)
            if all(index in self.absent for index in entrant_ids):
                return self._record(fixture, game, double_forfeit())
            guilty = BLACK if fixture.black in self.absent else WHITE
            outcome = forfeit(guilty, Fault(Forfeit.NO_START, failure.detail))
            return self._record(fixture, game, outcome, failure.stderr)
        heading = f"Game {fixture.id}: {names[0]} as Black, {names[1]} as White"
        for index in entrant_ids:
            roster.mark(index, heading)
        black, white = players = roster.players[fixture.black], roster.players[fixture.white]
        on_move = report if conditions.reports_moves else None
        seed = self._seed(fixture)
        sides = Side(black, BLACK), Side(white, WHITE)
        self._in_play = _GameInPlay(fixture, game, players, sides, time.monotonic())
        try:
            outcome = referee(game, fixture.opening, sides, seed, conditions.adjudicate, on_move)
        finally:
            self._in_play = None
        roster.check_not_halted()
        cpu_seconds = round(black.workload.end_game(), 6), round(white.workload.end_game(), 6)
        for player in players:
            player.process.collect_stderr()
            if player.is_metered or player.is_slow_to_report:
                self._warn_of_conduct(player, listener)
        peak_memory = black.process.peak_memory or 0.0, white.process.peak_memory or 0.0
        stderr = ""
        if outcome.guilty:
            stderr = self._stop_forfeiter(entrant_ids[outcome.guilty is not BLACK], outcome.reason)
        return self._record(fixture, game, outcome, stderr, cpu_seconds, peak_memory)

    def _record(
        self,
        fixture: Fixture,
        game: Game,
        outcome: Outcome,
        stderr: str = "",
        cpu_seconds: tuple[float, float] | None = None,
        peak_memory: tuple[float, float] | None = None,
    ) -> GameRecord:
        entrants = self._conditions.entrants
        black, white = entrants[fixture.black].name, entrants[fixture.white].name
        guilty = black if outcome.guilty is BLACK else white
        return GameRecord(
            id=fixture.id,
            pair=fixture.id // 2,
            black=black,
            white=white,
            rules=game.rules,
            size=game.size,
            komi=int(game.komi) if game.komi.is_integer() else game.komi,
            moves=[_SPELLING[move] for move in game.moves],
            opening=len(fixture.opening),
            seconds=(round(outcome.seconds[0], 6), round(outcome.seconds[1], 6)),
            result=outcome.result,
            reason=outcome.reason,
            detail=f"{guilty} {outcome.detail}." if outcome.guilty else outcome.detail,
            stderr=stderr,
            move_seconds=[round(seconds * 1e6) / 1e6 for seconds in outcome.move_seconds],
            searches=outcome.searches if any(outcome.searches) else None,
            cpu_seconds=cpu_seconds,
            worker=self._worker,
            peak_memory=peak_memory,
        )

    def _stop_forfeiter(self, index: int, reason: str) -> str:
        """Kills the engine, unless it only resigned. Returns the end of its stderr."""
        if reason == Forfeit.RESIGN:
            return self.roster.players[index].process.stderr_tail[-_RESIGNATION_TAIL:]
        tail = self.roster.kill(index)  # So that a late answer cannot reach the next game.
        if reason == Forfeit.CRASH:
            time.sleep(0.1)  # It is no crash if a signal is about to stop this process too.
            self.roster.check_not_halted()
        return tail

    def _warn_of_conduct(self, player: GtpPlayer, listener: Listener) -> None:
        problems = []
        if player.workload.works_out_of_turn:
            problems.append(
                "uses the processor on its opponent's time. That is not charged to its clock, "
                "and slows any engine that shares the core."
            )
        if player.is_slow_to_report:
            problems.append("is slow to answer `alak-last_search`, so it is no longer asked.")
        for problem in problems:
            listener(Warned(f"{player.entrant.name} {problem}"))

    def _absence_warning(self, index: int) -> str:
        name = self._conditions.entrants[index].name
        return self.absent[index].message(f"{name} forfeits its games, since it")

    def _seed(self, fixture: Fixture) -> int:
        """Returns the game's seed, which fits a C `int` even with 1 added."""
        digest = hashlib.sha256(f"{self._conditions.seed} {fixture.id}".encode()).digest()
        return int.from_bytes(digest[:4]) >> 2


def _is_same(running: Entrant, wanted: Entrant) -> bool:
    return running is wanted or running == wanted  # The first is usual, and far quicker.


def _allow_open_files() -> None:
    """Raises the limit on open files, which is often too low for the pipes of a large field."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # The hard limit is lower still.
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 8 * MAX_ENGINES), hard))
