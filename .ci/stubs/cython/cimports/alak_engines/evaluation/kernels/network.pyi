from alak_engines.evaluation.kernels.network import *
