from alak_engines.solver.kernels.index import *
