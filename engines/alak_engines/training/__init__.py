"""Trains a network for `alak train`. The modules here need the `train` extra."""

TEST_SIZES = (17, 19)
"""The boards whose exact values test a network, and so are never learned."""
