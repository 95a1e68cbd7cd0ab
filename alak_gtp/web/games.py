"""A game as a page sends it, and its positions as a page shows them."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import BaseModel, Field, FiniteFloat

from alak_gtp.errors import InputError
from alak_gtp.explanations import last_move, rules_text, score_parts
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, WHITE, Colour, Move, format_number
from alak_gtp.game.rules import rules_named
from alak_gtp.wording import result_in_words

MAX_MOVES = 10_000

Json = dict[str, object]


class Moves(BaseModel):
    """`start` is a position's text. A move out of turn or after the end has its colour: `w:C1`."""

    start: Annotated[str, Field(max_length=400)]
    rules: Annotated[str, Field(max_length=40)]
    komi: FiniteFloat
    moves: Annotated[list[Annotated[str, Field(max_length=40)]], Field(max_length=MAX_MOVES)]

    @classmethod
    def of(cls, game: Game) -> Self:
        if len(game.moves) > MAX_MOVES:
            raise InputError(f"the game is longer than the limit of {MAX_MOVES:,} moves")
        replay, moves = game.at_start(), []
        start = " ".join(
            word for word in replay.to_text().split() if not word.startswith(("rules=", "komi="))
        )
        for colour, move in game.history:
            is_plain = colour == replay.to_move and not replay.is_over
            moves.append(str(move) if is_plain else f"{colour.letter.lower()}:{move}")
            replay.play_as(colour, move)
        return cls(start=start, rules=game.rules, komi=game.komi, moves=moves)

    def replay(self) -> Iterator[tuple[Game, Colour, Move | None]]:
        """One game, at its start and after each move, with that move."""
        game = Game.from_text(self.start, self.rules, self.komi)
        yield game, game.to_move.opponent, None
        for text in self.moves:
            letter, _, point = text.rpartition(":")
            colour, move = Colour.parse(letter) if letter else game.to_move, Move.parse(point)
            if letter:
                game.play_as(colour, move)
            else:
                game.play(move)
            yield game, colour, move

    def game(self) -> Game:
        *_, (game, _, _) = self.replay()
        return game

    def game_in_play(self) -> Game:
        if (game := self.game()).is_over:
            raise InputError("the game is over")
        return game


def positions(moves: Moves, since: int) -> Json:
    """The rows from number `since` on, where row 0 is the start."""
    rows = []
    for number, (game, colour, move) in enumerate(moves.replay()):
        if number >= since:
            rows.append(_position(game, colour, move))
    rules = {
        "name": game.rules,
        "komi": game.komi,
        "canPass": rules_named(game.rules).passing,
        "paragraphs": rules_text(game).split("\n\n"),
    }
    return {"rows": rows, "rules": rules}


def _position(game: Game, colour: Colour, move: Move | None) -> Json:
    ko = [each.point for each in game.ko_points]
    territory = ["."] * game.size
    for owner, mark in ((BLACK, "x"), (WHITE, "o")):
        for each in game.territory(owner):
            territory[each.point] = mark
    news = last_move(game, colour.title()) if move else ""
    return {
        "board": game.board,
        "move": str(move or ""),
        "colour": colour,
        "point": move.point if move else -1,
        "taken": ko,  # Ko forbids just the points that were captured.
        "score": game.margin(BLACK),
        "toMove": game.to_move,
        "territory": "".join(territory),
        "scores": {each: _score(game, each) for each in Colour},
        "result": game.result if game.is_over else "",
        "news": result_in_words(game) if game.is_over else news,
        "text": game.to_text(),
    }


def _score(game: Game, colour: Colour) -> Json:
    total, parts = score_parts(game, colour)
    return {"total": format_number(total), "sum": " + ".join(parts)}
