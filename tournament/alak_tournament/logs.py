"""Collects engines' stderr and GTP in a worker, until the runner takes the text to write it."""

import threading
from datetime import datetime
from typing import Literal, NamedTuple

from alak_gtp.process.masking import Mask
from alak_gtp.system.text import printable

MAX_STDERR_BYTES = 2**20
_CUT = b"\n[The middle of this log has been left out.]\n"

Kind = Literal["stderr", "gtp"]


class LogText(NamedTuple):
    engine: str
    kind: Kind
    data: bytes


class LogBuffer:
    """Holds a log's text until the runner takes it. Any thread may add to it."""

    def __init__(self, engine: str, kind: Kind) -> None:
        self._engine = engine
        self._kind: Kind = kind
        self._lock = threading.Lock()
        self._data = bytearray()
        self._heading = ""

    def mark(self, heading: str) -> None:
        """Sets a heading, which is written only if some text follows it."""
        self._heading = heading

    def add(self, data: bytes) -> None:
        with self._lock:
            if heading := self._heading:
                self._heading = ""
                self._data += f"\n[{printable(heading)}]\n".encode()
            self._data += data
            if self._kind == "stderr" and len(self._data) > MAX_STDERR_BYTES:
                self._data[:] = shortened(self._data)

    def take(self) -> list[LogText]:
        with self._lock:
            data, self._data = self._data, bytearray()
        return [LogText(self._engine, self._kind, bytes(data))] if data else []


class Transcript:
    """Logs one process's GTP as timed lines: `>` to the engine, and `<` from it."""

    def __init__(self, log: LogBuffer, mask: Mask) -> None:
        self._log = log
        self._mask = mask
        self._unfinished = b""

    def sent(self, data: bytes) -> None:
        self._add(">", self._mask.data(data))

    def read(self, data: bytes) -> None:
        # Only whole lines are written, since the mask would miss a secret that was split.
        lines, line_end, self._unfinished = (self._unfinished + data).rpartition(b"\n")
        self._add("<", self._mask.data(lines + line_end))

    def close(self) -> None:
        self._add("<", self._mask.cut_short(self._unfinished))

    def _add(self, arrow: str, data: bytes) -> None:
        if data:
            start = f"{datetime.now():%H:%M:%S.%f} {arrow}"
            lines = (line.decode(errors="replace") for line in data.splitlines())
            text = "".join(f"{start} {printable(line)}".rstrip() + "\n" for line in lines)
            self._log.add(text.encode())


def shortened(log: bytes | bytearray) -> bytes:
    """Returns a log's beginning and end, with room to grow before it must be cut again."""
    kept = MAX_STDERR_BYTES * 3 // 8
    return b"".join([log[:kept], _CUT, log[-kept:]])
