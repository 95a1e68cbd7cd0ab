"""One module for each `alak` subcommand that needs only this package."""
