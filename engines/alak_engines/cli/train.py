"""Train a network for alphabeta and mcts, and write it to a new file.

  alak train mine.net
  alak train better.net --from mine.net --seed 2
  alak gtp alphabeta --option weights=better.net

The network learns the solver's values on small boards, and plays itself on larger ones. By default
that takes about 12 minutes on one idle core. It needs PyTorch: install Alak with its `train` extra.
"""

import os
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from alak_engines.evaluation.layout import WIDTHS, width_of
from alak_engines.evaluation.weights import file_contents, read_weights
from alak_engines.training import TEST_SIZES
from alak_gtp import RULE_SETS, InputError, RunError
from alak_gtp.cli.arguments import integer, number, rule_set
from alak_gtp.game.rules import DEFAULT_RULES, rules_named
from alak_gtp.system.atomic_write import replacing
from alak_gtp.system.machine import extra_advice

_SOLVED_SIZES = range(3, 19)
_MOST_EFFORT = 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to write it; must not exist yet")
    parser.add_argument("--rules", type=rule_set, default=DEFAULT_RULES, help=", ".join(RULE_SETS))
    parser.add_argument(
        "--from",
        dest="start",
        metavar="FILE",
        help="go on from this network (default: from nothing)",
    )
    parser.add_argument(
        "--width",
        type=integer,
        choices=WIDTHS,
        default=max(WIDTHS),
        help="the first layer's size: wider judges better, but is slower (default %(default)s)",
    )
    parser.add_argument(
        "--seed", type=integer, default=1, help="the same seed trains the same network (default 1)"
    )
    parser.add_argument(
        "--effort",
        type=number,
        default=1.0,
        help="multiplies the positions, the steps and so the time (default 1)",
    )
    parser.add_argument(
        "--solved",
        type=integer,
        metavar="SIZE",
        help="the largest board to learn exact values on (default 16, or 14 if suicide is legal)",
    )


def run(arguments: Namespace) -> int:
    rules = rules_named(arguments.rules)
    solved = (14 if rules.suicide else 16) if arguments.solved is None else arguments.solved
    start = read_weights(arguments.start) if arguments.start else None
    if start and (width := width_of(start)) > arguments.width:
        raise InputError(f"{arguments.start} is {width} wide, so --width must be {width} or more")
    _check(arguments, solved)
    import torch

    from alak_engines.training.recipe import Recipe, train

    torch.set_num_threads(1)  # More gain little at this size, and would change the result.
    torch.set_flush_denormal(True)
    recipe = Recipe(rules.name, arguments.width, solved, arguments.effort, arguments.seed, start)
    with replacing(arguments.file) as file:  # First, so that a bad path wastes no training.
        for stage in train(recipe):
            print(
                f"{f'self-play {stage.round}' if stage.round else 'exact values'}: "
                f"{stage.positions:,} positions, mean error {stage.error:.2f} points, "
                f"policy loss {stage.policy_loss:.2f} nats",
                flush=True,
            )
        file.write(file_contents(stage.weights))
    print(f"wrote {arguments.file}")
    return 0


def _check(arguments: Namespace, solved: int) -> None:
    if os.path.lexists(arguments.file):
        raise InputError(f"{arguments.file} exists, and a network is never overwritten")
    if not os.path.isdir(folder := os.path.dirname(arguments.file) or "."):
        raise InputError(f"there is no folder {folder}")
    if solved not in _SOLVED_SIZES or solved in TEST_SIZES:
        raise InputError("--solved must be 3 to 16, or 18: 17 and 19 points are kept for testing")
    if not 0 < arguments.effort <= _MOST_EFFORT:
        raise InputError(f"--effort must be above 0, and at most {_MOST_EFFORT}")
    if not 0 <= arguments.seed < 2**63:
        raise InputError("--seed must be a whole number from 0 to 2^63 - 1")
    if not find_spec("torch"):
        raise RunError(f"training needs PyTorch: {extra_advice('train')}")
