"""The engine's end of GTP: `alak gtp`."""
