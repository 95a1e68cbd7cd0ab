"""Names and writes the engines' logs in a results folder."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from alak_gtp.system.atomic_write import replacing
from alak_tournament.logs import MAX_STDERR_BYTES, Kind, LogText, shortened
from alak_tournament.names import slug


def log_name(kind: Kind, engine: str, number: int) -> str:
    """Returns a log file's name. The number tells apart engines whose names start alike."""
    return f"{kind}-{number}-{slug(engine)}.log"


def write_logs(folder: Path, numbers: Mapping[str, int], texts: Iterable[LogText]) -> None:
    """Appends each text to its engine's log. `numbers` are the manifest's `log_numbers`."""
    for engine, kind, data in texts:
        path = folder / log_name(kind, engine, numbers[engine])
        with open(path, "ab") as log:
            if kind == "gtp" or log.tell() + len(data) <= MAX_STDERR_BYTES:
                log.write(data if log.tell() else data.removeprefix(b"\n"))
                continue
        kept = shortened(path.read_bytes() + data)
        with replacing(path) as file:
            file.write(kept)
