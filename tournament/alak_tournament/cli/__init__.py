"""One module for each `alak` subcommand that needs this package."""
