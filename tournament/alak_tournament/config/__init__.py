"""From a config file and flags to `Settings`."""
