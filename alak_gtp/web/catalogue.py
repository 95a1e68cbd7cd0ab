"""The engines that a page may ask for: the built-in ones, and those on the command line."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from alak_gtp.errors import InputError
from alak_gtp.game.notation import shown
from alak_gtp.machine import module_command
from alak_gtp.registry import BUILT_IN, engine_class, published_ratings
from alak_gtp.review.judge import DEFAULT_JUDGE, DEFAULT_JUDGE_OPTIONS
from alak_gtp.specs import Spec

PERSON = "person"  # What an address calls a player that is no engine.
DEFAULT_TIMEOUT = 30.0


class Offer(NamedTuple):
    """Ours run as programs too, so that one which hangs can be killed, and none holds the GIL."""

    name: str
    command: tuple[str, ...]
    group: str
    rating: int | None = None
    timeout: float = DEFAULT_TIMEOUT


class Catalogue:
    def __init__(self, specs: Sequence[Spec] = (), timeout: float = DEFAULT_TIMEOUT) -> None:
        """`timeout` is for the engines of `specs`."""
        self.programs: dict[str, Offer] = {}
        for spec in specs:
            if spec.command or spec.name.lower() not in BUILT_IN:
                self._add(spec, timeout)
        ratings = published_ratings()
        for name in sorted(BUILT_IN, key=lambda name: not name.startswith("level-")):
            group = "Levels" if name.startswith("level-") else "Engines"
            rating = round(ratings[name]) if name in ratings else None
            self.programs[name] = Offer(name, _our_command(name), group, rating)

    def player(self, name: str) -> Offer:
        """A name only ever picks from the catalogue: it is never run, imported or opened."""
        if name not in self.programs:
            raise InputError(
                f"no engine is called {shown(name)} here: give it to alak serve with --engine"
            )
        return self.programs[name]

    def analyst(self, name: str) -> Offer:
        program = self.player(name)
        if name == DEFAULT_JUDGE:
            return program._replace(command=_our_command(name, DEFAULT_JUDGE_OPTIONS))
        return program

    def _add(self, spec: Spec, timeout: float) -> None:
        if not spec.command:
            engine_class(spec.name)  # A mistake in it shows now, in the terminal.
        if spec.label in (*self.programs, *BUILT_IN, PERSON):
            raise InputError(f"the name {spec.label!r} is taken: choose another, as NAME=COMMAND")
        command = spec.command or _our_command(spec.name)
        self.programs[spec.label] = Offer(spec.label, command, "Yours", timeout=timeout)


def _our_command(name: str, options: Mapping[str, object] | None = None) -> tuple[str, ...]:
    flags = (f"--option={key}={value}" for key, value in (options or {}).items())
    return *module_command("alak_gtp"), "gtp", *flags, "--", name
