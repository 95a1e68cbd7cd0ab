"""The transcript that `alak gtp --log` keeps."""

import os
from datetime import datetime

from alak_gtp.errors import InputError, warn
from alak_gtp.system.text import visible


class Log:
    """Appends whole lines, each with our pid, since GoGui runs three copies of an engine."""

    def __init__(self, path: str) -> None:
        try:
            self._file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666)
        except OSError as error:
            raise InputError(f"cannot write the log {path}: {error.strerror}") from None
        self._broken = False

    def record(self, direction: str, text: str) -> None:
        if self._broken:
            return
        prefix = f"{datetime.now().isoformat(' ', 'milliseconds')} {os.getpid()} {direction}"
        lines = text.removesuffix("\n").split("\n")
        entry = "".join(f"{prefix} {visible(line)}\n" for line in lines)
        try:
            os.write(self._file, entry.encode())
        except OSError as error:  # A full disk must not end the game.
            self._broken = True
            warn(f"the log stops here: {error.strerror}")
