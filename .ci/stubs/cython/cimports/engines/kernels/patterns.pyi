from engines.kernels.patterns import *
