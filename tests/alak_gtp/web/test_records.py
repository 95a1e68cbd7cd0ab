"""A game's tree as a page edits it, and back."""

from random import Random

import pytest

from alak_gtp import Game, InputError, parse_trees
from alak_gtp.web.games import game_of, split_at_setups
from alak_gtp.web.records import record_of, tree_of
from alak_gtp.web.steps import position_text


def read(sgf):
    return record_of(next(parse_trees(sgf)))


def line_to(record, place):
    steps = []
    while place:
        steps.insert(0, record["nodes"][place]["step"])
        place = record["nodes"][place]["parent"]
    return {key: record[key] for key in ("start", "rules", "komi")} | {"moves": steps}


def random_step(random, game):
    if random.random() < 0.2:
        other = Game(game.size, game.rules)
        for _ in range(random.randrange(8)):
            if not other.is_over:
                other.play(random.choice(other.legal_moves()))
        return f"set:{position_text(other).replace(',', ';')}"
    return str(random.choice(game.legal_moves())) if not game.is_over else "-"


@pytest.mark.parametrize("seed", range(30))
def test_every_position_that_a_page_adds_is_read_back_from_its_file(seed):
    random = Random(seed)
    record = read(f"(;SZ[5:1]KM[0.5]RU[{random.choice(['alak', 'alak-3pass', 'baljeu'])}])")
    for place in range(1, 25):
        parent = random.choice([place - 1, random.randrange(place)])
        step = random_step(random, game_of(line_to(record, parent)))
        record["nodes"].append({"parent": parent, "step": step, "comment": f"{place}"})
    again = read(tree_of(record).to_sgf())
    assert len(again["nodes"]) == 25
    for place, node in enumerate(again["nodes"]):
        expected = game_of(line_to(record, int(node["comment"] or 0)))
        assert "fault" not in node
        assert game_of(line_to(again, place)).to_text() == expected.to_text()


def test_an_illegal_move_marks_its_line_and_no_other():
    record = read("(;SZ[6:1];B[ca](;W[ca];B[aa])(;W[zz])(;W[ea]))")
    assert [(node.get("unplayed"), "fault" in node) for node in record["nodes"][2:]] == [
        ("C1", True),
        ("A1", True),
        (None, True),
        (None, False),
    ]


def test_setup_stones_cut_a_line_into_games_to_review():
    record = read("(;SZ[9:1];B[ba];C[hm];W[ha];AW[fa];B[da])")
    assert [rows for _, rows in split_at_setups(line_to(record, 5))] == [[1, 3], [5]]


def test_properties_that_would_break_the_file_are_refused():
    record = read("(;SZ[6:1];B[ca])")
    record["nodes"][1]["raw"] = {"C": ["a]b"]}
    with pytest.raises(InputError, match="not as they were read"):
        tree_of(record)
