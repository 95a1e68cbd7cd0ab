from alak_engines.alphabeta.kernels.transpositions import *
