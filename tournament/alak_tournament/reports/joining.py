"""The games of one results folder or of several, as one tournament."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from alak_gtp.engine.registry import published_ratings
from alak_gtp.errors import unknown_name
from alak_tournament.names import composed, spelled_as
from alak_tournament.records import GameRecord
from alak_tournament.settings import Anchor
from alak_tournament.statistics.digests import digest
from alak_tournament.statistics.summary import Summary, summarise
from alak_tournament.statistics.tally import Tally
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.manifest import EngineEntry, Manifest

_HOW_IT_RUNS = ("engine", "command", "options", "startup", "setup")
_LIMITS = ("nodes", "depth", "pace")
_TAG_LENGTH = 6


class Joined:
    """Reads the folders as one tournament.

    Game ids continue from one folder to the next. A name with several builds becomes `NAME@TAG`.
    """

    def __init__(self, folders: Sequence[Folder]) -> None:
        self.folders = list({folder.path.resolve(): folder for folder in folders}.values())
        self._manifests = manifests = [folder.manifest() for folder in self.folders]
        self.manifest = manifests[0] if len(manifests) == 1 else None
        self.torn: set[Path] = set()  # Folders whose last record was found cut short.
        self._counts: dict[Path, int] = {}
        self._labels = _labels(manifests)
        if len(self.folders) > 1:
            self._labels = _spelled_alike(self.folders, self._labels)

    def builds(self) -> dict[str, list[Folder]]:
        """Returns the folders in which each `NAME@TAG` played."""
        found = defaultdict(list)
        for folder, labels in zip(self.folders, self._labels, strict=True):
            for name, label in labels.items():
                if composed(label) != composed(name):
                    found[label].append(folder)
        return dict(sorted(found.items()))

    def games(self) -> Iterator[GameRecord]:
        """Yields the same games each time, though a runner may be adding more."""
        pairs = 0
        for folder, labels in zip(self.folders, self._labels, strict=True):
            earlier, records, count = pairs, folder.games(), 0
            for record in islice(records, self._counts.get(folder.path)):
                count += 1
                pairs = max(pairs, earlier + max(record.pair, record.id // 2) + 1)
                yield record if len(self.folders) == 1 else _renumbered(record, earlier, labels)
            self._counts[folder.path] = count
            if records.is_torn:
                self.torn.add(folder.path)

    def summary(self, anchor: Anchor | None = None) -> Summary:
        """Returns every figure. Only a single folder has an SPRT, or an anchor of its own."""
        references = (
            labels.get(name, name)
            for manifest, labels in zip(self._manifests, self._labels, strict=True)
            for name in (manifest.references if manifest else ())
        )
        tally = Tally((label for labels in self._labels for label in labels.values()), references)
        for record in self.games():
            tally.add(record)
        if anchor:
            anchor = replace(anchor, name=spelled_as(anchor.name, tally.engines))
            if anchor.name not in tally.engines:
                raise unknown_name("engine", anchor.name, list(tally.engines))
        own = self.manifest
        return summarise(tally, own.sprt if own else None, anchor or (own.anchor if own else None))


def _labels(manifests: list[Manifest | None]) -> list[dict[str, str]]:
    """Returns, for each folder, the label of each engine: its name, or else `NAME@TAG`."""
    fields = [manifest.engines if manifest else [] for manifest in manifests]
    by_name = defaultdict(list)
    for engine in chain.from_iterable(fields):
        by_name[composed(engine.name)].append(engine)
    shared = {
        name
        for name, engines in by_name.items()
        if len(engines) > 1 and len(set(map(build_tag, engines))) > 1
    }
    return [
        {e.name: f"{e.name}@{build_tag(e)}" if composed(e.name) in shared else e.name for e in each}
        for each in fields
    ]


def _spelled_alike(folders: list[Folder], labels: list[dict[str, str]]) -> list[dict[str, str]]:
    """Returns the labels, each in the Unicode form of the first folder that has it."""
    known: dict[str, None] = {}
    alike = []
    for folder, listed in zip(folders, labels, strict=True):
        # Without settings.json, only the records say who played.
        own = listed or {name: name for game in folder.games() for name in (game.black, game.white)}
        respelled = {name: spelled_as(label, known) for name, label in own.items()}
        # An earlier release let both forms enter one tournament, as two engines.
        alike.append(respelled if len(set(respelled.values())) == len(own) else own)
        known |= dict.fromkeys(alike[-1].values())
    return alike


def build_tag(engine: EngineEntry) -> str:
    """Returns a short digest of an engine's code, its options, and any limits that affect it."""
    player: list[object] = [engine.build, *map(engine.settings.get, _HOW_IT_RUNS)]
    if engine.settings.get("engine") not in published_ratings():
        player += [engine.time and engine.time.control, *map(engine.settings.get, _LIMITS)]
    return digest(json.dumps(composed(player), sort_keys=True)).hex()[:_TAG_LENGTH]


def _renumbered(record: GameRecord, pairs: int, labels: dict[str, str]) -> GameRecord:
    return replace(
        record,
        id=record.id + 2 * pairs,
        pair=record.pair + pairs,
        black=labels.get(record.black, record.black),
        white=labels.get(record.white, record.white),
    )
