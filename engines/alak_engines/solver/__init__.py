"""Exact values. `solution.solve` is the way in, and docs/internals/solver.md has the method.

Importing the package itself is free, so that an engine pays only for what it uses.
"""
