"""The tournament runner and the conformance check. Private: use the `alak` command."""
