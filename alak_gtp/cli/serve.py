"""Play, analyse and review games in the browser, and watch a tournament.

It prints an address and opens it in your browser. Only this computer can connect. Ctrl-C stops it.
"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from threading import Thread

from alak_gtp.cli.arguments import (
    SPEC_HELP,
    add_assume_rules_argument,
    add_timeout_argument,
    argument_type,
    integer,
)
from alak_gtp.cli.speed import warn_if_interpreted
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.web import USUAL_PORT
from alak_gtp.web.catalogue import DEFAULT_TIMEOUT, Catalogue

_WATCH = "alak_tournament.web.routes"  # Found by name, since it imports this package.


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="a tournament's results folder, finished or still running",
    )
    add(
        "--engine",
        type=argument_type(EngineSpec.parse),
        action="append",
        default=[],
        metavar="SPEC",
        help=f"add an engine to the page's lists: {SPEC_HELP}; may be repeated",
    )
    add_assume_rules_argument(parser)
    add_timeout_argument(parser, DEFAULT_TIMEOUT)
    add(
        "--port",
        type=_port,
        metavar="N",
        help=f"the port to listen on, or 0 for any (default {USUAL_PORT}, if it is free)",
    )
    add("--no-browser", action="store_true", help="only print the address")


def run(arguments: Namespace) -> int:
    import webbrowser

    from alak_gtp.web.app import make_app
    from alak_gtp.web.server import HOST, listen, serve

    specs = arguments.engine
    if arguments.assume_rules:
        specs = [replace(spec, assume_rules=True) for spec in specs]
    catalogue = Catalogue(specs, arguments.timeout)
    watch = import_module(_WATCH).watch_routes(arguments.folder) if arguments.folder else []
    warn_if_interpreted()
    with listen(arguments.port) as listener:
        address = f"http://{HOST}:{listener.getsockname()[1]}/{'watch' if watch else ''}"
        print(address, flush=True)  # Alone on stdout, for a script to read.
        if sys.stderr.isatty():
            print("The board is at that address. Press Ctrl-C here to stop.", file=sys.stderr)
        if not arguments.no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(make_app(catalogue, watch), listener)
    return 0


def _port(text: str) -> int:
    if not 0 <= (port := integer(text)) <= 65535:
        raise ArgumentTypeError(f"a port must be from 0 to 65535, not {text}")
    return port
