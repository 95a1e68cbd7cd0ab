"""What judges a position without searching it, and how that is learned."""
