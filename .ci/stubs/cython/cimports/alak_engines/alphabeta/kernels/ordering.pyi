from alak_engines.alphabeta.kernels.ordering import *
