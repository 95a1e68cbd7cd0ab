"""Hides the values of an engine's environment, which may be secrets, in what it prints."""

import re
from collections.abc import Iterator, Mapping

SHORTEST_SECRET = 4  # Hiding `1` or `on` would protect nothing, and garble much.


class Mask:
    """Replaces each variable's value with `$NAME`."""

    def __init__(self, environment: Mapping[str, str] | None) -> None:
        self._names = {
            _encoded(form): _encoded(f"${name}")
            for name, value in (environment or {}).items()
            for form in _forms(value)
            if len(form) >= SHORTEST_SECRET
        }
        longest_first = sorted(self._names, key=len, reverse=True)
        self._pattern = re.compile(b"|".join(map(re.escape, longest_first)) or b"(?!)")
        self._held = b""

    def text(self, text: str) -> str:
        return self.data(_encoded(text)).decode(errors="replace") if self._names else text

    def data(self, data: bytes) -> bytes:
        return self._pattern.sub(lambda found: self._names[found[0]], data)

    def cut_short(self, data: bytes) -> bytes:
        """Masks output that may have broken off in the middle of a value."""
        start, name = self._unfinished(data)
        if len(data) - start < SHORTEST_SECRET:
            return self.data(data)
        return self.data(data[:start]) + name

    def stream(self, data: bytes) -> bytes:
        """Masks the next part of a stream, holding back a value's possible start. b"" ends it."""
        if not self._names:
            return data
        held = self._held + data
        cut = self._unfinished(held)[0] if data else len(held)
        self._held = held[cut:]
        return self.data(held[:cut]) if data else self.cut_short(held)

    def _unfinished(self, data: bytes) -> tuple[int, bytes]:
        """Returns where the end of `data` starts to spell a value, and that value's name."""
        whole = [found.span() for found in self._pattern.finditer(data)]
        earliest = len(data), b""
        for secret, name in self._names.items():
            start = max(len(data) - len(secret), -1)
            while 0 <= (start := data.find(secret[:1], start + 1)) < earliest[0]:
                if secret.startswith(data[start:]) and not any(a < start < b for a, b in whole):
                    earliest = start, name
        return earliest


def _forms(value: str) -> Iterator[str]:
    """Yields a value as it is, as an error message would quote it, and line by line."""
    from json import dumps

    yield from (value, repr(value)[1:-1], dumps(value)[1:-1])
    yield from (line.strip() for line in re.split(r"[\x00-\x1f\x7f]", value))


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
