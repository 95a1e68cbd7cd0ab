from alak_engines.mcts.kernels.playouts import *
