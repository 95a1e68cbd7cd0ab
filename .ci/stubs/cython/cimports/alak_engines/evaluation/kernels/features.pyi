from alak_engines.evaluation.kernels.features import *
