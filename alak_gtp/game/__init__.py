"""The rules, a game, its notation and its clocks."""
