"""The tournament runner. Private: use the `alak` command."""
