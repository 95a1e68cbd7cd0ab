"""Checks of what GUIs and scripts rely on, but a tournament does not."""

from random import Random

from alak_gtp import BLACK, PASS, WHITE, Ending, Game, Move
from alak_gtp.game.notation import STONES, shown
from alak_gtp.game.rules import rules_named
from alak_gtp.gtp.check.engine_under_test import EngineUnderTest
from alak_gtp.gtp.check.faults import NotJudgedError
from alak_gtp.gtp.check.genmove_checks import ask_for_quick_moves, compare_boards, generate
from alak_gtp.gtp.check.pacing import within
from alak_gtp.gtp.check.trials import random_move, short_games

_MALFORMED = (
    *("play", "play {colour}", "play green {point}", "play {colour} I1", "play {colour} ?1"),
    *("play {colour} {column}2", "play {colour} {column}0", "play {colour} ZZ1"),
    *("genmove", "genmove green", "komi", "komi abc", "boardsize", "boardsize abc"),
)


def spellings(engine: EngineUnderTest) -> None:
    why = "Colours and moves may be in any letter case, and a colour may be written in full."
    random = Random(4)
    for spell in (str.lower, str.upper, str.title):
        for in_full in (False, True):
            game = engine.new_game()
            for turn in range(3):
                if game.is_over:
                    break
                passes = turn == 2 and PASS in game.legal_moves()
                move = PASS if passes else random_move(game, random)
                colour = game.to_move if in_full else game.to_move.letter
                engine.require(f"play {spell(colour)} {spell(str(move))}", why)
                game.play(move)
            compare_boards(engine, game, random, why, turns=2 * game.size)


def either_colour(engine: EngineUnderTest) -> None:
    why = (
        "Use the colour in the command, whoever moved last, since GUIs set up positions that way. "
        "Ko binds only the side that lost the stones, on the very next move."
    )
    random = Random(5)
    for length in within(3, sorted([*range(2, 14)] * 12)):
        game = engine.new_game()
        for _ in range(length):
            if not game.is_over:
                point = random.randrange(min(game.size, 2 + length // 3))
                engine.expect(game, STONES[point], why, random.choice([BLACK, WHITE]))
    ask_for_quick_moves(engine)
    game = engine.new_game()
    if move := generate(engine, game, WHITE):
        game.play_as(WHITE, move)
        compare_boards(engine, game, random, "genmove plays for the colour that it is given.")


def malformed_arguments(engine: EngineUnderTest) -> None:
    random = Random(6)
    # The longer game has a ko ban to lose, where the board has room for one.
    for moves in ((), _shortest_with_ko(engine)):
        for template in _MALFORMED:
            game = engine.new_game(moves)
            point = str(next((move for move in game.legal_moves() if move != PASS), STONES[0]))
            command = template.format(colour=game.to_move.letter, point=point, column=point[:-1])
            engine.require_refusal(command, "An argument is missing, or makes no sense here.")
            compare_boards(engine, game, random, "A failed command changes nothing.")


def illegal_move_text(engine: EngineUnderTest) -> None:
    why = "Some controllers look for exactly this text. Print any reason on stderr."
    for moves in ((), *short_games(engine.size, engine.rules)[:60], _shortest_with_ko(engine)):
        game = engine.new_game(moves)
        for move in STONES[: 0 if game.is_over else game.size]:
            if move not in game.legal_moves():
                text = engine.require_refusal(f"play {game.to_move.letter} {move}", why)
                if text != "illegal move":
                    problem = f"The error's text is {shown(text)}."
                    raise engine.fault(problem, "? illegal move", why, game)
                engine.transcript.pop()


def board_sizes(engine: EngineUnderTest) -> None:
    random = Random(7)
    why = "An engine refuses a size that it cannot play, in these words, and keeps its game."
    for size in (0, 1000):
        game = engine.new_game(_shortest_with_ko(engine))
        if (text := engine.require_refusal(f"boardsize {size}", why)) != "unacceptable size":
            raise engine.fault(f"The error's text is {shown(text)}.", "? unacceptable size", why)
        compare_boards(engine, game, random, why)
    why = "The engine accepted this size. Columns run A to Z without I, AA to AZ, then BA and BB."
    for size in (5, 19, 26, 52):
        engine.transcript = []
        if engine.ask(f"boardsize {size}").success:
            engine.require("clear_board", "Every game starts with it.")
            game = Game(size, engine.rules)
            for move in (*STONES[size : size + 1], STONES[size - 1], STONES[0]):
                engine.expect(game, move, why)


def game_over(engine: EngineUnderTest) -> None:
    ask_for_quick_moves(engine)
    random = Random(8)
    games = (finish(Game(engine.size, engine.rules), random) for _ in range(20))
    ended = next((game for game in games if game.ending in (Ending.PASSES, Ending.NO_MOVE)), None)
    if ended is None:
        raise NotJudgedError("it did not arise on this board")
    game = engine.new_game(ended.moves)
    generate(engine, game, game.to_move)
    game = engine.new_game(ended.moves)
    engine.expect(game, PASS, "GUIs go on sending passes once a game is over.")


def finish(game: Game, random: Random) -> Game:
    """Ends the game soon: by passes, where they can score it."""
    rules = rules_named(game.rules)
    while not game.is_over:
        settled = game.board.count(".") == len(game.territory(BLACK) + game.territory(WHITE))
        scores = rules.passing and (settled or not rules.three_passes)
        game.play(PASS if scores else random_move(game, random))
    return game


def _shortest_with_ko(engine: EngineUnderTest) -> tuple[Move, ...]:
    for moves in short_games(engine.size, engine.rules):
        game = Game(engine.size, engine.rules)
        for move in moves:
            game.play(move)
        if game.ko_points and not game.is_over:
            return moves
    return ()
