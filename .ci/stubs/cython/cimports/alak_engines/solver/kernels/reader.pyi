from alak_engines.solver.kernels.reader import *
