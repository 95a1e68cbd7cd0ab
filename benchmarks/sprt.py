"""The SPRT's error rates in seeded, made-up matches whose wins and losses differ in length."""

import argparse

from alak_tournament.settings import Hypotheses
from tests.alak_tournament.sprt_simulation import error_rate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--elo1", type=float, default=50)
    arguments = parser.parse_args()
    hypotheses = Hypotheses(0, arguments.elo1)
    for at_once, is_biased in ((1, False), (16, False), (64, False), (64, True)):
        false_h1, false_h0 = (
            error_rate(hypotheses, truth, at_once, arguments.runs, is_biased)
            for truth in ("H0", "H1")
        )
        order = ", if pairs counted as they finish" if is_biased else ""
        print(f"{at_once} at once{order}: false H1 {false_h1:.1%}, false H0 {false_h0:.1%}")


if __name__ == "__main__":
    main()
