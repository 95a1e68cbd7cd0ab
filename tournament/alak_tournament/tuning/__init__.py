"""`alak tune`: SPSA over an engine's numeric options, as a match of two copies of it."""
