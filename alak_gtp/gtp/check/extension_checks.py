"""Checks of optional commands, for the engines that list them."""

import re
from collections.abc import Iterator
from random import Random

from alak_gtp import BLACK, WHITE, Game, InputError, Move
from alak_gtp.game.descriptions import scoring_rule
from alak_gtp.game.notation import format_number, parse_moves, parse_number, shown
from alak_gtp.gtp.check.engine_under_test import EngineUnderTest
from alak_gtp.gtp.check.genmove_checks import ask_for_quick_moves, compare_boards, generate
from alak_gtp.gtp.check.gui_checks import finish
from alak_gtp.gtp.check.pacing import within
from alak_gtp.gtp.check.trials import random_move, short_games

_LISTED = "The engine lists this command, so controllers send it."
_SECONDS = 3
_SAMPLES = 150
_LAST_SEARCH = re.compile(
    r"(margin (?P<margin>[-+]?\d+(\.\d*)?([eE][-+]?\d\d?)?) |(depth|nodes) \d+ )*(pv (?P<pv>.*))?"
)


def undo(engine: EngineUnderTest) -> None:
    why = "undo brings back the stones, the prisoners, the ko ban and the turn."
    random = Random(9)
    engine.new_game()
    if (text := engine.require_refusal("undo", "No move has been made.")) != "cannot undo":
        why = "Some controllers look for exactly this text."
        raise engine.fault(f"The error's text is {shown(text)}.", "? cannot undo", why)
    for game in _positions(engine):
        if game.is_over:
            continue
        # Compare with the engine's own earlier score, so that a scoring bug is not blamed on undo.
        score = engine.ask("final_score") if "final_score" in engine.listed else None
        detour = game.copy()
        while not detour.is_over and len(detour.moves) < len(game.moves) + 2:
            engine.expect(detour, _most_capturing(detour, random), "The move is legal.")
        undone = detour.moves[len(game.moves) :]
        for _ in undone:
            engine.require("undo", why)
        if score and score.success:
            engine.require_text("final_score", score.text, why, game)
        for move in [*game.ko_points, undone[0]]:
            engine.expect(game, move, why)
        engine.require("undo", why)
        game.undo()
        compare_boards(engine, game, random, why)


def final_score(engine: EngineUnderTest) -> None:
    random = Random(10)
    for number, game in enumerate(_positions(engine)):
        for move in finish(game.copy(), random).moves[len(game.moves) :]:
            engine.expect(game, move, "The move is legal.")
        game.komi = (0, 0, 2.5, -3)[number % 4]
        engine.require(f"komi {format_number(game.komi)}", "Any finite komi must be accepted.")
        text = engine.require("final_score", _LISTED)
        if _margin_in(text) != game.margin(BLACK):
            why = f"{scoring_rule(game)} The game ended by {game.ending}."
            raise engine.fault(f"The engine scored it {shown(text)}.", game.result, why, game)
    engine.require("komi 0", "Any finite komi must be accepted.")


def reg_genmove(engine: EngineUnderTest) -> None:
    ask_for_quick_moves(engine)
    game = engine.new_game()
    if move := generate(engine, game, BLACK, "reg_genmove"):
        why = "reg_genmove names a move without playing it."
        engine.expect(game, move, why)
        compare_boards(engine, game, Random(11), why)


def showboard(engine: EngineUnderTest) -> None:
    engine.new_game()
    if not engine.require("showboard", _LISTED):
        raise engine.fault("The reply is empty.", "a picture of the board", _LISTED)


def set_random_seed(engine: EngineUnderTest) -> None:
    for seed in (0, 2**31 - 1):
        engine.require(f"set_random_seed {seed}", "A tournament sends it before each game.")


def alak_rules(engine: EngineUnderTest) -> None:
    engine.new_game()
    engine.require_text("alak-rules", engine.rules, "It names the rule set in force.")
    engine.require_refusal("alak-rules chess", "There is no such rule set.")
    engine.require_text("alak-rules", engine.rules, "A failed command changes nothing.")


def alak_board(engine: EngineUnderTest) -> None:
    why = "It gives one character a point: x for Black, o for White, and a dot for empty."
    for game in _positions(engine):
        engine.require_text("alak-board", game.board, why, game)


def alak_legal_moves(engine: EngineUnderTest) -> None:
    why = "It lists the moves of the side to move, in any order, and none once the game is over."
    for game in _positions(engine):
        text = engine.require("alak-legal_moves", _LISTED)
        try:
            right = sorted(parse_moves(text)) == sorted(game.legal_moves())
        except InputError:
            right = False
        if not right:
            expected = " ".join(["=", *map(str, game.legal_moves())])
            raise engine.fault(f"The engine listed {shown(text)}.", expected, why, game)


def alak_last_search(engine: EngineUnderTest) -> None:
    why = "A tournament asks after every genmove, and records the answer beside the move."
    form = "such as `= margin 3.0 depth 7 nodes 1234 pv C1 D1`: any of those keys, with pv last"
    ask_for_quick_moves(engine)
    random = Random(12)
    # A komi this large decides the game, so the margin's sign is known.
    for komi, colour in ((500, BLACK), (500, WHITE), (-500, BLACK)):
        game = engine.new_game()
        game.komi = komi
        engine.require(f"komi {komi}", "Any finite komi must be accepted.")
        if colour == WHITE:
            engine.expect(game, random_move(game, random), "The move is legal.")
        if game.is_over or not (move := generate(engine, game, colour)):
            continue
        text = engine.require("alak-last_search", _LISTED)
        if not (found := _LAST_SEARCH.fullmatch("".join(f"{word} " for word in text.split()))):
            raise engine.fault(f"The engine answered {shown(text)}.", form, why)
        if found["margin"] and float(found["margin"]) * game.margin(colour) < 0:
            problem = f"With a komi of {komi}, it gave {colour.title()} {found['margin']}."
            raise engine.fault(problem, "the mover's margin, komi included", why)
        if found["pv"] and not _is_line(game, move, found["pv"]):
            expected = f"legal moves that start with {move}"
            raise engine.fault(f"Its pv is {shown(found['pv'])}.", expected, why, game)
        game.play(move)
        compare_boards(engine, game, random, "alak-last_search changes nothing.")
    engine.require("komi 0", "Any finite komi must be accepted.")


def _is_line(game: Game, first: Move, text: str) -> bool:
    game = game.copy()
    try:
        line = parse_moves(text)
        for move in line:
            game.play_as(game.to_move, move)
    except InputError:
        return False
    return line[:1] == [first]


def _positions(engine: EngineUnderTest) -> Iterator[Game]:
    """Sets up a spread of short games in turn, shortest first."""
    games = short_games(engine.size, engine.rules)
    for moves in within(_SECONDS, games[:: len(games) // _SAMPLES + 1], 5):
        yield engine.new_game(moves)


def _most_capturing(game: Game, random: Random) -> Move:
    def taken(move: Move) -> int:
        game.play(move)
        count = len(game.ko_points)
        game.undo()
        return count

    return max([random_move(game, random), *game.legal_moves()], key=taken)


def _margin_in(result: str) -> float | None:
    winner, plus, margin = result.upper().partition("+")
    try:
        if plus and winner in ("B", "W"):
            return parse_number(margin) * (1 if winner == "B" else -1)
    except InputError:
        return None
    return 0 if result == "0" else None
