"""The built-in players, which `alak_gtp.load_engine` gives by name, and exact values."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alak_engines.solver.cost import TooLargeError
    from alak_engines.solver.solution import Solution, solve

__all__ = ["Solution", "TooLargeError", "solve"]


def __getattr__(name: str) -> object:
    """Imports the solver on first use, since every engine's start passes through here."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from alak_engines.solver.cost import TooLargeError
    from alak_engines.solver.solution import Solution, solve

    globals().update(Solution=Solution, TooLargeError=TooLargeError, solve=solve)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
