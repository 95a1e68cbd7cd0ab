"""The built-in players. Private: get one with `alak_gtp.load_engine`."""
