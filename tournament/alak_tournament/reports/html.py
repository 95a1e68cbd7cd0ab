"""report.html: one file that needs no network, however many games it holds."""

import base64
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import BinaryIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from alak_gtp.game.notation import COLUMNS
from alak_gtp.game.rules import RULE_SETS, rules_named
from alak_gtp.system.text import printable
from alak_gtp.web import PAGE
from alak_tournament.reports import charts, conditions, tables, wording
from alak_tournament.reports.archive import BATCH_GAMES, FIRST_POINT, GameArchive, packed
from alak_tournament.reports.details import TICKS_PER_SECOND, printable_log
from alak_tournament.reports.submissions import Submissions, failures
from alak_tournament.statistics.summary import Summary
from alak_tournament.storage.manifest import Manifest

REPORT_PAGE = Path(__file__).with_name("page")
_SOURCES = {"report": REPORT_PAGE, "viewer": PAGE / "viewer"}
_LIVE_PARTS = ("overview", "standings", "conduct", "notes")


def write_page(
    page: BinaryIO,
    summary: Summary,
    manifest: Manifest | None,
    games: GameArchive | None,
    submissions: Submissions,
    *,
    is_public: bool = False,
) -> None:
    """Writes the report. Without `games` it is the Watch page, which asks `alak serve` for them.

    With `is_public`, it leaves out the engines' commands.
    """
    pairings = [tables.pairing(match) for match in summary.matches] if games else []
    figures = _figures(summary, manifest, submissions, is_public) | {"pairings": packed(pairings)}
    write_template(page, "report.html", figures, manifest, games)


def write_template(
    page: BinaryIO,
    template: str,
    figures: Mapping[str, object],
    manifest: Manifest | None,
    games: GameArchive | None,
    owner: str = "",
) -> None:
    """Writes any page that extends base.html, with the scripts and styles inside it.

    With an `owner`, the games are filtered from that engine's side.
    """
    pieces = (
        _templates()
        .get_template(template)
        .generate(
            figures,
            is_live=games is None,
            is_unfinished=bool(games is not None and manifest and manifest.is_unfinished),
            owner=owner,
            batches=games.batches() if games else [],
            modules={"imports": _modules()},
            icon=_data_url("image/svg+xml", (PAGE / "viewer" / "logo.svg").read_text("utf-8")),
            constants={
                "columns": COLUMNS,
                "rules": {name: rules_named(name)._asdict() for name in RULE_SETS},
                "firstPoint": FIRST_POINT,
                "ticksPerSecond": TICKS_PER_SECOND,
                "batchGames": BATCH_GAMES,
                "isLive": games is None,
                "owner": printable(owner),
            },
        )
    )
    page.writelines(piece.encode(errors="replace") for piece in pieces)


def live_parts(
    summary: Summary, manifest: Manifest | None, submissions: Submissions
) -> dict[str, str]:
    """Returns the HTML that changes as games are played, by the id of the element that holds it."""
    figures = _figures(summary, manifest, submissions, is_public=False)
    return {name: _templates().get_template(f"{name}.html").render(figures) for name in _LIVE_PARTS}


def _figures(
    summary: Summary, manifest: Manifest | None, submissions: Submissions, is_public: bool
) -> dict[str, object]:
    shows_ratings = tables.shows_ratings(summary)
    return {
        "heading": wording.heading(summary),
        "sprt": summary.sprt,
        "verdict": wording.verdict(summary),
        "test": summary.sprt and charts.sprt_chart(summary.sprt),
        "engines": manifest and conditions.engines(manifest, with_commands=not is_public),
        "terms": manifest and conditions.terms(manifest),
        "field": summary.standings,
        "standings": tables.standings(summary, manifest),
        "ratings": shows_ratings and charts.rating_chart(summary),
        "match": not shows_ratings and tables.matches(summary),
        "match_headers": tables.MATCH_HEADERS,
        "conduct": tables.conduct(summary),
        "failures": failures(submissions),
        "match_key": wording.MATCH_KEY,
        "notes": wording.notes(summary),
    }


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(list(_SOURCES.values())),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"printable": printable, "printable_log": printable_log}
    return environment


@cache
def _modules() -> dict[str, str]:
    """Returns an import map of data URLs. Their `./` imports are renamed, or they would fail."""
    return {
        f"{name}/{path.name}": _data_url(
            "text/javascript", path.read_text("utf-8").replace(' from "./', f' from "{name}/')
        )
        for name, folder in _SOURCES.items()
        for path in sorted(folder.glob("*.js"))
    }


def _data_url(kind: str, text: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(text.encode()).decode()}"
