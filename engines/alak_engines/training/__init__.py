"""How a network is learned. Only `alak train` imports this, and it needs the `train` extra."""
