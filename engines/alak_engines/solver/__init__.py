"""Exact values. docs/solver.md describes the method.

    table = obtain_table(game.size, game.rules)  # alak_engines.solver.store
    value_of(table, game), move_values(table, game)  # alak_engines.solver.values

Importing the package itself is free, so that an engine pays only for what it uses.
"""
