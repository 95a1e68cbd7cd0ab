"""Chooses which of an entrant's games to review, and describes its worst mistakes in them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from alak_gtp.study.review import advice
from alak_gtp.study.review.games import GameReview
from alak_gtp.study.review.players import Mistake, players_in
from alak_gtp.system.shell import shell_line
from alak_tournament.publishing.site import GAMES
from alak_tournament.records import GameRecord
from alak_tournament.reports.archive import encoded_moves

GAMES_REVIEWED = 3  # For each entrant.
MISTAKES_SHOWN = 4


class ShownMistake(NamedTuple):
    game: int
    number: int
    opponent: str
    verdict: str
    why: str
    advice: str
    best: str
    refutation: str  # Encoded, for the page to draw.
    command: str  # Prints the GTP commands that put an engine in that position.


def games_to_review(
    name: str, games: Sequence[GameRecord], places: Mapping[str, int]
) -> list[GameRecord]:
    """Returns the engine's worst results, and of those the ones against the weakest opponents.

    `places` are positions in the standings. Games that ended in a fault come last, since they
    teach little. Those in which it chose no move are left out.
    """

    def order(game: GameRecord) -> tuple[object, ...]:
        is_black = game.black == name
        half_points = game.black_half_points if is_black else game.white_half_points
        return game.is_fault, half_points, -places[game.white if is_black else game.black], game.id

    chosen: dict[tuple[str, ...], GameRecord] = {}
    for game in sorted(games, key=order):
        first_own_move = game.opening + (game.opening + (game.white == name)) % 2
        if len(game.moves) > first_own_move and len(chosen) < GAMES_REVIEWED:
            chosen.setdefault(tuple(game.moves), game)
    return list(chosen.values())


def worst_mistakes(
    name: str, reviews: Sequence[GameReview], games: Sequence[GameRecord]
) -> list[ShownMistake]:
    """Returns the mistakes to show. `games` are all its games, in the order of its games.sgf."""
    places = {game.id: place for place, game in enumerate(games)}
    own = (player for player in players_in(reviews) if player.name == name)
    worst = [mistake for player in own for mistake in player.worst(MISTAKES_SHOWN)]
    return [_shown(mistake, places[mistake.played.id]) for mistake in worst]


def _shown(mistake: Mistake, place: int) -> ShownMistake:
    played, finding = mistake
    return ShownMistake(
        game=played.id,
        number=finding.number,
        opponent=played.player(finding.colour.opponent),
        verdict=advice.describe_cost(finding),
        why=finding.why,
        advice=advice.good_moves(finding),
        best=str(finding.best),
        refutation=encoded_moves(map(str, finding.refutation)),
        command=shell_line(
            ["alak", "review", GAMES, "--game", str(place), "--gtp", str(finding.number)]
        ),
    )
