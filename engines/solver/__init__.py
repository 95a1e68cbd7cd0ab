"""Exact values. docs/solver.md describes the method.

    table = obtain_table(game.size, game.rules)  # engines.solver.store
    value_of(table, game), move_values(table, game)  # engines.solver.values

Importing the package itself is free, so that an engine pays only for what it uses.
"""
