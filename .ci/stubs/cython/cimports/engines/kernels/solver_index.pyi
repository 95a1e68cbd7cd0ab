from engines.kernels.solver_index import *
