"""The report's tables as rows of text, for the terminal and the page to lay out."""

from alak_gtp.system.text import printable
from alak_gtp.terminal.tables import TextTable
from alak_tournament.reports import wording
from alak_tournament.statistics.summary import Match, Summary
from alak_tournament.storage.manifest import Manifest

MATCH_HEADERS = ["Engine", "Against", "Elo", "95% interval", "LOS", "Pairs 0..2"]
_RUNS_SHOWN = 7


def shows_ratings(summary: Summary) -> bool:
    """Returns False for a match of two with no anchor, which shows only the Elo difference."""
    return len(summary.matches) != 1 or summary.anchor is not None


def standings(summary: Summary, manifest: Manifest | None = None) -> TextTable:
    rows = [
        [
            wording.rank(row),
            row.name,
            wording.elo(row.elo),
            "anchor"
            if summary.anchor and summary.anchor.name == row.name
            else wording.interval(row.elo_low, row.elo_high),
            f"{row.games:,}",
            wording.percent(row.score),
            str(row.as_black + row.as_white),
        ]
        for row in summary.standings
    ]
    headers = ["#", "Engine", "Elo", "95% interval", "Games", "Score", "W-D-L"]
    if not shows_ratings(summary):
        for row in (headers, *rows):
            del row[2:4]
    if len(history := rank_history(manifest)) > 1:
        headers.append("Rank by run" if len(history) <= _RUNS_SHOWN else "Rank in recent runs")
        for row, standing in zip(rows, summary.standings, strict=True):
            ranks = wording.ranks(standing.name, history[-_RUNS_SHOWN:])
            row.append("" if standing.is_reference else ranks)
    if known := commits(manifest):
        headers.append("Commit")
        for row, standing in zip(rows, summary.standings, strict=True):
            row.append(wording.commit(known.get(standing.name, "")))
    return TextTable("Standings", headers, rows, (1,))


def rank_history(manifest: Manifest | None) -> list[dict[str, int]]:
    """Returns the ranks after each run, the earliest first."""
    return [run.ranks for run in manifest.runs if run.ranks] if manifest else []


def commits(manifest: Manifest | None) -> dict[str, str]:
    return {each.name: each.commit for each in manifest.engines if each.commit} if manifest else {}


def crosstable(summary: Summary) -> TextTable:
    results = summary.crosstable()
    rows = [
        [
            wording.rank(row),
            row.name,
            *(str(results.get((row.name, other.name), "")) for other in summary.standings),
        ]
        for row in summary.standings
    ]
    headers = ["#", "Engine", *(f"vs {row.rank or row.name}" for row in summary.standings)]
    return TextTable("Crosstable (wins-draws-losses)", headers, rows, (1,))


def matches(summary: Summary) -> TextTable:
    rows = [[each.first, each.second, *match_figures(each)] for each in summary.matches]
    return TextTable("Head to head", MATCH_HEADERS, rows, (0, 1))


def match_figures(match: Match, *, for_second: bool = False) -> list[str]:
    """Returns the Elo, interval, LOS and pairs, from the side of one of its engines."""
    elo, low, high, los = match.elo, match.elo_low, match.elo_high, match.los
    if for_second:
        elo, low, high, los = elo and -elo, high and -high, low and -low, 1 - los
    return [
        wording.elo(elo),
        wording.interval(low, high) if match.games else "both lost",
        wording.likelihood(los) if match.games else wording.NONE,
        " ".join(map(str, match.pairs[:: -1 if for_second else 1])),
    ]


def pairing(match: Match) -> list[object]:
    """Returns a match for the page's script: two names, then each side's results and figures."""
    both = match.double_forfeits
    return [
        printable(match.first),
        printable(match.second),
        [match.wins, match.draws, match.losses + both, *match_figures(match)],
        [match.losses, match.draws, match.wins + both, *match_figures(match, for_second=True)],
    ]


def conduct(summary: Summary) -> TextTable:
    rows = [
        [
            row.name,
            str(row.as_black),
            str(row.as_white),
            wording.duration(row.seconds),
            wording.duration(row.cpu_seconds),
            wording.time_per_move(row),
            wording.memory(row.peak_memory),
            wording.counts(row.forfeits),
        ]
        for row in summary.standings
    ]
    headers = ["Engine", "As Black", "As White", "Clock", "Processor", "A move"]
    headers += ["Peak memory", "Forfeits"]
    if all(row.peak_memory is None for row in summary.standings):
        for row in (headers, *rows):
            del row[-2]
    return TextTable("Colours, time and forfeits", headers, rows, (0, len(headers) - 1))
