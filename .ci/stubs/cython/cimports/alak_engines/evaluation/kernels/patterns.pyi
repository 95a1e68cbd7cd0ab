from alak_engines.evaluation.kernels.patterns import *
