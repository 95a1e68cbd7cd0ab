"""Figures from game records, and from nothing else."""
