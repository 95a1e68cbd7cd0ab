"""Tells the user when Alak will be slow."""

from alak_gtp.errors import warn
from alak_gtp.native.compilation import interpreted_warning, is_compiled


def warn_if_interpreted() -> None:
    if not is_compiled():
        warn(interpreted_warning())
