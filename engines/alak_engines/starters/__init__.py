"""The engines in other languages that `alak new` copies."""
