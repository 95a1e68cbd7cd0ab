"""Remembers when each thing on the page last changed, so that a page gets only what it lacks."""

from collections.abc import Hashable
from itertools import takewhile
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_SHORT_PART_LENGTH = 2000


class Journal(Generic[Key, Value]):
    """A mapping whose values each have the revision at which they last changed."""

    def __init__(self) -> None:
        self._entries: dict[Key, tuple[int, Value]] = {}  # The latest is last.

    def put(self, key: Key, value: Value, revision: int) -> None:
        if key not in self._entries or self._entries[key][1] != value:
            self._entries.pop(key, None)
            self._entries[key] = revision, value

    def since(self, revision: int) -> dict[Key, Value]:
        newer = takewhile(lambda item: item[1][0] > revision, reversed(self._entries.items()))
        return {key: value for key, (_, value) in newer}


class Parts:
    """Tracks the page's HTML line by line, under the id of the element that holds each part."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._lines: dict[str, Journal[int, str]] = {}

    def put(self, name: str, text: str, revision: int) -> None:
        if name not in self._texts or self._texts[name].count("\n") != text.count("\n"):
            self._lines[name] = Journal()
        self._texts[name] = text
        for number, line in enumerate(text.split("\n")):
            self._lines[name].put(number, line, revision)

    def since(self, revision: int) -> dict[str, str | dict[int, str]]:
        """Returns each part that has changed: its new lines by number, or if short, all of it."""
        news: dict[str, str | dict[int, str]] = {}
        for name, text in self._texts.items():
            if lines := self._lines[name].since(revision):
                is_all_new = len(lines) == text.count("\n") + 1
                news[name] = text if is_all_new or len(text) < _SHORT_PART_LENGTH else lines
        return news
