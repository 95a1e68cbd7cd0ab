"""Make a set of problems, or test an engine on one.

A problem is a position with all its right moves, and a set is an SGF file of them.
To solve a set yourself, open it in the Learn tab of `alak serve`.
"""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from itertools import islice
from pathlib import Path

from alak_gtp.cli.arguments import (
    SPEC_HELP,
    Once,
    add_assume_rules_argument,
    add_board_arguments,
    add_sgf_rules_argument,
    add_timeout_argument,
    integer,
    number,
    positive_integer,
)
from alak_gtp.cli.engine_arguments import add_engine_arguments, limits_from, options_from
from alak_gtp.cli.review import add_review_arguments, games_from, judge_from
from alak_gtp.cli.signals import exit_on_signals
from alak_gtp.engine.code.fingerprints import fingerprint
from alak_gtp.engine.interface import Limits, checked_options
from alak_gtp.engine.registry import engine_class
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.errors import InputError, RunError, warn
from alak_gtp.game.notation import format_number
from alak_gtp.game.rules import DEFAULT_SIZE
from alak_gtp.gtp.controller.gtp_engine import DEFAULT_TIMEOUT
from alak_gtp.sgf.files import save_sgf
from alak_gtp.study import solver
from alak_gtp.study.problems.attempts import attempt_each
from alak_gtp.study.problems.history import History, Run, changes_since
from alak_gtp.study.problems.making import make_problems, problems_from
from alak_gtp.study.problems.problem import Problem
from alak_gtp.study.problems.sets import is_made_set, problems_to_sgf, read_problems
from alak_gtp.study.review.judge import open_judge
from alak_gtp.study.review.players import mistakes_in
from alak_gtp.system.progress import showing_progress
from alak_gtp.system.text import counted
from alak_gtp.terminal.problem_report import Score, score_json, score_text, set_text

_DEFAULT_COUNT = 100
_FOR_THE_SOLVER = ("size", "difficulty", "seed")
_FOR_GAMES = ("player", "losses", "engine", "assume_rules", "move_time")


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    for name, summary, add_own, action in (
        (
            "make",
            "write a set of problems, from the solver or from games",
            _add_make_arguments,
            _make,
        ),
        ("test", "see how many problems of a set an engine solves", _add_test_arguments, _test),
    ):
        own = actions.add_parser(
            name, help=summary, description=f"{summary.capitalize()}.", allow_abbrev=False
        )
        own.set_defaults(action=action)
        add_own(own)


def run(arguments: Namespace) -> int:
    exit_on_signals()
    status: int = arguments.action(arguments)
    return status


def _add_make_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("out", metavar="OUT.sgf", help="the file to write")
    add_board_arguments(parser, komi=False)
    parser.set_defaults(size=None)
    add(
        "--count",
        type=positive_integer,
        metavar="N",
        help=f"how many problems (default {_DEFAULT_COUNT}, or every mistake with --from)",
    )
    add("--difficulty", type=integer, metavar="D", help="aim for this, from 1 (easy) to 10 (hard)")
    add("--seed", type=integer, metavar="S", help="the same seed gives the same set")
    add(
        "--from",
        action=Once,
        dest="path",
        type=Path,
        metavar="PATH",
        help="make them from the mistakes in a results folder or an SGF file, worst first. "
        "The flags below go with this one",
    )
    add_review_arguments(parser)


def _add_test_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("path", type=Path, metavar="FILE.sgf", help="the set of problems")
    add(
        "--engine",
        action=Once,
        required=True,
        metavar="SPEC",
        help=f"the engine to test: {SPEC_HELP}",
    )
    add_engine_arguments(parser)
    add_sgf_rules_argument(parser)
    add_assume_rules_argument(parser)
    add_timeout_argument(parser, DEFAULT_TIMEOUT)
    add(
        "--fail-under",
        type=_percentage,
        default=0,
        metavar="PERCENT",
        help="exit with status 1 if the engine solves less than this share of the problems",
    )
    add("--json", action="store_true", help="print the score and every answer as JSON")


def _make(arguments: Namespace) -> int:
    out, is_from_games = arguments.out, arguments.path is not None
    for name in _FOR_THE_SOLVER if is_from_games else _FOR_GAMES:
        if (value := getattr(arguments, name)) is not None and value is not False:
            clash = "cannot be used with" if is_from_games else "needs"
            raise InputError(f"--{name.replace('_', '-')} {clash} --from")
    if not os.path.isdir(folder := os.path.dirname(out) or "."):
        raise InputError(f"cannot write {out}: there is no folder {folder}")
    if os.path.exists(out) and not is_made_set(out):
        raise InputError(f"{out} exists, and was not written by this command: choose another name")
    problems = _from_games(arguments) if is_from_games else _from_the_solver(arguments)
    save_sgf(out, problems_to_sgf(problems))
    print(set_text(problems, out))
    return 0


def _from_the_solver(arguments: Namespace) -> list[Problem]:
    size, count = arguments.size or DEFAULT_SIZE, arguments.count or _DEFAULT_COUNT
    rules, wishes = arguments.rules, {"difficulty": arguments.difficulty, "seed": arguments.seed}
    solver.warn_of_a_long_build(size, rules)
    with showing_progress("Making problems") as show:
        problems = make_problems(count, size, rules, **wishes, progress=show)
    if len(problems) < count:
        found = f"only {counted(len(problems), 'problem')}" if problems else "no problem"
        shortfall = f"found {found} on {counted(size, 'point')} of {rules}: try a larger --size"
        if not problems:
            raise RunError(shortfall)
        warn(shortfall)
    return problems


def _from_games(arguments: Namespace) -> list[Problem]:
    spec, seconds = judge_from(arguments)
    with showing_progress("Reviewing") as show:
        reviews = games_from(arguments).review(spec, seconds, show)
    mistakes, problems = mistakes_in(reviews, arguments.player), []
    with showing_progress("Making problems") as show, open_judge(spec, seconds) as judge:
        for problem in islice(problems_from(mistakes, judge), arguments.count):
            problems.append(problem)
            most = min(len(mistakes), arguments.count or len(mistakes))
            show(f"{len(problems):,} of at most {most:,}", len(problems) / most)
    if not problems:
        raise RunError("the review found no mistakes to turn into problems, so nothing was written")
    return problems


def _test(arguments: Namespace) -> int:
    problems = list(read_problems(arguments.path, rules=arguments.rules))
    spec = EngineSpec.parse(arguments.engine)
    spec = replace(spec, options=options_from(arguments), assume_rules=arguments.assume_rules)
    if spec.engine:  # Report a misspelt name or option now, and not as a crash of the engine.
        checked_options(engine_class(spec.engine).OPTIONS, spec.options)
    build = fingerprint(spec)  # Taken first, since the author may edit the code during the run.
    limits, attempts = limits_from(arguments), []
    with (
        spec.open_program(arguments.seed or 0, arguments.timeout) as engine,
        showing_progress("Testing") as show,
    ):
        for attempt in attempt_each(problems, engine, limits):
            attempts.append(attempt)
            show(f"problem {attempt.number:,} of {len(problems):,}", len(attempts) / len(problems))

    history = History(arguments.path, spec.name)
    settings, last = _in_words(limits, spec), history.last()
    history.keep(Run.of(attempts, build, settings))
    changes = changes_since(last, attempts, build) if last else None
    score = Score(spec.name, settings, attempts, changes)
    print(score_json(score) if arguments.json else score_text(score), flush=True)
    if 100 * score.passed < arguments.fail_under * len(attempts):
        raise RunError(f"the score is under {format_number(arguments.fail_under)}%")
    return 0


def _in_words(limits: Limits, spec: EngineSpec) -> str:
    amounts = [f"{limits.seconds:g} s"] if limits.seconds else []
    amounts += [counted(limits.nodes, "node")] if limits.nodes else []
    amounts += [f"depth {limits.depth}"] if limits.depth else []
    options = "".join(f", {name}={value}" for name, value in spec.options.items())
    return f"at {' or '.join(amounts)} a move{options}"


def _percentage(text: str) -> float:
    if not 0 <= (value := number(text.removesuffix("%"))) <= 100:
        raise ArgumentTypeError(f"must be from 0 to 100, not {text}")
    return value
