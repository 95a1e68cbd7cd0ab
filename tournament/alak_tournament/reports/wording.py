"""Formats figures and notes for people. The terminal and the page both use it."""

from collections.abc import Mapping, Sequence

from alak_gtp.game.notation import format_number
from alak_gtp.system.text import counted
from alak_tournament.statistics.sprt import SprtStatus
from alak_tournament.statistics.summary import Standing, Summary

NONE = "-"
MATCH_KEY = (
    "LOS is the chance that the first engine is the stronger. "
    "Pairs counts the pairs of games in which it scored 0, 0.5, 1, 1.5 and 2."
)


def elo(value: float | None, digits: int = 0) -> str:
    return NONE if value is None else f"{value:+z.{digits}f}"


def interval(low: float | None, high: float | None) -> str:
    if low is None:
        return "no bound" if high is None else f"below {elo(high)}"
    if high is None:
        return f"above {elo(low)}"
    digits = 0 if high - low > 10 else 2
    return f"{elo(low, digits)} to {elo(high, digits)}"


def rating(value: float | None, low: float | None, high: float | None) -> str:
    return interval(low, high) if value is None else f"{elo(value)} ({interval(low, high)})"


def rank(standing: Standing) -> str:
    return "ref" if standing.is_reference else str(standing.rank)


def ranks(name: str, history: Sequence[Mapping[str, int]]) -> str:
    """Returns an entry's rank after each run, as in `5, -, 3`, from the first that it was in."""
    return ", ".join(str(each.get(name, NONE)) for each in history).lstrip(f"{NONE}, ")


def commit(name: str) -> str:
    return name[:8]


def memory(megabytes: float | None) -> str:
    return NONE if megabytes is None else f"{megabytes:,.0f} MB"


def percent(share: float | None) -> str:
    return NONE if share is None else f"{share:.1%}"


def likelihood(los: float) -> str:
    return ">99.9%" if los > 0.999 else "<0.1%" if los < 0.001 else percent(los)


def time_per_move(standing: Standing) -> str:
    if not standing.moves:
        return NONE
    seconds = standing.seconds / standing.moves
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.2f} ms"


def duration(seconds: float | None) -> str:
    return NONE if seconds is None else f"{seconds:,.1f} s"


def counts(by_name: dict[str, int], link: str = " ") -> str:
    return ", ".join(f"{count:,}{link}{name}" for name, count in by_name.items()) or "none"


def board(size: int, rules: str, komi: float) -> str:
    return f"{counted(size, 'point')}, rules {rules}, komi {format_number(komi)}"


def heading(summary: Summary) -> str:
    boards = "; ".join(board(each.size, each.rules, each.komi) for each in summary.boards[:5])
    return counted(summary.games, "game") + (boards and f" on {boards}")


def sprt(status: SprtStatus) -> str:
    bounds = f"{format_number(status.elo0)}, {format_number(status.elo1)}"
    state = "no verdict" if status.withheld else "undecided"
    return (
        f"SPRT [{bounds}] {status.model}: LLR {status.llr:z.2f} ({status.lower:.2f}, "
        f"{status.upper:.2f}) after {counted(status.pairs, 'pair')}, "
        f"{f'{status.accepted} accepted' if status.accepted else state}"
    )


def verdict(summary: Summary) -> list[str]:
    """Returns how the SPRT stands, if there is one, and what that means."""
    if not (status := summary.sprt):
        return []
    lines = [sprt(status) + "."]
    if status.accepted:
        first, second = summary.matches[0].first, summary.matches[0].second
        unit = "normalised Elo" if status.model == "normalized" else "Elo"
        if status.accepted == "H1":
            claim = f"leads {second} by more than {format_number(status.elo0)}"
        else:
            claim = f"does not lead {second} by as much as {format_number(status.elo1)}"
        lines.append(f"{first} {claim} {unit}.")
    elif status.withheld:
        lines.append(
            f"{status.replays:,} of those pairs replay an earlier one move for move, so they are "
            "no new evidence. The test needs more openings (a longer list, generated ones, or a "
            "larger board), or engines that vary their play."
        )
    elif status.waiting:
        lines.append(
            f"Pair {status.pairs} is unfinished, and holds up "
            f"{counted(status.waiting, 'later pair')}. If play has stopped, run the same command."
        )
    return lines


def notes(summary: Summary) -> list[str]:
    black = summary.black
    both = summary.double_forfeits
    lines = [
        f"Black won {black.wins:,}, White won {black.losses:,}, and they drew {black.draws:,}."
        + (f" Both sides lost {both:,}, since neither started." if both else ""),
        f"Endings: {counts(summary.reasons, ' by ')}.",
        f"Duplicate games: {summary.duplicate_games:,}.",
    ]
    if summary.duplicate_pairs > summary.games / 100:
        lines.append(
            f"Pairs that repeat another move for move: {summary.duplicate_pairs:,}. They make the "
            "intervals too narrow; use more openings."
        )
    if any(
        row.elo is not None and None in (row.elo_low, row.elo_high) for row in summary.standings
    ):
        lines.append("An interval with only one end comes from a clean sweep, or too few games.")
    if len(summary.matches) > 1 and all(row.elo is None for row in summary.standings):
        lines.append("There are no ratings, since the games so far do not link all the engines.")
    if any(row.is_reference for row in summary.standings):
        lines.append("A reference (ref) plays every entry, and takes no rank.")
    if _has_tie(summary):
        lines.append("Ties are broken by points among those tied, then wins, then order of entry.")
    if anchor := summary.anchor:
        lines.append(f"Ratings are anchored at {anchor.name} = {format_number(anchor.elo)}.")
    return lines


def _has_tie(summary: Summary) -> bool:
    merits = [(row.elo, row.score) for row in summary.standings if row.games]
    return len(set(merits)) < len(merits)
