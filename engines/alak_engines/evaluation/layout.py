"""Names the parts of a network's weights. Any change here needs a new `weights.FORMAT`.

The weights are one array of three tables: the inputs, the outputs and the patterns.
"""

WIDTHS = (32, 64, 128)
"""The sizes that the first layer may have."""

HIDDEN = 32
"""The size of the hidden layer."""

REACH = 3
"""A window is a point and this many on each side. Mirror images count as one window."""

WINDOWS = 2460
OPEN_WINDOWS = 820  # Those around an empty point, which are numbered first.
CAPTURE_SIZES = 16  # Larger captures count as the largest.
EMPTY_COUNTS = 14  # The last two stand for every larger number, even and odd.

# The inputs: rows that are summed into the first layer. The window around each point comes first.
KO_ROWS = WINDOWS  # The window around each ko point.
CAPTURE_ROWS = KO_ROWS + OPEN_WINDOWS  # Each capture that the mover has, by size.
BANNED_ROWS = CAPTURE_ROWS + CAPTURE_SIZES  # Each capture that ko forbids.
THREAT_ROWS = BANNED_ROWS + CAPTURE_SIZES  # Each capture that the opponent has.
EMPTY_ROWS = THREAT_ROWS + CAPTURE_SIZES  # The number of empty points.
INPUT_ROWS = EMPTY_ROWS + EMPTY_COUNTS

# The outputs: rows as long as the hidden layer. Their products with it add up to a move's logit,
# and the window around the stone comes first.
MOVE_CAPTURE_ROWS = OPEN_WINDOWS  # What the move captures, by size.
PASS_ROW = MOVE_CAPTURE_ROWS + CAPTURE_SIZES
# These two give the solver's bounds on the margin to come.
VALUE_ROW = PASS_ROW + 1  # Their middle, once the first layer's lane 0 is added.
RADIUS_ROW = VALUE_ROW + 1  # Half the gap between them.
LAYER_ROWS = RADIUS_ROW + 1  # From the first layer to the hidden one: see `vectors.apply_layer`.

PATTERN_REACH = 5
"""A pattern is a wider window around an empty point. Its weight adds to a move's logit there."""

PATTERNS = 66_430

# What 1.0 is stored as.
ACTIVATION_UNIT = 128  # In both layers, and so in the inputs.
OUTPUT_UNIT = 1024  # In the rows that multiply the hidden layer.
LAYER_UNIT = 4096
LOGIT_UNIT = 64  # In the patterns.


def length_for(width: int) -> int:
    """Returns the number of weights in a network whose first layer has this width."""
    return INPUT_ROWS * width + (LAYER_ROWS + width + 1) * HIDDEN + PATTERNS


def width_of(weights: "memoryview[int]") -> int:
    return next(width for width in WIDTHS if length_for(width) == len(weights))


def tables_of(weights: "memoryview[int]") -> tuple["memoryview[int]", ...]:
    """Splits a network's weights into its inputs, its outputs and its patterns."""
    end = INPUT_ROWS * width_of(weights)
    return weights[:end], weights[end:-PATTERNS], weights[-PATTERNS:]
