from engines.kernels.path import *
