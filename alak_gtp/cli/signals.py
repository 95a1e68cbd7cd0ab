"""How a command that runs other programs is stopped."""

import signal


def stop_as_on_ctrl_c() -> None:
    """Every signal to stop raises `KeyboardInterrupt`. Under nohup, a hang-up stays ignored."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, signal.default_int_handler)
