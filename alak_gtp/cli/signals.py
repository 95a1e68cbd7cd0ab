"""How a command that runs other programs is stopped."""

import signal
import sys
from collections.abc import Callable
from typing import Any


def stop_as_on_ctrl_c() -> None:
    """Makes each signal that asks us to stop raise `KeyboardInterrupt`."""
    _handle(("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"), signal.default_int_handler)


def exit_on_signals() -> None:
    """Makes SIGTERM and SIGHUP exit through `finally` blocks, so no engine is left behind."""
    _handle(("SIGTERM", "SIGHUP"), lambda number, _: sys.exit(128 + number))


def _handle(names: tuple[str, ...], handler: Callable[[int, Any], object]) -> None:
    """Sets the handler for these signals. Under nohup, a hang-up stays ignored."""
    for name in names:
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, handler)
