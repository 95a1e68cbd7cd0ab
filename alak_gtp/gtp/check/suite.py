"""The checks in order, and how they are run."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from alak_gtp.gtp.check import extension_checks as extension
from alak_gtp.gtp.check import genmove_checks, gui_checks
from alak_gtp.gtp.check import protocol_checks as protocol
from alak_gtp.gtp.check.engine_under_test import EngineUnderTest
from alak_gtp.gtp.check.faults import FaultError, NotJudgedError
from alak_gtp.gtp.check.rule_checks import RULES, RuleExam


class Check(NamedTuple):
    name: str
    summary: str
    run: Callable[[EngineUnderTest], None]
    command: str = ""  # It applies only to engines that list this.


class Status(StrEnum):
    OK = "ok"
    FAIL = "FAIL"
    WARN = "WARN"
    SKIP = "skip"


class Result(NamedTuple):
    name: str
    summary: str
    status: Status
    fault: FaultError | None = None


def required_stages(exam: RuleExam) -> list[list[Check]]:
    """Returns the checks in stages. After a fault the rest are skipped, as they would repeat it."""
    return [
        [Check("start", "the program starts, and answers on stdout", protocol.start)],
        [Check("flush", "each reply is flushed to stdout", protocol.short_replies)],
        [Check("blank-line", "each reply ends with a blank line", protocol.long_replies)],
        [Check("commands", "the required commands succeed", protocol.required_commands)],
        [Check("ids", "a reply repeats its command's id", protocol.ids)],
        [Check("pipelining", "commands sent together are all answered", protocol.pipelining)],
        [Check(name, summary, partial(exam.judge, name)) for name, summary in RULES.items()],
        [Check("refusals", "a refused move changes nothing", exam.refusals)],
        [Check("random-games", "seeded random games agree with the referee", exam.random_games)],
        [Check("genmove", "its moves are legal, and go on its own board", genmove_checks.genmove)],
    ]


def _optional(command: str, summary: str, run: Callable[[EngineUnderTest], None]) -> Check:
    return Check(command, summary, run, command)


ADVISORY = [
    Check("command-list", "list_commands and known_command agree", protocol.command_list),
    Check("unknown-command", "an unknown command is refused", protocol.unknown_command),
    Check("comments", "comments and empty lines get no reply", protocol.comments),
    Check("spacing", "tabs, spaces, CR LF and split lines are read", protocol.spacing),
    Check("letter-case", "colours and moves are read in any case", gui_checks.spellings),
    Check("colours", "either colour may move at any time", gui_checks.either_colour),
    Check("arguments", "bad arguments fail, and change nothing", gui_checks.malformed_arguments),
    Check("error-text", "an illegal move gets the standard text", gui_checks.illegal_move_text),
    Check("sizes", "other sizes are played or refused", gui_checks.board_sizes),
    Check("game-over", "a finished game takes and gives passes", gui_checks.game_over),
    _optional("undo", "the last move is fully taken back", extension.undo),
    _optional("final_score", "finished games are scored correctly", extension.final_score),
    _optional("reg_genmove", "a legal move is named but not played", extension.reg_genmove),
    _optional("showboard", "the board is shown", extension.showboard),
    _optional("set_random_seed", "a seed is accepted", extension.set_random_seed),
    _optional("alak-rules", "the rule set is named", extension.alak_rules),
    _optional("alak-board", "its board is the referee's", extension.alak_board),
    _optional("alak-legal_moves", "its legal moves are the referee's", extension.alak_legal_moves),
    _optional("alak-last_search", "the last search is described", extension.alak_last_search),
    Check("clocks", "it moves within the time that it is given", genmove_checks.clocks),
    Check("quit", "quit is answered, and the program exits", protocol.quit_),
    Check("end-of-input", "the program exits when its input ends", protocol.end_of_input),
    Check("clean-output", "stdout carries nothing but replies", protocol.clean_output),
]


def run_suite(
    engine: EngineUnderTest, *, strict: bool, on_check: Callable[[str], object] = lambda _: None
) -> list[Result]:
    """Returns a result for each check that was reached, in order."""
    stages = required_stages(RuleExam(engine))
    required = [check for stage in stages for check in stage]
    results: dict[str, Result] = {}
    try:
        for stage in stages:
            for check in stage:
                on_check(check.name)
                result = _run(check, engine, Status.FAIL, patient=True)
                if result.fault and result.fault.blame not in ("", check.name):
                    blamed = next(each for each in required if each.name == result.fault.blame)
                    result = result._replace(name=blamed.name, summary=blamed.summary)
                results[result.name] = result
            if any(result.fault for result in results.values()):
                return [results[check.name] for check in required if check.name in results]
        for check in ADVISORY:
            on_check(check.name)
            severity = Status.FAIL if strict else Status.WARN
            results[check.name] = _run(check, engine, severity, patient=False)
    finally:
        engine.stop()
    return list(results.values())


def passed(results: Iterable[Result]) -> bool:
    return all(result.status is not Status.FAIL for result in results)


def _run(check: Check, engine: EngineUnderTest, severity: Status, *, patient: bool) -> Result:
    if check.command and check.command not in engine.listed:
        return Result(check.name, "not offered", Status.SKIP)
    engine.begin_check(patient=patient)
    try:
        check.run(engine)
    except NotJudgedError as reason:
        return Result(check.name, str(reason), Status.SKIP)
    except FaultError as fault:
        engine.stop()  # Whatever went wrong must not spoil the next check.
        return Result(check.name, check.summary, severity, fault)
    return Result(check.name, check.summary, Status.OK)
