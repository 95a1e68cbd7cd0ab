"""The game in a terminal: `alak play`."""
