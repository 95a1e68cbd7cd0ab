"""A set of problems as an SGF collection.

A game's root is the position. Each child is a first move, and every right one has `TE`.
"""

import os
from collections.abc import Iterable, Iterator

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import Move, format_number, parse_number, shown
from alak_gtp.game.rules import DEFAULT_RULES
from alak_gtp.sgf.files import read_trees
from alak_gtp.sgf.node import SgfNode
from alak_gtp.sgf.reader import parse_trees
from alak_gtp.sgf.tree import GameTree
from alak_gtp.study.lines import describe_line
from alak_gtp.study.problems.problem import DIFFICULTIES, Answer, Problem

# SGF has no properties for these.
_DIFFICULTY = "DIFFICULTY"
_EXACT = "EXACT"
_JUDGE = "JUDGE"


def read_problems(path: str | os.PathLike[str], *, rules: str = DEFAULT_RULES) -> Iterator[Problem]:
    """Yields each problem of a file. `rules` applies where one names no rule set."""
    return _problems(read_trees(path, rules=rules), os.fspath(path))


def parse_problems(sgf: str | bytes, *, rules: str = DEFAULT_RULES) -> Iterator[Problem]:
    """Yields each problem of a set, given as text or as a file's bytes in any encoding."""
    return _problems(parse_trees(sgf, rules=rules), "")


def is_made_set(path: str) -> bool:
    """Returns whether a file holds only what `problems_to_sgf` wrote, and so may be replaced."""
    try:
        return not os.path.getsize(path) or all(
            tree.root.get("AP").startswith("Alak:") and _DIFFICULTY in tree.root
            for tree in read_trees(path)
        )
    except InputError:
        return False


def problems_to_sgf(problems: Iterable[Problem]) -> str:
    """Returns the set as text. Save it as UTF-8."""
    return "".join(_tree_of(problem).to_sgf() for problem in problems)


def _tree_of(problem: Problem) -> GameTree:
    game = problem.game
    facts = {
        "GN": problem.title,
        "C": problem.task,
        _DIFFICULTY: str(problem.difficulty or ""),
        _EXACT: "1" * problem.exact,
        _JUDGE: problem.judge,
    }
    tree = GameTree.from_game(game, {name: text for name, text in facts.items() if text})
    tree.root.set("PL", game.to_move.letter)
    grid = tree.grid
    for answer in problem.answers.values():
        nodes, colour = [tree.root], game.to_move
        for move in (answer.move, *answer.line):
            nodes.append(SgfNode(nodes[-1]))
            nodes[-1].raw[colour.letter] = [grid.text(move)]
            colour = colour.opponent
        first = nodes[1]
        first.set("TE" if answer.is_right else "BM", "1")
        if answer.value is not None:
            first.set("V", format_number(answer.value))
        first.comment = answer.why
    return tree


def _problems(trees: Iterable[GameTree], name: str) -> Iterator[Problem]:
    for number, tree in enumerate(trees, start=1):
        try:
            problem = _problem_in(tree)
        except InputError as error:
            cause = str(error).removeprefix(f"{name}: ")
            raise InputError(f"{name}{', ' * bool(name)}problem {number}: {cause}") from None
        yield problem


def _problem_in(tree: GameTree) -> Problem:
    setup = [tree.root]  # An editor may put the stones, or a comment, in nodes of their own.
    while len(children := setup[-1].children) == 1 and not tree.move(children[0]):
        setup += children
    if tree.move(tree.root):
        raise InputError("its root holds a move: put ';' before the first move")
    starts = [each for child in setup[-1].children for each in _first_moves(tree, child)]
    if not any(map(_is_right, starts)):
        raise InputError("no first move is marked as right: give each right one TE[1]")
    game = _position(tree, setup, starts[0])
    answers: dict[Move, Answer] = {}
    for node in sorted(starts, key=_is_right, reverse=True):
        answer = _answer(tree, game, node)
        answers.setdefault(answer.move, answer)
    comments = [node.comment.strip() for node in setup if node.comment.strip()]
    return Problem(
        game.to_text(),
        answers,
        "\n".join(comments) or f"{game.to_move.title()} to play.",
        tree.title,
        _difficulty(tree.root),
        tree.root.get(_EXACT).strip() == "1",
        tree.root.get(_JUDGE).strip(),
    )


def _first_moves(tree: GameTree, child: SgfNode) -> Iterator[SgfNode]:
    """Yields the nodes that hold a variation's first moves, which may follow a comment."""
    waiting = [child]
    while waiting:
        if tree.move(node := waiting.pop()):
            yield node
        else:
            waiting += reversed(node.children)


def _is_right(node: SgfNode) -> bool:
    return "TE" in node and node.get("TE").strip() != "0"


def _position(tree: GameTree, setup: list[SgfNode], first: SgfNode) -> Game:
    """Returns the position. With no `PL`, the turn is that of whoever plays the `first` move."""
    says_turn = any("PL" in node for node in setup)
    game = tree.game(setup[-1]) if says_turn else tree.game(first).at_start()
    if game.is_over:
        raise InputError("the game is already over in this position")
    return game


def _answer(tree: GameTree, game: Game, first: SgfNode) -> Answer:
    last = first.main_line()[-1]
    played = tree.game(last)
    if played.at_start().board != game.board or not played.moves:
        raise InputError("a variation changes the setup stones: keep them all in the root")
    replay = game.copy()
    for colour, move in played.history:
        if colour != replay.to_move:
            raise InputError(
                f"in the line that starts {played.moves[0]}, {colour.title()} plays {move} "
                f"when it is {replay.to_move.title()}'s turn"
            )
        if replay.is_over:
            break
        replay.play(move)
    move, *line = replay.moves
    is_right = _is_right(first)
    why = first.comment.strip()
    if line and not why:
        why = describe_line(game, move, line, game.to_move if is_right else game.to_move.opponent)
    return Answer(move, is_right, tuple(line), why, _value(first))


def _value(node: SgfNode) -> float | None:
    try:
        return parse_number(node.get("V").strip()) if "V" in node else None
    except InputError as error:
        raise InputError(f"V: {error}") from None


def _difficulty(root: SgfNode) -> int | None:
    if not (text := root.get(_DIFFICULTY).strip()):
        return None
    if text not in map(str, DIFFICULTIES):
        raise InputError(f"{_DIFFICULTY} must be a whole number from 1 to 10, not {shown(text)}")
    return int(text)
