"""Checks of GTP itself, which need nothing of the game."""

from contextlib import suppress
from dataclasses import replace
from time import monotonic, sleep

from alak_gtp.game.notation import shown
from alak_gtp.game.rules import DEFAULT_RULES
from alak_gtp.gtp.check.engine_under_test import EngineUnderTest
from alak_gtp.gtp.check.faults import Exchange, FaultError
from alak_gtp.gtp.controller.handshake import listed_commands
from alak_gtp.process.errors import ProcessError

REQUIRED_COMMANDS = (
    *("protocol_version", "name", "version", "known_command", "list_commands", "quit"),
    *("boardsize", "clear_board", "komi", "play", "genmove"),
)
NO_SUCH_COMMAND = "no_such_command"
_REQUIRED = "It is one of GTP's eleven required commands."


def start(engine: EngineUnderTest) -> None:
    engine.time_start_up()


def short_replies(engine: EngineUnderTest) -> None:
    _require_framing(engine, "name")
    _require_framing(engine, "komi 0")


def long_replies(engine: EngineUnderTest) -> None:
    _require_framing(engine, "list_commands")


def required_commands(engine: EngineUnderTest) -> None:
    engine.require_text("protocol_version", "2", "That is the version of GTP.")
    for command in ("name", "version", "known_command play"):
        engine.transcript = []
        engine.require(command, _REQUIRED)
    engine.transcript = []
    with engine.refusal_means(_REQUIRED):
        engine.listed = listed_commands(engine.ask)
    engine.new_game()
    set_up = engine.transcript
    for komi in ("6.5", "-2", "0"):
        engine.transcript = set_up.copy()
        engine.require(f"komi {komi}", "Any finite komi must be accepted.")


def ids(engine: EngineUnderTest) -> None:
    """Sends commands with ids, which `EngineUnderTest` compares. The second A1 is refused."""
    for line in ("7 name", "version", "42 list_commands", "3 komi 0", "1234567 protocol_version"):
        engine.transcript = engine.transcript[-1:] if line == "version" else []
        engine.ask(line)
    engine.new_game()
    for line in ("5 play B A1", "19 play W A1", "8 clear_board"):
        engine.ask(line)


def pipelining(engine: EngineUnderTest) -> None:
    why = (
        "A tournament sends several commands in one write. Answer every line that has been "
        "read, in order, before waiting for more."
    )
    engine.connection()
    try:
        replies = engine.ask_at_once("komi 0\nprotocol_version\nkomi 0\n")
    except FaultError as fault:
        problem = "The engine did not answer each of three commands that came together."
        raise replace(fault, problem=problem, expected="3 replies", why=why, blame="") from None
    if replies[1].text != "2":
        raise engine.fault("The replies are out of order.", "`= 2` second", why)


def command_list(engine: EngineUnderTest) -> None:
    lines = engine.require("list_commands", _REQUIRED).splitlines()
    names = [line.strip() for line in lines]
    if missing := [name for name in REQUIRED_COMMANDS if name not in names]:
        why = "Controllers learn from this list what they may send."
        raise engine.fault(f"No line is {missing[0]}.", "every command, one to a line", why)
    for name in [*names, NO_SUCH_COMMAND]:
        engine.transcript = []
        known = "true" if name in names else "false"
        engine.require_text(f"known_command {name}", known, "It must agree with list_commands.")
    if engine.rules != DEFAULT_RULES and "alak-rules" not in names:
        why = f"A tournament under {engine.rules} needs it, or else assume_rules in its config."
        raise engine.fault("The engine does not list alak-rules.", "alak-rules in the list", why)


def unknown_command(engine: EngineUnderTest) -> None:
    why = "Controllers try commands that an engine may lack, and compare the error's text."
    for command in (NO_SUCH_COMMAND, f"12 {NO_SUCH_COMMAND} B A1"):
        engine.transcript = []
        if (text := engine.require_refusal(command, why)) != "unknown command":
            raise engine.fault(f"The error's text is {shown(text)}.", "? unknown command", why)


def comments(engine: EngineUnderTest) -> None:
    for text, why in (
        ("protocol_version # why", "A # starts a comment, which runs to the end of the line."),
        ("protocol_version#why", "A # starts a comment, even with no space before it."),
        ("# name\nprotocol_version", "A line that holds only a comment gets no reply."),
        ("\nprotocol_version", "An empty line gets no reply, and is not the end of input."),
        (" \t\nprotocol_version", "A line of spaces and tabs gets no reply."),
    ):
        _require_version(engine, text, why)


def spacing(engine: EngineUnderTest) -> None:
    for text, why in (
        ("protocol_version\r", "A controller on Windows ends its lines with CR LF."),
        ("4\tprotocol_version", "A tab separates words as a space does."),
        ("  4   protocol_version  ", "Any number of spaces may stand around a word."),
    ):
        _require_version(engine, text, why)
    engine.transcript = [Exchange("protocol_  (and the rest a moment later)", "")]
    with suppress(ProcessError):  # The next exchange reports it.
        engine.connection().process.write(b"protocol_", monotonic() + engine.brief_wait)
    sleep(0.05)
    engine.require_text("version", "2", "A line may arrive in pieces: wait for its newline.")


def quit_(engine: EngineUnderTest) -> None:
    connection = engine.connection()
    engine.require("quit", "Like any command, it gets a reply.")
    if connection.process.wait(engine.brief_wait) is None:
        problem = f"The engine was still running {engine.brief_wait:.0f} s after `quit`."
        raise engine.fault(problem, "an exit", "Controllers wait for it, or have to kill it.")
    engine.stop()


def end_of_input(engine: EngineUnderTest) -> None:
    why = "When its controller has gone, an engine answers what it has read, and exits."
    connection = engine.connection()
    engine.transcript = [Exchange("name  (then the input is closed)", "")]
    deadline = monotonic() + engine.brief_wait
    try:
        connection.process.write(b"name\n", deadline)
        connection.process.close_input()
        connection.receive(deadline)
    except ProcessError as error:
        raise engine.fault(f"The engine {error}.", "a reply to the last command", why) from None
    engine.transcript[0] = engine.transcript[0]._replace(printed=connection.printed)
    if connection.process.wait(engine.brief_wait) is None:
        problem = f"The engine was still running {engine.brief_wait:.0f} s after its input ended."
        raise engine.fault(problem, "an exit", why)
    engine.stop()


def clean_output(engine: EngineUnderTest) -> None:
    if engine.stray_output:
        engine.transcript = [engine.stray_output]
        raise engine.fault(
            "The engine printed more than its reply to stdout, or left out the space after =.",
            "only `= TEXT` or `? TEXT`, and one blank line",
            "A tournament skips banners, debug output and extra blank lines, but many GUIs cannot. "
            "Print logs to stderr, and no blank line inside a reply.",
        )


def _require_framing(engine: EngineUnderTest, command: str) -> None:
    engine.transcript = []
    try:
        engine.ask(command)
    except FaultError as fault:
        raise replace(fault, blame=fault.blame or "commands") from None


def _require_version(engine: EngineUnderTest, text: str, why: str) -> None:
    engine.transcript = []
    try:
        (reply,) = engine.ask_at_once(text + "\n")
    except FaultError as fault:
        raise replace(fault, why=why) from None
    if not reply.success or reply.text != "2":
        raise engine.fault(f"The engine answered {shown(reply.text)}.", "one reply, `2`", why)
