from engines.kernels.tree import *
