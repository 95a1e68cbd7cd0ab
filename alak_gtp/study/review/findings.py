"""What a review says of each move."""

from typing import NamedTuple

from alak_gtp.game.notation import BLACK, Colour, Move

MISTAKE_POINTS = 2.0  # The least loss that is a mistake even though the result stays the same.
EVEN = 0.4  # An estimate within this of 0 counts as even. It is under 0.5, the smallest win.
_NOISE = 0.4  # An estimate that drops by less has not shown that the result changed.
_TOLERANCE = 0.25  # True losses are whole points, so an estimate this far short still counts.


class Finding(NamedTuple):
    """One move, judged. `before` and `after` are Black's margin under best play, with komi."""

    number: int  # From 1.
    colour: Colour
    move: Move
    before: float
    after: float
    best: Move  # `move` itself, where none is better.
    exact: bool
    given: bool = False  # Not the player's choice, as in an opening, and so never a mistake.
    # Only a mistake has these.
    good: tuple[Move, ...] = ()  # Every move that would not have been one.
    refutation: tuple[Move, ...] = ()  # The line that punishes it, from the opponent's answer on.
    why: str = ""  # One sentence on what happens in that line.

    @property
    def sign(self) -> int:
        """Turns Black's margin into the mover's."""
        return 1 if self.colour is BLACK else -1

    @property
    def lost(self) -> float:
        """The points that the mover gave away."""
        return max(0.0, round(self.sign * (self.before - self.after), 6))

    @property
    def outcomes(self) -> tuple[int, int]:
        """Before and after: 1 if Black wins, -1 if White does, and 0 if it is even."""
        even = 0 if self.exact else EVEN
        before, after = ((each > even) - (each < -even) for each in (self.before, self.after))
        return before, after

    @property
    def changes_result(self) -> bool:
        before, after = self.outcomes
        return before != after and self.lost > (0 if self.exact else _NOISE)

    @property
    def severity(self) -> tuple[int, float]:
        """Orders mistakes: by how far the result fell, and then by the points."""
        before, after = self.outcomes
        return abs(before - after) * self.changes_result, self.lost

    @property
    def is_mistake(self) -> bool:
        least = MISTAKE_POINTS - (0 if self.exact else _TOLERANCE)
        return not self.given and (self.changes_result or self.lost >= least)
