"""Turns a game tree into the record that a page edits, and back, with every property kept."""

from contextlib import suppress

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.sgf.grid import Grid
from alak_gtp.sgf.node import SgfNode
from alak_gtp.sgf.replay import PropertyError, move_of, rules_warning, step_from
from alak_gtp.sgf.tree import OPENING_PROPERTY, GameTree, write_setup
from alak_gtp.sgf.values import is_value
from alak_gtp.web.markup import glyph_of, markup_of
from alak_gtp.web.messages import MAX_MOVES, GameRecord, RecordNode
from alak_gtp.web.steps import NO_STEP, parse_step, position_text, step_text, take_step

_DETAILS = {"GN": "Name", "EV": "Event", "RO": "Round", "DT": "Date", "PC": "Place"}
_DETAILS |= {"BR": "Black's rank", "WR": "White's rank", "AN": "Comments by", "GC": "About"}


def record_of(tree: GameTree) -> GameRecord:
    """Returns the whole game. A node that cannot be played is marked, with all that follow it."""
    _move_out_of_root(tree.root)
    start, grid, properties = tree.start(), tree.grid, tree.properties
    record: GameRecord = {
        "start": position_text(start),
        "rules": start.rules,
        "komi": start.komi,
        "black": tree.black,
        "white": tree.white,
        "result": tree.result,
        "opening": tree.opening,
        "details": {label: properties[key] for key, label in _DETAILS.items() if key in properties},
        "warning": rules_warning(tree.root.main_line()),
        "nodes": [],
    }
    # Each node, with its parent's place, its depth, the moves before it and the game they made.
    waiting: list[tuple[SgfNode, int, int, int, Game | None]] = [(tree.root, -1, 0, 0, start)]
    while waiting:
        node, parent, depth, played, game = waiting.pop()
        entry = _entry(node, parent, grid)
        if depth > MAX_MOVES:
            entry["isPastLimit"] = True
        elif depth:
            game = _play(entry, node, grid, game, played)
        place, played = len(record["nodes"]), played + ("B" in node or "W" in node)
        record["nodes"].append(entry)
        for child in reversed(node.children):
            own = game if child is node.children[0] else game and game.copy()
            waiting.append((child, place, depth + 1, played, own))
    if any("isPastLimit" in entry for entry in record["nodes"]):
        cut = f"the board shows only {MAX_MOVES:,} moves of a line, though all are saved"
        record["warning"] = ", and ".join(filter(None, (record["warning"], cut)))
    return record


def tree_of(record: GameRecord, *, adds_result: bool = False) -> GameTree:
    """Returns the game as it was read, with the nodes and comments that the page has changed."""
    entries = record["nodes"]
    start = Game.from_text(record["start"], record["rules"], record["komi"])
    given = {"PB": record["black"], "PW": record["white"], "RE": record["result"]}
    given[OPENING_PROPERTY] = str(record["opening"] or "")
    tree = GameTree.from_game(start, {name: value for name, value in given.items() if value})
    nodes = [tree.root]
    for entry in entries[1:]:
        if not 0 <= entry["parent"] < len(nodes):
            raise InputError("a node must come after its parent")
        nodes.append(SgfNode(nodes[entry["parent"]]))
    for node, entry in zip(nodes, entries, strict=True):
        if "raw" in entry:
            node.raw = _checked(entry["raw"])
        if node.comment != entry["comment"]:
            node.comment = entry["comment"]
    end = _write_steps(tree, dict(zip(nodes, entries, strict=True)), start)
    if adds_result and end.is_over and not record["result"]:
        tree.root.set("RE", end.result)
    return tree


def _move_out_of_root(root: SgfNode) -> None:
    """Gives a move in the root a node of its own, so that a variation can replace it."""
    if "B" in root or "W" in root:
        children, root.children = root.children, []
        node = SgfNode(root)
        node.raw = {name: root.raw.pop(name) for name in ("B", "W", "PL") if name in root}
        node.children = children
        for child in children:
            child.parent = node


def _entry(node: SgfNode, parent: int, grid: Grid) -> RecordNode:
    entry: RecordNode = {"parent": parent, "step": NO_STEP, "comment": "", "raw": node.raw}
    if node.raw.keys() - {"B", "W"}:
        entry["comment"], entry["name"] = node.comment, node.get("N")
        entry["glyph"], entry["markup"] = glyph_of(node), markup_of(node, grid)
    return entry


def _play(
    entry: RecordNode, node: SgfNode, grid: Grid, game: Game | None, played: int
) -> Game | None:
    """Gives an entry its step, and returns the game after it, or None if it cannot be played."""
    if not game:
        return _mark_unplayable(entry, node, grid, "This follows a move that cannot be played.")
    try:
        step = step_from(node, game, grid, played)
        text, game = step_text(step, game), take_step(game, step)
    except InputError as error:
        return _mark_unplayable(entry, node, grid, f"{error}.")
    entry["step"] = text
    return game


def _mark_unplayable(entry: RecordNode, node: SgfNode, grid: Grid, fault: str) -> Game | None:
    entry["fault"] = fault
    with suppress(PropertyError):
        if move := move_of(node, grid):
            entry["unplayed"] = str(move[1])
    return None


def _write_steps(tree: GameTree, entries: dict[SgfNode, RecordNode], start: Game) -> Game:
    """Gives each new node the properties for its step. Returns the main line's last position."""
    grid, waiting = tree.grid, [(tree.root, start)]
    ends: list[Game] = []
    while waiting:
        node, game = waiting.pop()
        step = parse_step(entries[node]["step"], game)
        if "raw" not in entries[node]:
            if step.setup:
                write_setup(node, game, step.setup, grid)
            if step.move:
                node.set(step.move[0].letter, grid.text(step.move[1]))
            if step.turn or (step.setup and step.move):
                node.set("PL", *([step.turn.letter] if step.turn else []))
        try:
            game = take_step(game, step)
        except InputError:  # It is kept, and marked when the game is read.
            game = game.with_turn(game.to_move.opponent)
        if not (node.children or ends):
            ends.append(game)
        for child in reversed(node.children):
            waiting.append((child, game if child is node.children[0] else game.copy()))
    return ends[0]


def _checked(raw: dict[str, list[str]]) -> dict[str, list[str]]:
    for name, values in raw.items():
        is_name = name.isascii() and name.isalpha() and name.isupper()
        if not (is_name and values and all(map(is_value, values))):
            raise InputError("a node's properties are not as they were read")
    return dict(raw)
