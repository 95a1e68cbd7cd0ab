"""The engines that a page may ask for: the built-in ones, and those on the command line."""

from collections.abc import Sequence
from typing import NamedTuple

from alak_gtp.engine.registry import BUILT_IN, engine_class, published_ratings
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.errors import InputError
from alak_gtp.game.notation import shown
from alak_gtp.game.rules import DEFAULT_RULES, DEFAULT_SIZE, RULE_SETS
from alak_gtp.gtp.controller.handshake import set_board
from alak_gtp.gtp.controller.program import Program
from alak_gtp.process.errors import EngineRefusalError, ProcessError
from alak_gtp.study.review.judge import DEFAULT_JUDGE

PERSON = "person"  # What an address calls a player that is no engine.
DEFAULT_TIMEOUT = 30.0


class ListedEngine(NamedTuple):
    spec: EngineSpec
    group: str
    rating: int | None = None
    timeout: float = DEFAULT_TIMEOUT


class Catalogue:
    def __init__(self, specs: Sequence[EngineSpec] = (), timeout: float = DEFAULT_TIMEOUT) -> None:
        """Lists the engines of `specs`, which get `timeout`, and then the built-in ones."""
        self.engines: dict[str, ListedEngine] = {}
        self._rule_sets: dict[str, list[str]] = {}
        for spec in specs:
            if (spec.engine or "").lower() not in BUILT_IN:
                self._add(spec, timeout)
        ratings = published_ratings()
        for name in sorted(BUILT_IN, key=lambda name: not name.startswith("level-")):
            group = "Levels" if name.startswith("level-") else "Engines"
            rating = round(ratings[name]) if name in ratings else None
            self.engines[name] = ListedEngine(EngineSpec.parse(name), group, rating)

    def player(self, name: str) -> ListedEngine:
        """Looks a name up. A name from a page is never run, imported or opened."""
        if name not in self.engines:
            raise InputError(
                f"no engine is called {shown(name)} here. Choose another, "
                "or start alak serve again with --engine"
            )
        return self.engines[name]

    def analyst(self, name: str) -> ListedEngine:
        listed = self.player(name)
        return listed._replace(spec=DEFAULT_JUDGE) if name == DEFAULT_JUDGE.name else listed

    def rule_sets(self, name: str) -> list[str]:
        """Returns the rule sets that an engine plays. A program is started once, to ask it."""
        listed = self.player(name)
        if not listed.spec.engine and name not in self._rule_sets:
            try:
                self._rule_sets[name] = _ask_for_rule_sets(listed)
            except ProcessError:  # Its first move will show this fault, with its stderr.
                self._rule_sets[name] = [*RULE_SETS]
        return self._rule_sets.get(name, [*RULE_SETS])

    def check_rules(self, name: str, rules: str) -> None:
        """Refuses rules that an engine does not play. Any engine is taken to play the default."""
        if rules in RULE_SETS and rules != DEFAULT_RULES and rules not in self.rule_sets(name):
            raise InputError(
                f"the engine {name} does not play {rules}. Choose another engine, or other rules"
            )

    def _add(self, spec: EngineSpec, timeout: float) -> None:
        if spec.engine:
            engine_class(spec.engine)  # A mistake in it shows now, in the terminal.
        if spec.name in (*self.engines, *BUILT_IN, PERSON):
            raise InputError(f"the name {spec.name!r} is taken: choose another, as NAME=COMMAND")
        self.engines[spec.name] = ListedEngine(spec, "Yours", timeout=timeout)


def _ask_for_rule_sets(listed: ListedEngine) -> list[str]:
    program, played = Program(listed.spec.launch(), listed.timeout), [*RULE_SETS]
    try:
        program.greet(listed.spec.startup)
        for rules in RULE_SETS:
            try:
                set_board(
                    program.ask, program.listed, DEFAULT_SIZE, rules, listed.spec.assume_rules
                )
            except EngineRefusalError as refusal:
                if refusal.command.startswith("alak-rules"):  # It may only dislike the size.
                    played.remove(rules)
    finally:
        program.kill()
    return played
