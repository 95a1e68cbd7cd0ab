"""Checks of GTP itself, which need nothing of the game."""

from contextlib import suppress
from dataclasses import replace
from time import monotonic, sleep

from alak_gtp.game.notation import shown
from alak_gtp.game.rules import DEFAULT_RULES
from alak_gtp.gtp.check.findings import Exchange, FaultError
from alak_gtp.gtp.check.subject import Subject
from alak_gtp.gtp.controller.errors import ProcessError
from alak_gtp.gtp.controller.handshake import greet

REQUIRED_COMMANDS = (
    *("protocol_version", "name", "version", "known_command", "list_commands", "quit"),
    *("boardsize", "clear_board", "komi", "play", "genmove"),
)
NO_SUCH_COMMAND = "no_such_command"
_REQUIRED = "It is one of GTP's eleven required commands."


def start(subject: Subject) -> None:
    subject.time_start_up()


def short_replies(subject: Subject) -> None:
    _require_framing(subject, "name")
    _require_framing(subject, "komi 0")


def long_replies(subject: Subject) -> None:
    _require_framing(subject, "list_commands")


def required_commands(subject: Subject) -> None:
    subject.require_text("protocol_version", "2", "That is the version of GTP.")
    for command in ("name", "version", "known_command play"):
        subject.transcript = []
        subject.require(command, _REQUIRED)
    subject.transcript = []
    with subject.refusal_means(_REQUIRED):
        subject.offered = greet(subject.ask)
    subject.new_game()
    set_up = subject.transcript
    for komi in ("6.5", "-2", "0"):
        subject.transcript = set_up.copy()
        subject.require(f"komi {komi}", "Any finite komi must be accepted.")


def ids(subject: Subject) -> None:
    """`Subject` compares the id of every reply. The second A1 draws a refusal."""
    for line in ("7 name", "version", "42 list_commands", "3 komi 0", "1234567 protocol_version"):
        subject.transcript = subject.transcript[-1:] if line == "version" else []
        subject.ask(line)
    subject.new_game()
    for line in ("5 play B A1", "19 play W A1", "8 clear_board"):
        subject.ask(line)


def pipelining(subject: Subject) -> None:
    why = (
        "A tournament sends several commands in one write. Answer every line that has been "
        "read, in order, before waiting for more."
    )
    subject.connection()
    try:
        replies = subject.ask_at_once("komi 0\nprotocol_version\nkomi 0\n")
    except FaultError as fault:
        problem = "The engine did not answer each of three commands that came together."
        raise replace(fault, problem=problem, expected="3 replies", why=why, blame="") from None
    if replies[1].text != "2":
        raise subject.fault("The replies are out of order.", "`= 2` second", why)


def command_list(subject: Subject) -> None:
    lines = subject.require("list_commands", _REQUIRED).splitlines()
    names = [line.strip() for line in lines]
    if missing := [name for name in REQUIRED_COMMANDS if name not in names]:
        why = "Controllers learn from this list what they may send."
        raise subject.fault(f"No line is {missing[0]}.", "every command, one to a line", why)
    for name in [*names, NO_SUCH_COMMAND]:
        subject.transcript = []
        known = "true" if name in names else "false"
        subject.require_text(f"known_command {name}", known, "It must agree with list_commands.")
    if subject.rules != DEFAULT_RULES and "alak-rules" not in names:
        why = f"A tournament under {subject.rules} needs it, or else assume_rules in its config."
        raise subject.fault("The engine does not list alak-rules.", "alak-rules in the list", why)


def unknown_command(subject: Subject) -> None:
    why = "Controllers try commands that an engine may lack, and compare the error's text."
    for command in (NO_SUCH_COMMAND, f"12 {NO_SUCH_COMMAND} B A1"):
        subject.transcript = []
        if (text := subject.require_refusal(command, why)) != "unknown command":
            raise subject.fault(f"The error's text is {shown(text)}.", "? unknown command", why)


def comments(subject: Subject) -> None:
    for text, why in (
        ("protocol_version # why", "A # starts a comment, which runs to the end of the line."),
        ("protocol_version#why", "A # starts a comment, even with no space before it."),
        ("# name\nprotocol_version", "A line that holds only a comment gets no reply."),
        ("\nprotocol_version", "An empty line gets no reply, and is not the end of input."),
        (" \t\nprotocol_version", "A line of spaces and tabs gets no reply."),
    ):
        _require_version(subject, text, why)


def spacing(subject: Subject) -> None:
    for text, why in (
        ("protocol_version\r", "A controller on Windows ends its lines with CR LF."),
        ("4\tprotocol_version", "A tab separates words as a space does."),
        ("  4   protocol_version  ", "Any number of spaces may stand around a word."),
    ):
        _require_version(subject, text, why)
    subject.transcript = [Exchange("protocol_  (and the rest a moment later)", "")]
    with suppress(ProcessError):  # The next exchange reports it.
        subject.connection().process.write(b"protocol_", monotonic() + subject.brief_wait)
    sleep(0.05)
    subject.require_text("version", "2", "A line may arrive in pieces: wait for its newline.")


def quit_(subject: Subject) -> None:
    connection = subject.connection()
    subject.require("quit", "Like any command, it gets a reply.")
    if connection.process.wait(subject.brief_wait) is None:
        problem = f"The engine was still running {subject.brief_wait:.0f} s after `quit`."
        raise subject.fault(problem, "an exit", "Controllers wait for it, or have to kill it.")
    subject.stop()


def end_of_input(subject: Subject) -> None:
    why = "When its controller has gone, an engine answers what it has read, and exits."
    connection = subject.connection()
    subject.transcript = [Exchange("name  (then the input is closed)", "")]
    deadline = monotonic() + subject.brief_wait
    try:
        connection.process.write(b"name\n", deadline)
        connection.process.close_input()
        connection.receive(deadline)
    except ProcessError as error:
        raise subject.fault(f"The engine {error}.", "a reply to the last command", why) from None
    subject.transcript[0] = subject.transcript[0]._replace(printed=connection.printed)
    if connection.process.wait(subject.brief_wait) is None:
        problem = f"The engine was still running {subject.brief_wait:.0f} s after its input ended."
        raise subject.fault(problem, "an exit", why)
    subject.stop()


def clean_output(subject: Subject) -> None:
    if subject.untidy:
        subject.transcript = [subject.untidy]
        raise subject.fault(
            "The engine printed more than its reply to stdout, or left out the space after =.",
            "only `= TEXT` or `? TEXT`, and one blank line",
            "A tournament skips banners, chatter and extra blank lines, but many GUIs cannot. "
            "Print logs to stderr, and no blank line inside a reply.",
        )


def _require_framing(subject: Subject, command: str) -> None:
    subject.transcript = []
    try:
        subject.ask(command)
    except FaultError as fault:
        raise replace(fault, blame=fault.blame or "commands") from None


def _require_version(subject: Subject, text: str, why: str) -> None:
    subject.transcript = []
    try:
        (reply,) = subject.ask_at_once(text + "\n")
    except FaultError as fault:
        raise replace(fault, why=why) from None
    if not reply.success or reply.text != "2":
        raise subject.fault(f"The engine answered {shown(reply.text)}.", "one reply, `2`", why)
