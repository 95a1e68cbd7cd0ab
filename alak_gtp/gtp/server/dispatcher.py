"""Answers a line of GTP by calling its command's handler. It does no I/O of its own."""

from alak_gtp.errors import IllegalMoveError, InputError
from alak_gtp.gtp.framing import Command, CommandError, format_reply, parse_command
from alak_gtp.gtp.lines import InputLine
from alak_gtp.gtp.server import (
    alak_commands,
    analysis_commands,
    gogui_commands,
    setup_commands,
    standard_commands,
    time_commands,
)
from alak_gtp.gtp.server.request import Handler, Request
from alak_gtp.gtp.server.session import Controller, Session

_TAKES_VARARGS = 0x04  # `inspect.CO_VARARGS`; that module is too slow to import.


def _known_command(request: Request, name: str) -> str:
    return "true" if name in HANDLERS else "false"


def _list_commands(request: Request) -> str:
    return "\n".join(HANDLERS)


HANDLERS: dict[str, Handler] = {
    "known_command": _known_command,
    "list_commands": _list_commands,
    **standard_commands.HANDLERS,
    **time_commands.HANDLERS,
    **setup_commands.HANDLERS,
    **alak_commands.HANDLERS,
    **analysis_commands.HANDLERS,
    **gogui_commands.HANDLERS,
}


def respond(session: Session, controller: Controller, line: InputLine) -> str:
    """Returns the reply to `line`, apart from what its handler has streamed. It may be empty."""
    command = parse_command(line.text)
    if line.fault:
        return format_reply(
            command.id if command else "", f"syntax error: {line.fault}", success=False
        )
    if command is None:
        return ""
    request = Request(session, controller, command)
    try:
        text = _run_handler(request, command)
    except CommandError as error:
        if error.cause or request.streaming:
            controller.explain(f"{command.name}: {error.cause or error}")
        return "\n" if request.streaming else format_reply(command.id, str(error), success=False)
    if request.streaming:
        return f"{text}\n\n" if text else "\n"
    return format_reply(command.id, text)


def _run_handler(request: Request, command: Command) -> str:
    handler = HANDLERS.get(command.name)
    if handler is None:
        meant = command.name.lower()
        cause = f"command names are case-sensitive: write {meant}" if meant in HANDLERS else None
        raise CommandError("unknown command", cause)
    try:
        _check_argument_count(handler, command)
        return handler(request, *command.arguments) or ""
    except (CommandError, BrokenPipeError):
        raise
    except IllegalMoveError as error:
        raise CommandError("illegal move", error) from None
    except InputError as error:
        raise CommandError(f"syntax error: {error}") from None
    except Exception as error:  # A plug-in's bug must not cost a GUI its game.
        from traceback import format_exc

        raise CommandError(f"internal error: {error!r}", format_exc()) from None


def _check_argument_count(handler: Handler, command: Command) -> None:
    code = handler.__code__
    names = code.co_varnames[1 : code.co_argcount]
    given = len(command.arguments)
    if given < len(names) - len(handler.__defaults__ or ()):
        raise InputError(f"{command.name} is missing its {names[given].replace('_', ' ')}")
    if given > len(names) and not code.co_flags & _TAKES_VARARGS:
        raise InputError(f"{command.name} has too many arguments")
