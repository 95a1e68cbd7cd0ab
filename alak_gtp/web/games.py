"""A game as a page sends it, and its positions as a page shows them."""

from collections.abc import Iterator

from alak_gtp.errors import IllegalMoveError, InputError
from alak_gtp.game.descriptions import result_in_words
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, WHITE, Colour, format_number
from alak_gtp.game.rules import rules_named
from alak_gtp.sgf.replay import Step
from alak_gtp.study.explanations import last_move, rules_text, score_parts
from alak_gtp.web.messages import MAX_MOVES, Moves, Position, Positions, Rules, Score
from alak_gtp.web.steps import parse_step, position_text, step_text, take_step


def moves_of(game: Game) -> Moves:
    if len(game.moves) > MAX_MOVES:
        raise InputError(f"the game is longer than the limit of {MAX_MOVES:,} moves")
    replay, moves = game.at_start(), []
    start = position_text(replay)
    for colour, move in game.history:
        moves.append(step_text(Step(move=(colour, move)), replay))
        replay.play_as(colour, move)
    return {"start": start, "rules": game.rules, "komi": game.komi, "moves": moves}


def game_of(moves: Moves) -> Game:
    """Returns the game since its last setup stones."""
    *_, (game, _) = _replay(moves)
    return game


def game_in_play(moves: Moves) -> Game:
    if (game := game_of(moves)).is_over:
        raise InputError("the game is over")
    return game


def split_at_setups(moves: Moves) -> list[tuple[Game, list[int]]]:
    """Splits a line into games wherever stones are set up. Each has the rows of its moves."""
    found: list[tuple[Game, list[int]]] = []
    for row, (game, step) in enumerate(_replay(moves)):
        rows = found.pop()[1] if found and not step.setup else []
        if step.move:
            rows.append(row)
        found.append((game, rows))
    return found


def positions(moves: Moves, since: int) -> Positions:
    """Returns the positions from number `since` on, where number 0 is the start."""
    rows = []
    for number, (game, step) in enumerate(_replay(moves)):
        if number >= since:
            rows.append(_position(game, step))
    rules: Rules = {
        "name": game.rules,
        "komi": game.komi,
        "canPass": rules_named(game.rules).passing,
        "paragraphs": rules_text(game).split("\n\n"),
    }
    return {"rows": rows, "rules": rules}


def _replay(moves: Moves) -> Iterator[tuple[Game, Step]]:
    """Yields the game at its start and after each step, with that step."""
    game = Game.from_text(moves["start"], moves["rules"], moves["komi"])
    yield game, Step()
    for text in moves["moves"]:
        step = parse_step(text, game)
        if step.move and game.is_over and ":" not in text:
            raise IllegalMoveError(step.move[1], "game over")
        yield (game := take_step(game, step)), step


def _position(game: Game, step: Step) -> Position:
    colour, move = step.move or (game.to_move.opponent, None)
    ko = [each.point for each in game.ko_points]
    territory = ["."] * game.size
    for owner, mark in ((BLACK, "x"), (WHITE, "o")):
        for each in game.territory(owner):
            territory[each.point] = mark
    news = last_move(game, colour.title()) if move else "Stones are set up." if step.setup else ""
    return {
        "board": game.board,
        "move": str(move or ""),
        "colour": colour,
        "point": move.point if move else -1,
        "taken": ko,  # Ko forbids just the points that were captured.
        "score": game.margin(BLACK),
        "toMove": game.to_move,
        "territory": "".join(territory),
        "prisoners": dict(zip(Colour, game.prisoners, strict=True)),
        "passes": game.position.passes * rules_named(game.rules).passing,
        "scores": {each: _score(game, each) for each in Colour},
        "result": game.result if game.is_over else "",
        "news": result_in_words(game) if game.is_over else news,
        "text": game.to_text(),
    }


def _score(game: Game, colour: Colour) -> Score:
    total, parts = score_parts(game, colour)
    return {"total": format_number(total), "sum": " + ".join(parts)}
