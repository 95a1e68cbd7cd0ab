"""List the built-in engines and installed plug-ins, with their options."""

from argparse import ArgumentParser, Namespace

from alak_gtp.engine.registry import engine_class, engine_names
from alak_gtp.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    """Adds nothing, since this command takes no arguments."""


def run(arguments: Namespace) -> int:
    for name in engine_names():
        try:
            engine = engine_class(name)
        except InputError as error:
            print(f"{name:<11} {error}")
            continue
        summary = (engine.__doc__ or "").strip().partition("\n")[0]
        print(f"{name:<11} {summary}".rstrip())
        for option_name, option in engine.OPTIONS.items():
            print(f"{'':<13} {option_name}={option.default}: {option.help}")
    return 0
