"""The `alak` command, and one module for each subcommand that needs only this package."""
