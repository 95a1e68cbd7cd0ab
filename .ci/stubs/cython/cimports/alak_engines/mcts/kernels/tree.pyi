from alak_engines.mcts.kernels.tree import *
