"""What `alak review` prints: tables for people, and JSON for programs."""

import json
from collections.abc import Iterator, Mapping, Sequence

from alak_gtp.game.notation import format_number, plain_number
from alak_gtp.study import solver
from alak_gtp.study.review import advice
from alak_gtp.study.review.findings import Finding
from alak_gtp.study.review.games import GameReview, PlayedGame, is_same_name
from alak_gtp.study.review.players import Mistake, PlayerReview, mistakes_in, players_in
from alak_gtp.system.text import counted, printable
from alak_gtp.terminal.marks import RIGHT, WRONG, marked_board
from alak_gtp.terminal.tables import TextTable, laid_out

_WORST_SHOWN = 3
_WORST_IN_JSON = 10


def review_text(reviews: Sequence[GameReview], command: str, player: str | None = None) -> str:
    """Returns the review for people, with everyone's mistakes or only those of `player`.

    `command` is the `alak review` that names these games.
    """
    return "\n".join(printable(line) for line in _lines(reviews, command, player))


def _lines(reviews: Sequence[GameReview], command: str, name: str | None) -> Iterator[str]:
    if len(reviews) == 1:
        yield _heading(reviews[0].played)
        yield from ["", *laid_out(_moves(reviews[0]))]
        yield from _refutations(mistakes_in(reviews, name))
        yield from ("", advice.what_decided(reviews[0]))
    else:
        yield f"{counted(len(reviews), 'game')}. --game ID shows every move of one."
        yield from ["", *laid_out(_games(reviews))]
    players = players_in(reviews)
    yield from ["", *laid_out(_players(players))]
    worst = {each.name: each.worst(_WORST_SHOWN) for each in players if each.mistakes}
    if name is not None:
        worst = {each: found for each, found in worst.items() if is_same_name(each, name)}
    yield from _worst(worst, command)
    yield from ("", advice.basis(*reviews))


def _refutations(mistakes: Sequence[Mistake]) -> Iterator[str]:
    for each in sorted(mistake.finding for mistake in mistakes):
        yield from ("", f"Move {each.number}: {advice.describe_cost(each)}")
        yield from (
            f"  {text}" for text in advice.refutation_text(each.move, each.refutation, each.why)
        )


def _worst(by_player: Mapping[str, Sequence[Mistake]], command: str) -> Iterator[str]:
    games = (each.played.game for mistakes in by_player.values() for each in mistakes)
    boards = dict.fromkeys((game.size, game.rules) for game in games)
    costs = {board: solver.cost_in_words(*board) for board in boards}
    if by_player:
        yield from ("", f"On each board, {WRONG} marks the move played and {RIGHT} the best one.")
    for name, mistakes in by_player.items():
        yield from ("", f"The worst of {name}")
        for at, (played, finding) in enumerate(mistakes):
            game, number = played.before(finding.number), finding.number
            lines = marked_board(game, finding.move, [finding.best])
            lines += advice.refutation_text(finding.move, finding.refutation, finding.why)
            if costs[game.size, game.rules] is not None:
                lines.append(f'alak solve --board "{game.to_text()}"')
            lines.append(f"{command} --game {played.id} --gtp {number}")
            yield from [""] * bool(at)
            yield f"  Game {played.id}, move {number}: {advice.describe_mistake(finding)}"
            yield from (f"    {line}" for line in lines)
    for (size, rules), cost in costs.items():
        if cost is not None:
            wait = f"first builds a table, which takes {cost}" if cost else "answers at once"
            board = f"{counted(size, 'point')}, {rules} rules"
            yield from ("", f"For this board ({board}), the command alak solve {wait}.")


def review_json(reviews: Sequence[GameReview]) -> str:
    document = {
        "exact": all(review.exact for review in reviews),
        "games": [_game_json(review) for review in reviews],
        "engines": [_player_json(player) for player in players_in(reviews)],
    }
    return json.dumps(document, allow_nan=False)


def _heading(played: PlayedGame) -> str:
    game, title = played.game, f" ({played.title})" if played.title else ""
    komi = f", komi {format_number(game.komi)}" if game.komi else ""
    return (
        f"Game {played.id}{title}: {played.black} (x) against {played.white} (o), "
        f"{played.result or 'unfinished'}. {counted(game.size, 'point')}, {game.rules} rules{komi}."
    )


def _moves(review: GameReview) -> TextTable:
    game, rows, decisive = review.played.game.at_start(), [], review.decisive
    is_mixed = not review.exact and any(each.exact for each in review.findings)
    for each in review.findings:
        game.play_as(each.colour, each.move)
        notes = [_note(each, each == decisive), "estimate" * (is_mixed and not each.exact)]
        rows.append(
            [
                str(each.number),
                f"{each.colour.letter} {each.move}",
                game.board,
                advice.value(each.before, each.exact),
                advice.value(each.after, each.exact),
                *([advice.points(each), str(each.best)] if each.lost else ["", ""]),
                "; ".join(filter(None, notes)),
            ]
        )
    headers = ["", "Move", "Board", "Before", "After", "Lost", "Best", ""]
    return TextTable("Moves", headers, rows, (1, 2, 6, 7))


def _note(finding: Finding, is_decisive: bool) -> str:
    if finding.given or not finding.is_mistake:
        return "not chosen" * finding.given
    note = f"turns {advice.change(finding)}" if finding.changes_result else "mistake"
    return f"{note}, and decides the game" if is_decisive else note


def _games(reviews: Sequence[GameReview]) -> TextTable:
    rows = []
    for review in reviews:
        played, decisive = review.played, review.decisive
        title = f" ({played.title})" * (played.title not in ("", f"game {played.id}"))
        cause = advice.what_decided(review)
        if decisive:
            cause = (
                f"Move {decisive.number}: {decisive.colour.title()}'s {decisive.move}, "
                f"not {decisive.best}, turns {advice.change(decisive)}."
            )
        rows.append([f"{played.id}{title}", played.black, played.white, played.result, cause])
    headers = ["Game", "Black", "White", "Result", "What decided it"]
    return TextTable("Games", headers, rows, (1, 2, 3, 4))


def _players(players: Sequence[PlayerReview]) -> TextTable:
    rows = [
        [
            each.name,
            *(f"{count:,}" for count in (each.games, each.moves)),
            "-" if each.lost_per_move is None else f"{each.lost_per_move:.2f}",
            *(f"{count:,}" for count in (len(each.mistakes), each.thrown)),
        ]
        for each in players
    ]
    headers = ["Name", "Games", "Moves", "Loss per move", "Mistakes", "Games thrown away"]
    return TextTable("Players", headers, rows, (0,))


def _game_json(review: GameReview) -> dict[str, object]:
    played, decisive = review.played, review.decisive
    return {
        "id": played.id,
        "black": played.black,
        "white": played.white,
        "result": played.result or None,
        "exact": review.exact,
        "cause": review.cause,
        "decisive": decisive.number if decisive else None,
        "moves": [_move_json(each) for each in review.findings],
    }


def _move_json(finding: Finding) -> dict[str, object]:
    explanation = {
        "good": [str(move) for move in finding.good],
        "refutation": [str(move) for move in finding.refutation],
        "why": finding.why,
    }
    return {
        "move": str(finding.move),
        "before": plain_number(finding.before),
        "after": plain_number(finding.after),
        "best": str(finding.best),
        "number": finding.number,
        "colour": finding.colour,
        "lost": plain_number(finding.lost),
        "mistake": finding.is_mistake,
        "given": finding.given,
        "exact": finding.exact,
        **(explanation if finding.is_mistake else {}),
    }


def _player_json(player: PlayerReview) -> dict[str, object]:
    return {
        "name": player.name,
        "games": player.games,
        "moves": player.moves,
        "lost_per_move": player.lost_per_move,
        "mistakes": len(player.mistakes),
        "thrown": player.thrown,
        "worst": [_mistake_json(each) for each in player.worst(_WORST_IN_JSON)],
    }


def _mistake_json(mistake: Mistake) -> dict[str, object]:
    return {"game": mistake.played.id, "position": mistake.position, **_move_json(mistake.finding)}
