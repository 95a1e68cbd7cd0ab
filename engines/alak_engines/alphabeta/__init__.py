"""The `alphabeta` engine."""
