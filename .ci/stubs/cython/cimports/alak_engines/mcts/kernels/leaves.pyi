from alak_engines.mcts.kernels.leaves import *
