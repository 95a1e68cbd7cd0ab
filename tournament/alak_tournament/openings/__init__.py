"""The moves that both games of a pair are given."""
