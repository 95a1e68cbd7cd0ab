"""Games as SGF. Alak has no game number, so a record is `GM[1]` with the rule set in `RU`."""

from string import ascii_letters

COORDINATES = ascii_letters  # `a` to `z`, then `A` to `Z`.
# SGF cannot set up ko, prisoners or passes, so this property of ours holds the position as text.
START_PROPERTY = "ALAK"
