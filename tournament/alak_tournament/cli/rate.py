"""Rate an engine against the levels nearest to its strength.

The games and the rating are kept in alak-results. Earlier ratings of the same
engine are listed too. If it is stopped, run the same command again to resume.
"""

import json
from argparse import ArgumentParser, Namespace

from alak_gtp.cli.arguments import SPEC_HELP
from alak_tournament.cli.flags import (
    add_limit_flags,
    add_rules_flags,
    add_running_flags,
    flag_group,
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", help=SPEC_HELP)
    parser.add_argument("--json", action="store_true", help="print the rating as JSON")
    add = flag_group(parser, "the games")
    add(
        "--games", default="100", metavar="N", help="games in all, rounded up to even (default 100)"
    )
    add("--size", default="19", metavar="N", help="points (default 19, where the levels are rated)")
    add_rules_flags(add)
    add_running_flags(add)
    add_limit_flags(flag_group(parser, "limits, for the rated engine only"))


def run(arguments: Namespace) -> int:
    from alak_tournament.cli.listening import listening
    from alak_tournament.rating.display import RatingView
    from alak_tournament.rating.history import history
    from alak_tournament.rating.rater import Rater
    from alak_tournament.reports.progress import notify
    from alak_tournament.reports.text import print_lines

    keys = {key: value for key, value in vars(arguments).items() if key not in ("spec", "json")}
    with listening() as listener:
        rater = Rater(arguments.spec, keys, listener)
        listener.view = view = RatingView(rater)
        rated = rater.run(listener)
    ratings, damaged = history(rated, rater.folder.parent)
    for path in damaged:
        notify(f"Warning: {path} is damaged, so it is left out of the earlier ratings.")
    if arguments.json:
        earlier = [each.model_dump(mode="json") for each in ratings if each != rated]
        figures = rated.model_dump(mode="json") | {"folder": str(rater.folder), "history": earlier}
        print(json.dumps(figures, indent=2))
    else:
        print_lines(view.outcome(rated, ratings))
    return 0
