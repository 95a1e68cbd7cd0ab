"""How figures and names are written for people, in the terminal and on the page alike."""

from alak_gtp.game.notation import format_number
from alak_gtp.text import counted
from alak_tournament.statistics.sprt import SprtStatus
from alak_tournament.statistics.summary import Standing, Summary

NONE = "-"


def elo(value: float | None, digits: int = 0) -> str:
    return NONE if value is None else f"{value:+z.{digits}f}"


def interval(low: float | None, high: float | None) -> str:
    if low is None:
        return "no bound" if high is None else f"below {elo(high)}"
    if high is None:
        return f"above {elo(low)}"
    digits = 0 if high - low > 10 else 2
    return f"{elo(low, digits)} to {elo(high, digits)}"


def percent(share: float | None) -> str:
    return NONE if share is None else f"{share:.1%}"


def likelihood(los: float) -> str:
    return ">99.9%" if los > 0.999 else "<0.1%" if los < 0.001 else percent(los)


def time_per_move(standing: Standing) -> str:
    if not standing.moves:
        return NONE
    seconds = standing.seconds / standing.moves
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.2f} ms"


def counts(by_name: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in by_name.items()) or "none"


def board(size: int, rules: str, komi: float) -> str:
    return f"{counted(size, 'point')}, rules {rules}, komi {format_number(komi)}"


def heading(summary: Summary) -> str:
    boards = "; ".join(board(each.size, each.rules, each.komi) for each in summary.boards[:5])
    return counted(summary.games, "game") + (boards and f" on {boards}")


def sprt(status: SprtStatus) -> str:
    bounds = f"{format_number(status.elo0)}, {format_number(status.elo1)}"
    verdict = f"{status.accepted} accepted" if status.accepted else "undecided"
    return (
        f"SPRT [{bounds}] {status.model}: LLR {status.llr:z.2f} ({status.lower:.2f}, "
        f"{status.upper:.2f}) after {counted(status.pairs, 'distinct pair')}, {verdict}"
    )


def notes(summary: Summary) -> list[str]:
    black = summary.black
    lines = [
        f"Black won {black.wins:,}, White {black.losses:,}, and {black.draws:,} were drawn.",
        f"Endings: {counts(summary.reasons)}.",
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
        lines.append("An open interval marks a clean sweep or too few games: trust only its bound.")
    if status := summary.sprt:
        lines.append(sprt(status) + ".")
        if status.accepted:
            match = summary.matches[0]
            verb, bound = (
                ("leads", status.elo0)
                if status.accepted == "H1"
                else ("does not lead", status.elo1)
            )
            amount = "more than" if status.accepted == "H1" else "as much as"
            lines.append(
                f"{match.first} {verb} {match.second} by {amount} {format_number(bound)} Elo."
            )
    return lines
