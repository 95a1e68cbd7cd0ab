"""How well each player did over many reviewed games, and the positions that it got most wrong."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from alak_gtp.game.notation import Colour
from alak_gtp.study.review.findings import Finding
from alak_gtp.study.review.games import GameReview, PlayedGame


class Mistake(NamedTuple):
    played: PlayedGame
    finding: Finding

    @property
    def position(self) -> str:
        """As `Game.from_text` reads it."""
        return self.played.before(self.finding.number).to_text()


@dataclass
class PlayerReview:
    """One player's totals over the moves that it chose."""

    name: str
    games: int = 0
    moves: int = 0
    lost: float = 0
    thrown: int = 0  # Games whose decisive move it played.
    mistakes: list[Mistake] = field(default_factory=list)

    @property
    def lost_per_move(self) -> float | None:
        return self.lost / self.moves if self.moves else None

    def worst(self, count: int) -> list[Mistake]:
        """Returns its worst mistakes in distinct positions. A changed result outweighs points."""
        found: dict[str, Mistake] = {}
        for mistake in sorted(self.mistakes, key=lambda each: each.finding.severity, reverse=True):
            if len(found) == count:
                break
            found.setdefault(mistake.position, mistake)
        return list(found.values())


def mistakes_in(reviews: Iterable[GameReview], player: str | None = None) -> list[Mistake]:
    """Returns every mistake, or only that player's, the worst first."""
    mistakes = [
        Mistake(review.played, each)
        for review in reviews
        for each in review.findings
        if each.is_mistake and (player is None or each.colour in review.played.colours_of(player))
    ]
    return sorted(mistakes, key=lambda each: each.finding.severity, reverse=True)


def players_in(reviews: Iterable[GameReview]) -> list[PlayerReview]:
    """Returns each player's totals. The smallest loss per move comes first."""
    players: dict[str, PlayerReview] = {}
    for review in reviews:
        played = review.played
        for name in dict.fromkeys(map(played.player, Colour)):
            players.setdefault(name, PlayerReview(name)).games += 1
        for finding in (each for each in review.findings if not each.given):
            player = players[played.player(finding.colour)]
            player.moves += 1
            player.lost += finding.lost
            if finding.is_mistake:
                player.mistakes.append(Mistake(played, finding))
        if decisive := review.decisive:
            players[played.player(decisive.colour)].thrown += 1
    return sorted(players.values(), key=lambda each: (not each.moves, each.lost_per_move))
