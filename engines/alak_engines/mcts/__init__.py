"""The `mcts` engine."""
