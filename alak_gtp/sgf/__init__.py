"""Games as SGF. Alak has no game number, so a record is `GM[1]` with the rule set in `RU`."""

from string import ascii_letters

COORDINATES = ascii_letters  # `a` to `z`, then `A` to `Z`.
# SGF has no words for a ko, prisoners or passes before the first move. This holds a position text.
START_PROPERTY = "ALAK"
