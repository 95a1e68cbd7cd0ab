"""Checks of the engine's own moves, and of the time that it takes over them."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random
from time import monotonic

from alak_gtp import PASS, Colour, Game, IllegalMoveError, InputError, Move
from alak_gtp.game.clock import TimeControl
from alak_gtp.game.notation import shown
from alak_gtp.gtp.check.engine_under_test import EngineUnderTest
from alak_gtp.gtp.check.faults import FaultError, NotJudgedError
from alak_gtp.gtp.check.pacing import within
from alak_gtp.gtp.check.trials import Trial, continuation, illegal_moves, random_move
from alak_gtp.gtp.controller.clocks import choose_dialect

_POSITIONS = 40
_GAMES = 4
_QUICK_MOVES = TimeControl.per_move(0.03)
_LAG_SECONDS = 0.1
_CLOCK_ATTEMPTS = 3  # One late move may be the machine's fault.


def genmove(engine: EngineUnderTest) -> None:
    random = Random(3)
    started = monotonic()
    ask_for_quick_moves(engine)
    why = "genmove also plays its move, captures and ko included, on the engine's own board."
    for moves in within(20, within(2, _positions_with_illegal_moves(engine, random), 8), 3):
        game = engine.new_game(moves)
        if move := generate(engine, game, game.to_move):
            game.play(move)
            compare_boards(engine, game, random, why)
    for game in within(min(2, 20 - (monotonic() - started)), _games(engine, random), 0):
        if move := generate(engine, game, game.to_move):
            game.play(move)
            compare_boards(engine, game, random, why, turns=1)


def ask_for_quick_moves(engine: EngineUnderTest) -> None:
    """Asks for quick moves, so that more can be checked. Only `clocks` judges their speed."""
    if "kata-time_settings" in engine.listed:
        engine.new_game()
        choose_dialect(_QUICK_MOVES, engine.listed, lambda command: engine.ask(command).success)


def generate(
    engine: EngineUnderTest, game: Game, colour: Colour, command: str = "genmove"
) -> Move | None:
    """Returns a legal move from the engine, not yet played in `game`. None if it resigns."""
    game = game.with_turn(colour)
    expected = "one of " + " ".join(map(str, game.legal_moves() or [PASS])) + ", or resign"
    reply = engine.ask(f"{command} {colour.letter}")
    if not reply.success:
        why = "An engine has to move when it is asked to."
        raise engine.fault(f"The engine refused `{command}`.", expected, why, game)
    if reply.text.lower() == "resign":
        return None
    try:
        move = Move.parse(reply.text)
        if not (game.is_over and move == PASS):
            game.copy().play(move)
    except InputError as error:
        kind = "an illegal move" if isinstance(error, IllegalMoveError) else "not a move"
        problem = f"The engine chose {shown(reply.text)}, which is {kind}."
        raise engine.fault(problem, expected, f"{error}.", game) from None
    return move


def compare_boards(
    engine: EngineUnderTest, game: Game, random: Random, why: str, turns: int = 3
) -> None:
    """Tries a few more legal and illegal moves, to see whether the engine has the same board."""
    if game.is_over:
        return
    newest = [move for move in game.moves[-1:] if move != PASS]
    for move in newest:
        engine.expect(game, move, why)
        engine.transcript.pop()
    for _ in range(turns):
        if game.is_over:
            return
        freed = game.ko_points
        for move in illegal_moves(game, random):
            engine.expect(game, move, why)
            engine.transcript.pop()  # A refusal changed nothing, so it need not be shown.
        engine.expect(game, random_move(game, random), why)
        if turns > 1 and (refills := [move for move in freed if move in game.legal_moves()]):
            engine.expect(game, random.choice(refills), why)


def clocks(engine: EngineUnderTest) -> None:
    offered, controls = engine.listed, []
    if "kata-time_settings" in offered:
        systems = ["byoyomi", "fischer"]
        if "kata-list_time_settings" in offered:
            systems = engine.require("kata-list_time_settings", "The engine lists it.").split()
        if "byoyomi" in systems:
            controls.append((["kata-time_settings byoyomi 0 0.2 1"], 0.2))
        if "fischer" in systems:
            controls.append((["kata-time_settings fischer 0.4 0.1"], 0.4))
    if "kgs-time_settings" in offered:
        controls.append((["kgs-time_settings absolute 1"], 1))
    if "time_settings" in offered:
        controls.append((["time_settings 0 1 1"], 1))
    if "time_left" in offered:
        setters = [name for name in ("time_settings", "kata-time_settings") if name in offered]
        hour = {"time_settings": "3600 0 0", "kata-time_settings": "absolute 3600"}
        setting = [f"{name} {hour[name]}" for name in setters[:1]]
        controls.append(([*setting, "time_left B 1 0"], 1))
    if not controls:
        raise NotJudgedError("it lists no time command, so a tournament cannot tell it its limit")
    for commands, seconds in controls:
        _require_in_time(engine, commands, seconds)
    engine.stop()  # The clock would outlive this check.


def _require_in_time(engine: EngineUnderTest, commands: list[str], seconds: float) -> None:
    late: FaultError | None = None
    for _ in range(_CLOCK_ATTEMPTS):
        game = engine.new_game()
        for command in commands:
            engine.require(command, "The engine lists this command, so controllers send it.")
        started = monotonic()
        generate(engine, game, game.to_move)
        taken = monotonic() - started
        if taken <= seconds + _LAG_SECONDS:
            return
        late = engine.fault(
            f"The engine took {taken:.2f} s, and was late {_CLOCK_ATTEMPTS} times in a row.",
            f"a move within {seconds:g} s",
            "A late move loses a tournament game. Leave time for the reply to arrive.",
        )
    assert late
    raise late


def _positions_with_illegal_moves(engine: EngineUnderTest, random: Random) -> list[Trial]:
    """Returns the empty board, then positions where ko or suicide forbids many empty points."""
    empty = Game(engine.size, engine.rules)
    shares: tuple[dict[Trial, float], ...] = ({}, {}, {})
    for _ in range(_POSITIONS):
        game = empty.copy()
        for move in continuation(empty, random, 3 * empty.size):
            if move not in game.legal_moves():
                continue
            stones = len([each for each in game.legal_moves() if each != PASS])
            ko = len(game.ko_points)
            suicides = game.board.count(".") - stones - ko
            for found, count in zip(shares, (ko > 1 and ko, suicides, ko == 1), strict=True):
                if count:
                    found[tuple(game.moves)] = count / (count + stones)
            game.play(move)
    queues = [_largest_share_first(found) for found in shares if found]
    mixed = chain.from_iterable(zip(*queues, strict=False))
    return [(), *islice(mixed, _POSITIONS)]


def _largest_share_first(shares: dict[Trial, float]) -> list[Trial]:
    return sorted(shares, key=lambda moves: (-shares[moves], len(moves)))


def _games(engine: EngineUnderTest, random: Random) -> Iterator[Game]:
    """Plays whole games with either colour, and yields each when it is the engine's turn."""
    for number in range(_GAMES):
        game = engine.new_game()
        if number % 2:
            engine.expect(game, random_move(game, random), "The move is legal.")
        length = -1
        while not game.is_over and length < len(game.moves) < 8 * game.size:
            length = len(game.moves)  # It stays the same if the engine resigns.
            yield game
